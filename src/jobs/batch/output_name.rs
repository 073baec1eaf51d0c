//! A row's output path. The pattern alone decides where and how files are written, whatever a value holds.

use std::path::{Path, PathBuf, is_separator};

use icu_normalizer::ComposingNormalizerBorrowed;

use crate::scene::template::{self, Segment};
use crate::{Error, Result};

/// The bytes of one name that values may fill. File systems take 255, and a partial file's name is longer.
const VALUE_BYTES: usize = 160;

/// A path with `{variables}`.
pub(super) struct OutputName<'a> {
    /// The segments between each two separators.
    components: Vec<Vec<Segment<'a>>>,
    /// Whether the last name has no extension of the pattern's own, and so is a folder of frames.
    is_folder: bool,
    pattern: &'a str,
}

impl<'a> OutputName<'a> {
    pub(super) fn new(pattern: &'a str) -> Result<Self> {
        let components = pattern.split(is_separator).map(template::segments).collect::<Result<Vec<_>>>()?;
        let ending = pattern.rsplit(is_separator).next().and_then(|name| name.rsplit_once('}'));
        Ok(Self { components, is_folder: ending.is_some_and(|(_, ending)| !ending.contains('.')), pattern })
    }

    pub(super) fn variables(&self) -> impl Iterator<Item = &'a str> {
        self.components.iter().flat_map(|segments| variables(segments))
    }

    /// The folder that holds every output.
    pub(super) fn root(&self) -> PathBuf {
        let fixed = self.pattern.split('{').next().unwrap_or_default();
        Path::new(fixed.rfind(is_separator).map_or(".", |last| &fixed[..=last])).to_owned()
    }

    /// The path for a row, which has a value for each variable.
    pub(super) fn fill<'v>(&self, value_of: impl Fn(&str) -> &'v str) -> Result<PathBuf> {
        let names = self.components.iter().map(|segments| fill_name(segments, &value_of));
        let path = names.collect::<Result<Vec<String>>>()?.join("/");
        Ok(if self.is_folder { path + "/" } else { path }.into())
    }
}

/// The same for two paths that are one file on Windows or macOS.
pub(super) fn identity(path: &Path) -> String {
    ComposingNormalizerBorrowed::new_nfc().normalize(&path.to_string_lossy().to_uppercase().to_lowercase()).into_owned()
}

fn variables<'a>(segments: &[Segment<'a>]) -> impl Iterator<Item = &'a str> {
    segments.iter().filter_map(|segment| if let Segment::Variable(name) = segment { Some(*name) } else { None })
}

fn fill_name<'v>(segments: &[Segment], value_of: impl Fn(&str) -> &'v str) -> Result<String> {
    let count = variables(segments).count();
    let mut name = String::new();
    for segment in segments {
        match segment {
            Segment::Literal(text) => name.push_str(text),
            Segment::Variable(variable) => name.push_str(&sanitize(value_of(variable), VALUE_BYTES / count)),
        }
    }
    let Some(first) = variables(segments).next() else { return Ok(name) };
    if variables(segments).all(|variable| value_of(variable).trim().is_empty()) {
        return Err(Error::input(format!("{{{first}}} is empty, so its output has no name"))
            .with_help("fill it in, or put {#} in the output's name"));
    }
    Ok(if is_reserved(&name) { format!("_{name}") } else { name })
}

/// `value` with `_` for whatever means something to a file system, to a frame pattern or to a command.
fn sanitize(value: &str, bytes: usize) -> String {
    let is_special = |c: char| {
        c.is_control() || "/\\:*?\"<>|%#".contains(c) || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let value = value.trim();
    // At least one character stays, or the name could become empty or `..`.
    let value =
        value[..value.floor_char_boundary(bytes.max(4))].trim_end().replace(is_special, "_").replace("..", "__");
    // A leading dot hides a file, a leading dash makes it an option, and Windows drops a dot at the end.
    let value = value.strip_prefix(['.', '-']).map_or(value.clone(), |rest| format!("_{rest}"));
    value.strip_suffix('.').map_or(value.clone(), |rest| format!("{rest}_"))
}

/// Whether Windows takes the name for a device, as it does with any extension.
fn is_reserved(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_uppercase();
    let port = stem.strip_prefix("COM").or(stem.strip_prefix("LPT"));
    ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&stem.as_str())
        || port.is_some_and(|number| number.chars().count() == 1 && number.starts_with(char::is_numeric))
}

#[cfg(test)]
mod tests {
    use std::path::Component;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn fill(pattern: &str, value: &str) -> Result<String> {
        OutputName::new(pattern)?.fill(|_| value).map(|path| path.display().to_string())
    }

    #[test]
    fn a_value_only_ever_fills_its_own_name() {
        for (value, expected) in [
            ("Zoë O'Neil", "out/Zoë O'Neil.png"),
            ("../../x", "out/______x.png"),
            ("C:\\x", "out/C__x.png"),
            ("100%d C#", "out/100_d C_.png"),
            ("nul", "out/_nul.png"),
            ("Com1.x", "out/_Com1.x.png"),
            ("-rf", "out/_rf.png"),
            ("a\nb", "out/a_b.png"),
        ] {
            assert_eq!(fill("out/{name}.png", value).unwrap(), expected);
        }
        assert!(fill("out/{name}.png", " ").is_err());
        assert_eq!(fill(&("{a}".repeat(41) + "/x.png"), "😀").unwrap(), "😀".repeat(41) + "/x.png");
    }

    #[test]
    fn a_value_cannot_choose_the_format() {
        assert_eq!(fill("out/{name}", "a.mov").unwrap(), "out/a.mov/");
        assert_eq!(fill("out/{name}/f_####.png", "a").unwrap(), "out/a/f_####.png");
    }

    #[test]
    fn the_root_is_the_folder_before_the_first_variable() {
        let roots = ["a/b/c{x}/d.png", "{x}.png", "/{x}"].map(|pattern| OutputName::new(pattern).unwrap().root());
        assert_eq!(roots, ["a/b", ".", "/"].map(PathBuf::from));
    }

    #[test]
    fn case_and_composition_do_not_tell_names_apart() {
        assert_eq!(identity(Path::new("ZOË ΟΣ")), identity(Path::new("zoe\u{308} οσ")));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn no_value_leaves_the_folder(value in "[./\\\\ a%#é\u{0}-]{0,4}|\\PC{200}") {
            let Ok(path) = fill("out/{a}{a}/{a}.png", &value) else { return Ok(()) };
            let is_plain = |part| matches!(part, Component::Normal(name) if name.len() < 200);
            prop_assert!(Path::new(&path).components().all(is_plain) && path.matches('/').count() == 2, "{}", path);
            prop_assert_eq!(Path::new(&path).extension().unwrap(), "png");
        }
    }
}
