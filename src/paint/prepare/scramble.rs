//! The substitutes that a scrambled character shows. Each fits the character's cell, so the layout never moves.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Mutex;

use glam::Vec2;

use super::cluster::{Glyph, GlyphCluster};
use super::shapes::Outline;
use super::spelling::{Shown, Spelling, drop_vowels, is_vowel};
use crate::animation::ScrambleSet;
use crate::display::{GlyphOutline, Typeface};
use crate::lock::lock;
use crate::text::{FaceKey, Layout, SubstituteShaper, alphabet_of};
use crate::{AnimationFrameData, Result};

/// A letter cycles through those of its kind whose widths are within this share of its own…
const LIKE_WIDTH: f32 = 0.2;
/// …and through at least this many.
const FEWEST: usize = 7;
/// A substitute is narrowed in steps of this share, so that its shapes can be shared.
const SQUEEZE_STEP: f32 = 1.0 / 16.0;

struct Substitute {
    letter: char,
    typeface: Typeface,
    id: u32,
    /// In px.
    advance: f32,
}

#[derive(Default)]
pub(crate) struct Scrambler {
    /// Only a text has one.
    shaper: Option<SubstituteShaper>,
    /// Each character's first code point, and its format.
    characters: Vec<(char, u32)>,
    /// Each is made when it is first needed, since frame data from a player may name any set.
    pools: Mutex<HashMap<PoolKey, Vec<Substitute>>>,
}

#[derive(PartialEq, Eq, Hash)]
enum PoolKey {
    /// A track's own characters, in one of the layout's formats.
    Set(ScrambleSet, u32),
    /// Those that are like a letter.
    Similar(char, FaceKey),
}

impl Scrambler {
    /// The `sets` that are known already are shaped now, when an error can be reported.
    pub(crate) fn new(layout: &Layout, sets: &[ScrambleSet]) -> Result<Self> {
        let (shaper, mut pools, mut characters) = (SubstituteShaper::new(layout), HashMap::new(), Vec::new());
        for (character, &format) in layout.characters.iter().zip(layout.attributes.iter().map(|it| &it.format)) {
            characters.push((character.text.chars().next().unwrap_or(' '), format));
            for &set in sets {
                if let Entry::Vacant(entry) = pools.entry(PoolKey::Set(set, format)) {
                    entry.insert(of_set(&shaper, set, format, character.font_size)?);
                }
            }
        }
        Ok(Self { shaper: Some(shaper), characters, pools: Mutex::new(pools) })
    }

    /// What each character shows before any substitute is chosen. `leader` gives the character that it is drawn with.
    pub(crate) fn text(
        &self,
        frame: &[AnimationFrameData],
        leader: impl Fn(usize) -> usize,
    ) -> impl Iterator<Item = Shown> {
        self.characters.iter().enumerate().map(move |(index, &(letter, _))| match leader(index) {
            _ if letter.is_whitespace() => Shown::Nothing,
            leader if frame[leader].scramble <= 0.0 => Shown::Letter(letter),
            leader if leader == index => Shown::Undecided,
            _ => Shown::Nothing,
        })
    }

    /// What `cluster` shows in place of its `glyphs`, and its origin. White space and emoji stay as they are.
    pub(crate) fn substitute(
        &self,
        cluster: &GlyphCluster,
        glyphs: &[Glyph],
        data: &AnimationFrameData,
        spelling: &mut Spelling,
    ) -> Option<(Outline, Vec2)> {
        let letter = cluster.letter.filter(|_| data.scramble > 0.0)?;
        let shapes = &glyphs.first().filter(|glyph| glyph.shapes.picture.is_none())?.shapes;
        let Outline::Glyph { glyph: GlyphOutline { typeface, .. }, .. } = &shapes.key.outline else { return None };
        let (settings, shaper, &(_, format)) =
            (data.settings.scramble, self.shaper.as_ref()?, self.characters.get(cluster.character)?);
        let mut choose = |pool: &[Substitute]| {
            let (before, from) = pool.split_at(settings.substitute(cluster.character, data.scramble, pool.len())?);
            let candidates = from.iter().chain(before).map(|it| (it.letter, it));
            Some(spelling.choose(cluster.character, candidates)?.fitted(cluster, &glyphs[0]))
        };
        let mut pools = lock(&self.pools);
        let from_set = settings.set.and_then(|set| {
            let shape = || of_set(shaper, set, format, cluster.font_size).unwrap_or_default();
            choose(pools.entry(PoolKey::Set(set, format)).or_insert_with(shape))
        });
        from_set.or_else(|| {
            let key = PoolKey::Similar(letter, typeface.key().clone());
            choose(pools.entry(key).or_insert_with(|| of_same_kind(letter, typeface)))
        })
    }
}

