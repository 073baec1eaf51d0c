//! Which clusters touch at rest, or would if their strokes grew.

use super::cluster::{GlyphCluster, Line};
use crate::paint::geometry::gap;

/// Boxes this close, in px, count as touching: joined letters may only just meet.
pub(crate) const TOUCH: f32 = 0.1;
/// Clusters further apart than this, in ems, are not merged however wide a track makes their strokes.
const NEAR: f32 = 0.5;
/// How many places along a line a cluster looks for others. Those beyond are reached through the ones between.
const LOOK_AROUND: usize = 3;

#[derive(Default)]
pub(crate) struct Contacts {
    touching: Vec<[u32; 2]>,
    /// With the gap between them, in px.
    near: Vec<([u32; 2], f32)>,
}

impl Contacts {
    pub(crate) fn find(clusters: &[GlyphCluster], lines: &[Line], visual_order: &[u32]) -> Self {
        let mut contacts = Self::default();
        let mut above: &[u32] = &[];
        for line in lines {
            let row = &visual_order[line.clusters.clone()];
            for (place, &index) in row.iter().enumerate() {
                let cluster = &clusters[index as usize];
                let over = above.partition_point(|&other| {
                    clusters[other as usize].cell.min[cluster.axis] < cluster.cell.min[cluster.axis]
                });
                let over = &above[over.saturating_sub(LOOK_AROUND)..(over + LOOK_AROUND).min(above.len())];
                for &other in row[place.saturating_sub(LOOK_AROUND)..place].iter().rev().chain(over) {
                    match gap(cluster.ink, clusters[other as usize].ink) {
                        gap if gap <= TOUCH => contacts.touching.push([other, index]),
                        gap if gap <= NEAR * cluster.font_size => contacts.near.push(([other, index], gap)),
                        _ => {}
                    }
                }
            }
            above = row;
        }
        contacts
    }

    /// The pairs that may touch when strokes are up to `widening` px wider than at rest.
    pub(crate) fn pairs(&self, widening: f32) -> impl Iterator<Item = [u32; 2]> {
        let near = if widening > 0.0 { &self.near[..] } else { &[] };
        let reached = near.iter().filter(move |(_, gap)| *gap <= 2.0 * widening).map(|(pair, _)| *pair);
        self.touching.iter().copied().chain(reached)
    }
}
