//! Open Job Description templates, which spread one command over many machines.
//!
//! A template's strings cannot hold a line break, and have no escape for `{{`. So the user's arguments travel in an
//! embedded JSON file, in which both can be written, and each task is `kinetype task` on that file. No shell reads them.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::input::json::Document;
use crate::{Error, Result};

/// The most values that the format allows a task parameter.
const MOST_TASKS: u64 = 1024;

/// A `kinetype` command, as a farm's tasks are given it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct FarmCommand {
    folder: PathBuf,
    arguments: Vec<String>,
}

/// How a [`FarmCommand`] is shared out among tasks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Chunks {
    /// One task does all of it.
    Whole,
    /// Each task gets some of these frames, as `--frames`.
    Frames(RangeInclusive<u64>),
    /// Each task gets some of these rows, as `--rows`.
    Rows(RangeInclusive<u64>),
}

impl Chunks {
    /// The option by which a task is told its share.
    pub(super) fn option(&self) -> Option<&'static str> {
        match self {
            Self::Whole => None,
            Self::Frames(_) => Some("frames"),
            Self::Rows(_) => Some("rows"),
        }
    }
}

impl FarmCommand {
    /// `kinetype` with these `arguments`, of which the first is the subcommand, to be run in `folder`.
    pub(super) fn new(folder: impl Into<PathBuf>, arguments: impl IntoIterator<Item = String>) -> Self {
        Self { folder: folder.into(), arguments: arguments.into_iter().collect() }
    }

    /// Reads the file that a template embeds.
    pub(super) fn load(path: impl AsRef<Path>) -> Result<Self> {
        Document::read(path.as_ref())?.deserialize()
    }

    /// What its relative paths count from.
    pub(super) fn folder(&self) -> &Path {
        &self.folder
    }

    /// The subcommand, and what follows it.
    pub(super) fn arguments(&self) -> &[String] {
        &self.arguments
    }

    /// The template, as JSON. Workers run `program`, and each task takes `chunk_size` frames or rows.
    ///
    /// Without a size, it is 100 frames or 20 rows, or more where the format would allow no more tasks.
    pub(super) fn template(&self, program: &str, chunks: &Chunks, chunk_size: Option<u64>) -> Result<String> {
        let mut arguments = vec!["task".to_owned(), "--folder={{Param.Folder}}".into(), "{{Task.File.Command}}".into()];
        let mut step = json!({ "name": "Render" });
        let split = match chunks {
            Chunks::Whole => None,
            Chunks::Frames(all) => Some(("Frames", all, 100)),
            Chunks::Rows(all) => Some(("Rows", all, 20)),
        };
        if let Some(((name, all, usual_size), option)) = split.zip(chunks.option()) {
            let parameter = json!({ "name": name, "type": "STRING", "range": ranges(all, chunk_size, usual_size)? });
            step["parameterSpace"] = json!({ "taskParameterDefinitions": [parameter] });
            arguments.push(format!("--{option}={{{{Task.Param.{name}}}}}"));
        }
        step["script"] = json!({
            "actions": { "onRun": {
                "command": "{{Param.Program}}",
                "args": arguments,
                "cancelation": { "mode": "NOTIFY_THEN_TERMINATE" },
            } },
            "embeddedFiles": [{ "name": "Command", "type": "TEXT", "filename": "command.json", "data": self.embedded()? }],
        });
        let template = json!({
            "specificationVersion": "jobtemplate-2023-09",
            "name": format!("Kinetype {}", self.arguments.first().map_or("", String::as_str)),
            "parameterDefinitions": parameters(program),
            "steps": [step],
        });
        Ok(format!("{template:#}\n"))
    }

    /// JSON in ASCII, which no worker's locale can misread, and with no brace but its outer two.
    fn embedded(&self) -> Result<String> {
        let json = serde_json::to_string(self).map_err(|_| {
            Error::input(format!("the name of {} is not Unicode", self.folder.display())).with_help("rename it")
        })?;
        let escape = |unit: u16| match u8::try_from(unit) {
            Ok(byte @ b' '..=b'z') => char::from(byte).to_string(),
            _ => format!("\\u{unit:04x}"),
        };
        Ok(format!("{{{}}}", json[1..json.len() - 1].encode_utf16().map(escape).collect::<String>()))
    }
}

fn parameters(program: &str) -> Value {
    json!([
        {
            "name": "Folder", "type": "PATH", "objectType": "DIRECTORY", "dataFlow": "INOUT", "default": "",
            "description": "What relative paths count from. If empty, the folder in which this template was made.",
        },
        { "name": "Program", "type": "STRING", "default": program, "description": "Kinetype, as the workers find it." },
    ])
}

/// `all` in pieces, each written `A-B`.
fn ranges(all: &RangeInclusive<u64>, size: Option<u64>, usual_size: u64) -> Result<Vec<String>> {
    let smallest = all.end().saturating_sub(*all.start()) / MOST_TASKS + 1;
    let size = size.unwrap_or(usual_size.max(smallest));
    if size < smallest {
        return Err(Error::input(format!(
            "chunks of {size} are too small: a template holds at most {MOST_TASKS} tasks"
        ))
        .with_help(format!("use a chunk size of {smallest} or more")));
    }
    let firsts = all.clone().step_by(usize::try_from(size).unwrap_or(usize::MAX));
    Ok(firsts.map(|first| format!("{first}-{}", first.saturating_add(size - 1).min(*all.end()))).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chunks_cover_the_range_once() {
        assert_eq!(ranges(&(3..=10), Some(3), 100).unwrap(), ["3-5", "6-8", "9-10"]);
        assert_eq!(ranges(&(1..=2), Some(u64::MAX), 100).unwrap(), ["1-2"]);
    }

    #[test]
    fn there_are_never_more_tasks_than_the_format_allows() {
        assert_eq!(ranges(&(0..=1023), Some(1), 100).unwrap().len(), 1024);
        assert!(ranges(&(0..=1024), Some(1), 100).is_err() && ranges(&(0..=1), Some(0), 100).is_err());
        assert_eq!(ranges(&(0..=204_799), None, 100).unwrap()[1023], "204600-204799");
    }

    #[test]
    fn any_text_is_embedded_without_a_format_string() {
        let command = FarmCommand::new("/a {{b}}", ["{{Param.Folder}} \"\\{ $(x)\n😀~".to_owned()]);
        let embedded = command.embedded().unwrap();
        assert!(embedded.is_ascii() && embedded.matches(['{', '}']).count() == 2, "{embedded}");
        assert_eq!(Document::parse("", &embedded).unwrap().deserialize::<FarmCommand>().unwrap(), command);
    }
}
