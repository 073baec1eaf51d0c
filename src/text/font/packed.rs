//! The installed and the added fonts that a scene uses, as its pack holds them.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::sync::{Arc, Mutex};

use fontique::Blob;
use serde::{Deserialize, Serialize};

use super::installed::Installed;
use super::{Font, FontFamily};
use crate::assets::{FONTS_ENTRY, Pack};
use crate::{Result, limits};

/// The system's answers, less the fonts that nothing was set in. A choice among what is left has the same result.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct FontList {
    added: Vec<Source>,
    families: BTreeMap<String, Vec<Source>>,
    aliases: BTreeMap<String, String>,
    fallbacks: BTreeMap<String, Vec<String>>,
}

/// An entry, and a font's index in it.
type Source = (String, u32);

pub(super) struct PackedFonts {
    pub(super) added: Vec<Arc<Font>>,
    pub(super) installed: Mutex<Installed>,
}

impl PackedFonts {
    pub(super) fn read(pack: &Pack) -> Result<Self> {
        let list = pack.document(FONTS_ENTRY)?.value().clone();
        let list: FontList = serde_json::from_value(list).map_err(|cause| pack.damaged(cause))?;
        if list.added.len() + list.families.values().map(Vec::len).sum::<usize>() > limits::FACES {
            return Err(pack.damaged(format_args!("it lists more than {} fonts", limits::FACES)));
        }
        let mut files: HashMap<String, Blob<u8>> = HashMap::new();
        let mut open = |sources: &[Source], is_installed: bool| -> Result<Vec<Arc<Font>>> {
            let font = |(entry, index): &Source| {
                let bytes = pack.entry(entry)?.clone();
                let data = files.entry(entry.clone()).or_insert_with(|| Blob::new(bytes)).clone();
                // Only an absolute path is ever taken for a file on disk.
                let path = Path::new(entry).file_name().filter(|_| is_installed).map(Path::new);
                let font = Font::new(data, *index, path).map(Arc::new);
                font.ok_or_else(|| pack.damaged(format_args!("{entry} is no font")))
            };
            sources.iter().map(font).collect()
        };
        let added = open(&list.added, false)?;
        let families = list.families.iter().map(|(name, sources)| Ok(FontFamily::new(name, open(sources, true)?)));
        let families = families.collect::<Result<Vec<_>>>()?.into_iter().flatten();
        Ok(Self { added, installed: Mutex::new(Installed::of_answers(families, list.aliases, list.fallbacks)) })
    }
}

/// Writes the `added` fonts, and those of the `installed` ones whose ids are `used`.
#[cfg(not(target_family = "wasm"))]
pub(super) fn write(
    added: &[Arc<Font>],
    installed: &Installed,
    is_used: impl Fn(&Font) -> bool,
    pack: &mut crate::assets::PackWriter,
) -> Result<()> {
    let mut entries: HashMap<u64, String> = HashMap::new();
    let mut store = |font: &Arc<Font>| {
        if let Entry::Vacant(entry) = entries.entry(font.data.id()) {
            let name = font.path.as_deref().unwrap_or(font.family.as_ref());
            entry.insert(pack.add_named("fonts", name, font.data.as_ref().to_vec())?);
        }
        Ok((entries[&font.data.id()].clone(), font.index))
    };
    let mut list = FontList { added: added.iter().map(&mut store).collect::<Result<_>>()?, ..FontList::default() };
    let families: BTreeMap<_, _> = installed.families.values().flatten().map(|it| (it.name(), it.fonts())).collect();
    for (name, fonts) in families {
        let sources = fonts.iter().filter(|font| is_used(font)).map(&mut store);
        let sources: Vec<Source> = sources.collect::<Result<_>>()?;
        list.families.extend((!sources.is_empty()).then(|| (name.to_owned(), sources)));
    }
    let is_packed = |family: &String| list.families.contains_key(family);
    list.aliases = installed.aliases.clone().into_iter().filter(|(_, family)| is_packed(family)).collect();
    let packed = |order: &Vec<String>| order.iter().filter(|it| is_packed(it)).cloned().collect();
    list.fallbacks = installed.fallbacks.iter().map(|(need, order)| (need.clone(), packed(order))).collect();
    pack.add_entry(FONTS_ENTRY, crate::input::json::pretty(&crate::input::json::to_value(&list)).into_bytes())
}
