//! The names of a sequence's files.

use std::fs;
use std::path::{Path, PathBuf};

use crate::export::output_path::{is_standard_output, is_stream, names_folder};
use crate::{Error, Result};

/// A folder, and a file name with a place for a number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pattern {
    folder: PathBuf,
    before: String,
    /// Numbers are filled up with zeros to this many digits.
    digits: usize,
    after: String,
}

impl Pattern {
    /// The sequence that `output` names, as a folder or as a pattern. `None` if it names one file.
    pub(crate) fn of(output: &Path) -> Result<Option<Self>> {
        if output.as_os_str().is_empty() {
            return Err(Error::input("the output has no name").with_help("name a folder or a file"));
        }
        if is_standard_output(output) || is_stream(output) {
            return Ok(None);
        }
        let name = output.file_name().unwrap_or_default().to_string_lossy();
        let (is_folder, has_extension) = (names_folder(output), output.extension().is_some());
        let (before, digits, after) = match find_number(&name).filter(|_| !is_folder) {
            Some((before, digits, after)) => (before, digits, after),
            None if has_extension && !is_folder => return Ok(None),
            None => {
                return Ok(Some(Self {
                    folder: output.into(),
                    before: "frame_".into(),
                    digits: 4,
                    after: ".png".into(),
                }));
            }
        };
        if find_number(after).is_some() || digits > 20 {
            return Err(Error::input(format!("`{name}` needs one place for a number, of up to 20 digits"))
                .with_help("write it as shot_%04d.png or shot_####.png"));
        }
        let after = if after.contains('.') { after.to_owned() } else { format!("{after}.png") };
        Ok(Some(Self { folder: output.parent().unwrap_or(output).into(), before: before.into(), digits, after }))
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    /// The names in the folder, in no order. If it cannot be read, there are none.
    pub(crate) fn names_in_folder(&self) -> impl Iterator<Item = String> {
        let entries = fs::read_dir(self.folder.join(".")).into_iter().flatten();
        entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok())
    }

    pub(crate) fn name(&self, number: u64) -> String {
        format!("{}{number:0digits$}{}", self.before, self.after, digits = self.digits)
    }

    pub(crate) fn path(&self, number: u64) -> PathBuf {
        self.folder.join(self.name(number))
    }

    /// The number whose file is called `name`.
    pub(crate) fn number_in(&self, name: &str) -> Option<u64> {
        let number = name.strip_prefix(&self.before)?.strip_suffix(&self.after)?.parse().ok()?;
        (self.name(number) == name).then_some(number)
    }
}

/// Splits `name` at its first `%d`, `%04d` or `####`: what is before, the digits, and what is after.
/// A lone `#` is a number only at the end of the stem, so that `take #2.png` is one file.
fn find_number(name: &str) -> Option<(&str, usize, &str)> {
    name.match_indices(['%', '#']).find_map(|(start, sign)| {
        let (before, rest) = name.split_at(start);
        if sign == "#" {
            let after = rest.trim_start_matches('#');
            let digits = rest.len() - after.len();
            return (digits > 1 || after.is_empty() || after.starts_with('.')).then_some((before, digits, after));
        }
        let (width, after) = rest[1..].split_once('d')?;
        let is_number = width.len() <= 2 && width.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then(|| (before, width.parse().unwrap_or(1), after))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seventh(output: &str) -> Option<PathBuf> {
        Pattern::of(Path::new(output)).unwrap().map(|pattern| pattern.path(7))
    }

    #[test]
    fn folders_and_patterns_name_their_files() {
        for (output, expected) in [
            ("out", "out/frame_0007.png"),
            ("out.v2/", "out.v2/frame_0007.png"),
            ("a##/", "a##/frame_0007.png"),
            ("a#/shot_%03d.png", "a#/shot_007.png"),
            ("%d.png", "7.png"),
            ("shot.#####.png", "shot.00007.png"),
            ("shot_#.png", "shot_7.png"),
            ("100% é_##", "100% é_07.png"),
        ] {
            assert_eq!(seventh(output), Some(expected.into()), "{output}");
        }
    }

    #[test]
    fn other_names_are_one_file() {
        for output in ["-", "x.png", "take #2.png", "50% done.png", "%04d/x.png"] {
            assert_eq!(seventh(output), None, "{output}");
        }
    }

    #[test]
    fn doubtful_patterns_are_refused() {
        for output in ["", "%d_%d.png", "##_%02d.png", "%99d.png"] {
            assert!(Pattern::of(Path::new(output)).is_err(), "{output}");
        }
    }

    #[test]
    fn only_its_own_names_have_numbers() {
        let pattern = Pattern::of(Path::new("out")).unwrap().unwrap();
        let names = ["frame_0012.png", "frame_12345.png", "frame_12.png", "frame_+012.png", "shot_0012.png"];
        assert_eq!(names.map(|name| pattern.number_in(name)), [Some(12), Some(12345), None, None, None]);
    }
}
