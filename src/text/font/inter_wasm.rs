//! The built-in family in WebAssembly, where the host gives each file when it is first needed.
//!
//! Until then an empty font takes its place in every list of fallbacks, and reading that font is the request. So a text
//! whose own font has all of its characters asks for nothing.

use std::sync::{Arc, OnceLock};

use fontique::Blob;

use super::{Font, FontFamily, Fonts};
use crate::{Error, Result, host};

pub(super) fn inter() -> FontFamily {
    static GIVEN: [OnceLock<Arc<Font>>; 2] = [const { OnceLock::new() }; 2];
    let fonts = [0, 1].map(|index| match host::font(index) {
        Some(bytes) => GIVEN[index].get_or_init(|| load(index, bytes, host::note_font_read)).clone(),
        // A new one each time: a font keeps what it has read, and would not ask twice.
        None => load(index, empty_font().into(), host::request_font),
    });
    FontFamily::new("Inter", fonts).expect("it has two fonts")
}

impl Fonts {
    /// Gives one of [`host::FONT_FILES`] to all libraries, for good.
    ///
    /// # Errors
    /// If `name` is none of them, or the bytes are not a TrueType font.
    pub fn add_builtin(name: &str, bytes: &[u8]) -> Result<()> {
        let index = host::FONT_FILES.iter().position(|known| *known == name);
        let index = index.filter(|_| Font::new(bytes.to_vec().into(), 0, None).is_some()).ok_or_else(|| {
            Error::input(format!("what came for {name} is not that font")).with_help("serve the file as it is")
        })?;
        host::set_font(index, bytes);
        Ok(())
    }
}

/// A font's bytes, which say when they are read.
struct Watched {
    bytes: Arc<[u8]>,
    index: usize,
    /// It is set once the font is loaded, since loading reads it too.
    on_read: OnceLock<fn(usize)>,
}

impl AsRef<[u8]> for Watched {
    fn as_ref(&self) -> &[u8] {
        self.on_read.get().inspect(|on_read| on_read(self.index));
        &self.bytes
    }
}

fn load(index: usize, bytes: Arc<[u8]>, on_read: fn(usize)) -> Arc<Font> {
    let watched = Arc::new(Watched { bytes, index, on_read: OnceLock::new() });
    let mut font = Font::new(Blob::new(watched.clone()), 0, None).expect("the host's font was checked");
    (font.family, font.is_italic, font.weights) = ("Inter".to_owned(), index == 1, 100.0..=900.0);
    watched.on_read.get_or_init(|| on_read);
    Arc::new(font)
}

/// The least that counts as a font: one blank glyph, and no characters.
fn empty_font() -> Vec<u8> {
    /// The 16-bit words of a table that are not zero, by their offsets.
    type Words = &'static [(usize, u16)];
    const TABLES: [(&[u8; 4], Words); 6] = [
        // Version 0 with one subtable: Windows, full Unicode, at 12, in format 12, 16 bytes long.
        (b"cmap", &[(2, 1), (4, 3), (6, 10), (10, 12), (12, 12), (18, 16)]),
        (b"glyf", &[]),
        // The version, and the units in an em.
        (b"head", &[(0, 1), (18, 1000)]),
        // The version, the ascent, and the count of advances.
        (b"hhea", &[(0, 1), (4, 1000), (34, 1)]),
        (b"hmtx", &[(0, 500)]),
        // Version 0.5, and the count of glyphs.
        (b"maxp", &[(2, 0x5000), (4, 1)]),
    ];
    /// The room for the directory, and for each table.
    const SLOT: usize = 128;
    let mut bytes = vec![0; SLOT * (1 + TABLES.len())];
    let mut put = |offset: usize, word: &[u8]| bytes[offset..][..word.len()].copy_from_slice(word);
    put(0, &[0, 1, 0, 0, 0, TABLES.len() as u8]);
    for (index, (tag, words)) in TABLES.into_iter().enumerate() {
        let (record, start) = (12 + 16 * index, SLOT * (1 + index));
        put(record, tag);
        put(record + 8, &(start as u32).to_be_bytes());
        put(record + 12, &(SLOT as u32).to_be_bytes());
        words.iter().for_each(|(offset, word)| put(start + offset, &word.to_be_bytes()));
    }
    bytes
}
