//! Shares a group's time among its clusters, so that one pen writes them all.

use std::ops::Range;

use glam::Vec2;

use super::ink::Ink;
use super::plan::{Pass, travel};
use super::plans::{Planned, anchor, lone_plan};
use crate::AnimationFrameData;
use crate::animation::Group;
use crate::display::ShapeBuilder;
use crate::paint::prepare::layer::PreparedLayer;
use crate::paint::prepare::shapes::{GlyphKey, GlyphShapes, Outline};

/// The times of the group that was last asked about. It serves one layer until it is cleared.
#[derive(Default)]
pub(crate) struct Timetable {
    group: Option<(Group, Range<usize>)>,
    /// For each of its clusters, when each pass starts.
    starts: Vec<[f32; 2]>,
    /// When the last ink is down.
    end: f32,
}

fn planned(layer: &PreparedLayer, cluster: usize) -> &Planned {
    layer.plans.of(&layer.clusters, &layer.glyphs, cluster)
}

impl Timetable {
    pub(crate) fn clear(&mut self) {
        self.group = None;
    }

    /// Changes the `key` of the cluster's glyph at `place`, so that it shows as much as is written.
    pub(crate) fn apply(
        &mut self,
        layer: &PreparedLayer,
        (cluster, place): (usize, usize),
        data: &AnimationFrameData,
        key: &mut GlyphKey,
        builder: &mut ShapeBuilder,
    ) {
        let starts = self.starts_of(layer, cluster, data.settings.write.group);
        let spreading = data.settings.write.softness * self.end;
        let clocks = starts.map(|start| data.write * (self.end + spreading) - start);
        let (plan, own) = (&planned(layer, cluster).plan, &layer.clusters[cluster]);
        let original = &layer.glyphs[own.glyphs.start + place].shapes.key;
        let ink = match plan.glyphs.get(place).filter(|_| key.outline == original.outline && key.resizing.is_none()) {
            Some(glyph) => Ink::new(glyph, clocks, spreading),
            // An underline, or an outline that a track has changed, is written by itself while the body is.
            None => {
                let duration = plan.passes[0].map_or(0.0, |pass| pass.duration);
                let share = clocks[0] / (duration + spreading).max(f32::MIN_POSITIVE);
                if share <= 0.0 {
                    key.outline = Outline::Nothing;
                }
                (share > 0.0 && share < 1.0).then(|| lone_ink(key, share, layer, cluster, builder)).flatten()
            }
        };
        match ink.as_ref().map(Ink::share) {
            Some(..=0.0) => key.outline = Outline::Nothing,
            Some(share) if key.outline.writes_itself() => key.writing = Some((share * data.draw, own.font_size)),
            _ => key.ink = ink,
        }
    }

    fn starts_of(&mut self, layer: &PreparedLayer, cluster: usize, group: Group) -> [f32; 2] {
        let first = match &self.group {
            Some((known, members)) if *known == group && members.contains(&cluster) => members.start,
            _ => {
                let is_member =
                    |other: &usize| layer.group_box(group, *other).cells == layer.group_box(group, cluster).cells;
                let is_member = |other: &usize| group != Group::Character && is_member(other);
                let before = (0..cluster).rev().take_while(is_member).count();
                let after = (cluster + 1..layer.clusters.len()).take_while(is_member).count();
                let members = cluster - before..cluster + after + 1;
                self.schedule(layer, members.clone());
                self.group = Some((group, members));
                cluster - before
            }
        };
        self.starts[cluster - first]
    }

    /// The bodies of joined letters come first, and then their marks.
    fn schedule(&mut self, layer: &PreparedLayer, members: Range<usize>) {
        self.starts.clear();
        self.starts.resize(members.len(), [0.0; 2]);
        self.end = 0.0;
        let (mut now, mut pen, mut first_joined) = (0.0, None::<Vec2>, members.start);
        let mut write = |index: usize, pass: usize| {
            let (cluster, plan) = (&layer.clusters[index], &planned(layer, index).plan);
            let start = &mut self.starts[index - members.start][pass];
            *start = now;
            if let Some(Pass { from, to, duration }) = plan.passes[pass] {
                let from_last = pen.replace(to + anchor(cluster)).map(|pen| pen.distance(from + anchor(cluster)));
                *start += from_last.map_or(0.0, |distance| travel(distance / cluster.font_size));
                now = *start + duration;
            }
            let ends = plan.glyphs.iter().filter_map(|glyph| glyph.spans[pass]).map(|[_, end]| *start + end);
            self.end = ends.fold(self.end, f32::max);
        };
        for index in members.clone() {
            write(index, 0);
            let is_joined = || planned(layer, index).joins.exit.or(planned(layer, index + 1).joins.entry).is_some();
            if index + 1 == members.end || !is_joined() {
                (first_joined..=index).for_each(|index| write(index, 1));
                first_joined = index + 1;
            }
        }
    }
}

/// The shapes of `key` at `share` of the time that they would take by themselves.
fn lone_ink(
    key: &GlyphKey,
    share: f32,
    layer: &PreparedLayer,
    cluster: usize,
    builder: &mut ShapeBuilder,
) -> Option<Ink> {
    let whole = GlyphShapes::shared(GlyphKey { widening: 0.0, detail: 1.0, writing: None, ..key.clone() }, builder);
    let plan = lone_plan(&whole, &layer.clusters[cluster]);
    let [body, marks] = plan.glyphs[0].spans.map(|span| span.map_or(0.0, |[_, end]| end));
    let now = share * (body + marks);
    Ink::new(&plan.glyphs[0], [now, now - body], 0.0)
}
