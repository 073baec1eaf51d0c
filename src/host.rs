//! What the library leaves to its host in WebAssembly: Inter's files, decoders of pictures and web fonts, and
//! dictionaries.
//!
//! A build that lacks one of these fails, and leaves [`Request`]s. Answer them, and build again. So the host may take
//! its time, and the module imports nothing.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use image::RgbaImage;

use crate::checksum::checksum;
use crate::lock::lock;
use crate::{Error, Result};

/// The files of the built-in family, roman and italic, as they are named in the crate's `fonts/`.
pub const FONT_FILES: &[&str] = &["InterVariable.ttf", "InterVariable-Italic.ttf"];

/// Something that a build lacked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Request {
    /// One of [`FONT_FILES`], for [`Fonts::add_builtin`](crate::Fonts::add_builtin).
    Font(&'static str),
    /// For [`add_picture`].
    #[non_exhaustive]
    Picture {
        /// As the scene names it.
        name: String,
        /// Its bytes.
        file: Vec<u8>,
    },
    /// A WOFF or WOFF2 file, for [`add_web_font`].
    WebFont(Vec<u8>),
    /// A stretch of a script without spaces, for [`add_words`].
    Words(String),
}

struct State {
    requests: Vec<Request>,
    fonts: [Option<Arc<[u8]>>; 2],
    /// By their files' checksums.
    pictures: BTreeMap<u64, RgbaImage>,
    /// Likewise.
    web_fonts: BTreeMap<u64, Vec<u8>>,
    /// The byte at which each word of a text starts.
    words: BTreeMap<String, Vec<usize>>,
}

static STATE: Mutex<State> = Mutex::new(State {
    requests: Vec::new(),
    fonts: [None, None],
    pictures: BTreeMap::new(),
    web_fonts: BTreeMap::new(),
    words: BTreeMap::new(),
});
static FONTS_READ: [AtomicBool; 2] = [const { AtomicBool::new(false) }; 2];

/// What has been lacking since the last call.
pub fn take_requests() -> Vec<Request> {
    std::mem::take(&mut lock(&STATE).requests)
}

/// Those of [`FONT_FILES`] that have been read since the last call.
pub fn take_fonts_read() -> Vec<&'static str> {
    let files = FONT_FILES.iter().copied().zip(&FONTS_READ);
    files.filter(|(_, is_read)| is_read.swap(false, Ordering::Relaxed)).map(|(name, _)| name).collect()
}

/// Gives the pixels of a picture's `file`: upright, in sRGB, with straight alpha.
pub fn add_picture(file: &[u8], pixels: RgbaImage) {
    lock(&STATE).pictures.insert(checksum(file), pixels);
}

/// Gives the TTF, OTF or collection that a WOFF or WOFF2 `file` holds, or no bytes if that is damaged.
pub fn add_web_font(file: &[u8], font: &[u8]) {
    lock(&STATE).web_fonts.insert(checksum(file), font.to_vec());
}

/// Gives the words of the text that they make up.
pub fn add_words(words: &[&str]) {
    let starts = words.iter().scan(0, |end, word| Some(std::mem::replace(end, *end + word.len())));
    lock(&STATE).words.insert(words.concat(), starts.collect());
}

/// Frees the pictures, web fonts and words that were given. Scenes keep those that they use.
pub fn forget_answers() {
    let mut state = lock(&STATE);
    state.pictures.clear();
    state.web_fonts.clear();
    state.words.clear();
}

fn request(request: Request) {
    let requests = &mut lock(&STATE).requests;
    if !requests.contains(&request) {
        requests.push(request);
    }
}

/// An error if there are requests, since what was built without their answers is wrong.
pub(crate) fn check_answered() -> Result<()> {
    if lock(&STATE).requests.is_empty() { Ok(()) } else { Err(unanswered()) }
}

fn unanswered() -> Error {
    Error::input("the scene needs a font, a picture or a dictionary from its host")
        .with_help("answer `host::take_requests`, and build it again")
}

/// The file at `index` of [`FONT_FILES`], if it has been given.
pub(crate) fn font(index: usize) -> Option<Arc<[u8]>> {
    lock(&STATE).fonts[index].clone()
}

/// The first bytes that are given stay.
pub(crate) fn set_font(index: usize, bytes: &[u8]) {
    lock(&STATE).fonts[index].get_or_insert_with(|| bytes.into());
}

pub(crate) fn note_font_read(index: usize) {
    FONTS_READ[index].store(true, Ordering::Relaxed);
}

pub(crate) fn request_font(index: usize) {
    request(Request::Font(FONT_FILES[index]));
}

pub(crate) fn picture(name: &str, file: &[u8]) -> Result<RgbaImage> {
    let known = lock(&STATE).pictures.get(&checksum(file)).cloned();
    known.ok_or_else(|| {
        request(Request::Picture { name: name.to_owned(), file: file.to_vec() });
        unanswered()
    })
}

pub(crate) fn decompressed_font(file: &[u8]) -> Option<Vec<u8>> {
    let known = lock(&STATE).web_fonts.get(&checksum(file)).cloned();
    if known.is_none() {
        request(Request::WebFont(file.to_vec()));
    }
    known
}

/// The bytes at which the words of `text` start. There are none until the host has answered.
pub(crate) fn word_starts(text: &str) -> Vec<usize> {
    let known = lock(&STATE).words.get(text).cloned();
    known.unwrap_or_else(|| {
        request(Request::Words(text.to_owned()));
        Vec::new()
    })
}
