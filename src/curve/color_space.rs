//! Where colours mix.

use glam::Vec4;

/// Mixes two straight-alpha colours with premultiplied alpha, by a factor held within 0 … 1.
#[inline]
pub(crate) fn mix_colors(a: Vec4, b: Vec4, t: f32) -> Vec4 {
    let t = t.clamp(0.0, 1.0);
    let alpha = a.w * (1.0 - t) + b.w * t;
    let share = if alpha > 0.0 { b.w * t / alpha } else { t };
    (a * (1.0 - share) + b * share).with_w(alpha)
}
