//! The fonts that layouts draw on, each loaded once.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, Weak};

use super::file::read_fonts;
use super::installed::{HAS_SYSTEM, Installed};
use super::inter::inter;
use super::packed::PackedFonts;
use super::system::Need;
use super::{Font, FontFamily, NamedFont, Wanted};
use crate::assets::{FileVersion, Loader, Pack};
use crate::input::names;
use crate::lock::lock;
use crate::message::{Term, message};
use crate::{Error, Result};

/// The id of a font's file, and its index there.
type FontId = (u64, u32);

/// Where fonts come from: the embedded Inter, files, bytes and the installed families.
///
/// Keep one for as long as the program runs. Clones are cheap and share what has been loaded, so a file
/// is read once however many texts use it. The installed fonts are scanned only when a family is unknown
/// or a character is missing. A font that one text loads never affects another text.
///
/// ```
/// let fonts = kinetype::Fonts::new().system_fonts(false);
/// assert_eq!(fonts.families()[0].name(), "Inter");
/// ```
#[derive(Clone)]
pub struct Fonts {
    uses_installed: bool,
    added: Arc<Vec<Arc<Font>>>,
    cache: Arc<Cache>,
    loader: Loader,
    /// A pack's, which take the place of the installed ones.
    packed: Option<Arc<PackedFonts>>,
    /// The ids of the fonts that texts have been set in, if they are counted for a pack.
    used: Option<Arc<Mutex<HashSet<FontId>>>>,
}

#[derive(Default)]
struct Cache {
    files: Mutex<HashMap<PathBuf, LoadedFile>>,
    installed: OnceLock<Mutex<Installed>>,
    packs: Mutex<Vec<(Weak<Pack>, Arc<PackedFonts>)>>,
}

struct LoadedFile {
    /// When it was read, so that a long-running program sees it change.
    version: FileVersion,
    fonts: Vec<Arc<Font>>,
}

impl Default for Fonts {
    fn default() -> Self {
        Self {
            uses_installed: HAS_SYSTEM,
            added: Arc::default(),
            cache: Arc::default(),
            loader: Loader::default(),
            packed: None,
            used: None,
        }
    }
}

impl fmt::Debug for Fonts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Fonts").field("system_fonts", &self.uses_installed).field("added", &self.added).finish()
    }
}

impl Fonts {
    /// The embedded Inter and the installed fonts. Nothing is read yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets whether the installed fonts are used. Without them, every machine gives the same result.
    #[must_use]
    pub fn system_fonts(self, enabled: bool) -> Self {
        Self { uses_installed: enabled && HAS_SYSTEM, ..self }
    }

    /// Adds the fonts in the bytes of a TTF, OTF, collection, WOFF or WOFF2 file, and returns the family name
    /// by which a style asks for the first. They are also fallbacks, ahead of the installed fonts.
    ///
    /// Earlier clones do not get them.
    ///
    /// # Errors
    /// If the bytes are no font.
    pub fn add(&mut self, bytes: impl Into<Vec<u8>>) -> Result<String> {
        let fonts = read_fonts(bytes.into(), None)?;
        let family = fonts[0].family.clone();
        Arc::make_mut(&mut self.added).extend(fonts);
        Ok(family)
    }

    /// Every family that can be asked for by name: Inter, the added ones, and then the installed ones.
    pub fn families(&self) -> Vec<FontFamily> {
        let mut families: Vec<FontFamily> = Vec::new();
        for NamedFont { family, .. } in self.names().iter().filter_map(|name| self.by_family_name(name)) {
            if !families.iter().any(|listed| listed.name() == family.name()) {
                families.push(family);
            }
        }
        families
    }

    /// The same fonts, with files read through `loader`.
    pub(crate) fn with_loader(&self, loader: &Loader) -> Self {
        Self { loader: loader.clone(), ..self.clone() }
    }

    /// As [`with_loader`](Self::with_loader), and with the fonts of its pack if it has one.
    pub(crate) fn of_scene(&self, loader: &Loader) -> Result<Self> {
        let Some(pack) = loader.pack() else { return Ok(self.with_loader(loader)) };
        let mut packs = lock(&self.cache.packs);
        packs.retain(|(known, _)| known.strong_count() > 0);
        let packed = match packs.iter().find(|(known, _)| known.as_ptr() == Arc::as_ptr(pack)) {
            Some((_, packed)) => packed.clone(),
            None => packs.push_mut((Arc::downgrade(pack), Arc::new(PackedFonts::read(pack)?))).1.clone(),
        };
        let added = Arc::new(packed.added.iter().chain(&*self.added).cloned().collect());
        Ok(Self { added, packed: Some(packed), ..self.with_loader(loader) })
    }

    /// The same fonts, which note from now on what is set in them.
    pub(crate) fn counting(&self) -> Self {
        Self { used: Some(Arc::default()), ..self.clone() }
    }

    pub(super) fn count_used(&self, font: &Font) {
        self.used.iter().for_each(|used| _ = lock(used).insert(font.id()));
    }

