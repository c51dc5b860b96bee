//! Interpolation between transforms.
//!
//! The keys of an animation are blended function by function if identities can pad them all to one list of
//! functions. Otherwise, or if any has `matrix()` or `perspective()`, they are all blended as decomposed matrices.

use std::mem::discriminant;
use std::rc::Rc;

use glam::{Mat4, Vec2, Vec3};

use super::decompose::{blend_matrices, can_decompose};
use super::{SizedMatrix, TransformOp};
use crate::interpolate::lerp;
use crate::{Length, List};

/// Two transforms, paired up once so that each frame's blend allocates nothing.
#[derive(Debug)]
pub struct TransformBlend(Ends);

#[derive(Debug)]
enum Ends {
    Functions(Box<[(TransformOp, TransformOp)]>),
    Matrices(Box<[SizedMatrix; 2]>),
}

impl TransformBlend {
    /// A blend from each key to the next. `None` if they need matrices and one of those has no inverse.
    pub fn between(keys: &[List<TransformOp>]) -> Option<Box<[Self]>> {
        if let Some(lists) = pad_to_one_list(keys) {
            let pairs = |ends: &[Vec<_>]| ends[0].iter().cloned().zip(ends[1].iter().cloned()).collect();
            return Some(lists.windows(2).map(|ends| Self(Ends::Functions(pairs(ends)))).collect());
        }
        let matrix = |key: &List<_>| SizedMatrix::sample(&|size| TransformOp::product(key, size));
        let matrices: Vec<_> = keys.iter().map(matrix).collect();
        let blends = matrices.windows(2).map(|ends| Self(Ends::Matrices(Box::new([ends[0], ends[1]]))));
        matrices.iter().all(|matrix| can_decompose(matrix.base)).then(|| blends.collect())
    }

    /// The matrix at progress `t` for a border box of `size`.
    #[inline]
    pub fn matrix(&self, t: f32, size: Vec2) -> Mat4 {
        match &self.0 {
            Ends::Functions(pairs) => {
                let mut matrix = Mat4::IDENTITY;
                pairs.iter().for_each(|(from, to)| blend_arguments(from, to, t, size).append_to(&mut matrix, size));
                matrix
            }
            Ends::Matrices(ends) => blend_matrices(ends[0].at(size), ends[1].at(size), t),
        }
    }

    /// The transform at progress `t`, from which another animation can start.
    pub fn operations(&self, t: f32) -> List<TransformOp> {
        match &self.0 {
            Ends::Functions(pairs) => pairs.iter().map(|(from, to)| blend_arguments(from, to, t, Vec2::ZERO)).collect(),
            Ends::Matrices(_) => {
                List::from_iter([TransformOp::Matrix(Rc::new(SizedMatrix::sample(&|size| self.matrix(t, size))))])
            }
        }
    }
}

/// Pads the shorter of each two neighbours to the longer, until all have the same functions.
fn pad_to_one_list(keys: &[List<TransformOp>]) -> Option<Vec<Vec<TransformOp>>> {
    let mut lists: Vec<_> = keys.iter().map(|key| key.to_vec()).collect();
    let mut next = 1;
    while next < lists.len() {
        if lists[next - 1].len() < lists[next].len() {
            lists[next - 1] = pad(&lists[next - 1], &lists[next])?;
            next = (next - 1).max(1);
        } else {
            lists[next] = pad(&lists[next], &lists[next - 1])?;
            next += 1;
        }
    }
    Some(lists)
}

/// `short` with an identity for each function that only `long` has. `None` unless it is a subsequence of `long`.
fn pad(short: &[TransformOp], long: &[TransformOp]) -> Option<Vec<TransformOp>> {
    let mut short = short.iter().peekable();
    let partner = |operation: &TransformOp| {
        let identity = identity_like(operation)?;
        Some(short.next_if(|other| is_same_function(other, operation)).cloned().unwrap_or(identity))
    };
    let padded = long.iter().map(partner).collect::<Option<_>>()?;
    short.next().is_none().then_some(padded)
}

fn is_same_function(a: &TransformOp, b: &TransformOp) -> bool {
    match (a, b) {
        (TransformOp::Rotate { axis, .. }, TransformOp::Rotate { axis: other, .. }) => axis.abs_diff_eq(*other, 1e-4),
        _ => discriminant(a) == discriminant(b),
    }
}

/// `None` for a function whose arguments cannot be blended.
fn identity_like(operation: &TransformOp) -> Option<TransformOp> {
    Some(match *operation {
        TransformOp::Translate { .. } => TransformOp::Translate { x: Length::ZERO, y: Length::ZERO, z: 0.0 },
        TransformOp::Scale(_) => TransformOp::Scale(Vec3::ONE),
        TransformOp::Rotate { axis, .. } => TransformOp::Rotate { axis, angle: 0.0 },
        TransformOp::SkewX(_) => TransformOp::SkewX(0.0),
        TransformOp::SkewY(_) => TransformOp::SkewY(0.0),
        TransformOp::Skew(_) => TransformOp::Skew(Vec2::ZERO),
        TransformOp::Perspective(_) | TransformOp::Matrix(_) => return None,
    })
}

#[inline]
fn blend_arguments(from: &TransformOp, to: &TransformOp, t: f32, size: Vec2) -> TransformOp {
    use TransformOp::*;
    match (from, to) {
        (&Translate { x, y, z }, &Translate { x: to_x, y: to_y, z: to_z }) => {
            Translate { x: x.lerp(to_x, t, size.x), y: y.lerp(to_y, t, size.y), z: lerp(z, to_z, t) }
        }
        (Scale(from), Scale(to)) => Scale(from.lerp(*to, t)),
        (&Rotate { axis, angle }, &Rotate { angle: to, .. }) => Rotate { axis, angle: lerp(angle, to, t) },
        (&SkewX(from), &SkewX(to)) => SkewX(lerp(from, to, t)),
        (&SkewY(from), &SkewY(to)) => SkewY(lerp(from, to, t)),
        (Skew(from), Skew(to)) => Skew(from.lerp(*to, t)),
        _ => to.clone(),
    }
}
