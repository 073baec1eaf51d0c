//! Font fallback: which font draws each character.

use std::collections::HashMap;
use std::sync::Arc;

use fontique::Language;
use icu_normalizer::DecomposingNormalizerBorrowed;
use icu_properties::CodePointSetData;
use icu_properties::props::{DefaultIgnorableCodePoint, Emoji, EmojiModifier, EmojiPresentation, Script};

use super::inter::inter;
use super::names::Instance;
use super::system::Need;
use super::{Font, Fonts, Member, NamedFont, Wanted};

const TEXT_SELECTOR: char = '\u{fe0e}';
const EMOJI_SELECTOR: char = '\u{fe0f}';
const KEYCAP: char = '\u{20e3}';
const ZERO_WIDTH_JOINER: char = '\u{200d}';

/// The fonts that are tried before the installed ones, in order.
pub(in crate::text) struct Chain {
    /// Never empty.
    fonts: Vec<Arc<Font>>,
    /// How each named font is set.
    named: Vec<(Arc<Font>, Instance)>,
    /// How the others are: as heavy, wide and slanted as the first.
    fallback: Instance,
}

impl Chain {
    /// The best match in each of the `named` families, then Inter, then the added fonts. `wanted` tells what the
    /// text's style makes of a family's member.
    pub(in crate::text) fn new(
        named: &[NamedFont],
        wanted: impl Fn(Option<&Member>) -> Wanted,
        library: &Fonts,
    ) -> Self {
        let plain = |wanted| Instance { wanted, axes: Vec::new() };
        let common = wanted(named.first().and_then(|first| first.member.as_ref()));
        let set = |name: &NamedFont| {
            let instance = name
                .member
                .as_ref()
                .map_or(plain(common), |member| Instance { wanted: wanted(Some(member)), ..member.instance.clone() });
            (name.best(instance.wanted).clone(), instance)
        };
        let instances: Vec<_> = named.iter().map(set).collect();
        let members = named.iter().filter_map(|name| Some(&name.member.as_ref()?.font));
        instances.iter().map(|(font, _)| font).chain(members).for_each(|font| library.count_used(font));
        let inter = inter();
        let fonts = instances.iter().map(|(font, _)| font).chain([inter.best(common)]).chain(library.added());
        let fonts: Vec<_> = fonts.collect();
        // Files of one family are named one by one, and its bold must still be found when bold is wanted.
        let place = |(index, font): (usize, &&Arc<Font>)| {
            let is_kin =
                |other: &&Arc<Font>| other.family == font.family && other.path.is_some() == font.path.is_some();
            let first = fonts.iter().position(is_kin);
            let is_chosen =
                |name: &NamedFont| common == Wanted::REGULAR || (name.member.is_some() && first == Some(index));
            (first, (!named.get(index).is_some_and(is_chosen)).then(|| common.distance(font)), index)
        };
        let mut places: Vec<_> = fonts.iter().enumerate().map(place).collect();
        places.sort_unstable();
        let fonts = places.into_iter().map(|(.., index)| fonts[index].clone()).collect();
        Self { fonts, named: instances, fallback: plain(common) }
    }

    /// How `font` is set in this chain's text.
    pub(in crate::text) fn instance(&self, font: &Font) -> &Instance {
        self.named.iter().find(|(named, _)| named.id() == font.id()).map_or(&self.fallback, |(_, instance)| instance)
    }

    /// The font whose ascent and descent give the cells.
    pub(in crate::text) fn first(&self) -> &Arc<Font> {
        &self.fonts[0]
    }

    fn find(&self, accepts: impl Fn(&Font) -> bool) -> Option<Arc<Font>> {
        self.fonts.iter().find(|font| accepts(font)).cloned()
    }
}

/// Chooses fonts for the characters of one text, and notes those that no font has.
pub(in crate::text) struct Chooser<'a> {
    library: &'a Fonts,
    language: Option<Language>,
    /// Each with its place in the order in which they were met.
    missing: HashMap<char, usize>,
}

