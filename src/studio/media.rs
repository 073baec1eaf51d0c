//! The pictures, fonts, sounds, videos and presets beside the opened file. A request gives one plain name, never a path.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use axum::http::StatusCode;
use serde::Serialize;

use super::file::{OpenedFile, digest};
use super::problem::Problem;
use crate::export::write_atomically;
use crate::input::{decode_text, read_bytes};
use crate::preset::{Phase, Preset};
use crate::{Error, Fonts, Layer, MemoryAssets, Result, Scene, SceneSpec, limits};

/// The names in a folder that are looked at.
const MOST_LISTED: usize = 5000;
/// Leaves room for a number, within what file systems take.
const LONGEST_NAME: usize = 200;
/// How many numbered names are tried.
const MOST_NUMBERS: u32 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Picture,
    Font,
    Sound,
    Video,
    Text,
    Preset,
}

const EXTENSIONS: [(Kind, &str); 6] = [
    (Kind::Picture, "png jpg jpeg webp svg"),
    (Kind::Font, "ttf otf ttc otc woff woff2"),
    (Kind::Sound, "wav aif aiff flac mp3 ogg oga opus m4a aac"),
    (Kind::Video, "mp4 m4v mov webm mkv"),
    (Kind::Text, "txt"),
    (Kind::Preset, "json"),
];

/// A file beside the opened one.
#[derive(Debug, Serialize)]
pub(super) struct Medium {
    name: String,
    kind: Kind,
    /// That of a picture which has just been added, in px.
    size: Option<(u32, u32)>,
    /// That of a preset which is listed.
    phase: Option<Phase>,
}

fn kind_of(name: &str) -> Result<Kind> {
    let is_plain = !name.starts_with('.') && !name.contains(|c: char| c.is_control() || r"/\:".contains(c));
    if !is_plain || name.len() > LONGEST_NAME {
        return Err(Error::input(format!("`{name:.60}` cannot name a file here"))
            .with_help("give it a short name without / \\ or :, that does not start with a dot"));
    }
    let extension = Path::new(name).extension().unwrap_or_default();
    let known = EXTENSIONS.iter().find(|(_, all)| all.split(' ').any(|it| extension.eq_ignore_ascii_case(it)));
    known.map(|&(kind, _)| kind).ok_or_else(|| {
        Error::input(format!("`{name}` is not a kind of file that a scene takes"))
            .with_help("add a PNG, JPEG, WebP or SVG picture, a font, a sound or a video")
    })
}

/// By their names.
pub(super) fn list(file: &OpenedFile) -> Vec<Medium> {
    let entries = fs::read_dir(file.folder().join(".")).into_iter().flatten().flatten().take(MOST_LISTED);
    let medium = |entry: fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        let kind = kind_of(&name).ok().filter(|_| entry.path().is_file())?;
        let phase = if kind == Kind::Preset { Some(preset(file, &name)?.phase()) } else { None };
        Some(Medium { name, kind, size: None, phase })
    };
    let mut all: Vec<Medium> = entries.filter_map(medium).collect();
    all.sort_by_key(|medium| medium.name.to_lowercase());
    all
}

/// The preset in a file beside the opened one. Other JSON gives none.
pub(super) fn preset(file: &OpenedFile, name: &str) -> Option<Preset> {
    let path = file.folder().join(name);
    let is_other = matches!(kind_of(name), Ok(Kind::Preset)) && name != file.name();
    let is_small = || path.symlink_metadata().is_ok_and(|it| it.is_file() && it.len() <= limits::STUDIO_FILE_BYTES);
    let bytes = (is_other && is_small()).then(|| read_bytes(&path, limits::STUDIO_FILE_BYTES).ok())??;
    Preset::parse(name, &decode_text(&bytes)).ok().filter(|preset| !preset.tracks().is_empty())
}

/// Saves `bytes` under `name`, or under a numbered one if another file has that. An equal file is used as it is.
pub(super) fn add(file: &OpenedFile, name: &str, bytes: &[u8]) -> Result<Medium> {
    let kind = kind_of(name)?;
    // In a scene's fields, these would mean a variable, a font's member, or the end of an item or a `url()`.
    let name = name.replace(|c: char| "{}#%,()'\"".contains(c), "-");
    let size = check(kind, &name, bytes)?;
    let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
    for number in 1..=MOST_NUMBERS {
        let name = if number == 1 { name.clone() } else { format!("{stem}-{number}.{extension}") };
        if name.to_lowercase() != file.name().to_lowercase() && claim(&file.folder().join(&name), bytes)? {
            return Ok(Medium { name, kind, size, phase: None });
        }
    }
    Err(Error::input(format!("too many files are named like `{name}`")).with_help("rename it"))
}

