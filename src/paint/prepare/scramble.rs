//! The substitutes that a scrambled character shows. Each fits the character's cell, so the layout never moves.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Mutex;

use glam::Vec2;
use icu_properties::CodePointMapData;
use icu_properties::props::{GeneralCategory, Script};

use super::cluster::{Glyph, GlyphCluster};
use super::shapes::Outline;
use crate::animation::ScrambleSet;
use crate::display::{GlyphOutline, Typeface};
use crate::lock::lock;
use crate::text::{FaceKey, Layout};
use crate::{AnimationFrameData, Result};

/// Unicode keeps an alphabet within an aligned run of this many code points.
const BLOCK: u32 = 128;
/// A letter cycles through those of its kind whose widths are within this share of its own…
const LIKE_WIDTH: f32 = 0.2;
/// …and through at least this many.
const FEWEST: usize = 7;
/// A substitute is narrowed in steps of this share, so that its shapes can be shared.
const SQUEEZE_STEP: f32 = 1.0 / 16.0;

struct Substitute {
    typeface: Typeface,
    id: u32,
    /// In px.
    advance: f32,
}

#[derive(Default)]
pub(crate) struct Scrambler {
    /// Each character's format, if there are any sets.
    formats: Vec<u32>,
    /// By a set's id and a format.
    sets: HashMap<(u32, u32), Vec<Substitute>>,
    /// The substitutes of each letter that has had no set. They are found when first needed, which is seldom.
    similar: Mutex<HashMap<(char, FaceKey), Vec<Substitute>>>,
}

impl Scrambler {
    pub(crate) fn new(layout: &Layout, sets: &[ScrambleSet]) -> Result<Self> {
        let mut scrambler = Self::default();
        if sets.is_empty() {
            return Ok(scrambler);
        }
        scrambler.formats = layout.attributes.iter().map(|attributes| attributes.format).collect();
        for (character, &format) in scrambler.formats.iter().enumerate() {
            for set in sets {
                let Entry::Vacant(entry) = scrambler.sets.entry((set.id, format)) else { continue };
                let shaped = layout.substitutes(character, &set.characters)?;
                let substitutes = shaped.iter().filter_map(|shaped| {
                    let [(id, _)] = shaped.glyphs[..] else { return None };
                    Substitute::new(&Typeface::new(&shaped.face), id)
                });
                entry.insert(substitutes.collect());
            }
        }
        Ok(scrambler)
    }

    /// What `cluster` shows in place of its `glyphs`, and its origin. White space and emoji stay as they are.
    pub(crate) fn substitute(
        &self,
        cluster: &GlyphCluster,
        glyphs: &[Glyph],
        data: &AnimationFrameData,
    ) -> Option<(Outline, Vec2)> {
        let letter = cluster.letter.filter(|_| data.scramble > 0.0)?;
        let shapes = &glyphs.first().filter(|glyph| glyph.shapes.picture.is_none())?.shapes;
        let Outline::Glyph { glyph: GlyphOutline { typeface, .. }, .. } = &shapes.key.outline else { return None };
        let settings = data.settings.scramble;
        let choose = |all: &[Substitute]| {
            Some(all[settings.substitute(cluster.character, data.scramble, all.len())?].fitted(cluster))
        };
        let set = self.formats.get(cluster.character).and_then(|&format| self.sets.get(&(settings.set, format)));
        set.and_then(|set| choose(set)).or_else(|| {
            let mut similar = lock(&self.similar);
            choose(similar.entry((letter, typeface.key().clone())).or_insert_with(|| of_same_kind(letter, typeface)))
        })
    }
}

impl Substitute {
    fn new(typeface: &Typeface, id: u32) -> Option<Self> {
        let advance = typeface.advance(id);
        (advance > 0.0).then(|| Self { typeface: typeface.clone(), id, advance })
    }

    fn of_letter(typeface: &Typeface, letter: char) -> Option<Self> {
        Self::new(typeface, typeface.glyph(letter)?)
    }

    /// Centred in the cell of `cluster`, and narrowed if it is wider.
    fn fitted(&self, cluster: &GlyphCluster) -> (Outline, Vec2) {
        let width = cluster.cell.size().x;
        let mut outline = Outline::glyph(&self.typeface, self.id, cluster.color);
        let mut advance = self.advance;
        if let Outline::Glyph { glyph: GlyphOutline { squeeze, .. }, .. } = &mut outline {
            *squeeze = ((width / advance / SQUEEZE_STEP).round() * SQUEEZE_STEP).clamp(SQUEEZE_STEP, 1.0);
            advance *= *squeeze;
        }
        (outline, Vec2::new(cluster.cell.min.x + (width - advance) / 2.0, cluster.baseline))
    }
}

/// Others of the script, case and kind of `letter`, and of about its width.
fn of_same_kind(letter: char, typeface: &Typeface) -> Vec<Substitute> {
    let kind = |c| (CodePointMapData::<GeneralCategory>::new().get(c), CodePointMapData::<Script>::new().get(c));
    let start = u32::from(letter) / BLOCK * BLOCK;
    let others = (start..start + BLOCK)
        .filter_map(char::from_u32)
        .filter(|&other| other != letter && kind(other) == kind(letter));
    let mut substitutes: Vec<_> = others.filter_map(|other| Substitute::of_letter(typeface, other)).collect();
    let width = Substitute::of_letter(typeface, letter).map_or(typeface.size / 2.0, |own| own.advance);
    let misfit = |substitute: &Substitute| (substitute.advance - width).abs();
    substitutes.sort_by(|a, b| misfit(a).total_cmp(&misfit(b)));
    substitutes.truncate(substitutes.partition_point(|it| misfit(it) <= LIKE_WIDTH * width).max(FEWEST));
    substitutes
}
