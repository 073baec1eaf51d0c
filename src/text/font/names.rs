//! The names that a font gives itself and its instances.

use skrifa::raw::TableProvider;
use skrifa::raw::tables::stat::AxisValue;
use skrifa::string::StringId;
use skrifa::{FontRef, MetadataProvider, Tag};

use super::{Font, Wanted};
use crate::input::names::folded;
use crate::text::style::FontSetting;

/// The `name` table's ids for a family and a style within it: typographic, WWS, and the legacy group of four.
const NAME_PAIRS: [(StringId, StringId); 3] = [
    (StringId::TYPOGRAPHIC_FAMILY_NAME, StringId::TYPOGRAPHIC_SUBFAMILY_NAME),
    (StringId::WWS_FAMILY_NAME, StringId::WWS_SUBFAMILY_NAME),
    (StringId::FAMILY_NAME, StringId::SUBFAMILY_NAME),
];
/// The most records that are read for one id, and the most instances, so that damage cannot multiply them.
const LANGUAGES: usize = 64;
const INSTANCES: usize = 1024;

/// A static font's own style, or one setting of a variable font's axes.
#[derive(Clone, Debug)]
pub(in crate::text) struct Instance {
    pub(in crate::text) wanted: Wanted,
    /// The axes that it sets, but for weight and width.
    pub(in crate::text) axes: Vec<FontSetting>,
}

/// An instance, and all that it is called.
pub(super) struct NamedInstance {
    /// Its name within the family, such as "Condensed Bold".
    pub(super) style: String,
    /// Folded.
    pub(super) names: Vec<String>,
    pub(super) instance: Instance,
}

/// A font's names in every language.
pub(super) struct Names {
    /// Those of its whole family, folded.
    pub(super) families: Vec<String>,
    /// The legacy family, which links a regular to its own bold and italic.
    pub(super) linked_family: Option<String>,
    /// The named instances, and last the font as it is.
    pub(super) instances: Vec<NamedInstance>,
}

impl Names {
    pub(super) fn read(font: &Font) -> Self {
        let tables = font.tables();
        let all = |id| in_all_languages(&tables, id);
        let english = |id| tables.localized_strings(id).english_or_first().map(|name| name.to_string());
        // An id that is left out has the value of the legacy one.
        let or_legacy = |id, legacy| Some(all(id)).filter(|names| !names.is_empty()).unwrap_or_else(|| all(legacy));
        let mut families = or_legacy(StringId::TYPOGRAPHIC_FAMILY_NAME, StringId::FAMILY_NAME);
        families.push(folded(&font.family));

        let prefixes = [families.clone(), all(StringId::VARIATIONS_POSTSCRIPT_NAME_PREFIX)].concat();
        let mut instances = Vec::new();
        for (named, axes) in tables.named_instances().iter().zip(instance_axes(&tables)) {
            let mut names = joined(&prefixes, &all(named.subfamily_name_id()));
            names.extend(named.postscript_name_id().into_iter().flat_map(all));
            let style = english(named.subfamily_name_id()).unwrap_or_default();
            instances.push(NamedInstance { style, names, instance: Instance::new(font, axes) });
        }

        let mut names = [all(StringId::FULL_NAME), all(StringId::POSTSCRIPT_NAME)].concat();
        for (family, style) in NAME_PAIRS {
            let family = or_legacy(family, StringId::FAMILY_NAME);
            names.extend(joined(&family, &or_legacy(style, StringId::SUBFAMILY_NAME)));
            names.extend(family);
        }
        // Menus with a button for it call an oblique "Italic".
        names.extend(
            names.clone().iter().filter(|name| name.contains("oblique")).map(|name| name.replace("oblique", "italic")),
        );
        let style = english(StringId::TYPOGRAPHIC_SUBFAMILY_NAME).or_else(|| english(StringId::SUBFAMILY_NAME));
        let instance = Instance::new(font, Vec::new());
        instances.push(NamedInstance { style: style.unwrap_or_default(), names, instance });
        Self { families, linked_family: english(StringId::FAMILY_NAME), instances }
    }
}

