//! The part of a preset that cuts a text and moves the pieces.
//!
//! Pieces depend on the glyphs, which animation never sees. So a character's frame data only names their motion and
//! says how far it has got, and the painter binds that motion to the pieces that it has cut.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, Weak};

use glam::{Vec2, Vec4};

use super::Group;
use crate::audio::Levels;
use crate::expression::Reads;
use crate::lock::lock;
use crate::preset::{
    BlendMode, FillMode, Grouping, KeyValue, LoopMode, Pieces, Preset, ResolvedTrack, Selection, Timing, TrackType,
    ValueKind,
};
use crate::{Character, Error, Result, limits};

/// Every motion that some clip still has, by its id.
static IN_USE: Mutex<BTreeMap<u64, Weak<PieceMotion>>> = Mutex::new(BTreeMap::new());

/// How far the pieces of one character have got.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PieceTime {
    /// The id of a [`PieceMotion`].
    pub(crate) motion: u64,
    /// From the start of the character's unit.
    pub(crate) seconds: f32,
    /// The layer's seconds. They stay 0 unless an expression needs them, so that pieces at a standstill are equal.
    pub(crate) layer: f32,
    pub(crate) is_mirrored: bool,
}

impl PieceTime {
    pub(super) const NONE: Self = Self { motion: 0, seconds: 0.0, layer: 0.0, is_mirrored: false };
}

/// What the keys alone say of a piece that has not started, or has ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PieceState {
    AtRest,
    Unseen,
    Unknown,
}

#[derive(Clone, Debug)]
pub(crate) struct PieceMotion {
    /// A digest of all the rest.
    pub(crate) id: u64,
    pub(crate) pieces: Pieces,
    /// What is cut as one.
    pub(crate) group: Group,
    pub(crate) seed: u64,
    /// The tracks, for a text of pieces.
    pub(super) preset: Preset,
    /// The timing that staggers the units: that of the first track, or of the first that does not loop.
    pub(super) lead: Timing,
    /// The seconds from a piece's start until its tracks have ended, but for loops.
    pub(crate) run: f64,
    /// Before a piece's run, and after it.
    pub(crate) states: [PieceState; 2],
    /// What its expressions depend on, and what they hear.
    pub(super) reads: Reads,
    pub(super) sound: Levels,
}

impl PieceMotion {
    /// That of `preset` when it is bound with `seed`, if any of its tracks moves pieces.
    pub(super) fn of(preset: &Preset, seed: u64) -> Option<Arc<Self>> {
        let (pieces, lead) = (preset.settings().pieces.clone()?, lead_of(preset)?);
        let mut hasher = DefaultHasher::new();
        (preset.to_json(), seed).hash(&mut hasher);
        let group = Group::new(Grouping::Unit, lead.unit);
        let preset = preset.for_pieces(match group {
            Group::Character => Grouping::Character,
            Group::Word => Grouping::Word,
            Group::Line => Grouping::Line,
            Group::Block => Grouping::Block,
        });
        let tracks = preset.resolved_tracks();
        let once = tracks.iter().map(|track| track.timing).filter(|timing| timing.loop_mode == LoopMode::None);
        let run = once.map(|timing| timing.start_time + timing.duration).fold(0.0, f64::max);
        let has_fallen = pieces.gravity.is_some_and(|gravity| gravity != Vec2::ZERO);
        let states = [false, true].map(|is_after| match state(tracks, is_after) {
            PieceState::AtRest if is_after && has_fallen => PieceState::Unknown,
            state => state,
        });

        let (reads, sound) = (tracks.iter().map(ResolvedTrack::reads).collect(), Levels::default());
        Some(Self { id: hasher.finish(), pieces, group, seed, preset, lead, run, states, reads, sound }.shared())
    }

    /// The same motion, whose expressions hear `sound`.
    pub(super) fn with_sound(&self, sound: &Levels) -> Arc<Self> {
        let mut hasher = DefaultHasher::new();
        (self.id, sound.fingerprint(), sound.duration().to_bits()).hash(&mut hasher);
        Self { id: hasher.finish(), sound: sound.clone(), ..self.clone() }.shared()
    }

    /// The one in use that has its id, or else itself.
    fn shared(self) -> Arc<Self> {
        let mut in_use = lock(&IN_USE);
        in_use.retain(|_, motion| motion.strong_count() > 0);
        in_use.get(&self.id).and_then(Weak::upgrade).unwrap_or_else(|| {
            let motion = Arc::new(self);
            in_use.insert(motion.id, Arc::downgrade(&motion));
            motion
        })
    }

