//! Draws captions on one thread. It holds the cards of the pages that are on show, and no others.

use glam::Mat3;

use super::Captions;
use super::card::Card;
use super::highlight::Focus;
use super::marker::{Marker, Posed};
use crate::playback::Scratch;
use crate::raster::Surface;
use crate::scene::FrameRenderer;
use crate::{AnimationFrameData, Renderer, Result};

/// A lane, and a page in it.
type PageId = (usize, usize);

pub(super) struct Projector<'a> {
    captions: &'a Captions,
    /// Draws what lies under the captions, and lends its canvas.
    underlay: Renderer,
    cards: Vec<(PageId, Card)>,
    /// The last two that were evaluated, the latest first: an export compares each frame with the one before.
    moments: [Moment; 2],
    scratch: Scratch,
    marker: Marker,
    transforms: Vec<Mat3>,
}

/// All that decides how the captions look at one time.
#[derive(Default)]
struct Moment {
    time: Option<f64>,
    /// The pages on show, each with its box's place.
    pages: Vec<(PageId, Option<Focus>)>,
    /// For each of them, its characters in each sample of the shutter.
    frames: Vec<AnimationFrameData>,
}

impl<'a> Projector<'a> {
    pub(super) fn new(captions: &'a Captions) -> Self {
        Self {
            captions,
            underlay: captions.underlay.renderer(),
            cards: Vec::new(),
            moments: Default::default(),
            scratch: Scratch::default(),
            marker: Marker::default(),
            transforms: Vec::new(),
        }
    }

    fn pages_at(&self, time: f64) -> impl Iterator<Item = PageId> + use<'a> {
        self.captions.lanes.iter().enumerate().filter_map(move |(index, lane)| Some((index, lane.page_at(time)?)))
    }

    /// Leaves exactly the cards of the pages that are on show at `time`, in their order.
    fn deal(&mut self, time: f64) -> Result<()> {
        let mut count = 0;
        for id in self.pages_at(time) {
            match self.cards.iter().position(|(held, _)| *held == id) {
                Some(held) => self.cards.swap(count, held),
                None => self.cards.insert(count, (id, self.captions.card(&self.captions.lanes[id.0].pages[id.1])?)),
            }
            count += 1;
        }
        self.cards.truncate(count);
        Ok(())
    }

    /// Makes the first of the moments the one at `time`.
    fn evaluate(&mut self, time: f64) -> Result<()> {
        self.deal(time)?;
        if self.moments[0].time != Some(time) {
            self.moments.swap(0, 1);
        }
        let (moment, Captions { screen, lanes, underlay, .. }) = (&mut self.moments[0], self.captions);
        if moment.time.replace(time) == Some(time) {
            return Ok(());
        }
        moment.pages.clear();
        moment.frames.clear();
        for (id, card) in &self.cards {
            let elapsed = time - lanes[id.0].pages[id.1].cue.start;
            moment.pages.push((*id, card.box_focus(screen, elapsed)));
            for offset in underlay.spec().shutter().offsets() {
                let first = moment.frames.len();
                moment.frames.resize(first + card.layout.characters.len(), AnimationFrameData::IDENTITY);
                let sampled = elapsed + offset / underlay.frame_rate().as_f64();
                card.pose(screen, sampled, &mut self.scratch, &mut moment.frames[first..]);
            }
        }
        Ok(())
    }
}

impl FrameRenderer for Projector<'_> {
    fn render_surface(&mut self, time: f64) -> Result<&Surface> {
        self.evaluate(time)?;
        let samples = self.captions.underlay.spec().shutter().offsets().count();
        let (painter, canvas) = self.underlay.draw(time)?;
        let mut rest = &self.moments[0].frames[..];
        for ((_, card), (_, focus)) in self.cards.iter().zip(&self.moments[0].pages) {
            let (artwork, count) = (&card.layer().artwork, card.layout.characters.len());
            let frames;
            (frames, rest) = rest.split_at(samples * count);
            let Some(focus) = *focus else {
                painter.draw(artwork, frames, canvas);
                continue;
            };
            let frame = &frames[samples / 2 * count..][..count];
            self.transforms.clear();
            self.transforms.extend(painter.transforms(artwork, frame));
            let posed = Posed { layout: &card.layout, words: &card.words, frame, transforms: &self.transforms };
            let highlight = &self.captions.screen.look.highlight;
            painter.draw_around(artwork, frames, canvas, |canvas| self.marker.draw(&posed, highlight, focus, canvas));
        }
        Ok(canvas.finish())
    }

    fn looks_same(&mut self, time: f64, other: f64) -> bool {
        // The earlier first, since it is usually the one just drawn. A card that fails will say so when it is shot.
        self.pages_at(time).eq(self.pages_at(other))
            && self.underlay.looks_same(time, other)
            && self.evaluate(time.min(other)).and_then(|()| self.evaluate(time.max(other))).is_ok()
            && (time == other
                || self.moments[0].pages == self.moments[1].pages && self.moments[0].frames == self.moments[1].frames)
    }
}
