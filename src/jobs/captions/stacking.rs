//! Cues that overlap in time stand in lanes, one clear of the other, and none moves while it is shown.

use std::ops::Range;

use super::layout::{CaptionLayout, Page};
use super::read::Timestamp;
use crate::curve::INSTANT;
use crate::{Error, Result, limits};

/// Seconds. A cue that outlasts the next one's start by no more than this was meant to end there.
const SLOPPY_OVERLAP: f64 = 0.25;

/// Pages at one height of the canvas, of which no two overlap.
pub(super) struct Lane {
    /// The fraction of the safe area's height at which they are anchored.
    level: f32,
    /// In order.
    pub(super) pages: Vec<Page>,
}

impl Lane {
    /// The index of the page that is shown at `time`.
    pub(super) fn page_at(&self, time: f64) -> Option<usize> {
        let time = time + INSTANT;
        let index = self.pages.partition_point(|page| page.cue.start <= time).checked_sub(1)?;
        (time < self.pages[index].cue.end).then_some(index)
    }

    fn overlapping(&self, page: &Page) -> Range<usize> {
        let first = self.pages.partition_point(|other| other.cue.end <= page.cue.start);
        first..self.pages.partition_point(|other| other.cue.start < page.cue.end).max(first)
    }

    /// Whether a cue can begin at `start`. Its last page is cut short for that, if it is a matter of a moment.
    fn make_room(&mut self, start: f64) -> bool {
        let Some(Page { cue, .. }) = self.pages.last_mut() else { return true };
        let is_free = cue.end - start <= SLOPPY_OVERLAP.min((cue.end - cue.start) / 2.0);
        if is_free {
            cue.end = cue.end.min(start);
        }
        is_free
    }
}

/// Puts one cue's `pages` in the first lane that is free. Cues come in the order of their starts.
pub(super) fn add(lanes: &mut Vec<Lane>, pages: Vec<Page>, caption_layout: &CaptionLayout) -> Result<()> {
    let Some(first) = pages.first() else { return Ok(()) };
    let (level, start) = (caption_layout.anchor(&first.cue).fraction().y, first.cue.start);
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

/// Lifts each page clear of those in earlier lanes that it is ever shown with.
pub(super) fn lift(lanes: &mut [Lane], caption_layout: &CaptionLayout) -> Result<()> {
    let height = |page: &Page| caption_layout.lay_out(page).map(|layout| layout.block.size().y);
    for index in 1..lanes.len() {
        let [earlier @ .., lane] = &mut lanes[..=index] else { continue };
        for page in &mut lane.pages {
            for other in earlier.iter().filter(|other| other.level == lane.level) {
                for under in &other.pages[other.overlapping(page)] {
                    let is_centered = lane.level == 0.5;
                    let step = if is_centered { (height(under)? + height(page)?) / 2.0 } else { height(under)? };
                    page.lift = page.lift.max(under.lift + step + caption_layout.gap());
                }
            }
        }
    }
    Ok(())
}
