//! How much memory drawing takes, so that an export can choose its number of threads.

use super::built::Scene;
use super::layer::BoundLayer;
use super::spec::Keyed;
use crate::preset::TrackType;

/// About the most memory that drawing `layers` in `scene` takes: with ink everywhere.
pub(crate) fn renderer_bytes<'a>(scene: &Scene, layers: impl Iterator<Item = &'a BoundLayer> + Clone) -> u64 {
    // For each pixel: a surface and a mask; the backdrop; a group and its sums; a group and three passes of four floats.
    const PLAIN: u64 = 7;
    const BACKDROP: u64 = 4;
    const SAMPLED: u64 = 26;
    const BLURRED: u64 = 53;
    // For each pose: frame data for two frames, a stacked clip and its commands; outlines of its own.
    const POSED: u64 = 1_100;
    const RESHAPED: u64 = 5_000;
    let samples = scene.settings().shutter().offsets().count();
    let animates = |layer: &BoundLayer, fields: &[TrackType]| {
        layer.timeline.clips().any(|clip| fields.iter().any(|&field| clip.fields().contains(field)))
    };
    let blurs = |layer: &BoundLayer| {
        layer.style.shadow.iter().any(|shadow| shadow.blur > 0.0)
            || !layer.style.glow.is_empty()
            || layer.spec.blur != Keyed::Unset
            || animates(layer, &[TrackType::Blur, TrackType::ShadowBlur])
    };
    let for_poses = |layer: &BoundLayer| {
        let reshapes = animates(layer, &[TrackType::StrokeWidth, TrackType::Draw, TrackType::FontVariation])
            || animates(layer, &[TrackType::Write, TrackType::Extrude, TrackType::LongShadow])
            || layer.style.extrude.is_some()
            || layer.style.long_shadow.is_some();
        (layer.characters.len() * samples * (1 + layer.timeline.copies().count())) as u64
            * (POSED + u64::from(reshapes) * RESHAPED)
    };
    let (width, height) = scene.size();
    let for_each_pixel = PLAIN
        + BACKDROP
        + u64::from(samples > 1) * SAMPLED
        + u64::from(layers.clone().any(blurs)) * BLURRED
        + scene.tree().group_depth() as u64 * PLAIN;
    u64::from(width) * u64::from(height) * for_each_pixel + layers.map(for_poses).sum::<u64>()
}
