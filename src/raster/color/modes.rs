//! The Porter-Duff operators and blend modes, as W3C's "Compositing and Blending" defines them, eight pixels at a time.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use crate::display::CompositeMode;
use crate::raster::rgba::Rgba;

type Rgb<S> = [f32x8<S>; 3];

/// A divisor is held above this, so that no lane is NaN.
const TINY: f32 = 1e-12;

/// `source` combined with `backdrop`.
#[inline(always)]
pub(in crate::raster) fn combine<S: Simd>(mode: CompositeMode, source: Rgba<S>, backdrop: Rgba<S>) -> Rgba<S> {
    use CompositeMode::*;
    let (above, below) = (source.alpha, backdrop.alpha);
    let (zero, one) = (f32x8::splat(above.token(), 0.0), f32x8::splat(above.token(), 1.0));
    let (of_source, of_backdrop) = match mode {
        Clear => (zero, zero),
        Src => (one, zero),
        Dest => (zero, one),
        DestOver => (one - below, one),
        SrcIn => (below, zero),
        DestIn => (zero, above),
        SrcOut => (one - below, zero),
        DestOut => (zero, one - above),
        SrcAtop => (below, one - above),
        DestAtop => (one - below, above),
        Xor => (one - below, one - above),
        Plus => (one, one),
        DestInLuminance => (zero, dot(source.color, [0.2125, 0.7154, 0.0721])),
        _ => {
            let color = mix(mode, straight(source), straight(backdrop));
            let both = Rgba { color, alpha: one }.scaled(above * below);
            return source.scaled(one - below).plus(backdrop.scaled(one - above)).plus(both);
        }
    };
    let Rgba { color: [red, green, blue], alpha } = source.scaled(of_source).plus(backdrop.scaled(of_backdrop));
    Rgba { color: [red.min(one), green.min(one), blue.min(one)], alpha: alpha.min(one) }
}

#[inline(always)]
fn straight<S: Simd>(Rgba { color: [red, green, blue], alpha }: Rgba<S>) -> Rgb<S> {
    let alpha = alpha.max(TINY);
    [red / alpha, green / alpha, blue / alpha]
}

/// The colour where both are opaque.
#[inline(always)]
fn mix<S: Simd>(mode: CompositeMode, source: Rgb<S>, backdrop: Rgb<S>) -> Rgb<S> {
    use CompositeMode::*;
    let (color, of_luminosity) = match mode {
        Hue => (with_saturation(source, saturation(backdrop)), backdrop),
        Saturation => (with_saturation(backdrop, saturation(source)), backdrop),
        Color => (source, backdrop),
        Luminosity => (backdrop, source),
        _ => {
            let mut color = source;
            for (source, backdrop) in color.iter_mut().zip(backdrop) {
                *source = mix_channel(mode, *source, backdrop);
            }
            return color;
        }
    };
    with_luminosity(color, luminosity(of_luminosity))
}

#[inline(always)]
fn mix_channel<S: Simd>(mode: CompositeMode, source: f32x8<S>, backdrop: f32x8<S>) -> f32x8<S> {
    use CompositeMode::*;
    match mode {
        Screen => screen(source, backdrop),
        Overlay => hard_light(backdrop, source),
        Darken => source.min(backdrop),
        Lighten => source.max(backdrop),
        ColorDodge => dodge(source, backdrop),
        ColorBurn => -dodge(-source + 1.0, -backdrop + 1.0) + 1.0,
        HardLight => hard_light(source, backdrop),
        SoftLight => soft_light(source, backdrop),
        Difference => (source - backdrop).abs(),
        Exclusion => source + backdrop - source * backdrop * 2.0,
        Multiply => source * backdrop,
        _ => source,
    }
}

#[inline(always)]
fn screen<S: Simd>(source: f32x8<S>, backdrop: f32x8<S>) -> f32x8<S> {
    source + backdrop - source * backdrop
}

#[inline(always)]
fn dodge<S: Simd>(source: f32x8<S>, backdrop: f32x8<S>) -> f32x8<S> {
    // Dividing by alpha leaves black and white a rounding error off, which the quotient would make all or nothing.
    let backdrop = (backdrop - 1e-6).max(0.0);
    (backdrop / (-source + 1.0).max(TINY)).min(1.0)
}

#[inline(always)]
fn hard_light<S: Simd>(source: f32x8<S>, backdrop: f32x8<S>) -> f32x8<S> {
    source.simd_le(0.5).select(source * backdrop * 2.0, screen(source * 2.0 - 1.0, backdrop))
}

#[inline(always)]
fn soft_light<S: Simd>(source: f32x8<S>, backdrop: f32x8<S>) -> f32x8<S> {
    let of_dark = ((backdrop * 16.0 - 12.0) * backdrop + 3.0) * backdrop;
    let lightening = backdrop.simd_le(0.25).select(of_dark, backdrop.sqrt() - backdrop);
    backdrop + (source * 2.0 - 1.0) * source.simd_le(0.5).select(backdrop - backdrop * backdrop, lightening)
}

#[inline(always)]
fn dot<S: Simd>([red, green, blue]: Rgb<S>, weights: [f32; 3]) -> f32x8<S> {
    red * weights[0] + green * weights[1] + blue * weights[2]
}

#[inline(always)]
fn luminosity<S: Simd>(color: Rgb<S>) -> f32x8<S> {
    dot(color, [0.3, 0.59, 0.11])
}

#[inline(always)]
fn least<S: Simd>([red, green, blue]: Rgb<S>) -> f32x8<S> {
    red.min(green).min(blue)
}

#[inline(always)]
fn saturation<S: Simd>(color: Rgb<S>) -> f32x8<S> {
    color[0].max(color[1]).max(color[2]) - least(color)
}

#[inline(always)]
fn with_saturation<S: Simd>(color: Rgb<S>, wanted: f32x8<S>) -> Rgb<S> {
    let (least, factor) = (least(color), wanted / saturation(color).max(TINY));
    [(color[0] - least) * factor, (color[1] - least) * factor, (color[2] - least) * factor]
}

#[inline(always)]
fn with_luminosity<S: Simd>(color: Rgb<S>, wanted: f32x8<S>) -> Rgb<S> {
    let own = luminosity(color);
    let chroma = [color[0] - own, color[1] - own, color[2] - own];
    // As much of the chroma as stays within 0 … 1.
    let (under, over) = (-least(chroma), least(chroma) + saturation(chroma));
    let share = (wanted / under.max(TINY)).min((-wanted + 1.0) / over.max(TINY)).max(0.0).min(1.0);
    [chroma[0] * share + wanted, chroma[1] * share + wanted, chroma[2] * share + wanted]
}