    /// Writes the added fonts, and the installed ones that have been [counted](Self::counting).
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn write_used(&self, pack: &mut crate::assets::PackWriter) -> Result<()> {
        let used = self.used.as_ref().map(|used| lock(used).clone()).unwrap_or_default();
        let installed = if used.is_empty() && self.packed.is_none() { None } else { self.installed() };
        // A pack's fonts all stay in it.
        let is_used = |font: &Font| self.packed.is_some() || used.contains(&font.id());
        super::packed::write(&self.added, installed.as_deref().unwrap_or(&Installed::default()), is_used, pack)
    }

    pub(crate) fn loader(&self) -> &Loader {
        &self.loader
    }

    /// Whether a style's `font` names a file and not a family.
    pub(crate) fn is_file(font: &str) -> bool {
        font.contains(std::path::is_separator) || has_font_extension(split_member(font).0)
    }

    /// Whether `name` is a loaded or installed font's. It is never taken for a path, so any file may give it.
    pub(crate) fn has_family(&self, name: &str) -> bool {
        !Self::is_file(name) && self.by_name(name).is_some()
    }

    /// Refuses a style's `font` that is not there.
    pub(crate) fn check(&self, font: &str) -> Result<()> {
        self.find(font).map(drop)
    }

    /// What a style's `font` stands for.
    pub(in crate::text) fn find(&self, font: &str) -> Result<NamedFont> {
        if Self::is_file(font) {
            return self.in_file(font);
        }
        match self.by_name(font.trim().trim_matches(['"', '\''])) {
            Some(named) => Ok(named),
            None if self.loader.has_file(font.as_ref()) => self.in_file(font),
            None => Err(self.unknown_family(font)),
        }
    }

    pub(super) fn added(&self) -> &[Arc<Font>] {
        &self.added
    }

    /// The installed fonts, if they are in use. The first call scans them.
    pub(super) fn installed(&self) -> Option<MutexGuard<'_, Installed>> {
        let scan = || Mutex::new(Installed::scan());
        match &self.packed {
            Some(packed) => Some(lock(&packed.installed)),
            None => (HAS_SYSTEM && self.uses_installed).then(|| lock(self.cache.installed.get_or_init(scan))),
        }
    }

    /// The likeliest installed font for `need` that `accepts` takes.
    pub(super) fn fallback(&self, need: Need, wanted: Wanted, accepts: impl Fn(&Font) -> bool) -> Option<Arc<Font>> {
        self.installed()?.find(need, wanted, accepts).inspect(|font| self.count_used(font))
    }

    /// How to get a font for letters that none has, besides naming one.
    pub(in crate::text) fn other_remedy(&self) -> crate::message::Message {
        match self.uses_installed {
            _ if self.packed.is_some() => message!["give such a text to ", Term::PackOption("cover")],
            _ if !HAS_SYSTEM => message!["give one in `fonts`"],
            true => message!["install one"],
            false => message!["turn the installed fonts on"],
        }
    }

    fn names(&self) -> Vec<String> {
        let mut names = vec![inter().name().to_owned()];
        names.extend(self.added.iter().map(|font| font.family.clone()));
        names.extend(self.installed().map_or(Vec::new(), |installed| installed.names().to_vec()));
        names
    }

    /// The added families, and then Inter.
    fn loaded(&self) -> impl Iterator<Item = FontFamily> {
        families_of(&self.added).chain([inter()])
    }

    fn by_family_name(&self, name: &str) -> Option<NamedFont> {
        self.loaded_family(name).or_else(|| self.installed()?.by_name(name))
    }

    fn loaded_family(&self, name: &str) -> Option<NamedFont> {
        self.loaded().find(|family| names::same(family.name(), name)).map(NamedFont::from)
    }

    /// The system lists only families, so any other name is sought in the likeliest files before all are opened.
    fn by_name(&self, name: &str) -> Option<NamedFont> {
        const LIKELY_FAMILIES: usize = 4;
        let installed = |most: usize| {
            self.installed()?.by_likeness(name).take(most).find_map(|family| NamedFont::within(&family, name))
        };
        self.loaded_family(name)
            .or_else(|| self.loaded().find_map(|family| NamedFont::find(&family, name)))
            .or_else(|| self.installed()?.by_name(name))
            .or_else(|| names::same(name, "sans-serif").then(|| inter().into()))
            .or_else(|| installed(LIKELY_FAMILIES))
            .or_else(|| self.loaded().find_map(|family| NamedFont::spelled(&family, name)))
            .or_else(|| installed(usize::MAX))
    }

    fn unknown_family(&self, name: &str) -> Error {
        let mut known = self.names();
        let folded = names::folded(name);
        let parents = known.iter().filter(|family| folded.starts_with(&names::folded(family)));
        let styles =
            parents.filter_map(|family| self.by_family_name(family)).flat_map(|named| full_names(&named.family));
        known.extend(styles.collect::<Vec<_>>());
        let mut near = names::near(name, known.iter().map(String::as_str));
        near.dedup();
        near.truncate(3);
        let help = match (&near[..], self.uses_installed) {
            ([], _) if self.packed.is_some() => format!("the pack has {}", self.names().join(", ")).into(),
            ([], _) if !HAS_SYSTEM => "no font is installed here, so give its file in `fonts`".into(),
            ([], true) => message![Term::FontList, " lists the families; or give the path of a font file"],
            ([], false) => "installed fonts are turned off, so give the path of a font file".into(),
            _ => format!("did you mean `{}`?", near.join("` or `")).into(),
        };
        Error::input(format!("unknown font family `{name}`")).with_help_message(help)
    }

    /// The family of a file's first font, or the one font that `file.ttc#2` or `file.ttf#Bold` names.
    fn in_file(&self, font: &str) -> Result<NamedFont> {
        let (path, member) = if self.loader.has_file(font.as_ref()) { (font, None) } else { split_member(font) };
        let fonts = self.load(Path::new(path))?;
        let mut families = families_of(&fonts);
        let Some(member) = member else { return Ok(families.next().expect("a file has a font").into()) };
        let missing = |help: String| Error::input(format!("{path} has no font #{member}")).with_help(help);
        if let Ok(index) = member.parse::<usize>() {
            let alone = fonts.get(index).and_then(|font| FontFamily::new(&font.family, [font.clone()]));
            return alone.map(NamedFont::from).ok_or_else(|| missing(format!("use #0 to #{}", fonts.len() - 1)));
        }
        let named = families.find_map(|family| {
            NamedFont::within(&family, member)
                .or_else(|| NamedFont::within(&family, &format!("{}{member}", family.name())))
        });
        named.ok_or_else(|| {
            let known: Vec<String> = families_of(&fonts).flat_map(|family| full_names(&family)).collect();
            missing(format!("it has {}", known.join(", ")))
        })
    }

    fn load(&self, path: &Path) -> Result<Vec<Arc<Font>>> {
        let version = self.loader.version(path);
        // Held while reading, so that threads which want the same file wait for one read.
        let mut files = lock(&self.cache.files);
        if let Some(loaded) = files.get(path).filter(|loaded| loaded.version == version) {
            return Ok(loaded.fonts.clone());
        }
        let fonts = read_fonts(self.loader.unlisted_bytes(path)?, Some(path))?;
        files.insert(path.to_owned(), LoadedFile { version, fonts: fonts.clone() });
        Ok(fonts)
    }
}

