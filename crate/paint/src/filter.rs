//! What can be done to a layer's pixels. The colour filters are those of CSS, as matrices on premultiplied RGBA.

use crate::{Color, Edges};
use glam::{Mat3, Mat4, Vec2, Vec3};

/// One step of a layer's processing. Lengths are layout pixels on the screen: transforms do not scale them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Filter {
    /// Multiplies each premultiplied pixel. The result is clamped to 0 to 1.
    Color(Mat4),
    /// Close to a Gaussian.
    Blur {
        /// The standard deviation.
        sigma: f32,
    },
    /// A tinted, moved and blurred copy of the alpha, under the picture.
    DropShadow {
        /// The tint.
        color: Color,
        /// How far it is moved.
        offset: Vec2,
        /// The standard deviation of its blur.
        sigma: f32,
    },
}

impl Filter {
    /// 1 changes nothing and 0 hides.
    pub fn opacity(amount: f32) -> Self {
        Self::Color(Mat4::IDENTITY * amount.clamp(0.0, 1.0))
    }

    /// 1 changes nothing and 0 is black.
    pub fn brightness(amount: f32) -> Self {
        Self::affine(Mat3::IDENTITY * amount, 0.0)
    }

    /// 1 changes nothing and 0 is grey.
    pub fn contrast(amount: f32) -> Self {
        Self::affine(Mat3::IDENTITY * amount, 0.5 - 0.5 * amount)
    }

    /// 0 changes nothing and 1 is the negative.
    pub fn invert(amount: f32) -> Self {
        let amount = amount.clamp(0.0, 1.0);
        Self::affine(Mat3::IDENTITY * (1.0 - 2.0 * amount), amount)
    }

    /// 0 changes nothing and 1 leaves only luminance.
    pub fn grayscale(amount: f32) -> Self {
        Self::towards(rows([[0.2126, 0.7152, 0.0722]; 3]), amount)
    }

    /// 0 changes nothing and 1 is sepia.
    pub fn sepia(amount: f32) -> Self {
        Self::towards(rows([[0.393, 0.769, 0.189], [0.349, 0.686, 0.168], [0.272, 0.534, 0.131]]), amount)
    }

    /// 1 changes nothing and 0 leaves only luminance.
    pub fn saturate(amount: f32) -> Self {
        Self::towards(rows(LUMINANCE), 1.0 - amount)
    }

    /// Turns every hue by `angle` radians.
    pub fn hue_rotate(angle: f32) -> Self {
        let turn = rows([[-0.213, -0.715, 0.928], [0.143, 0.140, -0.283], [-0.787, 0.715, 0.072]]);
        let luminance = rows(LUMINANCE);
        Self::affine(luminance + (Mat3::IDENTITY - luminance) * angle.cos() + turn * angle.sin(), 0.0)
    }

    /// How far past each side of a picture it can put ink.
    pub fn reach(&self) -> Edges<f32> {
        let (offset, sigma) = match *self {
            Self::Color(_) => return Edges::ZERO,
            Self::Blur { sigma } => (Vec2::ZERO, sigma),
            Self::DropShadow { offset, sigma, .. } => (offset, sigma),
        };
        Edges::from([-offset.y, offset.x, offset.y, -offset.x]).map(|shift| (shift + 3.0 * sigma.max(0.0)).max(0.0))
    }

    fn towards(full: Mat3, amount: f32) -> Self {
        Self::affine(Mat3::IDENTITY * (1.0 - amount) + full * amount, 0.0)
    }

    /// `constant` is scaled by alpha, as the colours are.
    fn affine(matrix: Mat3, constant: f32) -> Self {
        Self::Color(Mat4::from_translation(Vec3::splat(constant)) * Mat4::from_mat3(matrix))
    }
}

const LUMINANCE: [[f32; 3]; 3] = [[0.213, 0.715, 0.072]; 3];

fn rows(rows: [[f32; 3]; 3]) -> Mat3 {
    Mat3::from_cols_array_2d(&rows).transpose()
}
