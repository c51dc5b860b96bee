//! What a 3D transform does to the flat plane that a box lies in. Unlike the transform, that can be undone from a
//! point on the screen, which is how pointers, clips and culling get into a box's own coordinates.

use crate::Rect;
use glam::{Mat3, Mat4, Vec2, Vec4Swizzles};

/// A projective map from one plane to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projection(pub(crate) Mat3);

impl Projection {
    /// From the plane z = 0 to the screen, through `transform`.
    #[inline]
    pub fn new(transform: &Mat4) -> Self {
        Self(Mat3::from_cols(transform.x_axis.xyw(), transform.y_axis.xyw(), transform.w_axis.xyw()))
    }

    /// The way back, unless the plane is seen edge on or shrunk to nothing.
    pub fn inverse(self) -> Option<Self> {
        self.0.determinant().is_normal().then(|| Self(self.0.inverse()))
    }

    /// Where `point` lands, unless that is behind the viewer.
    #[inline]
    pub fn point(self, point: Vec2) -> Option<Vec2> {
        let projected = self.0 * point.extend(1.0);
        (projected.z > 0.0).then(|| projected.truncate() / projected.z)
    }

    /// A rectangle around where `rect` lands: everything, if it reaches behind the viewer.
    #[inline]
    pub fn bounds(self, rect: Rect) -> Rect {
        if rect.is_empty() {
            return Rect::NOTHING;
        }
        let Mat3 { x_axis, y_axis, z_axis } = self.0;
        if x_axis.z == 0.0 && y_axis.z == 0.0 && z_axis.z == 1.0 {
            let (x_axis, y_axis, center, half) =
                (x_axis.truncate(), y_axis.truncate(), rect.center(), rect.size() * 0.5);
            let center = x_axis * center.x + y_axis * center.y + z_axis.truncate();
            let half = x_axis.abs() * half.x + y_axis.abs() * half.y;
            return Rect::new(center - half, center + half);
        }
        let grow = |bounds: Rect, corner| self.point(corner).map(|point| bounds.union(Rect::new(point, point)));
        rect.corners().to_array().into_iter().try_fold(Rect::NOTHING, grow).unwrap_or(Rect::EVERYTHING)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tilted() -> Projection {
        let mut perspective = Mat4::IDENTITY;
        perspective.z_axis.w = -1.0 / 100.0;
        Projection::new(&(perspective * Mat4::from_rotation_y(1.0)))
    }

    #[test]
    fn a_point_comes_back_through_perspective() {
        let point = Vec2::new(30.0, -20.0);
        let back = tilted().inverse().unwrap().point(tilted().point(point).unwrap()).unwrap();
        assert!(back.abs_diff_eq(point, 1e-3));
    }

    #[test]
    fn what_reaches_behind_the_viewer_is_unbounded() {
        assert_eq!(tilted().bounds(Rect::from_xywh(-500.0, 0.0, 1000.0, 10.0)), Rect::EVERYTHING);
    }

    #[test]
    fn a_flattened_plane_has_no_inverse() {
        assert_eq!(Projection::new(&Mat4::from_scale([0.0, 1.0, 1.0].into())).inverse(), None);
    }
}
