//! Imports point up the table of `docs/architecture.md`.

use std::fs;
use std::path::{Path, PathBuf};

use crate::command::project_file;

pub fn rust_files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| rust_files(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(path.extension().is_some_and(|end| end == "rs").then(|| path.to_owned())),
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// The module that `name` is, or that the crate's root re-exports it from.
fn module_of(name: &str) -> &str {
    let exports = include_str!("../../src/lib.rs").split("pub use ").skip(1);
    let mut exports = exports.filter_map(|rest| rest.split(';').next()?.split_once("::"));
    exports.find(|(_, names)| words(names).any(|word| word == name)).map_or(name, |(module, _)| module)
}

/// What follows each `crate::` outside comments and unit tests.
fn imports(source: &str) -> Vec<String> {
    let lines = source.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
    let code: String = lines.filter(|line| !line.trim_start().starts_with("//")).collect();
    let mut names = Vec::new();
    for rest in code.split("crate::").skip(1) {
        match rest.strip_prefix('{') {
            Some(list) => names.extend(words(list.split(';').next().unwrap())),
            None => names.extend(words(rest).next()),
        }
    }
    names.into_iter().map(|name| module_of(name).to_owned()).collect()
}

#[test]
fn each_module_uses_only_those_above_it() {
    let table = include_str!("../../docs/architecture.md").split("| `src/` |").nth(1).unwrap().lines();
    let rows = table.skip(2).map_while(|row| row.strip_prefix("| `")?.split('/').next()).collect::<Vec<_>>();
    // What the table does not list comes before all of it.
    let rank = |module: &str| rows.iter().position(|row| *row == module);
    let root = PathBuf::from(project_file("src"));
    for file in rust_files(&root) {
        let path = file.strip_prefix(&root).unwrap().with_extension("");
        let module = path.iter().next().unwrap().to_str().unwrap();
        if module != "lib" && !path.iter().any(|step| step == "tests") {
            for used in imports(&fs::read_to_string(&file).unwrap().replace('\r', "")) {
                assert!(rank(&used) <= rank(module), "{} uses `{used}`", file.display());
            }
        }
    }
}
