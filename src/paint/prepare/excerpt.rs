//! The part of a long text that can be seen, as a layer of its own, so that the rest costs nothing.

use std::ops::Range;

use glam::Vec2;

use super::cluster::{GlyphCluster, Line};
use super::contacts::Contacts;
use super::layer::PreparedLayer;
use super::marks::MarkPiece;
use super::plates::PlateStyle;
use super::scramble::Scrambler;
use crate::Rect;
use crate::display::blur_reach;

/// A line is cut into chunks of about this many clusters, where it is wider than what is seen.
const CHUNK: usize = 16;

/// A text in short runs of clusters, in logical order.
pub(crate) struct Chunks {
    /// Around all that each draws at rest.
    pub(crate) bounds: Vec<Rect>,
    /// The cluster that each starts with.
    starts: Vec<usize>,
}

impl Chunks {
    /// The clusters of these chunks.
    pub(crate) fn clusters(&self, chunks: Range<usize>) -> Range<usize> {
        self.starts[chunks.start]..self.starts[chunks.end]
    }
}

impl PreparedLayer {
    /// How far beyond a cluster's ink and cell its shadows, plates and marks reach, in px.
    pub(crate) fn reach(&self) -> f32 {
        let shadows = self.shadows.shadows.iter().chain(&self.shadows.glows);
        let shadows = shadows.map(|it| (it.offset.abs() + blur_reach(Vec2::splat(it.sigma))).max_element());
        let plates = self.plates.iter().map(|plates| plates.padding.max_element().max(0.0) + 2.0 * plates.radius);
        let flat = shadows.chain(plates).chain(self.marks.iter().map(|mark| mark.font_size)).fold(1.0, f32::max);
        let flat = self.caret.iter().map(|caret| caret.shape.bounds().max.x).fold(flat, f32::max);
        flat + self.depth.extrude.length + self.depth.long_shadow.length
    }

    /// Around all that it draws at rest, unless it is bent.
    pub(crate) fn rest_bounds(&self) -> Option<Rect> {
        self.bend.is_none().then(|| bounds_of(&self.clusters).inflated(Vec2::splat(self.reach())))
    }

    /// There are none if a part of it would look different without the rest. Lines are cut only if it `moves_sideways`.
    pub(crate) fn chunks(&self, moves_sideways: bool) -> Option<Chunks> {
        let spans_lines = self.plates.as_ref().is_some_and(|plates| plates.groups.len() < self.lines.len());
        if self.bend.is_some() || self.caret.is_some() || spans_lines {
            return None;
        }
        let step = if moves_sideways { CHUNK } else { usize::MAX };
        let starts = self.lines.iter().flat_map(|line| line.clusters.clone().step_by(step));
        let starts: Vec<usize> = starts.chain([self.clusters.len()]).collect();
        let reach = Vec2::splat(self.reach());
        let bounds = starts.array_windows().map(|&[start, end]| bounds_of(&self.clusters[start..end]).inflated(reach));
        Some(Chunks { bounds: bounds.collect(), starts })
    }

    /// Some of its `clusters`, of which there is at least one, and the index of their first character.
    pub(crate) fn excerpt(&self, clusters: Range<usize>) -> (Self, usize) {
        let (own, first) = (&self.clusters[clusters.clone()], clusters.start);
        let characters =
            own[0].character..self.clusters.get(clusters.end).map_or(self.character_count(), |next| next.character);
        let glyphs = own[0].glyphs.start..own[own.len() - 1].glyphs.end;
        let within = |range: Range<usize>| {
            Some(range.start.max(first) - first..range.end.min(clusters.end).checked_sub(first)?)
                .filter(|it| !it.is_empty())
        };
        let within_u32 = |range: &Range<u32>| {
            within(range.start as usize..range.end as usize).map(|it| it.start as u32..it.end as u32)
        };

        let (mut lines, mut visual_order) = (Vec::new(), Vec::new());
        for line in &self.lines[self.lines.partition_point(|line| line.clusters.end <= first)..] {
            let Some(part) = within(line.clusters.clone()) else { break };
            let order =
                self.visual_order[line.clusters.clone()].iter().filter(|&&it| clusters.contains(&(it as usize)));
            visual_order.extend(order.map(|cluster| cluster - first as u32));
            lines.push(Line { clusters: part, alignment: line.alignment });
        }
        let moved = |cluster: &GlyphCluster| GlyphCluster {
            character: cluster.character - characters.start,
            glyphs: cluster.glyphs.start - glyphs.start..cluster.glyphs.end - glyphs.start,
            right_neighbor: cluster.right_neighbor.wrapping_sub(first),
            ..cluster.clone()
        };
        let own: Vec<GlyphCluster> = own.iter().map(moved).collect();
        let mark = |mark: &MarkPiece| Some(MarkPiece { clusters: within_u32(&mark.clusters)?, ..mark.clone() });
        let plates = |plates: &PlateStyle| PlateStyle {
            groups: plates.groups.iter().filter_map(within_u32).collect(),
            ..*plates
        };
        let excerpt = Self {
            contacts: Contacts::find(&own, &lines, &visual_order),
            clusters: own,
            cluster_of: self.cluster_of[characters.clone()].iter().map(|cluster| cluster - first as u32).collect(),
            glyphs: self.glyphs[glyphs].to_vec(),
            lines,
            visual_order,
            group_boxes: self.group_boxes.each_ref().map(|boxes| boxes[clusters.clone()].to_vec()),
            strokes: self.strokes.clone(),
            pattern: self.pattern.clone(),
            marks: self.marks.iter().filter_map(mark).collect(),
            plans: Default::default(),
            svg_groups: Vec::new(),
            shadows: self.shadows.clone(),
            plates: self.plates.as_ref().map(plates),
            highlight: None,
            bend: None,
            scrambler: Scrambler::default(),
            cuts: Default::default(),
            counters: Default::default(),
            counterparts: Default::default(),
            caret: None,
            ..*self
        };
        (excerpt, characters.start)
    }
}

fn bounds_of(clusters: &[GlyphCluster]) -> Rect {
    clusters.iter().fold(Rect::EMPTY, |bounds, cluster| bounds.union(cluster.cell).union(cluster.ink))
}
