//! A layer that is ready to be drawn.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;

use super::content::LayerContent;
use super::spec::{Layer, LayerPath, Scope};
use crate::animation::WordHighlight;
use crate::assets::Loader;
use crate::paint::{Chunks, Mark, Moment, PreparedLayer};
use crate::playback::{Scratch, Timeline};
use crate::preset::TrackType;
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
    /// With its variables filled in, and their values.
    pub(crate) spec: Arc<Layer>,
    pub(super) scope: Arc<Scope>,
    /// Whether it or a group that it is in scrolls, so that only what is seen of it is worked out.
    pub(super) scrolls: bool,
    /// Those of a text that scrolls.
    pub(super) chunks: Option<Chunks>,
    /// How many clips at the top of its stack come from its markup.
    #[cfg_attr(not(feature = "studio"), allow(dead_code, reason = "only an editor lists the others"))]
    pub(crate) tag_clips: usize,
    /// When its marks are drawn, in seconds from its start.
    marks_end: f64,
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
            LayerContent::Shape { character, path } => PreparedLayer::path(character.clone(), path, &style, loader),
            LayerContent::Svg { characters, frame, svg } => PreparedLayer::svg(svg, *frame, characters, &style, loader),
            LayerContent::Group(group) => PreparedLayer::group(&group.units, &style, loader),
        };
        Ok(Self {
            prepared: prepared.map_err(|error| error.within("style"))?,
            characters: 0..content.characters().len(),
            content,
            style,
            timeline,
            highlight: None,
            index: None,
            spec: Arc::default(),
            scope: Arc::default(),
            scrolls: false,
            chunks: None,
            marks_end: 0.0,
            tag_clips: 0,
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

    /// The frame data of its units from `first` on at the scene's `time`, whether it is shown then or not.
    pub(super) fn pose(&self, time: f64, first: usize, scratch: &mut Scratch, frame: &mut [AnimationFrameData]) {
        let elapsed = (time - self.start).max(0.0);
        self.timeline.evaluate_part(elapsed, first, scratch, frame);
        if let Some((highlight, layout)) = self.highlight.as_ref().zip(self.content.layout()) {
            highlight.apply(layout, elapsed, frame);
        }
    }

    /// Its characters' frame data at the scene's `time`.
    pub(crate) fn evaluate(&self, time: f64, scratch: &mut Scratch, frame: &mut [AnimationFrameData]) {
        if self.is_shown(time) { self.pose(time, 0, scratch, frame) } else { frame.fill(AnimationFrameData::HIDDEN) }
    }

    /// What else decides its picture at the scene's `time`.
    pub(super) fn moment(&self, time: f64) -> Moment {
        let (boxed, elapsed) =
            (self.highlight.as_ref().filter(|highlight| highlight.style.box_color.is_some()), time - self.start);
        Moment {
            focus: boxed.and_then(|it| it.focus(elapsed)),
            mark_time: if elapsed < self.marks_end { elapsed as f32 } else { f32::INFINITY },
        }
    }

    pub(super) fn set_marks(&mut self, marks: &[Mark]) {
        self.content.layout().into_iter().for_each(|layout| self.prepared.set_marks(marks, layout));
        self.marks_end = marks.iter().map(|mark| mark.start + mark.duration).fold(0.0, f64::max);
    }

    /// Says that it scrolls, along x if it `moves_sideways`.
    pub(super) fn set_scrolling(&mut self, moves_sideways: bool) {
        // With these, each character's place or look depends on the others.
        let joint = [
            TrackType::LetterSpacing,
            TrackType::LineSpacing,
            TrackType::FontVariation,
            TrackType::Scramble,
            TrackType::Size,
        ];
        let is_separable =
            self.content.layout().is_some() && !joint.into_iter().any(|it| self.timeline.fields().contains(it));
        (self.scrolls, self.chunks) = (true, is_separable.then(|| self.prepared.chunks(moves_sideways)).flatten());
    }

    pub(super) fn is_animated(&self) -> bool {
        self.timeline.clips().next().is_some()
    }

    /// How far its presets are taken to move things in a layer that scrolls across a `canvas`, in px.
    pub(super) fn margin(&self, canvas: Vec2) -> Vec2 {
        if self.is_animated() { Vec2::splat(canvas.min_element() / 2.0) } else { Vec2::ZERO }
    }
}
