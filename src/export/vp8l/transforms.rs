//! The transforms that leave small residuals: subtracting green, prediction, and decorrelating the channels.

use crate::raster::Pixel;

/// A tile, which has one predictor, has sides of 2 to this power.
pub(super) const TILE_BITS: usize = 4;
/// The predictor that is the pixel above.
const ABOVE: usize = 2;
const PREDICTORS: usize = 14;

/// How a tile's predictor is chosen.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Effort {
    Above,
    Search,
}

pub(super) fn less_green([red, green, blue, alpha]: Pixel) -> u32 {
    u32::from_le_bytes([red.wrapping_sub(green), green, blue.wrapping_sub(green), alpha])
}

/// Each tile's predictor as a pixel's green, and the residuals.
pub(super) fn predict(pixels: &[u32], width: usize, effort: Effort) -> (Vec<u32>, Vec<u32>) {
    let (height, side) = (pixels.len() / width, 1 << TILE_BITS);
    let residual = |mode: usize, x: usize, y: usize| {
        let at = y * width + x;
        let prediction = match (x, y) {
            (0, 0) => 0xff00_0000,
            (_, 0) => pixels[at - 1],
            (0, _) => pixels[at - width],
            _ => prediction(mode, [pixels[at - 1], pixels[at - width], pixels[at - width - 1], pixels[at - width + 1]]),
        };
        channels([pixels[at], prediction], |[pixel, prediction]| (pixel - prediction) & 0xff)
    };
    let costs: [u32; 256] = std::array::from_fn(|byte| (64.0 * f32::from((byte as i8).unsigned_abs()).ln_1p()) as u32);
    let (mut modes, mut residuals) = (Vec::new(), vec![0; pixels.len()]);
    for (left, top) in (0..height).step_by(side).flat_map(|top| (0..width).step_by(side).map(move |left| (left, top))) {
        let points = (top..height.min(top + side)).flat_map(|y| (left..width.min(left + side)).map(move |x| (x, y)));
        let cost = |&mode: &usize| -> u32 {
            points
                .clone()
                .flat_map(|(x, y)| residual(mode, x, y).to_le_bytes())
                .map(|byte| costs[usize::from(byte)])
                .sum()
        };
        let mode = if effort == Effort::Search { (1..PREDICTORS).min_by_key(cost).unwrap_or(ABOVE) } else { ABOVE };
        points.for_each(|(x, y)| residuals[y * width + x] = residual(mode, x, y));
        modes.push((mode as u32) << 8);
    }
    (modes, residuals)
}

#[inline(always)]
fn channels<const N: usize>(pixels: [u32; N], combine: impl Fn([i32; N]) -> i32) -> u32 {
    let channel = |shift: u32| (combine(pixels.map(|pixel| (pixel >> shift & 0xff) as i32)) as u32) << shift;
    channel(0) | channel(8) | channel(16) | channel(24)
}

#[inline(always)]
fn prediction(mode: usize, [left, above, above_left, above_right]: [u32; 4]) -> u32 {
    let mean = |a: u32, b: u32| (a & b) + ((a ^ b) >> 1 & 0x7f7f_7f7f);
    let distance = |pixel: u32| {
        channels([pixel, above_left], |[a, b]| (a - b).abs()).to_le_bytes().map(u32::from).iter().sum::<u32>()
    };
    match mode {
        1 => left,
        ABOVE => above,
        3 => above_right,
        4 => above_left,
        5 => mean(mean(left, above_right), above),
        6 => mean(left, above_left),
        7 => mean(left, above),
        8 => mean(above_left, above),
        9 => mean(above, above_right),
        10 => mean(mean(left, above_left), mean(above, above_right)),
        11 if distance(above) < distance(left) => left,
        11 => above,
        12 => channels([left, above, above_left], |[a, b, c]| (a + b - c).clamp(0, 255)),
        _ => channels([mean(left, above), above_left], |[a, b]| (a + (a - b) / 2).clamp(0, 255)),
    }
}

/// Takes from red and blue the multiples of green and red that leave the least entropy, and returns those as a pixel.
pub(super) fn decorrelate(residuals: &mut [u32]) -> u32 {
    let sample: Vec<[u8; 4]> =
        residuals.iter().step_by(residuals.len() / 30_000 + 1).map(|pixel| pixel.to_le_bytes()).collect();
    let less =
        |byte: u8, factor: i8, other: u8| byte.wrapping_sub(((i32::from(factor) * i32::from(other as i8)) >> 5) as u8);
    let best = |byte_of: &dyn Fn([u8; 4], i8) -> u8| {
        let cost = |factor: i8| {
            let mut counts = [0u32; 256];
            sample.iter().for_each(|&pixel| counts[usize::from(byte_of(pixel, factor))] += 1);
            -counts.iter().map(|&count| f64::from(count) * f64::from(count.max(1)).log2()).sum::<f64>() as i64
        };
        (-48..=48i8).step_by(2).min_by_key(|&factor| (cost(factor), factor.abs())).unwrap_or(0)
    };
    let green_in_red = best(&|[red, green, ..], factor| less(red, factor, green));
    let green_in_blue = best(&|[_, green, blue, _], factor| less(blue, factor, green));
    let red_in_blue = best(&|[red, green, blue, _], factor| less(less(blue, green_in_blue, green), factor, red));
    for pixel in residuals {
        let [red, green, blue, alpha] = pixel.to_le_bytes();
        let blue = less(less(blue, green_in_blue, green), red_in_blue, red);
        *pixel = u32::from_le_bytes([less(red, green_in_red, green), green, blue, alpha]);
    }
    u32::from_le_bytes([red_in_blue as u8, green_in_blue as u8, green_in_red as u8, u8::MAX])
}
