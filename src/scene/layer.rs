//! A layer that is ready to be drawn.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;

use super::change::SequencePart;
use super::content::LayerContent;
use super::spec::{Layer, LayerPath, Scope};
use crate::animation::WordHighlight;
use crate::assets::Loader;
use crate::paint::{CaretState, Chunks, Mark, Moment, PreparedLayer};
use crate::playback::{Event, Scratch, TimedEvent, Timeline, Waited};
use crate::preset::TrackType;
use crate::{AnimationFrameData, Result, Style};

/// A caret at rest is lit for half of so many seconds.
const BLINK_PERIOD: f64 = 1.0;

/// A layer's content with its animation and its time in the scene.
#[derive(Clone)]
pub(crate) struct BoundLayer {
    pub(crate) content: LayerContent,
    /// With its paths resolved.
    pub(crate) style: Style,
    pub(crate) prepared: Arc<PreparedLayer>,
    pub(crate) timeline: Arc<Timeline>,
    /// What it does in a layer that goes through several texts.
    pub(super) sequence_part: Option<SequencePart>,
    /// That layer's other texts, and the plates of some of its changes by their indices. Only its first text has these.
    pub(super) later: Vec<Arc<Self>>,
    pub(super) plates: Vec<(usize, Arc<Self>)>,
    /// When its characters are revealed, in order, if it has a caret.
    pub(super) keystrokes: Vec<f64>,
    /// Whether its timeline only moves, colours and blurs.
    pub(super) is_rigid: bool,
    /// It lies over the timeline.
    pub(super) highlight: Option<Arc<WordHighlight>>,
    /// Its index among the scene's layers. The background and the pages of captions have none.
    pub(crate) index: Option<usize>,
    /// With its variables filled in, and their values.
    pub(crate) spec: Arc<Layer>,
    pub(super) scope: Arc<Scope>,
    /// Whether it or a group that it is in scrolls, so that only what is seen of it is worked out.
    pub(super) scrolls: bool,
    /// Those of a text that scrolls.
    pub(super) chunks: Option<Arc<Chunks>>,
    /// How many clips at the top of its stack come from its markup.
    #[cfg_attr(not(feature = "studio"), allow(dead_code, reason = "only an editor lists the others"))]
    pub(crate) tag_clips: usize,
    /// When its marks are drawn, in seconds from its start.
    pub(super) marks_end: f64,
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
        let mut keystrokes = if style.caret.is_some() { timeline.reveal_times() } else { Vec::new() };
        keystrokes.sort_by(f64::total_cmp);
        Ok(Self {
            prepared: Arc::new(prepared.map_err(|error| error.within("style"))?),
            characters: 0..content.characters().len(),
            content,
            style,
            is_rigid: timeline.is_rigid(),
            timeline: Arc::new(timeline),
            sequence_part: None,
            later: Vec::new(),
            plates: Vec::new(),
            keystrokes,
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
            unshared(&mut self.prepared).set_highlight(&highlight, layout);
        }
        Self { highlight: Some(Arc::new(highlight)), ..self }
    }

    /// Itself, and each text that it changes to.
    pub(crate) fn texts(&self) -> impl DoubleEndedIterator<Item = &Self> + Clone {
        std::iter::once(self).chain(self.later.iter().map(|text| &**text))
    }

    /// All that ever draws for it.
    pub(super) fn parts(&self) -> impl Iterator<Item = &Self> + Clone {
        self.texts().chain(self.plates.iter().map(|(_, plates)| &**plates))
    }

    /// The parts that draw for it at the scene's `time`, from the bottom up.
    pub(super) fn parts_at(self: &Arc<Self>, time: f64) -> impl Iterator<Item = &Arc<Self>> {
        let (texts, change) = self
            .sequence_part
            .as_ref()
            .map_or(([Some(0), None], None), |place| place.shown((time - self.start).max(0.0)));
        let plates = change.and_then(|change| self.plates.binary_search_by_key(&change, |(own, _)| *own).ok());
        let texts =
            texts.into_iter().flatten().map(move |text| text.checked_sub(1).map_or(self, |text| &self.later[text]));
        plates.map(|plates| &self.plates[plates].1).into_iter().chain(texts)
    }

    /// The characters of all its texts, among the scene's.
    pub(super) fn all_characters(&self) -> Range<usize> {
        self.characters.start..self.later.last().map_or(self.characters.end, |last| last.characters.end)
    }

    /// The scene's time at which to take a `sample` of the frame at `time`.
    pub(super) fn sample_time(&self, time: f64, sample: f64) -> f64 {
        self.sequence_part
            .as_ref()
            .map_or(sample, |place| self.start + place.nearest_in_segment(time - self.start, sample - self.start))
    }

    /// In seconds from its start.
    pub(super) fn events(&self) -> Vec<TimedEvent> {
        let mut events = self.timeline.events();
        for timed in &mut events {
            if let (Event::CharacterRevealed { character }, Some(place)) = (timed.event, &self.sequence_part) {
                timed.time = timed.time.max(place.reveal_time(character).unwrap_or(0.0));
            }
        }
        events
    }