/// In the order of their first fonts.
fn families_of(fonts: &[Arc<Font>]) -> impl Iterator<Item = FontFamily> {
    let is_first =
        |(index, font): &(usize, &Arc<Font>)| fonts[..*index].iter().all(|other| other.family != font.family);
    fonts.iter().enumerate().filter(is_first).filter_map(|(_, font)| FontFamily::among(fonts, &font.family))
}

fn full_names(family: &FontFamily) -> Vec<String> {
    family.styles().iter().map(|style| format!("{} {style}", family.name())).collect()
}

fn has_font_extension(path: &str) -> bool {
    let extension = Path::new(path).extension().unwrap_or_default();
    ["ttf", "otf", "ttc", "otc", "woff", "woff2"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// Splits `file.ttc#2` or `file.ttf#Bold` into the path and what follows it.
fn split_member(font: &str) -> (&str, Option<&str>) {
    let is_member = |&(path, member): &(&str, &str)| has_font_extension(path) || member.parse::<usize>().is_ok();
    font.rsplit_once('#').filter(is_member).map_or((font, None), |(path, member)| (path, Some(member)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Style;
    use crate::text::{Layout, Placement};

    fn lay_out(text: &str, style: &Style, fonts: &Fonts) -> Layout {
        Layout::new(&text.into(), style, fonts, Placement::default()).unwrap()
    }

    #[test]
    fn the_installed_fonts_are_scanned_only_for_a_missing_character() {
        let (fonts, hebrew) = (Fonts::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fonts/hebrew.ttf"));
        lay_out("© 2 ש\t\u{200b}é\u{202f}→", &Style::new().font("inter").font(hebrew), &fonts);
        assert!(fonts.cache.installed.get().is_none());
        lay_out("ש", &Style::new(), &fonts);
        assert!(fonts.cache.installed.get().is_some());
    }

    /// Holds with whatever fonts the machine has, or none.
    #[test]
    fn a_character_is_missing_only_if_no_listed_family_has_it() {
        let fonts = Fonts::new();
        let families = fonts.families();
        for c in ['ש', 'ก', '今', '😀', '\u{378}'] {
            let has_it = |family: &FontFamily| family.best(crate::text::font::Wanted::REGULAR).glyph(c).is_some();
            let layout = lay_out(&c.to_string(), &Style::new(), &fonts);
            assert_eq!(layout.warnings.is_empty(), families.iter().any(has_it), "{c}");
        }
    }
}