/// Whether `path` now holds `bytes`. Whatever was there stays, be it a link that leads nowhere.
fn claim(path: &Path, bytes: &[u8]) -> Result<bool> {
    match File::create_new(path).map(drop) {
        Ok(()) => write_atomically(path, bytes).map(|()| true).inspect_err(|_| drop(fs::remove_file(path))),
        Err(cause) if cause.kind() == ErrorKind::AlreadyExists => {
            let is_alike = path.symlink_metadata().is_ok_and(|it| it.is_file() && it.len() == bytes.len() as u64);
            Ok(is_alike && fs::read(path).is_ok_and(|old| old == bytes))
        }
        Err(cause) => Err(Error::io("write", path, &cause)),
    }
}

/// Refuses what a scene could not use, before it is saved. Gives a picture's size.
fn check(kind: Kind, name: &str, bytes: &[u8]) -> Result<Option<(u32, u32)>> {
    if bytes.is_empty() {
        return Err(Error::input(format!("`{name}` is empty")));
    }
    match kind {
        Kind::Picture => {
            let spec = SceneSpec::new().assets(MemoryAssets::new().with_file(name, bytes)).layer(Layer::image(name));
            let bounds = spec.build()?.layers().find_map(|layer| layer.layout_bounds());
            Ok(bounds.map(|bounds| bounds.size().round().as_uvec2().into()))
        }
        Kind::Font => Fonts::new().system_fonts(false).add(bytes).map(|_| None),
        Kind::Preset => Preset::parse(name, &decode_text(bytes)).map(|_| None),
        Kind::Sound | Kind::Video | Kind::Text => Ok(None),
    }
}

/// A video or a sound for the page to play. No other file is given out, and no link is followed.
pub(super) fn playable(file: &OpenedFile, name: &str) -> Result<Vec<u8>, Problem> {
    let path = file.folder().join(name);
    let plays = matches!(kind_of(name), Ok(Kind::Video | Kind::Sound));
    if !plays || !path.symlink_metadata().is_ok_and(|metadata| metadata.is_file()) {
        return Err(Problem::new(StatusCode::NOT_FOUND, "there is no such video or sound beside the file"));
    }
    Ok(read_bytes(&path, limits::STUDIO_UPLOAD_BYTES)?)
}

/// Changes when a file that the scene names does.
pub(super) fn stamp(scene: &Scene) -> String {
    let version = |path: &PathBuf| path.metadata().ok().map(|metadata| (metadata.len(), metadata.modified().ok()));
    digest(scene.loader().files().iter().map(version).collect::<Vec<_>>())
}

#[cfg(test)]
mod tests {
    use super::*;

    const SVG: &[u8] = br#"<svg xmlns="http://www.w3.org/2000/svg" width="30" height="20"><path d="M0 0h9v9z"/></svg>"#;

    fn opened() -> (tempfile::TempDir, OpenedFile) {
        let folder = tempfile::tempdir().unwrap();
        let file = OpenedFile::open(Some(folder.path().join("a.json"))).unwrap();
        (folder, file)
    }

    #[test]
    fn a_file_never_replaces_another() {
        let (folder, file) = opened();
        fs::write(folder.path().join("logo.svg"), "theirs").unwrap();
        for _ in 0..2 {
            let added = add(&file, "logo.svg", SVG).unwrap();
            assert_eq!((&*added.name, added.size), ("logo-2.svg", Some((30, 20))));
        }
        assert_eq!(
            add(&file, "A.json", br#"{ "tracks": [{ "type": "scale", "value": 1 }] }"#).unwrap().name,
            "A-2.json"
        );
        assert_eq!(add(&file, "{x} (1).SVG", SVG).unwrap().name, "-x- -1-.SVG");
        assert_eq!(fs::read_to_string(folder.path().join("logo.svg")).unwrap(), "theirs");
        fs::write(folder.path().join("scene.json"), r#"{ "layers": [] }"#).unwrap();
        let names: Vec<_> = list(&file).into_iter().map(|medium| medium.name).collect();
        assert_eq!(names, ["-x- -1-.SVG", "A-2.json", "logo-2.svg", "logo.svg"]);
    }

    #[test]
    fn what_is_refused_leaves_nothing() {
        let (folder, file) = opened();
        for name in ["", ".svg", "../a.svg", "a/b.svg", "a\\b.svg", "c:a.svg", "a\n.svg", "a.sh", "a", "a.png", "a.ttf"]
        {
            assert!(add(&file, name, SVG).is_err(), "{name}");
        }
        assert!(add(&file, "a.mp4", b"").is_err());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }

    #[cfg(unix)]
    #[test]
    fn no_link_is_followed() {
        let ((folder, file), elsewhere) = (opened(), tempfile::tempdir().unwrap());
        let (absent, video) = (elsewhere.path().join("a.svg"), elsewhere.path().join("a.mp4"));
        fs::write(&video, "video").unwrap();
        std::os::unix::fs::symlink(&absent, folder.path().join("a.svg")).unwrap();
        std::os::unix::fs::symlink(&video, folder.path().join("a.mp4")).unwrap();
        assert_eq!((&*add(&file, "a.svg", SVG).unwrap().name, absent.exists()), ("a-2.svg", false));
        assert!(playable(&file, "a.mp4").is_err() && playable(&file, video.to_str().unwrap()).is_err());
    }
}
