//! Cues that overlap in time stand in lanes, one clear of the other, and none moves while it is shown.

use std::ops::Range;

use glam::Vec2;

use super::layout::{CaptionLayout, Page};
use super::read::Timestamp;
use crate::curve::INSTANT;
use crate::{Error, Result, limits};

/// Seconds. A cue that outlasts the next one's start by no more than this was meant to end there.
const SLOPPY_OVERLAP: f64 = 0.25;

/// Pages at one height of the canvas, of which no two overlap.
pub(super) struct Lane {
    /// The fraction of the safe area's height at which they are anchored, or none if they have their own positions.
    level: Option<f32>,
    /// In order.
    pub(super) pages: Vec<Page>,
}

impl Lane {
    /// The index of the last page that has started by `time`.
    pub(super) fn last_started(&self, time: f64) -> Option<usize> {
        self.pages.partition_point(|page| page.cue.start <= time + INSTANT).checked_sub(1)
    }

    /// The index of the page that is shown at `time`.
    pub(super) fn page_at(&self, time: f64) -> Option<usize> {
        self.last_started(time).filter(|&index| time + INSTANT < self.pages[index].cue.end)
    }

    fn overlapping(&self, page: &Page) -> Range<usize> {
        let first = self.pages.partition_point(|other| other.cue.end <= page.cue.start);
        first..self.pages.partition_point(|other| other.cue.start < page.cue.end).max(first)
    }

    /// Whether a cue can begin at `start`. Its last page is cut short for that, if it is a matter of a moment.
    fn make_room(&mut self, start: f64) -> bool {
        let Some(Page { cue, .. }) = self.pages.last_mut() else { return true };
        let slack = self.level.map_or(0.0, |_| SLOPPY_OVERLAP.min((cue.end - cue.start) / 2.0));
        let is_free = cue.end - start <= slack;
        if is_free {
            cue.end = cue.end.min(start);
        }
        is_free
    }
}

/// Puts one cue's `pages` in the first lane that is free. Cues come in the order of their starts.
pub(super) fn add(lanes: &mut Vec<Lane>, pages: Vec<Page>, caption_layout: &CaptionLayout) -> Result<()> {
    let Some(first) = pages.first() else { return Ok(()) };
    let level = first.cue.position.is_none().then(|| caption_layout.anchor(&first.cue).fraction().y);
    let start = first.cue.start;
    match lanes.iter_mut().position(|lane| lane.level == level && lane.make_room(start)) {
        Some(free) => lanes[free].pages.extend(pages),
        None if lanes.iter().filter(|lane| lane.level == level).count() < limits::OVERLAPPING_CUES => {
            lanes.push(Lane { level, pages });
        }
        None => {
            return Err(Error::input(format!(
                "more than {} cues overlap at {}",
                limits::OVERLAPPING_CUES,
                Timestamp(start)
            ))
            .with_help("check the ends of the cues before it"));
        }
    }
    Ok(())
}

/// Lifts each page clear of those in earlier lanes that it is ever shown with, unless it stands apart from them.
pub(super) fn lift(lanes: &mut [Lane], caption_layout: &CaptionLayout) -> Result<()> {
    let block = |page: &Page| caption_layout.lay_out(page).map(|layout| layout.block);
    for index in 1..lanes.len() {
        let [earlier @ .., Lane { level: Some(level), pages }] = &mut lanes[..=index] else { continue };
        for page in pages {
            for other in earlier.iter().filter(|other| other.level == Some(*level)) {
                for under in &other.pages[other.overlapping(page)] {
                    let (own, taken) = (block(page)?, block(under)?.inflated(Vec2::splat(caption_layout.gap())));
                    let meets = own.min.cmplt(taken.max) & taken.min.cmplt(own.max);
                    if meets.all() || caption_layout.point(&page.cue) == caption_layout.point(&under.cue) {
                        let step = if *level > 0.0 { own.max.y - taken.min.y } else { taken.max.y - own.min.y };
                        page.lift += step.max(0.0);
                    }
                }
            }
        }
    }
    Ok(())
}
