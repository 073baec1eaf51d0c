//! Captions, batches and farm templates.

mod batch;
mod caption_styles;
mod captions;
mod farm;

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use crate::command::Folder;

/// A folder for jobs, whose command lines are long and whose outputs are trees of files.
struct Desk(Folder);

/// How a run ended.
#[derive(Debug)]
struct Ran {
    status: Option<i32>,
    stdout: Vec<u8>,
    stderr: String,
}

impl Desk {
    fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self(Folder::new());
        files.iter().for_each(|(name, text)| desk.write(name, text));
        desk
    }

    fn path(&self) -> PathBuf {
        self.0.path("")
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        self.0.write(name, contents);
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.path());
        command
    }

    /// Runs `kinetype` with the words of `line`, and then with `more`, which may hold spaces.
    fn try_run(&self, line: &str, more: &[&str]) -> Ran {
        let output = self.command(env!("CARGO_BIN_EXE_kinetype")).args(line.split(' ')).args(more).output().unwrap();
        Ran { status: output.status.code(), stdout: output.stdout, stderr: String::from_utf8(output.stderr).unwrap() }
    }

    #[track_caller]
    fn run(&self, line: &str, more: &[&str]) -> Ran {
        let ran = self.try_run(line, more);
        assert_eq!(ran.status, Some(0), "{line}: {}", ran.stderr);
        ran
    }

    /// The message of a run that must be refused as bad input.
    #[track_caller]
    fn refusal(&self, line: &str) -> String {
        let ran = self.try_run(line, &[]);
        assert_eq!(ran.status, Some(2), "{line}: {}", ran.stderr);
        ran.stderr
    }

    /// Every file under `folder`, hidden ones too, by its path from there.
    fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        let mut files = BTreeMap::new();
        for entry in fs::read_dir(self.path().join(folder)).into_iter().flatten().map(Result::unwrap) {
            let name = entry.file_name().into_string().unwrap();
            if entry.path().is_dir() {
                let inner = self.files(&format!("{folder}/{name}"));
                files.extend(inner.into_iter().map(|(inner, bytes)| (format!("{name}/{inner}"), bytes)));
            } else {
                files.insert(name, fs::read(entry.path()).unwrap());
            }
        }
        files
    }

    /// The files under `folder` that are not hidden.
    fn names(&self, folder: &str) -> Vec<String> {
        self.files(folder).into_keys().filter(|name| !name.starts_with('.')).collect()
    }
}
