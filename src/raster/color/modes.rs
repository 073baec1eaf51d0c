//! The Porter-Duff operators and blend modes, as W3C's "Compositing and Blending" defines them.

use glam::{Vec3, Vec4};

use crate::display::CompositeMode;

/// `source` combined with `backdrop`. All colours are premultiplied.
pub(crate) fn combine(mode: CompositeMode, source: Vec4, backdrop: Vec4) -> Vec4 {
    use CompositeMode::*;
    let (above, below) = (source.w, backdrop.w);
    let (of_source, of_backdrop) = match mode {
        Clear => (0.0, 0.0),
        Src => (1.0, 0.0),
        Dest => (0.0, 1.0),
        DestOver => (1.0 - below, 1.0),
        SrcIn => (below, 0.0),
        DestIn => (0.0, above),
        SrcOut => (1.0 - below, 0.0),
        DestOut => (0.0, 1.0 - above),
        SrcAtop => (below, 1.0 - above),
        DestAtop => (1.0 - below, above),
        Xor => (1.0 - below, 1.0 - above),
        Plus => (1.0, 1.0),
        DestInLuminance => (0.0, source.truncate().dot(Vec3::new(0.2125, 0.7154, 0.0721))),
        _ if above > 0.0 && below > 0.0 => {
            let both = mix(mode, source.truncate() / above, backdrop.truncate() / below).extend(1.0);
            return source * (1.0 - below) + backdrop * (1.0 - above) + both * (above * below);
        }
        _ => (1.0, 1.0),
    };
    (source * of_source + backdrop * of_backdrop).min(Vec4::ONE)
}

/// The colour where both are opaque.
fn mix(mode: CompositeMode, source: Vec3, backdrop: Vec3) -> Vec3 {
    use CompositeMode::*;
    let each = |blend: fn(f32, f32) -> f32| Vec3::from_array([0, 1, 2].map(|i| blend(source[i], backdrop[i])));
    match mode {
        Screen => each(screen),
        Overlay => each(|source, backdrop| hard_light(backdrop, source)),
        Darken => source.min(backdrop),
        Lighten => source.max(backdrop),
        ColorDodge => each(dodge),
        ColorBurn => each(|source, backdrop| 1.0 - dodge(1.0 - source, 1.0 - backdrop)),
        HardLight => each(hard_light),
        SoftLight => each(soft_light),
        Difference => (source - backdrop).abs(),
        Exclusion => source + backdrop - 2.0 * source * backdrop,
        Multiply => source * backdrop,
        Hue => with_luminosity(with_saturation(source, saturation(backdrop)), luminosity(backdrop)),
        Saturation => with_luminosity(with_saturation(backdrop, saturation(source)), luminosity(backdrop)),
        Color => with_luminosity(source, luminosity(backdrop)),
        Luminosity => with_luminosity(backdrop, luminosity(source)),
        _ => source,
    }
}

fn screen(source: f32, backdrop: f32) -> f32 {
    source + backdrop - source * backdrop
}

fn dodge(source: f32, backdrop: f32) -> f32 {
    if backdrop <= 0.0 { 0.0 } else { (backdrop / (1.0 - source).max(0.0)).min(1.0) }
}

fn hard_light(source: f32, backdrop: f32) -> f32 {
    if source <= 0.5 { 2.0 * source * backdrop } else { screen(2.0 * source - 1.0, backdrop) }
}

fn soft_light(source: f32, backdrop: f32) -> f32 {
    let reach = if source <= 0.5 {
        backdrop * (1.0 - backdrop)
    } else if backdrop <= 0.25 {
        ((16.0 * backdrop - 12.0) * backdrop + 3.0) * backdrop
    } else {
        backdrop.sqrt() - backdrop
    };
    backdrop + (2.0 * source - 1.0) * reach
}

fn luminosity(color: Vec3) -> f32 {
    color.dot(Vec3::new(0.3, 0.59, 0.11))
}

fn saturation(color: Vec3) -> f32 {
    color.max_element() - color.min_element()
}

fn with_saturation(color: Vec3, wanted: f32) -> Vec3 {
    if saturation(color) > 0.0 { (color - color.min_element()) * wanted / saturation(color) } else { Vec3::ZERO }
}

fn with_luminosity(color: Vec3, wanted: f32) -> Vec3 {
    let chroma = color - luminosity(color);
    // As much of the chroma as stays within 0 … 1.
    let room = |gap: f32, excursion: f32| if excursion > gap.max(0.0) { gap / excursion } else { 1.0 };
    wanted + chroma * room(wanted, -chroma.min_element()).min(room(1.0 - wanted, chroma.max_element()))
}
