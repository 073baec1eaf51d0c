//! A layer that is ready to be drawn.

use std::ops::Range;

use super::content::LayerContent;
use super::spec::LayerPath;
use crate::animation::{Focus, WordHighlight};
use crate::assets::Loader;
use crate::paint::PreparedLayer;
use crate::playback::{Scratch, Timeline};
use crate::{AnimationFrameData, Result, Style};

/// A layer's content with its animation and its time in the scene.
pub(crate) struct BoundLayer {
    pub(crate) content: LayerContent,
    /// With its paths resolved.
    pub(crate) style: Style,
    pub(crate) prepared: PreparedLayer,
    pub(crate) timeline: Timeline,
    /// It lies over the timeline.
    highlight: Option<WordHighlight>,
    /// Its index among the scene's layers. The background and the pages of captions have none.
    pub(crate) index: Option<usize>,
    /// Where it is written.
    pub(crate) path: LayerPath,
    /// Its characters among the scene's, or from 0 if it has no `index`.
    pub(crate) characters: Range<usize>,
    /// Seconds from the scene's start.
    pub(crate) start: f64,
    /// The first moment at which it is gone: infinite, unless it has a duration of its own.
    pub(crate) end: f64,
}

impl BoundLayer {
    /// One that is shown for that `time`, and is not among the scene's layers.
    pub(crate) fn new(
        content: LayerContent,
        style: Style,
        timeline: Timeline,
        time: Range<f64>,
        loader: &Loader,
    ) -> Result<Self> {
        let prepared = match &content {
            LayerContent::Text(layout) => PreparedLayer::text(layout, &style, &timeline.scramble_sets(), loader),
            LayerContent::Rect { character, radius } => PreparedLayer::rect(character.clone(), *radius, &style, loader),
            LayerContent::Picture { character, radius, picture } => {
                PreparedLayer::picture(character.clone(), picture.clone(), *radius, &style, loader)
            }
            LayerContent::Group(_) => PreparedLayer::empty(loader),
        };
        Ok(Self {
            prepared: prepared.map_err(|error| error.within("style"))?,
            characters: 0..content.characters().len(),
            content,
            style,
            timeline,
            highlight: None,
            index: None,
            path: LayerPath::default(),
            start: time.start,
            end: time.end,
        })
    }

    /// Marks each word of its text as it is spoken.
    pub(crate) fn with_highlight(mut self, highlight: WordHighlight) -> Self {
        if let Some(layout) = self.content.layout() {
            self.prepared.set_highlight(&highlight, layout);
        }
        Self { highlight: Some(highlight), ..self }
    }

    pub(crate) fn is_shown(&self, time: f64) -> bool {
        (self.start..self.end).contains(&(time + crate::curve::INSTANT))
    }

    /// Its characters' frame data at the scene's `time`, whether it is shown then or not.
    pub(super) fn pose(&self, time: f64, scratch: &mut Scratch, frame: &mut [AnimationFrameData]) {
        let elapsed = (time - self.start).max(0.0);
        self.timeline.evaluate(elapsed, scratch, frame);
        if let Some((highlight, layout)) = self.highlight.as_ref().zip(self.content.layout()) {
            highlight.apply(layout, elapsed, frame);
        }
    }

    /// Its characters' frame data at the scene's `time`.
    pub(crate) fn evaluate(&self, time: f64, scratch: &mut Scratch, frame: &mut [AnimationFrameData]) {
        if self.is_shown(time) { self.pose(time, scratch, frame) } else { frame.fill(AnimationFrameData::HIDDEN) }
    }

    /// Where its highlight's box is at the scene's `time`, if it has one.
    pub(super) fn box_focus(&self, time: f64) -> Option<Focus> {
        self.highlight.as_ref().filter(|highlight| highlight.style.box_color.is_some())?.focus(time - self.start)
    }
}