/// The members of `set` that are one glyph each.
fn of_set(shaper: &SubstituteShaper, set: ScrambleSet, format: u32, font_size: f32) -> Result<Vec<Substitute>> {
    let shaped = shaper.shape(format, font_size, set.characters())?;
    let substitutes = shaped.iter().filter_map(|shaped| {
        let [(id, _)] = shaped.glyphs[..] else { return None };
        Substitute::new(shaped.letter, &Typeface::new(&shaped.face), id)
    });
    let mut substitutes = substitutes.collect();
    drop_vowels(&mut substitutes, FEWEST, |substitute: &Substitute| substitute.letter);
    Ok(substitutes)
}

impl Substitute {
    fn new(letter: char, typeface: &Typeface, id: u32) -> Option<Self> {
        let advance = typeface.advance(id);
        (advance > 0.0).then(|| Self { letter, typeface: typeface.clone(), id, advance })
    }

    fn of_letter(typeface: &Typeface, letter: char) -> Option<Self> {
        Self::new(letter, typeface, typeface.glyph(letter)?)
    }

    /// Centred in the cell of `cluster`, and narrowed if it is wider.
    fn fitted(&self, cluster: &GlyphCluster, original: &Glyph) -> (Outline, Vec2) {
        if cluster.axis == 1 {
            return self.fitted_in_column(cluster, original);
        }
        let width = cluster.cell.size().x;
        let mut outline = Outline::glyph(&self.typeface, self.id, cluster.color);
        let mut advance = self.advance;
        if let Outline::Glyph { glyph: GlyphOutline { squeeze, .. }, .. } = &mut outline {
            *squeeze = ((width / advance / SQUEEZE_STEP).round() * SQUEEZE_STEP).clamp(SQUEEZE_STEP, 1.0);
            advance *= *squeeze;
        }
        (outline, Vec2::new(cluster.cell.min.x + (width - advance) / 2.0, cluster.baseline))
    }

    /// Centred on the `original`, and upright or on its side as that is.
    fn fitted_in_column(&self, cluster: &GlyphCluster, original: &Glyph) -> (Outline, Vec2) {
        let Outline::Glyph { glyph: own, .. } = &original.shapes.key.outline else {
            return (Outline::Nothing, Vec2::ZERO);
        };
        let matrix = own.typeface.matrix;
        let typeface = match self.typeface.matrix == matrix {
            true => &self.typeface,
            false => &Typeface::new(&self.typeface.transformed(matrix)),
        };
        let origin = original.origin + matrix.x_axis * (own.typeface.advance(own.id) - self.advance) / 2.0;
        (Outline::glyph(typeface, self.id, cluster.color), origin)
    }
}

/// Others of the script, case and kind of `letter`, and of about its width. None is a vowel.
fn of_same_kind(letter: char, typeface: &Typeface) -> Vec<Substitute> {
    let others = alphabet_of(letter).filter(|&other| other != letter && !is_vowel(other));
    let mut substitutes: Vec<_> = others.filter_map(|other| Substitute::of_letter(typeface, other)).collect();
    let width = Substitute::of_letter(typeface, letter).map_or(typeface.size / 2.0, |own| own.advance);
    let misfit = |substitute: &Substitute| (substitute.advance - width).abs();
    substitutes.sort_by(|a, b| misfit(a).total_cmp(&misfit(b)));
    substitutes.truncate(substitutes.partition_point(|it| misfit(it) <= LIKE_WIDTH * width).max(FEWEST));
    substitutes
}
