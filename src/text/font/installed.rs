//! The fonts that are installed on the machine.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use fontique::{Collection, CollectionOptions, FamilyId, GenericFamily, Language, SourceCache, SourceKind};
use icu_properties::props::Script;
use icu_properties::{PropertyNamesLong, PropertyNamesShort};

use super::{Font, FontFamily, NamedFont, Wanted};
use crate::input::names;

/// The system's list of fonts. A family's files are opened when it is first asked for.
pub(super) struct Installed {
    collection: Collection,
    sources: SourceCache,
    /// Sorted, so that no choice depends on the order of a hash table.
    names: Vec<String>,
    families: HashMap<FamilyId, Option<FontFamily>>,
    fallbacks: HashMap<Need, Vec<FamilyId>>,
}

/// What a fallback font is sought for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Need {
    Emoji,
    Text(Script, Option<Language>),
}

impl Installed {
    /// Asks the system for its fonts, which takes tens of milliseconds.
    pub(super) fn scan() -> Self {
        let mut collection = Collection::new(CollectionOptions { shared: false, system_fonts: true });
        let mut names: Vec<String> = collection.family_names().map(str::to_owned).collect();
        names.sort_unstable();
        Self { collection, sources: SourceCache::default(), names, families: HashMap::new(), fallbacks: HashMap::new() }
    }

    pub(super) fn names(&self) -> &[String] {
        &self.names
    }

    /// The family of this name, or the system's choice for a CSS generic name such as `serif`.
    pub(super) fn by_name(&mut self, name: &str) -> Option<NamedFont> {
        if let Some(generic) = GenericFamily::parse(&name.to_lowercase()) {
            let id = self.collection.generic_families(generic).next()?;
            return self.family(id).map(NamedFont::from);
        }
        let loosely = || self.names.iter().find(|known| names::same(known, name)).cloned();
        let id = self.collection.family_id(name).or_else(|| self.collection.family_id(&loosely()?))?;
        let family = self.family(id)?;
        // The system also lists a family under the legacy names of its members, such as "Inter Black".
        let member = (!names::same(family.name(), name)).then(|| NamedFont::find(&family, name)).flatten();
        Some(member.unwrap_or_else(|| family.into()))
    }

    /// The families, those first whose names begin most like `name`. Each is opened when it is reached.
    pub(super) fn by_likeness(&mut self, name: &str) -> impl Iterator<Item = FontFamily> + use<'_> {
        let name = names::folded(name);
        let shared = |known: &str| names::folded(known).chars().zip(name.chars()).take_while(|(a, b)| a == b).count();
        let mut order = self.names.clone();
        order.sort_by_cached_key(|known| (Reverse(shared(known)), known.len()));
        order.into_iter().filter_map(|known| {
            let id = self.collection.family_id(&known)?;
            self.family(id)
        })
    }

    /// The likeliest font for `need` that `accepts` takes.
    pub(super) fn find(&mut self, need: Need, wanted: Wanted, accepts: impl Fn(&Font) -> bool) -> Option<Arc<Font>> {
        let order = self.fallbacks.remove(&need).unwrap_or_else(|| self.fallback_order(need));
        let found = order.iter().find_map(|&id| {
            let family = self.family(id)?;
            // A bold or an italic often has fewer characters than its regular.
            [wanted, Wanted::REGULAR].into_iter().map(|wanted| family.best(wanted)).find(|font| accepts(font)).cloned()
        });
        self.fallbacks.insert(need, order);
        found
    }

    fn fallback_order(&mut self, need: Need) -> Vec<FamilyId> {
        let collection = &mut self.collection;
        let mut order = Vec::new();
        if let Need::Text(script, language) = need {
            order.extend(noto_family(script, language).and_then(|name| collection.family_id(&name)));
            let tag = PropertyNamesShort::new().get(script).and_then(|name| fontique::Script::parse(name).ok());
            if let Some(tag) = tag {
                order.extend(collection.fallback_families(fontique::FallbackKey::new(tag, language.as_ref())));
            }
            order.extend(collection.generic_families(GenericFamily::SansSerif));
        }
        order.extend(collection.generic_families(GenericFamily::Emoji));
        order.extend(self.names.iter().filter_map(|name| collection.family_id(name)));
        let mut seen = HashSet::new();
        order.retain(|&id| seen.insert(id));
        order
    }

    fn family(&mut self, id: FamilyId) -> Option<FontFamily> {
        let Self { collection, sources, families, .. } = self;
        let load = || {
            let family = collection.family(id)?;
            let fonts = family.fonts().iter().filter_map(|info| {
                let path = match info.source().kind() {
                    SourceKind::Path(path) => Some(&**path),
                    SourceKind::Memory(_) => None,
                };
                Font::new(info.load(Some(sources))?, info.index(), path).map(Arc::new)
            });
            FontFamily::new(family.name(), fonts)
        };
        families.entry(id).or_insert_with(load).clone()
    }
}

/// Noto Sans is drawn for each script and sits well beside Inter, while the system's first choice is often
/// a font that merely has the letters.
fn noto_family(script: Script, language: Option<Language>) -> Option<String> {
    if !matches!(script, Script::Han | Script::Hiragana | Script::Katakana | Script::Hangul | Script::Bopomofo) {
        return Some(format!("Noto Sans {}", PropertyNamesLong::new().get(script)?.replace('_', " ")));
    }
    let region = match language.as_ref().map(|language| (language.language(), language.script(), language.region())) {
        Some(("ja", ..)) => "JP",
        Some(("ko", ..)) => "KR",
        Some((_, _, Some("HK" | "MO"))) => "HK",
        Some((_, Some("Hant"), _) | (_, _, Some("TW"))) => "TC",
        _ => "SC",
    };
    Some(format!("Noto Sans CJK {region}"))
}
