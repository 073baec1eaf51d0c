//! Imports point up the table of `docs/architecture.md`, and make no cycles within a module.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::iter::Peekable;
use std::path::{Path, PathBuf};

use crate::command::project_file;

/// The modules in which a type and the files that read it, or implement it, import one another.
const CYCLIC: &[&str] = &["jobs", "preset", "text"];

/// The segments of a path. That of a module starts below `crate`.
type Segments = Vec<String>;

/// The paths in one file, as they are written.
#[derive(Default)]
struct File {
    /// What each `use` brings into scope, by name.
    names: BTreeMap<String, Segments>,
    /// All but those that it only re-exports.
    paths: Vec<Segments>,
}

pub fn rust_files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| rust_files(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(path.extension().is_some_and(|end| end == "rs").then(|| path.to_owned())),
    }
}

/// Words, `::` and single marks.
fn tokens(code: &str) -> impl Iterator<Item = &str> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut rest = code;
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let length = match rest.chars().next()? {
            first if is_word(first) => rest.find(|c| !is_word(c)).unwrap_or(rest.len()),
            _ if rest.starts_with("::") => 2,
            first => first.len_utf8(),
        };
        let token;
        (token, rest) = rest.split_at(length);
        Some(token)
    })
}

/// Reads a path or a tree of them, and gives each with the name that a `use` would bind.
fn read_tree<'a>(tokens: &mut Peekable<impl Iterator<Item = &'a str>>, mut path: Segments) -> Vec<(String, Segments)> {
    loop {
        match tokens.next().unwrap_or_default() {
            "{" => {
                let mut leaves = Vec::new();
                while tokens.next_if_eq(&"}").is_none() && tokens.peek().is_some() {
                    leaves.extend(read_tree(tokens, path.clone()));
                    tokens.next_if_eq(&",");
                }
                return leaves;
            }
            "self" if !path.is_empty() => {}
            segment => path.push(segment.to_owned()),
        }
        if tokens.next_if_eq(&"::").is_none() {
            let alias = tokens.next_if_eq(&"as").and_then(|_| tokens.next());
            return vec![(alias.unwrap_or(&path[path.len() - 1]).to_owned(), path)];
        }
    }
}

impl File {
    /// Leaves out comments and unit tests.
    fn parse(source: &str) -> Self {
        let lines = source.lines().take_while(|line| *line != "mod tests {").map(str::trim_start);
        let is_export = |line: &str| line.starts_with("pub") && line.split(' ').any(|word| word == "use");
        let code = lines.filter(|line| !line.starts_with("//")).map(|line| match line.split_once("use ") {
            Some((_, tree)) if is_export(line) => format!("#export {tree}\n"),
            Some(("", tree)) => format!("#import {tree}\n"),
            _ => format!("{}\n", line.replace("pub(in ", "pub(in_")),
        });
        let (code, mut file) = (code.collect::<String>(), Self::default());
        let mut tokens = tokens(&code).peekable();
        while let Some(token) = tokens.next() {
            if let Some(kind) = tokens.next_if(|next| token == "#" && matches!(*next, "import" | "export")) {
                let leaves = read_tree(&mut tokens, Vec::new());
                file.paths.extend(leaves.iter().filter(|_| kind == "import").map(|(_, path)| path.clone()));
                file.names.extend(leaves);
            } else if tokens.next_if_eq(&"::").is_some() {
                file.paths.extend(read_tree(&mut tokens, vec![token.to_owned()]).into_iter().map(|(_, path)| path));
            }
        }
        file
    }
}

/// A crate's files, by their modules.
#[derive(Default)]
struct Crate(BTreeMap<Segments, File>);

impl Crate {
    fn ours() -> Self {
        let root = PathBuf::from(project_file("src"));
        let read = |file: PathBuf| {
            let path = file.strip_prefix(&root).unwrap().with_extension("");
            let steps = path.iter().map(|step| step.to_str().unwrap()).filter(|step| !matches!(*step, "mod" | "lib"));
            (steps.map(str::to_owned).collect::<Segments>(), File::parse(&fs::read_to_string(file).unwrap()))
        };
        Self(rust_files(&root).into_iter().map(read).filter(|(module, _)| !module.contains(&"tests".into())).collect())
    }

