//! Values that can be interpolated.

use glam::{Vec2, Vec3, Vec4};

use super::mix_colors;
use crate::Color;

/// A value of any number of components.
pub trait Interpolate: Clone {
    /// Whether `cubic` keys make a spline of each component. If not, they [`mix`](Self::mix) by 3u² − 2u³.
    const IS_SPLINED: bool = true;

    /// The component at `index`, or 0 if there is none.
    fn component(&self, index: usize) -> f32;

    /// A value with as many components as this one, each made from its index.
    #[must_use]
    fn rebuild(&self, component: impl FnMut(usize) -> f32) -> Self;

    /// The value `t` of the way to `other`. An easing that overshoots gives a `t` outside 0 … 1.
    #[must_use]
    fn mix(&self, other: &Self, t: f32) -> Self {
        self.rebuild(|index| self.component(index) + (other.component(index) - self.component(index)) * t)
    }
}

impl Interpolate for f32 {
    fn component(&self, index: usize) -> f32 {
        [*self].component(index)
    }

    fn rebuild(&self, mut component: impl FnMut(usize) -> f32) -> Self {
        component(0)
    }
}

impl<const N: usize> Interpolate for [f32; N] {
    fn component(&self, index: usize) -> f32 {
        self.get(index).copied().unwrap_or_default()
    }

    fn rebuild(&self, component: impl FnMut(usize) -> f32) -> Self {
        std::array::from_fn(component)
    }
}

impl Interpolate for Vec<f32> {
    fn component(&self, index: usize) -> f32 {
        self.get(index).copied().unwrap_or_default()
    }

    fn rebuild(&self, component: impl FnMut(usize) -> f32) -> Self {
        (0..self.len()).map(component).collect()
    }
}

macro_rules! interpolate_vectors {
    ($($vector:ty),*) => {$(
        impl Interpolate for $vector {
            #[inline]
            fn component(&self, index: usize) -> f32 {
                self.to_array().component(index)
            }

            fn rebuild(&self, component: impl FnMut(usize) -> f32) -> Self {
                Self::from_array(std::array::from_fn(component))
            }
        }
    )*};
}
interpolate_vectors!(Vec2, Vec3, Vec4);

impl Interpolate for Color {
    const IS_SPLINED: bool = false;

    fn component(&self, index: usize) -> f32 {
        self.to_array().component(index)
    }

    fn rebuild(&self, component: impl FnMut(usize) -> f32) -> Self {
        Vec4::ZERO.rebuild(component).into()
    }

    /// In linear light with premultiplied alpha, and never beyond either colour.
    fn mix(&self, other: &Self, t: f32) -> Self {
        mix_colors((*self).into(), (*other).into(), t).into()
    }
}
