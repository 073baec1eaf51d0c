//! `kinetype presets`.

use clap::Args;
use serde_json::{Value, json};

use super::console;
use crate::Result;
use crate::input::json::pretty;
use crate::preset::{Phase, Preset};

/// The parameters that every preset has, which the listing names once.
const COMMON: [&str; 4] = ["speed", "unit", "order", "reverse"];

#[derive(Args, Clone, Debug)]
pub(super) struct PresetsArgs {
    /// Print this preset's JSON, with any parameters set: rise:distance=80
    name: Option<String>,
    /// List them as JSON, with their parameters
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &PresetsArgs) -> Result<()> {
    if let Some(name) = &args.name {
        return match Preset::builtin_source(name) {
            Ok(source) => console::print(source),
            Err(_) => console::print(&Preset::load(name)?.to_json()),
        };
    }
    let presets: Vec<Preset> = Preset::builtin_names().map(Preset::load).collect::<Result<_>>()?;
    console::print(&if args.json { pretty(&presets.iter().map(summary).collect()) } else { listing(&presets) })
}

fn summary(preset: &Preset) -> Value {
    json!({
        "name": preset.name(),
        "phase": preset.phase(),
        "description": preset.description(),
        "parameters": preset.parameters(),
    })
}

fn listing(presets: &[Preset]) -> String {
    let width = presets.iter().filter_map(Preset::name).map(str::len).max().unwrap_or(0);
    let mut listing = String::new();
    for (phase, heading) in [(Phase::In, "Entrances"), (Phase::Loop, "Loops"), (Phase::Out, "Exits")] {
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
    listing
        + &format!("Parameters are in brackets, and all take {}: -p rise:distance=80,unit=word\n", COMMON.join(", "))
}
