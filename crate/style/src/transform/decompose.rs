//! Interpolation of matrices through the factors that CSS Transforms defines: translation, rotation, shear and
//! scale, in that order. CSS has perspective as a fifth; RmlUi loses it, so it is left out.

use glam::{Mat3, Mat4, Quat, Vec3};

struct Factors {
    translation: Vec3,
    rotation: Quat,
    /// Of y along x, z along x and z along y.
    shear: Vec3,
    scale: Vec3,
}

pub(super) fn can_decompose(matrix: Mat4) -> bool {
    Mat3::from_mat4(matrix).determinant().is_normal()
}

/// The matrix at `t` between two that can be decomposed.
pub(super) fn blend_matrices(from: Mat4, to: Mat4, t: f32) -> Mat4 {
    let (a, b) = (Factors::of(from), Factors::of(to));
    let shear = a.shear.lerp(b.shear, t);
    let shear = Mat3::from_cols(Vec3::X, Vec3::new(shear.x, 1.0, 0.0), Vec3::new(shear.y, shear.z, 1.0));
    let scale = Mat3::from_diagonal(a.scale.lerp(b.scale, t));
    let linear = Mat3::from_quat(slerp(a.rotation, b.rotation, t)) * shear * scale;
    Mat4::from_translation(a.translation.lerp(b.translation, t)) * Mat4::from_mat3(linear)
}

/// Unlike glam's, this may take the longer way round, as CSS does.
fn slerp(from: Quat, to: Quat, t: f32) -> Quat {
    let angle = from.dot(to).clamp(-1.0, 1.0).acos();
    if angle.sin() < 1e-3 {
        return from;
    }
    (from * ((1.0 - t) * angle).sin() + to * (t * angle).sin()).normalize()
}

impl Factors {
    fn of(matrix: Mat4) -> Self {
        // Gram-Schmidt: what each column has along the earlier ones is shear, and the rest is its scale.
        let linear = Mat3::from_mat4(matrix);
        let (x, scale_x) = linear.x_axis.normalize_and_length();
        let xy = x.dot(linear.y_axis);
        let (y, scale_y) = (linear.y_axis - x * xy).normalize_and_length();
        let (xz, yz) = (x.dot(linear.z_axis), y.dot(linear.z_axis));
        let (z, scale_z) = (linear.z_axis - x * xz - y * yz).normalize_and_length();
        let handedness = linear.determinant().signum();
        let rotation = Quat::from_mat3(&(Mat3::from_cols(x, y, z) * handedness));
        Self {
            translation: matrix.w_axis.truncate(),
            rotation: if rotation.w < 0.0 { -rotation } else { rotation },
            shear: Vec3::new(xy / scale_y, xz / scale_z, yz / scale_z),
            scale: Vec3::new(scale_x, scale_y, scale_z) * handedness,
        }
    }
}
