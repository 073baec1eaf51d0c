//! The way from one text to the next, as frame data. Times are shares of its length.

use std::f32::consts::PI;
use std::ops::Range;

use glam::Vec2;

use super::board::Cell;
use crate::curve::Easing;
use crate::preset::{TrackType, TrackTypes};
use crate::text::Layout;
use crate::{AnimationFrameData, Color};

/// A letter that fades is this large when it is gone.
const FADED_SCALE: f32 = 0.6;

/// The indices of the two texts in a pair of anything.
pub(super) const OLD: usize = 0;
pub(super) const NEW: usize = 1;

pub(super) struct Transition {
    /// In seconds, as it is played and at its own pace.
    pub(super) length: f64,
    pub(super) own_length: f64,
    /// One for each cluster of each text.
    pub(super) moves: [Vec<Move>; 2],
    /// While the clusters go to their new places.
    pub(super) travel: Range<f32>,
    /// From here on, the layer reads as the new text.
    pub(super) handover: f32,
    /// If it is typed, one text is drawn at a time, and these are the characters that each one's caret stays before.
    pub(super) typed_until: Option<[usize; 2]>,
    /// Whether the texts show only on their plates, which may not hold them both.
    pub(super) is_masked: bool,
    pub(super) cells: Vec<Cell>,
}

/// What one cluster does.
#[derive(Clone)]
pub(super) struct Move {
    pub(super) characters: Range<usize>,
    pub(super) action: Action,
    /// The character of the other text that it turns into, or comes from.
    pub(super) other: Option<usize>,
    /// From its own place to where it is at the far end, in px.
    pub(super) offset: Vec2,
    /// How far it swerves half way, in px.
    pub(super) swerve: Vec2,
    /// Its colour at the far end, if that is another.
    pub(super) color: Option<Color>,
}

#[derive(Clone, PartialEq)]
pub(super) enum Action {
    /// The other text draws it.
    Hidden,
    /// It is drawn for both texts.
    Travels,
    Fades,
    /// It shrinks to nothing, or grows from it.
    Scales,
    /// Presets take it away or bring it in. It is seen until then, or from then.
    Cued(f32),
    /// It is deleted, or typed, then.
    Typed(f32),
    /// It turns as the cell with this index does.
    Flips(usize),
}

fn progress(share: f32, within: &Range<f32>) -> f32 {
    if share >= within.end { 1.0 } else { ((share - within.start) / (within.end - within.start)).max(0.0) }
}

impl Transition {
    /// How far the clusters of one `side` are from their own places, from 0 to 1.
    pub(super) fn away(&self, side: usize, share: f32) -> f32 {
        let eased = Easing::CUBIC_IN_OUT.apply(progress(share, &self.travel));
        if side == OLD { eased } else { 1.0 - eased }
    }

    /// The side that is read at `share`.
    pub(super) fn side_at(&self, share: f32) -> usize {
        usize::from(share >= self.handover)
    }

    pub(super) fn draws(&self, side: usize, share: f32) -> bool {
        self.typed_until.is_none() || side == self.side_at(share)
    }

    /// Changes the `frame` of one `side`. The presets of the two texts animate `fields`, and give the other text the
    /// frame `other`.
    pub(super) fn apply(
        &self,
        side: usize,
        share: f32,
        fields: TrackTypes,
        other: &[AnimationFrameData],
        frame: &mut [AnimationFrameData],
    ) {
        let (away, sign) = (self.away(side, share), if side == OLD { 1.0 } else { -1.0 });
        let (from_rest, arc) = (if side == OLD { share } else { 1.0 - share }, (away * PI).sin());
        for step in &self.moves[side] {
            let offset = step.offset * away + step.swerve * arc;
            for data in &mut frame[step.characters.clone()] {
                let mut amount = 0.0;
                match step.action {
                    Action::Travels => amount = away,
                    Action::Flips(cell) => {
                        let time = &self.cells[cell].time;
                        let turned = progress(share * self.own_length as f32, &(time.start as f32..time.end as f32));
                        amount = if side == OLD { turned } else { 1.0 - turned };
                    }
                    Action::Fades => {
                        let gone = Easing::CUBIC.apply(from_rest / 0.45);
                        (data.opacity, data.scale) =
                            (data.opacity * (1.0 - gone), data.scale * (1.0 - gone * (1.0 - FADED_SCALE)));
                    }
                    Action::Scales if away < 1.0 => data.scale *= 1.0 - away,
                    Action::Cued(at) | Action::Typed(at) if (share >= at) == (side == NEW) => {}
                    Action::Typed(_) => {
                        *data = AnimationFrameData { advance: 0.0, ..AnimationFrameData::HIDDEN };
                        data.settings.change.is_untyped = true;
                    }
                    Action::Hidden | Action::Scales | Action::Cued(_) => *data = AnimationFrameData::HIDDEN,
                }
                // A loop has another phase at each place of a text.
                if let Some(other) = step.other.and_then(|it| other.get(it)).filter(|_| amount > 0.0) {
                    for field in fields.with(TrackType::Opacity).iter() {
                        if data.get(field) != other.get(field) {
                            data.mix(other, field, amount);
                        }
                    }
                }
                if let Some(color) = step.color.filter(|_| data.fill_color.a == 0.0) {
                    data.fill_color = Color { a: amount, ..color };
                }
                if data.settings.mask.is_some() {
                    data.settings.mask_transform.position_offset += offset;
                }
                data.position_offset += offset;
                data.settings.change.amount = sign * amount;
                data.settings.change.hides_plates = self.typed_until.is_none();
            }
        }
    }

    /// What a split-flap board reads at `share`.
    pub(super) fn board_text(&self, share: f32, layouts: [&Layout; 2]) -> String {
        let time = f64::from(share) * self.own_length;
        let write = |cell: &Cell, text: &mut String| match cell.showing(time) {
            Ok(letter) => text.push(letter),
            Err(side) => match cell.clusters[side] {
                Some(at) => text.extend(
                    layouts[side].characters[self.moves[side][at].characters.clone()].iter().map(|it| &*it.text),
                ),
                None => text.push(' '),
            },
        };
        // Each cell goes with the new text's character that it has or follows.
        let (mut cells, mut written) = (self.cells.iter().peekable(), None);
        let mut text = layouts[NEW].rewritten(|character, text| {
            let cluster = self.moves[NEW].partition_point(|step| step.characters.end <= character);
            if let Some(cell) = cells.next_if(|cell| cell.clusters[NEW] == Some(cluster)) {
                write(cell, text);
                let length = text.len();
                std::iter::from_fn(|| cells.next_if(|cell| cell.clusters[NEW].is_none()))
                    .for_each(|cell| write(cell, text));
                text.truncate(text.trim_end().len().max(length));
                written = Some(cluster);
            } else if written != Some(cluster) {
                text.push_str(&layouts[NEW].characters[character].text);
            }
        });
        cells.for_each(|cell| write(cell, &mut text));
        text
    }
}
