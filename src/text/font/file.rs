//! The bytes of a font file become checked fonts.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use fontique::{Blob, CharmapIndex, FontInfo, FontStyle, SourceId, SourceInfo, SourceKind};
use skrifa::raw::{FileRef, TableProvider};
use skrifa::string::StringId;
use skrifa::{FontRef, MetadataProvider, Tag};

use super::Blank;
use super::names::Names;
use crate::{Error, Result, limits};

/// One font of a file.
pub(in crate::text) struct Font {
    pub(super) data: Blob<u8>,
    /// Its place in a collection, or 0.
    pub(super) index: u32,
    pub(super) family: String,
    pub(super) path: Option<PathBuf>,
    /// One weight, or a variable font's range.
    pub(super) weights: RangeInclusive<f32>,
    /// In percent of the normal width.
    pub(super) width: f32,
    pub(super) units_per_em: u16,
    pub(super) is_italic: bool,
    pub(super) is_color: bool,
    /// It keeps what the shaper learns of the font, for every later text.
    pub(super) shaper_tables: harfrust::Font,
    /// Whether each glyph that has been set is blank, and why.
    pub(super) blanks: Mutex<BTreeMap<u32, Option<Blank>>>,
    charmap: CharmapIndex,
    names: OnceLock<Names>,
}

impl Font {
    /// Reads one font of `data`, or nothing if it lacks what shaping and drawing need.
    pub(super) fn new(data: Blob<u8>, index: u32, path: Option<&Path>) -> Option<Self> {
        let tables = FontRef::from_index(data.as_ref(), index).ok().filter(is_whole)?;
        let info = FontInfo::from_source(SourceInfo::new(SourceId::new(), SourceKind::Memory(data.clone())), index)?;
        let name = |id| tables.localized_strings(id).english_or_first().map(|name| name.to_string());
        let stem = || Some(path?.file_stem()?.to_string_lossy().into_owned());
        let family = name(StringId::TYPOGRAPHIC_FAMILY_NAME).or_else(|| name(StringId::FAMILY_NAME)).or_else(stem);
        let weight_axis = tables.axes().get_by_tag(Tag::new(b"wght"));
        let weight = info.weight().value();
        Some(Self {
            index,
            family: family.unwrap_or_else(|| "Unnamed".to_owned()),
            path: path.map(Path::to_owned),
            weights: weight_axis.map_or(weight..=weight, |axis| axis.min_value()..=axis.max_value()),
            width: info.width().percentage(),
            units_per_em: tables.head().ok()?.units_per_em(),
            is_italic: info.style() != FontStyle::Normal,
            is_color: has_any(&tables, &[b"COLR", b"CBDT", b"sbix"]),
            shaper_tables: harfrust::Font::new(data.clone().into_raw_parts().0, index)?,
            blanks: Mutex::default(),
            charmap: info.charmap_index(),
            names: OnceLock::new(),
            data,
        })
    }

    pub(super) fn tables(&self) -> FontRef<'_> {
        FontRef::from_index(self.data.as_ref(), self.index).expect("the font was read when it was loaded")
    }

    pub(super) fn names(&self) -> &Names {
        self.names.get_or_init(|| Names::read(self))
    }

    /// The glyph that the font maps `c` to, before any shaping.
    pub(super) fn glyph(&self, c: char) -> Option<u32> {
        self.charmap.charmap(self.data.as_ref())?.map(c).filter(|&glyph| glyph != 0)
    }

    /// Whether it has Latin letters, which a font of emoji has not.
    pub(super) fn has_letters(&self) -> bool {
        self.glyph('a').or_else(|| self.glyph('A')).is_some()
    }

    /// Tells fonts apart within one run of the program.
    pub(in crate::text) fn id(&self) -> (u64, u32) {
        (self.data.id(), self.index)
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.family)
    }
}

fn has_any(tables: &FontRef<'_>, tags: &[&[u8; 4]]) -> bool {
    tags.iter().any(|&tag| tables.table_data(Tag::new(tag)).is_some())
}

/// A file that was cut short lists tables that lie beyond its end.
fn is_whole(tables: &FontRef<'_>) -> bool {
    let mut records = tables.table_directory.table_records().iter();
    records.all(|record| record.length() == 0 || tables.table_data(record.tag()).is_some())
        && tables.head().is_ok_and(|head| (16..=16_384).contains(&head.units_per_em()))
        && tables.maxp().is_ok()
        && tables.hmtx().is_ok()
        && has_any(tables, &[b"glyf", b"CFF ", b"CFF2", b"CBDT", b"sbix"])
}

/// Reads every font of a TTF, OTF, collection, WOFF or WOFF2 file. There is at least one.
pub(super) fn read_fonts(bytes: Vec<u8>, path: Option<&Path>) -> Result<Vec<Arc<Font>>> {
    let name = path.map_or("the data".into(), Path::to_string_lossy);
    let damaged = || Error::input(format!("{name} is a damaged font")).with_help("download or export it again");
    let bytes = match bytes.first_chunk() {
        Some(b"wOFF" | b"wOF2") => super::decompress(&bytes).ok_or_else(damaged)?,
        Some(b"\0\x01\0\0" | b"true" | b"OTTO" | b"ttcf") => bytes,
        _ => {
            return Err(Error::input(format!("{name} is not a font"))
                .with_help("give a TTF, OTF, TTC, WOFF or WOFF2 file, or the name of an installed family"));
        }
    };
    let count = match FileRef::new(&bytes).map_err(|_| damaged())? {
        FileRef::Font(_) => 1,
        FileRef::Collection(collection) => collection.len(),
    };
    if !(1..=limits::COLLECTION_FONTS).contains(&count) {
        return Err(Error::input(format!("{name} is a collection of {count} fonts"))
            .with_help(format!("give one of 1 to {} fonts", limits::COLLECTION_FONTS)));
    }
    let data = Blob::from(bytes);
    (0..count).map(|index| Font::new(data.clone(), index, path).map(Arc::new).ok_or_else(damaged)).collect()
}
