//! The operating system's list of fonts.

use std::collections::HashSet;
use std::sync::Arc;

use fontique::{Collection, CollectionOptions, GenericFamily, Language, SourceCache, SourceKind};
use icu_properties::props::Script;
use icu_properties::{PropertyNamesLong, PropertyNamesShort};

use super::{Font, FontFamily};

/// What a fallback font is sought for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Need {
    Emoji,
    Text(Script, Option<Language>),
}

impl Need {
    /// As a pack writes it.
    pub(super) fn name(self) -> String {
        let Self::Text(script, language) = self else { return "emoji".to_owned() };
        let script = PropertyNamesShort::new().get(script).unwrap_or_default();
        language.map_or_else(|| script.to_owned(), |language| format!("{script} {language}"))
    }
}

pub(super) struct System {
    collection: Collection,
    sources: SourceCache,
}

impl System {
    /// Takes tens of milliseconds.
    pub(super) fn scan() -> Self {
        let collection = Collection::new(CollectionOptions { shared: false, system_fonts: true });
        Self { collection, sources: SourceCache::default() }
    }

    /// All that it lists a family under.
    pub(super) fn names(&mut self) -> Vec<String> {
        self.collection.family_names().map(str::to_owned).collect()
    }

    /// The own name of the family that is listed under `name`, or of its choice for a CSS generic name such as `serif`.
    pub(super) fn family_name(&mut self, name: &str) -> Option<String> {
        let id = match GenericFamily::parse(&name.to_lowercase()) {
            Some(generic) => self.collection.generic_families(generic).next(),
            None => self.collection.family_id(name),
        };
        self.collection.family_name(id?).map(str::to_owned)
    }

    /// The own names of all families, the likeliest for `need` first, and the rest in the order of `names`.
    pub(super) fn fallback_order(&mut self, need: Need, names: &[String]) -> Vec<String> {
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
        order.extend(names.iter().filter_map(|name| collection.family_id(name)));
        let mut seen = HashSet::new();
        order.retain(|&id| seen.insert(id));
        order.into_iter().filter_map(|id| collection.family_name(id).map(str::to_owned)).collect()
    }

    /// Opens the files of a family.
    pub(super) fn load(&mut self, name: &str) -> Option<FontFamily> {
        let family = self.collection.family_by_name(name)?;
        let fonts = family.fonts().iter().filter_map(|info| {
            let path = match info.source().kind() {
                SourceKind::Path(path) => Some(&**path),
                SourceKind::Memory(_) => None,
            };
            Font::new(info.load(Some(&mut self.sources))?, info.index(), path).map(Arc::new)
        });
        FontFamily::new(family.name(), fonts)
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
