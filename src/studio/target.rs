//! What an export may be, and where it may go: beside the opened file, and never over it.

use std::path::PathBuf;

use axum::http::StatusCode;
use serde::Serialize;

use super::file::OpenedFile;
use super::problem::Problem;
use crate::Export;
use crate::input::names;
use crate::{Error, Format, Result};

/// A kind of export, as the page offers it.
#[derive(Serialize)]
pub(super) struct Target {
    pub(super) name: String,
    description: &'static str,
    /// What follows the name that the user gives. That of a folder is `/`.
    ending: String,
    #[serde(skip)]
    pub(super) format: Format,
}

impl Target {
    pub(super) fn all() -> Vec<Self> {
        let of = |format: Format, name: &str, ending: &str| Self {
            name: name.into(),
            description: format.description(),
            ending: ending.into(),
            format,
        };
        let targets = |&format: &Format| match format.name() {
            "null" => vec![],
            "png" => vec![
                Self { description: "Numbered PNG files with alpha, in a folder.", ..of(format, "PNG sequence", "/") },
                Self {
                    description: "One PNG, of the moment when the entrances have finished.",
                    ..of(format, "PNG still", ".png")
                },
            ],
            "mov" => vec![of(format, "ProRes", ".mov")],
            "webm" => vec![of(format, "WebM", ".webm")],
            "webp" => vec![of(format, "WebP", ".webp")],
            "raw" => vec![of(format, "Raw RGBA", ".rgba")],
            // With a plain ending, the JSON of these two would take the opened file's name.
            "lottie" => vec![of(format, "Lottie", ".lottie.json")],
            "sprites" => vec![of(format, "Sprite sheet", ".sprites.png")],
            "sheet" => vec![of(format, "Contact sheet", ".sheet.png")],
            other => vec![of(format, &other.to_uppercase(), &format!(".{}", format.extension().unwrap_or(other)))],
        };
        Format::ALL.iter().flat_map(targets).collect()
    }

    pub(super) fn named(name: &str) -> Result<Self> {
        let all = Self::all();
        let index =
            names::choose("format", name, all.iter().enumerate().map(|(index, target)| (&*target.name, index)))?;
        Ok({ all }.swap_remove(index))
    }

    /// The output for the name `stem`.
    pub(super) fn path(&self, stem: &str, file: &OpenedFile) -> Result<PathBuf> {
        // `%` and `#` would number the files, and the others lead out of the folder on some system.
        let is_plain = |c: char| !c.is_control() && !r#"/\:%#"#.contains(c);
        if stem.is_empty() || stem.starts_with(['.', '-']) || !stem.chars().all(is_plain) {
            return Err(Error::input(format!("`{stem}` cannot name an export"))
                .with_help("give a name without / \\ : % or #, that starts with neither . nor -"));
        }
        Ok(file.folder().join(format!("{stem}{}", self.ending)))
    }

    /// As [`path`](Self::path), if nothing is in the way.
    pub(super) fn claim(&self, stem: &str, file: &OpenedFile, may_replace: bool) -> Result<PathBuf, Problem> {
        let output = self.path(stem, file)?;
        let others = Export::new(&output).format(self.format).files(0..0)?.filter(|path| *path != output);
        // Without its last `/`, which would make the system follow a link.
        for path in [output.components().collect()].into_iter().chain(others) {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let is_opened = name.to_lowercase() == file.name().to_lowercase()
                || path.canonicalize().is_ok_and(|real| file.path().canonicalize().is_ok_and(|opened| opened == real));
            if is_opened || path.is_symlink() {
                let what = if is_opened { "the opened file" } else { "a link" };
                return Err(Error::input(format!("`{name}` is {what}")).with_help("choose another name").into());
            }
            if path.exists() && !may_replace {
                return Err(Problem::new(StatusCode::CONFLICT, format!("`{name}` is already there")));
            }
        }
        Ok(output)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn claim(target: &str, stem: &str, file: &OpenedFile, may_replace: bool) -> Result<PathBuf, StatusCode> {
        Target::named(target).unwrap().claim(stem, file, may_replace).map_err(|problem| problem.status)
    }

    #[test]
    fn an_export_stays_beside_the_file_and_asks_before_it_replaces() {
        let folder = tempfile::tempdir().unwrap();
        let file = OpenedFile::open(Some(folder.path().join("a.sprites.json"))).unwrap();
        assert_eq!(claim("GIF", "é b", &file, false), Ok(folder.path().join("é b.gif")));
        for stem in ["", "..", "../a", "/a", "a/b", "a\\b", "c:a", ".git", "-", "a%04d", "a\n"] {
            assert_eq!(claim("PNG sequence", stem, &file, true), Err(StatusCode::UNPROCESSABLE_ENTITY), "{stem}");
        }
        assert_eq!(claim("Sprite sheet", "A", &file, true), Err(StatusCode::UNPROCESSABLE_ENTITY));

        std::fs::write(folder.path().join("b.gif"), "").unwrap();
        assert_eq!(claim("GIF", "b", &file, false), Err(StatusCode::CONFLICT));
        assert!(claim("GIF", "b", &file, true).is_ok());
    }

    #[cfg(unix)]
    #[test]
    fn a_link_to_another_folder_is_not_followed() {
        let (folder, elsewhere) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        std::os::unix::fs::symlink(elsewhere.path(), folder.path().join("frames")).unwrap();
        let file = OpenedFile::open(Some(folder.path().join("a.json"))).unwrap();
        assert_eq!(claim("PNG sequence", "frames", &file, true), Err(StatusCode::UNPROCESSABLE_ENTITY));
    }
}