    /// The module that defines what `path` names in `module`, through any re-exports. A name from outside the crate
    /// counts as that of the module which imports it.
    fn resolve(&self, module: &[String], path: &[String]) -> Segments {
        let Some((first, rest)) = path.split_first() else { return module.to_vec() };
        let child = [module, std::slice::from_ref(first)].concat();
        match (first.as_str(), self.0.get(module).and_then(|file| file.names.get(first))) {
            ("crate", _) => self.resolve(&[], rest),
            ("super", _) => self.resolve(&module[..module.len() - 1], rest),
            ("self", _) => self.resolve(module, rest),
            _ if self.0.contains_key(&child) => self.resolve(&child, rest),
            (_, Some(imported)) if imported[0] != *first => self.resolve(module, &[imported, rest].concat()),
            _ => module.to_vec(),
        }
    }

    /// The other files of its own top-level module that `module` uses.
    fn neighbours(&self, module: &[String]) -> BTreeSet<Segments> {
        let used = self.0[module].paths.iter().map(|path| self.resolve(module, path));
        used.filter(|used| used != module && used.first() == module.first()).collect()
    }

    /// A cycle of imports among the files of `top`, if there is one.
    fn cycle_in(&self, top: &str) -> Option<String> {
        let members = self.0.keys().filter(|module| module.first().is_some_and(|first| first == top));
        let mut uses: BTreeMap<_, _> = members.map(|module| (module.clone(), self.neighbours(module))).collect();
        assert!(uses.values().any(|used| !used.is_empty()), "no imports were found in `{top}`");
        while let Some(leaf) = uses.keys().find(|module| uses[*module].iter().all(|used| !uses.contains_key(used))) {
            uses.remove(&leaf.clone());
        }
        // Each file that is left uses another that is left.
        let mut walk = vec![uses.keys().next()?];
        loop {
            let next = uses[walk[walk.len() - 1]].iter().find(|used| uses.contains_key(*used))?;
            if let Some(start) = walk.iter().position(|seen| *seen == next) {
                return Some(
                    walk[start..].iter().chain([&next]).map(|it| it.join("::")).collect::<Vec<_>>().join(" → "),
                );
            }
            walk.push(next);
        }
    }
}

#[test]
fn each_module_uses_only_those_above_it() {
    let table = include_str!("../../docs/architecture.md").split("| `src/` |").nth(1).unwrap().lines();
    let rows = table.skip(2).map_while(|row| row.strip_prefix("| `")?.split('/').next()).collect::<Vec<_>>();
    let ours = Crate::ours();
    let folders: BTreeSet<&str> = ours.0.keys().filter(|module| module.len() > 1).map(|module| &*module[0]).collect();
    assert_eq!(folders, rows.iter().copied().chain(["input"]).collect(), "the table lists every folder");

    // What the table does not list comes before all of it.
    let rank = |module: &[String]| rows.iter().position(|row| module.first().is_some_and(|first| first == row));
    let mut upward_imports = 0;
    for (module, file) in ours.0.iter().filter(|(module, _)| !module.is_empty()) {
        for path in file.paths.iter().chain(file.names.values()) {
            // The module that is named counts, even if it only passes the item on.
            let named = ours.resolve(module, &path[..path.len().min(2)]);
            assert!(rank(&named) <= rank(module), "{} uses `{}`", module.join("::"), path.join("::"));
            upward_imports += usize::from(rank(&named) < rank(module));
        }
    }
    assert!(upward_imports > 100, "only {upward_imports} imports were found");
}

#[test]
fn the_files_of_a_module_have_no_cycle_of_imports() {
    let ours = Crate::ours();
    let folders: BTreeSet<&str> = ours.0.keys().filter(|module| module.len() > 1).map(|module| &*module[0]).collect();
    let checked = folders.into_iter().filter(|module| !CYCLIC.contains(module));
    let cycles: Vec<String> = checked.filter_map(|module| ours.cycle_in(module)).collect();
    assert!(cycles.is_empty(), "{cycles:#?}");
}

#[test]
fn a_cycle_is_found_through_re_exports_aliases_and_inline_paths() {
    let cycle = |last: &str| {
        let files = [
            ("", "pub use top::A;"),
            ("top", "mod a;\npub use a::A;\npub(crate) use {b::B as Bee, c::C};"),
            ("top a", "use super::{\n    Bee,\n};"),
            ("top b", "use crate::top::{self};\nfn f() { top::c::g() }"),
            ("top c", last),
        ];
        let parse = |(module, source): (&str, _)| (tokens(module).map(str::to_owned).collect(), File::parse(source));
        Crate(files.map(parse).into()).cycle_in("top")
    };
    assert_eq!(cycle("use crate::A;").as_deref(), Some("top::a → top::b → top::c → top::a"));
    assert_eq!(cycle("use glam::A;\n/// [`crate::A`]\n#[cfg(test)]\nmod tests {\nuse crate::A;"), None);
}
