//! `kinetype fonts`.

use clap::Args;
use serde_json::{Value, json};

use super::console;
use crate::input::names;
use crate::{FontFamily, Fonts, Result};

#[derive(Args, Clone, Debug)]
pub(super) struct FontsArgs {
    /// List only the families whose name holds this
    search: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Leave out the installed fonts
    #[arg(long)]
    no_system_fonts: bool,
}

pub(super) fn run(args: &FontsArgs) -> Result<()> {
    let all = Fonts::new().system_fonts(!args.no_system_fonts).families();
    let search = args.search.as_deref().unwrap_or_default();
    let lowercase = search.to_lowercase();
    let found: Vec<&FontFamily> =
        all.iter().filter(|family| family.name().to_lowercase().contains(&lowercase)).collect();
    if args.json {
        return console::print(&format!("{:#}\n", found.into_iter().map(as_json).collect::<Value>()));
    }
    if found.is_empty() {
        let near = names::near(search, all.iter().map(FontFamily::name));
        let hint = near.first().map_or(String::new(), |nearest| format!("; did you mean `{nearest}`?"));
        console::note(format_args!("no family's name holds `{search}`{hint}"));
    }
    let width = found.iter().map(|family| family.name().chars().count()).max().unwrap_or(0);
    console::print(
        &found.iter().map(|family| format!("{:width$}  {}\n", family.name(), traits(family))).collect::<String>(),
    )
}

fn as_json(family: &FontFamily) -> Value {
    json!({
        "family": family.name(),
        "path": family.path().map(|path| path.to_string_lossy()),
        "weights": family.weights(),
        "styles": family.styles(),
        "italic": family.has_italic(),
        "color": family.is_color(),
    })
}

fn traits(family: &FontFamily) -> String {
    let weight = |[lightest, heaviest]: [u16; 2]| {
        if lightest == heaviest { lightest.to_string() } else { format!("{lightest}–{heaviest}") }
    };
    let marks = [(family.has_italic(), "italic"), (family.is_color(), "colour"), (family.path().is_none(), "embedded")];
    let marks = marks.into_iter().filter(|&(applies, _)| applies).map(|(_, mark)| mark.to_owned());
    family.weights().into_iter().map(weight).chain(marks).collect::<Vec<_>>().join(", ")
}
