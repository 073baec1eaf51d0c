//! Adds the coverage of dust to a mask. Each particle touches a few pixels, for which edges would cost far more.

use glam::{Mat3, Vec2};

use crate::display::{Shape, is_upright};
use crate::raster::area::Area;

/// Above a half, so that the parts of a pixel that particles at rest share never add up to less than all of it.
const ROUNDING: f32 = 0.8;

/// How many of the last contours of `shape` are drawn here, and not as edges.
#[inline]
pub(super) fn count(shape: &Shape, transform: &Mat3) -> usize {
    Some(shape.particles().len()).filter(|&count| count > 0 && is_upright(transform)).unwrap_or(0)
}

/// Adds them to `out`, which is the coverage of `area`.
pub(super) fn add(shape: &Shape, transform: Mat3, area: Area, out: &mut [u8]) {
    let (width, size) = (area.width(), (area.max - area.min).as_vec2());
    let (scale, offset) =
        (Vec2::new(transform.x_axis.x, transform.y_axis.y), transform.z_axis.truncate() - area.min.as_vec2());
    for particle in shape.particles() {
        let [a, b] = [particle.min, particle.max].map(|corner| corner * scale + offset);
        let (min, max) = (a.min(b).max(Vec2::ZERO), a.max(b).min(size));
        if !min.cmplt(max).all() {
            continue;
        }
        let (first, end) = (min.as_ivec2(), (max + 0.999).as_ivec2().min(area.max - area.min));
        for y in first.y..end.y {
            let height = (max.y.min(y as f32 + 1.0) - min.y.max(y as f32)) * 255.0;
            let row = &mut out[y as usize * width..][first.x as usize..end.x as usize];
            for (x, pixel) in (first.x..).zip(row) {
                let share = (max.x.min(x as f32 + 1.0) - min.x.max(x as f32)) * height;
                *pixel = pixel.saturating_add((share + ROUNDING) as u8);
            }
        }
    }
}
