//! How letter spacing, line spacing and changing advances shift the clusters.

use glam::Vec2;

use super::state::Pose;
use crate::AnimationFrameData;
use crate::paint::prepare::cluster::{GlyphCluster, Line};
use crate::paint::prepare::layer::PreparedLayer;

/// Sets each pose's `shift`, `growth` and `gap`, which start at 0.
pub(crate) fn spread(layer: &PreparedLayer, frame: &[AnimationFrameData], poses: &mut [Pose]) {
    let is_spread = |data: &AnimationFrameData| {
        data.letter_spacing != 0.0
            || data.line_spacing != 0.0
            || data.font_variation != Vec2::ZERO
            || data.advance != 1.0
            || data.count < 1.0
    };
    if !frame.iter().any(is_spread) {
        return;
    }
    // A line's spacing is the mean of its clusters', so that a stagger opens it smoothly.
    let spacing = |line: &Line| {
        let clusters = &layer.clusters[line.clusters.clone()];
        clusters.iter().map(|cluster| frame[cluster.character].line_spacing).sum::<f32>() / clusters.len() as f32
    };
    let mut down = -0.5 * layer.lines.iter().rev().skip(1).map(spacing).sum::<f32>();
    for line in &layer.lines {
        let added = widen(layer, frame, &layer.visual_order[line.clusters.clone()], poses);
        for pose in &mut poses[line.clusters.clone()] {
            pose.shift += Vec2::new(-added * line.alignment, down);
        }
        down += spacing(line);
    }
    if layer.clusters.first().is_some_and(|cluster| cluster.axis == 1) {
        poses.iter_mut().for_each(|pose| pose.shift = pose.shift.perp());
    }
}

/// Shifts the clusters of `row` to the right, and returns the px that the line gains.
fn widen(layer: &PreparedLayer, frame: &[AnimationFrameData], row: &[u32], poses: &mut [Pose]) -> f32 {
    let mut added = 0.0;
    for (place, &index) in row.iter().enumerate() {
        let (cluster, pose) = (&layer.clusters[index as usize], &mut poses[index as usize]);
        pose.shift.x = added;
        if cluster.hangs {
            continue;
        }
        pose.growth = growth(layer, cluster, frame[cluster.character].font_variation);
        let right = row.get(place + 1).map(|&right| &layer.clusters[right as usize]);
        if let Some(right) = right.filter(|right| !cluster.joins_right && !right.hangs) {
            // A gap follows its character in reading order, whichever side that is.
            pose.gap = frame[cluster.character.min(right.character)].letter_spacing;
        }
        let advance =
            if layer.counters.is_closed(index as usize, frame) { 0.0 } else { frame[cluster.character].advance };
        if advance != 1.0 {
            let pitch = (right.map_or(cluster.cell.max, |right| right.cell.min) - cluster.cell.min)[cluster.axis];
            (pose.growth, pose.gap) = ((pitch + pose.growth) * advance - pitch, pose.gap * advance);
        }
        added += pose.growth + pose.gap;
    }
    added
}

fn growth(layer: &PreparedLayer, cluster: &GlyphCluster, variation: Vec2) -> f32 {
    if variation == Vec2::ZERO {
        return 0.0;
    }
    layer.glyphs[cluster.glyphs.clone()].iter().map(|glyph| glyph.shapes.key.outline.added_advance(variation)).sum()
}
