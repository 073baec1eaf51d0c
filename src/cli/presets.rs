//! `kinetype presets`.

use std::collections::BTreeSet;

use clap::Args;
use serde_json::{Value, json};

use super::console;
use crate::input::json::pretty;
use crate::preset::{Phase, Preset};
use crate::{Error, Result};

/// The parameters that every preset has, which the listing names once.
const COMMON: [&str; 4] = ["speed", "unit", "order", "reverse"];
const PHASES: [(Phase, &str); 3] = [(Phase::In, "Entrances"), (Phase::Loop, "Loops"), (Phase::Out, "Exits")];

#[derive(Args, Clone, Debug)]
pub(super) struct PresetsArgs {
    /// Print this preset's JSON, with any parameters set: rise:distance=80
    name: Option<String>,
    /// List only those with all of these words in their name, description, tags or phase: "playful exit"
    #[arg(short, long, value_name = "WORDS", num_args = 1.., conflicts_with = "name")]
    search: Vec<String>,
    /// List them as JSON, with their tags and parameters
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &PresetsArgs) -> Result<()> {
    if let Some(name) = &args.name {
        return print_one(name);
    }
    let query = args.search.join(" ");
    let found = search(&query)?;
    if args.json {
        return console::print(&pretty(&found.iter().map(summary).collect()));
    }
    if found.is_empty() {
        let help = format!("use fewer words, or one of these tags: {}", tags_of(&search("")?));
        return Err(Error::input(format!("no preset matches `{query}`")).with_help(help));
    }
    console::print(&listing(&found))
}

fn print_one(name: &str) -> Result<()> {
    match Preset::builtin_source(name) {
        Ok(source) => console::print(source),
        Err(_) => match Preset::load(name) {
            Ok(preset) => console::print(&preset.to_json()),
            Err(error) if search("")?.iter().flat_map(Preset::tags).any(|tag| tag == name) => {
                Err(error.with_help(format!("to list the presets with that tag, write `--search {name}`")))
            }
            Err(error) => Err(error),
        },
    }
}

/// The built-in presets in which each word of `query` is part of the name, or starts a word of the rest.
fn search(query: &str) -> Result<Vec<Preset>> {
    let wanted: Vec<String> = words_of(query).collect();
    let mut presets: Vec<Preset> = Preset::builtin_names().map(Preset::load).collect::<Result<_>>()?;
    presets.retain(|preset| {
        let phase = PHASES.iter().filter(|(phase, _)| *phase == preset.phase()).map(|(_, heading)| *heading);
        let texts = preset.tags().iter().map(String::as_str).chain(preset.description()).chain(phase);
        let (name, words) = (preset.name().unwrap_or_default(), texts.flat_map(words_of).collect::<Vec<_>>());
        wanted.iter().all(|wanted| name.contains(wanted) || words.iter().any(|word| word.starts_with(wanted)))
    });
    Ok(presets)
}

fn words_of(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase)
}

fn tags_of(presets: &[Preset]) -> String {
    let tags: BTreeSet<&str> = presets.iter().flat_map(Preset::tags).map(String::as_str).collect();
    Vec::from_iter(tags).join(", ")
}

fn summary(preset: &Preset) -> Value {
    json!({
        "name": preset.name(),
        "phase": preset.phase(),
        "description": preset.description(),
        "parameters": preset.parameters(),
        "tags": preset.tags(),
    })
}

fn listing(presets: &[Preset]) -> String {
    let width = presets.iter().filter_map(Preset::name).map(str::len).max().unwrap_or(0);
    let mut listing = String::new();
    for (phase, heading) in PHASES.into_iter().filter(|(phase, _)| presets.iter().any(|it| it.phase() == *phase)) {
        listing += &format!("{heading}\n");
        for preset in presets.iter().filter(|preset| preset.phase() == phase) {
            let own = preset.parameters().into_iter().map(|parameter| parameter.name);
            let own: Vec<String> = own.filter(|name| !COMMON.contains(&name.as_str())).collect();
            let own = if own.is_empty() { String::new() } else { format!(" [{}]", own.join(", ")) };
            let (name, description) = (preset.name().unwrap_or_default(), preset.description().unwrap_or_default());
            listing += &format!("  {name:width$}  {description}{own}\n");
        }
        listing += "\n";
    }
    listing += &format!("Narrow the list with --search and any words, or these tags: {}\n", tags_of(presets));
    listing
        + &format!("Parameters are in brackets, and all take {}: -p rise:distance=80,unit=word\n", COMMON.join(", "))
}
