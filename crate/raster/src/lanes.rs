//! Four whole numbers in one SIMD register.
//!
//! The compiler finds the instructions for plain arrays on the desktop, but not for wasm, so there they are named.

#[cfg(target_feature = "simd128")]
use std::arch::wasm32::*;
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Shl, Shr};

use bytemuck::{Pod, Zeroable, cast};
use footlight_paint::Vec4;

/// The floats only carry the bits.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Lanes(pub Vec4);

impl Lanes {
    #[inline(always)]
    pub const fn splat(number: u32) -> Self {
        Self(Vec4::splat(f32::from_bits(number)))
    }

    /// Of numbers from 0 to 2^22.
    #[inline(always)]
    pub fn rounded(numbers: Vec4) -> Self {
        Self(numbers + (1 << 23) as f32) & Self::splat(0x3f_ffff)
    }

    #[inline(always)]
    pub fn is_zero(self) -> bool {
        #[cfg(target_feature = "simd128")]
        return !v128_any_true(self.0.into());
        #[cfg(not(target_feature = "simd128"))]
        return cast::<_, u128>(self) == 0;
    }

    #[inline(always)]
    pub fn to_array(self) -> [u32; 4] {
        cast(self)
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $wasm:ident $lane:ty, $plain:expr;)*) => {$(
        impl $trait for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                #[cfg(target_feature = "simd128")]
                return Self($wasm(self.0.into(), other.0.into()).into());
                #[cfg(not(target_feature = "simd128"))]
                {
                    let [one, other]: [[$lane; 16 / size_of::<$lane>()]; 2] = cast([self, other]);
                    cast::<[$lane; 16 / size_of::<$lane>()], _>(std::array::from_fn(|at| $plain(one[at], other[at])))
                }
            }
        }
    )*};
}

// Sums and products are of each half of a lane apart.
operators! {
    Add add u16x8_add u16, u16::wrapping_add;
    Mul mul u16x8_mul u16, u16::wrapping_mul;
    BitAnd bitand v128_and u32, u32::bitand;
    BitOr bitor v128_or u32, u32::bitor;
    BitXor bitxor v128_xor u32, u32::bitxor;
}

macro_rules! shifts {
    ($($trait:ident $method:ident $wasm:ident;)*) => {$(
        impl $trait<u32> for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, bits: u32) -> Self {
                #[cfg(target_feature = "simd128")]
                return Self($wasm(self.0.into(), bits).into());
                #[cfg(not(target_feature = "simd128"))]
                return cast(self.to_array().map(|lane| lane.$method(bits)));
            }
        }
    )*};
}

shifts! {
    Shl shl u32x4_shl;
    Shr shr u32x4_shr;
}