    /// The one with this id, unless its clip is gone.
    pub(crate) fn find(id: u64) -> Option<Arc<Self>> {
        lock(&IN_USE).get(&id)?.upgrade()
    }

    /// The acceleration of pieces whose em is `font_size` px, in px a second squared.
    pub(crate) fn gravity(&self, font_size: f32) -> Vec2 {
        let scale = self.preset.settings().reference_size.map_or(1.0, |size| font_size / size);
        self.pieces.gravity.unwrap_or_default() * scale
    }
}

fn lead_of(preset: &Preset) -> Option<Timing> {
    let timings = preset.resolved_tracks().iter().filter(|track| preset.moves_pieces(track)).map(|track| track.timing);
    timings.min_by_key(|timing| timing.loop_mode != LoopMode::None)
}

/// What `tracks` make of every piece before they start, or after they end.
fn state(tracks: &[ResolvedTrack], is_after: bool) -> PieceState {
    let (mut is_at_rest, mut is_unseen) = (true, false);
    for (track, keys) in tracks.iter().filter_map(|track| Some((track, track.keys.as_ref()?))) {
        let (options, is_loop) = (&track.options, track.timing.loop_mode != LoopMode::None);
        let fill = options.fill.unwrap_or_default();
        let unfilled = [FillMode::None, if is_after { FillMode::Backwards } else { FillMode::Forwards }];
        if keys.track_type == TrackType::Pivot || unfilled.contains(&fill) && !is_loop {
            continue;
        }
        let is_reached = !is_loop && (!is_after || keys.curve.duration() <= track.timing.duration);
        let key = if is_after { keys.values.len() - 1 } else { keys.curve.segment(0.0).key };
        let holds = |wanted: Vec4| match keys.values[key] {
            KeyValue::Fixed(value) if is_reached => match keys.track_type.kind() {
                ValueKind::Number => value.x == wanted.x,
                ValueKind::Vector => (value.x, value.y) == (wanted.x, wanted.y),
                ValueKind::Color => value == wanted,
            },
            _ => false,
        };
        let mode = options.blend_mode.unwrap_or_default();
        is_at_rest &= holds(match mode {
            BlendMode::Additive => Vec4::ZERO,
            BlendMode::Multiply => Vec4::ONE,
            BlendMode::Override | BlendMode::CrossFade => keys.track_type.identity(),
        });
        if keys.track_type == TrackType::Opacity {
            let is_only =
                tracks.iter().filter(|it| it.keys.iter().any(|it| it.track_type == keys.track_type)).count() == 1;
            let reaches_all = track.timing.selection == Selection::All && options.range.is_none();
            is_unseen = is_only
                && reaches_all
                && options.weight.unwrap_or(1.0) == 1.0
                && mode != BlendMode::Additive
                && holds(Vec4::ZERO);
        }
    }
    match (is_at_rest, is_unseen) {
        (true, _) => PieceState::AtRest,
        (_, true) => PieceState::Unseen,
        _ => PieceState::Unknown,
    }
}

/// Refuses a preset that would cut `characters` into too many pieces.
pub(crate) fn check_piece_count(preset: &Preset, characters: &[Character]) -> Result<()> {
    let Some((pieces, lead)) = preset.settings().pieces.as_ref().zip(lead_of(preset)) else { return Ok(()) };
    // A slice is drawn in a part for each letter that it crosses.
    let group = if pieces.extent().is_finite() { Group::new(Grouping::Unit, lead.unit) } else { Group::Character };
    let count_in = |members: &[Character]| {
        let area = members.iter().fold(crate::Rect::EMPTY, |area, member| area.union(member.cell)).size();
        let area = if pieces.extent().is_finite() { area } else { Vec2::splat(area.max_element()) };
        (area / (pieces.extent() * members[0].font_size)).max(Vec2::ONE).element_product()
    };
    let count: f32 = group.split(characters).map(count_in).sum();
    let most = if pieces.is_dust() { limits::DUST } else { limits::PIECES };
    if count <= most {
        return Ok(());
    }
    let name = preset.name().map_or("the preset".to_owned(), |name| format!("preset `{name}`"));
    Err(Error::input(format!("{name} would cut this text into {count:.0} pieces"))
        .with_help(format!("give its pieces a larger `size`, or put it on less text: the most is {most}")))
}