impl Instance {
    fn new(font: &Font, mut axes: Vec<FontSetting>) -> Self {
        let font_axes = font.tables().axes();
        let value = |tag: &[u8; 4]| {
            let given = axes.iter().rfind(|axis| &axis.tag == tag).map(|axis| axis.value);
            given.or_else(|| Some(font_axes.get_by_tag(Tag::new(tag))?.default_value()))
        };
        let leans = [b"ital", b"slnt"].into_iter().filter_map(value).any(|value| value != 0.0);
        let wanted = Wanted {
            weight: value(b"wght").unwrap_or(*font.weights.start()),
            width: value(b"wdth").unwrap_or(font.width),
            italic: font.is_italic || leans,
        };
        // An upright instance can still be made italic.
        axes.retain(|axis| match &axis.tag {
            b"wght" | b"wdth" => false,
            b"ital" | b"slnt" => axis.value != 0.0,
            _ => true,
        });
        Self { wanted, axes }
    }

    /// The instance that a folded `name` spells with the family and the names of axis values, as in
    /// "Inter Display Black". Some font menus are built so, from the `STAT` table.
    pub(super) fn spelled(font: &Font, name: &str) -> Option<Self> {
        let styles = font.names().families.iter().filter_map(|family| name.strip_prefix(family.as_str()));
        let mut rest = styles.min_by_key(|style| style.len())?;
        let (values, mut axes) = (axis_values(&font.tables())?, Vec::new());
        while !rest.is_empty() {
            let starts = values.iter().filter(|(word, _)| !word.is_empty() && rest.starts_with(word));
            let (word, setting) = starts.max_by_key(|(word, _)| word.len())?;
            if axes.iter().any(|axis: &FontSetting| axis.tag == setting.tag) {
                return None;
            }
            axes.push(*setting);
            rest = &rest[word.len()..];
        }
        Some(Self::new(font, axes))
    }
}

fn in_all_languages(tables: &FontRef<'_>, id: StringId) -> Vec<String> {
    let names = tables.localized_strings(id).take(LANGUAGES);
    let mut names: Vec<String> = names.map(|name| folded(&name.chars().take(128).collect::<String>())).collect();
    names.sort_unstable();
    names.dedup();
    names.retain(|name| !name.is_empty());
    names
}

fn joined(families: &[String], styles: &[String]) -> Vec<String> {
    let pairs = families.iter().flat_map(|family| styles.iter().map(move |style| format!("{family}{style}")));
    pairs.take(4 * LANGUAGES).collect()
}

/// The settings of each named instance. An optical size that all share is left to follow the font size.
fn instance_axes(tables: &FontRef<'_>) -> Vec<Vec<FontSetting>> {
    let settings = |instance: skrifa::NamedInstance<'_>| -> Vec<FontSetting> {
        let tags = tables.axes().iter().map(|axis| axis.tag().to_be_bytes());
        tags.zip(instance.user_coords()).map(|(tag, value)| FontSetting { tag, value }).collect()
    };
    let mut instances: Vec<_> = tables.named_instances().iter().take(INSTANCES).map(settings).collect();
    let mut sizes = instances.iter().flatten().filter(|axis| &axis.tag == b"opsz");
    if sizes.next().is_some_and(|first| sizes.all(|other| other == first)) {
        instances.iter_mut().for_each(|axes| axes.retain(|axis| &axis.tag != b"opsz"));
    }
    instances
}

/// The `STAT` table's folded names for single values of an axis.
fn axis_values(tables: &FontRef<'_>) -> Option<Vec<(String, FontSetting)>> {
    let stat = tables.stat().ok()?;
    let axes = stat.design_axes().ok()?;
    let named = |entry: AxisValue<'_>| {
        let tag = axes.get(usize::from(entry.axis_index()?))?.axis_tag().to_be_bytes();
        let name = tables.localized_strings(entry.value_name_id()).english_or_first()?;
        Some((folded(&name.to_string()), FontSetting { tag, value: entry.value()?.to_f32() }))
    };
    Some(stat.offset_to_axis_values()?.ok()?.axis_values().iter().flatten().filter_map(named).collect())
}
