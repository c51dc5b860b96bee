//! Computed transforms: lists of operations that become a matrix once the box's size is known.

mod blend;
mod decompose;

use std::fmt;
use std::rc::Rc;

use glam::{Mat4, Vec2, Vec3, Vec4};

pub use self::blend::TransformBlend;
use crate::{Length, List, Unit, Value};

/// One function of `transform`. Angles are in radians.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum TransformOp {
    Translate {
        x: Length,
        y: Length,
        z: f32,
    },
    Scale(Vec3),
    /// About an axis of length 1.
    Rotate {
        axis: Vec3,
        angle: f32,
    },
    SkewX(f32),
    SkewY(f32),
    Skew(Vec2),
    Perspective(f32),
    Matrix(Rc<SizedMatrix>),
}

/// A matrix whose translation may depend on the size of the box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SizedMatrix {
    base: Mat4,
    per_width: Vec4,
    per_height: Vec4,
}

impl SizedMatrix {
    /// Captures `matrix`, whose last column must be linear in the size.
    fn sample(matrix: &dyn Fn(Vec2) -> Mat4) -> Self {
        let base = matrix(Vec2::ZERO);
        Self { base, per_width: matrix(Vec2::X).w_axis - base.w_axis, per_height: matrix(Vec2::Y).w_axis - base.w_axis }
    }

    fn at(&self, size: Vec2) -> Mat4 {
        let mut matrix = self.base;
        matrix.w_axis += self.per_width * size.x + self.per_height * size.y;
        matrix
    }
}

impl fmt::Display for TransformOp {
    /// Prints RCSS. A matrix is given for a box of no size.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = |number| Value::Number(number, Unit::None);
        let degrees = |angle: f32| Value::Number(angle.to_degrees(), Unit::Deg);
        let (name, arguments) = match *self {
            Self::Translate { x, y, z } => ("translate3d", [x, y, Length::Px(z)].map(Value::from).to_vec()),
            Self::Scale(scale) => ("scale3d", scale.to_array().map(number).to_vec()),
            Self::Rotate { axis, angle } => {
                ("rotate3d", vec![number(axis.x), number(axis.y), number(axis.z), degrees(angle)])
            }
            Self::SkewX(angle) => ("skewX", vec![degrees(angle)]),
            Self::SkewY(angle) => ("skewY", vec![degrees(angle)]),
            Self::Skew(angles) => ("skew", angles.to_array().map(degrees).to_vec()),
            Self::Perspective(distance) => ("perspective", vec![Length::Px(distance).into()]),
            Self::Matrix(ref sized) => ("matrix3d", sized.base.to_cols_array().map(number).to_vec()),
        };
        write!(f, "{name}({})", Value::Commas(arguments.into()))
    }
}

impl From<Mat4> for TransformOp {
    fn from(base: Mat4) -> Self {
        Self::Matrix(Rc::new(SizedMatrix { base, per_width: Vec4::ZERO, per_height: Vec4::ZERO }))
    }
}

impl TransformOp {
    /// Multiplies `matrix` by this operation, on the right.
    #[inline]
    fn append_to(&self, matrix: &mut Mat4, size: Vec2) {
        // The common operations touch only a few columns, which matters with thousands of animated boxes.
        match *self {
            Self::Translate { x, y, z } => {
                matrix.w_axis = *matrix * Vec4::new(x.resolve_or_zero(size.x), y.resolve_or_zero(size.y), z, 1.0);
            }
            Self::Scale(scale) => {
                matrix.x_axis *= scale.x;
                matrix.y_axis *= scale.y;
                matrix.z_axis *= scale.z;
            }
            Self::Rotate { axis, angle } if axis == Vec3::Z => {
                let (sin, cos) = angle.sin_cos();
                let (x, y) = (matrix.x_axis, matrix.y_axis);
                (matrix.x_axis, matrix.y_axis) = (x * cos + y * sin, y * cos - x * sin);
            }
            Self::Rotate { axis, angle } => *matrix *= Mat4::from_axis_angle(axis, angle),
            Self::SkewX(angle) => *matrix *= skew(Vec2::new(angle, 0.0)),
            Self::SkewY(angle) => *matrix *= skew(Vec2::new(0.0, angle)),
            Self::Skew(angles) => *matrix *= skew(angles),
            Self::Perspective(distance) => *matrix *= perspective(distance),
            Self::Matrix(ref sized) => *matrix *= sized.at(size),
        }
    }

    /// The same operation for a box of no size, in which percentages come to nothing.
    pub fn without_percentages(&self) -> Self {
        let fixed = |length: Length| Length::Px(length.resolve_or_zero(0.0));
        match *self {
            Self::Translate { x, y, z } => Self::Translate { x: fixed(x), y: fixed(y), z },
            ref other => other.clone(),
        }
    }

    /// The product of `operations` for a border box of `size`.
    pub fn product(operations: &[Self], size: Vec2) -> Mat4 {
        let mut matrix = Mat4::IDENTITY;
        operations.iter().for_each(|operation| operation.append_to(&mut matrix, size));
        matrix
    }
}

fn skew(angles: Vec2) -> Mat4 {
    let mut matrix = Mat4::IDENTITY;
    matrix.y_axis.x = angles.x.tan();
    matrix.x_axis.y = angles.y.tan();
    matrix
}

fn perspective(distance: f32) -> Mat4 {
    let mut matrix = Mat4::IDENTITY;
    if distance != 0.0 {
        matrix.z_axis.w = -1.0 / distance;
    }
    matrix
}

/// `transform`, `perspective` and their origins. Matrices map the border box's own coordinates, in which its top
/// left corner is zero.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TransformStyle {
    /// The value of `transform`.
    pub operations: List<TransformOp>,
    /// Whether an animation overrides `operations`. Its value is kept with the element, so that styles stay shared.
    pub animated: bool,
    /// `transform-origin-x` and `-y`.
    pub origin: [Length; 2],
    /// `transform-origin-z`
    pub origin_z: f32,
    /// The distance from which children are seen.
    pub perspective: Option<f32>,
    /// `perspective-origin-x` and `-y`.
    pub perspective_origin: [Length; 2],
}

impl TransformStyle {
    /// Whether the element has a transform of its own.
    #[inline]
    pub fn is_transformed(&self) -> bool {
        self.animated || !self.operations.is_empty()
    }

    /// Makes `matrix` act about the transform origin of a border box of `size`.
    #[inline]
    pub fn about_origin(&self, matrix: Mat4, size: Vec2) -> Mat4 {
        about(point(self.origin, size).extend(self.origin_z), matrix)
    }

    /// What `perspective` applies to the children of a border box of `size`.
    pub fn perspective_matrix(&self, size: Vec2) -> Option<Mat4> {
        Some(about(point(self.perspective_origin, size).extend(0.0), perspective(self.perspective?)))
    }
}

fn point([x, y]: [Length; 2], size: Vec2) -> Vec2 {
    Vec2::new(x.resolve_or_zero(size.x), y.resolve_or_zero(size.y))
}

#[inline]
fn about(origin: Vec3, mut matrix: Mat4) -> Mat4 {
    matrix.w_axis = matrix * (-origin).extend(1.0);
    let shift = |column: Vec4| column + origin.extend(0.0) * column.w;
    Mat4::from_cols(shift(matrix.x_axis), shift(matrix.y_axis), shift(matrix.z_axis), shift(matrix.w_axis))
}