    /// Moves all its parts by `offset` px. None may be shared yet.
    pub(super) fn translate(&mut self, offset: Vec2) {
        self.content.translate(offset);
        unshared(&mut self.prepared).translate(offset);
        let parts = self.later.iter_mut().chain(self.plates.iter_mut().map(|(_, plates)| plates));
        parts.filter_map(Arc::get_mut).for_each(|part| part.translate(offset));
    }

    pub(crate) fn is_shown(&self, time: f64) -> bool {
        (self.start..self.end).contains(&(time + crate::curve::INSTANT))
    }

    /// The frame data of its units from `first` on at the scene's `time`, whether it is shown then or not.
    pub(super) fn pose(&self, time: f64, first: usize, scratch: &mut Scratch, frame: &mut [AnimationFrameData]) {
        let elapsed = (time - self.start).max(0.0);
        self.timeline.evaluate_part(elapsed, first, scratch, frame);
        if let Some(place) = &self.sequence_part {
            place.apply(elapsed, scratch, frame);
        }
        if let Some((highlight, layout)) = self.highlight.as_ref().zip(self.content.layout()) {
            highlight.apply(layout, elapsed, frame);
        }
    }

    /// Its characters' frame data at the scene's `time`.
    pub(crate) fn evaluate(&self, time: f64, scratch: &mut Scratch, frame: &mut [AnimationFrameData]) {
        if self.is_shown(time) { self.pose(time, 0, scratch, frame) } else { frame.fill(AnimationFrameData::HIDDEN) }
    }

    /// What else decides its picture at the scene's `time`.
    pub(super) fn moment(&self, time: f64, waited: Waited) -> Moment {
        let (boxed, elapsed) =
            (self.highlight.as_ref().filter(|highlight| highlight.style.box_color.is_some()), time - self.start);
        Moment {
            focus: boxed.and_then(|it| it.focus(elapsed)),
            mark_time: if elapsed < self.marks_end { elapsed as f32 } else { f32::INFINITY },
            caret: self.prepared.caret.as_ref().and_then(|_| self.caret(elapsed, waited)),
            is_rigid: self.is_rigid && self.sequence_part.is_none() && self.highlight.is_none(),
        }
    }

    /// Its caret stays lit while it moves, and blinks once it rests.
    fn caret(&self, elapsed: f64, waited: Waited) -> Option<CaretState> {
        let now = elapsed + crate::curve::INSTANT;
        if self.timeline.exit_start().is_some_and(|start| start <= now) {
            return Some(CaretState { fades: true, ..CaretState::AT_END });
        }
        let (changed, limit) =
            self.sequence_part.as_ref().map_or(Some((0.0, usize::MAX)), |place| place.caret(elapsed))?;
        let typed = self.keystrokes.partition_point(|&time| time <= now);
        let moved = typed.checked_sub(1).map_or(0.0, |last| self.keystrokes[last]).max(changed);
        let is_lit = (now - moved + waited.here).rem_euclid(BLINK_PERIOD) < BLINK_PERIOD / 2.0;
        is_lit.then_some(CaretState {
            limit: if typed < self.keystrokes.len() { usize::MAX } else { limit },
            fades: false,
        })
    }

    pub(super) fn set_marks(&mut self, marks: &[Mark]) {
        self.content.layout().into_iter().for_each(|layout| unshared(&mut self.prepared).set_marks(marks, layout));
        self.marks_end = marks.iter().map(|mark| mark.start + mark.duration).fold(0.0, f64::max);
    }

    /// Says that it scrolls, along x if it `moves_sideways`. A text that `changes` is worked out whole.
    pub(super) fn set_scrolling(&mut self, moves_sideways: bool, changes: bool) {
        // With these, each character's place or look depends on the others.
        let joint = [
            TrackType::LetterSpacing,
            TrackType::LineSpacing,
            TrackType::FontVariation,
            TrackType::Scramble,
            TrackType::Size,
            TrackType::Count,
            TrackType::Advance,
            TrackType::PieceWeight,
        ];
        let is_separable =
            self.content.layout().is_some() && !joint.into_iter().any(|it| self.timeline.fields().contains(it));
        (self.scrolls, self.chunks) =
            (true, (is_separable && !changes).then(|| self.prepared.chunks(moves_sideways)).flatten().map(Arc::new));
    }

    pub(super) fn is_animated(&self) -> bool {
        self.timeline.clips().next().is_some() || self.sequence_part.is_some()
    }

    /// How far its presets are taken to move things in a layer that scrolls across a `canvas`, in px.
    pub(super) fn margin(&self, canvas: Vec2) -> Vec2 {
        if self.is_animated() { Vec2::splat(canvas.min_element() / 2.0) } else { Vec2::ZERO }
    }
}

/// A layer's shapes, while it is being built.
pub(super) fn unshared(prepared: &mut Arc<PreparedLayer>) -> &mut PreparedLayer {
    Arc::get_mut(prepared).expect("a layer is copied only once its scene is built")
}