impl<'a> Chooser<'a> {
    pub(in crate::text) fn new(library: &'a Fonts, language: Option<Language>) -> Self {
        Self { library, language, missing: HashMap::new() }
    }

    /// The font for one grapheme `cluster`, in a stretch of `script`.
    pub(in crate::text) fn choose(&mut self, chain: &Chain, cluster: &str, script: Script) -> Arc<Font> {
        let base = &cluster[..cluster.ceil_char_boundary(1)];
        let found = if wants_emoji(cluster) { self.for_emoji(chain, cluster) } else { None };
        if let Some(font) = found.or_else(|| self.for_text(chain, cluster, script)) {
            return font;
        }
        let font = self.for_text(chain, base, script).unwrap_or_else(|| chain.first().clone());
        for c in cluster.chars().filter(|&c| !has(&font, c)) {
            let place = self.missing.len();
            self.missing.entry(c).or_insert(place);
        }
        font
    }

    /// The characters that no font had, in the order of the text.
    pub(in crate::text) fn missing(&self) -> Vec<char> {
        let mut missing: Vec<char> = self.missing.keys().copied().collect();
        missing.sort_by_key(|c| self.missing[c]);
        missing
    }

    fn for_emoji(&self, chain: &Chain, cluster: &str) -> Option<Arc<Font>> {
        let in_color = |font: &Font| font.is_color && covers(font, cluster);
        // Someone who names a font of plain emoji wants those. A text font's few emoji are no such wish.
        chain
            .find(|font| (font.is_color || !font.has_letters()) && covers(font, cluster))
            .or_else(|| self.library.fallback(Need::Emoji, chain.fallback.wanted, in_color))
    }

    fn for_text(&self, chain: &Chain, cluster: &str, script: Script) -> Option<Arc<Font>> {
        let any = |font: &Font| covers(font, cluster);
        // An emoji font has digits for its keycaps and a very wide space, which are no use as text.
        let is_shared =
            cluster.starts_with(|c: char| c.is_whitespace() || CodePointSetData::new::<Emoji>().contains(c));
        let as_text = |font: &Font| any(font) && !(is_shared && font.is_color && !font.has_letters());
        let installed = |accepts: &dyn Fn(&Font) -> bool| {
            self.library.fallback(Need::Text(script, self.language), chain.fallback.wanted, accepts)
        };
        let named = || chain.find(any).filter(|_| !cluster.contains(TEXT_SELECTOR));
        chain
            .find(as_text)
            .or_else(named)
            .or_else(|| installed(&as_text))
            .or_else(|| chain.find(any))
            .or_else(|| installed(&any))
    }
}

/// Whether `c` is drawn as nothing when a font lacks it.
pub(in crate::text) fn is_ignorable(c: char) -> bool {
    !c.is_ascii() && CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(c)
}

/// Whether the cluster has emoji presentation, by Unicode's rules.
fn wants_emoji(cluster: &str) -> bool {
    let asks = |c: char| {
        matches!(c, EMOJI_SELECTOR | KEYCAP | ZERO_WIDTH_JOINER)
            || CodePointSetData::new::<EmojiPresentation>().contains(c)
            || CodePointSetData::new::<EmojiModifier>().contains(c)
    };
    cluster.starts_with(|c| CodePointSetData::new::<Emoji>().contains(c))
        && cluster.contains(asks)
        && !cluster.contains(TEXT_SELECTOR)
}

fn covers(font: &Font, cluster: &str) -> bool {
    cluster.chars().all(|c| has(font, c))
}

/// Whether the shaper can draw `c`: it makes odd spaces from the plain one, and letters from their parts.
fn has(font: &Font, c: char) -> bool {
    let maps = |c: char| font.glyph(c).is_some();
    maps(c)
        || is_ignorable(c)
        || (c.is_whitespace() && maps(' '))
        || DecomposingNormalizerBorrowed::new_nfd().normalize_iter([c].into_iter()).all(maps)
}
