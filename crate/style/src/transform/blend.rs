//! Interpolation between two transforms.
//!
//! Lists are blended function by function when the shorter one is a subsequence of the longer, by kind of function;
//! the gaps are filled with identities. Any other pair is blended as two decomposed matrices.

use std::mem::discriminant;
use std::rc::Rc;

use glam::{Mat4, Vec2, Vec3};

use super::decompose::blend_matrices;
use super::{SizedMatrix, TransformOp};
use crate::interpolate::lerp;
use crate::{Length, List};

/// Two transforms, paired up once so that each frame's blend allocates nothing.
#[derive(Debug, PartialEq)]
pub struct TransformBlend {
    pairs: Box<[(TransformOp, TransformOp)]>,
}

impl TransformBlend {
    /// Pairs up `from` and `to`.
    pub fn new(from: &[TransformOp], to: &[TransformOp]) -> Self {
        let pairs = if from.len() <= to.len() {
            pair_up(from, to)
        } else {
            pair_up(to, from).map(|pairs| pairs.into_iter().map(|(to, from)| (from, to)).collect())
        };
        let whole = |operations| sized(&|size| TransformOp::product(operations, size));
        Self { pairs: pairs.unwrap_or_else(|| vec![(whole(from), whole(to))]).into() }
    }

    /// The matrix at progress `t` for a border box of `size`.
    #[inline]
    pub fn matrix(&self, t: f32, size: Vec2) -> Mat4 {
        let mut matrix = Mat4::IDENTITY;
        for (from, to) in &self.pairs {
            match blend_arguments(from, to, t) {
                Some(operation) => operation.append_to(&mut matrix, size),
                None => matrix *= blend_as_matrices(from, to, t, size),
            }
        }
        matrix
    }

    /// The transform at progress `t`, from which another animation can start.
    pub fn operations(&self, t: f32) -> List<TransformOp> {
        let blend = |(from, to): &(_, _)| {
            blend_arguments(from, to, t).unwrap_or_else(|| sized(&|size| blend_as_matrices(from, to, t, size)))
        };
        self.pairs.iter().map(blend).collect()
    }
}

fn sized(matrix: &dyn Fn(Vec2) -> Mat4) -> TransformOp {
    TransformOp::Matrix(Rc::new(SizedMatrix::sample(matrix)))
}

fn pair_up(short: &[TransformOp], long: &[TransformOp]) -> Option<Vec<(TransformOp, TransformOp)>> {
    let mut short = short.iter().peekable();
    let pair = |operation: &TransformOp| {
        let partner = short.next_if(|other| discriminant(*other) == discriminant(operation));
        (partner.cloned().unwrap_or_else(|| identity_like(operation)), operation.clone())
    };
    let pairs = long.iter().map(pair).collect();
    short.next().is_none().then_some(pairs)
}

fn identity_like(operation: &TransformOp) -> TransformOp {
    match *operation {
        TransformOp::Translate { .. } => TransformOp::Translate { x: Length::ZERO, y: Length::ZERO, z: 0.0 },
        TransformOp::Scale(_) => TransformOp::Scale(Vec3::ONE),
        TransformOp::Rotate { axis, .. } => TransformOp::Rotate { axis, angle: 0.0 },
        TransformOp::SkewX(_) => TransformOp::SkewX(0.0),
        TransformOp::SkewY(_) => TransformOp::SkewY(0.0),
        TransformOp::Skew(_) => TransformOp::Skew(Vec2::ZERO),
        TransformOp::Perspective(_) | TransformOp::Matrix(_) => Mat4::IDENTITY.into(),
    }
}

#[inline]
fn blend_arguments(from: &TransformOp, to: &TransformOp, t: f32) -> Option<TransformOp> {
    use TransformOp::*;
    Some(match (from, to) {
        (&Translate { x, y, z }, &Translate { x: to_x, y: to_y, z: to_z }) => {
            Translate { x: x.lerp(to_x, t), y: y.lerp(to_y, t), z: lerp(z, to_z, t) }
        }
        (Scale(from), Scale(to)) => Scale(from.lerp(*to, t)),
        (&Rotate { axis, angle }, &Rotate { axis: to_axis, angle: to }) if axis.abs_diff_eq(to_axis, 1e-4) => {
            Rotate { axis, angle: lerp(angle, to, t) }
        }
        (&SkewX(from), &SkewX(to)) => SkewX(lerp(from, to, t)),
        (&SkewY(from), &SkewY(to)) => SkewY(lerp(from, to, t)),
        (Skew(from), Skew(to)) => Skew(from.lerp(*to, t)),
        _ => return None,
    })
}

fn blend_as_matrices(from: &TransformOp, to: &TransformOp, t: f32, size: Vec2) -> Mat4 {
    let matrix = |operation| TransformOp::product(std::slice::from_ref(operation), size);
    blend_matrices(matrix(from), matrix(to), t)
}
