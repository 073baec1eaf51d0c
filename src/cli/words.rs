//! The command line's words for what the library's messages name.

use crate::Term;

/// The option that sets a field.
pub(super) fn flag(field: &str) -> String {
    format!("--{}", field.replace('_', "-"))
}

/// Options and subcommands. All that is printed goes through these.
pub(super) fn as_options(term: &Term) -> Option<String> {
    Some(match term {
        Term::Field(name) => flag(name),
        Term::AutoSize => "--size auto".into(),
        Term::Variable(name) | Term::FixedVariable(name) => format!("--set {name}=…"),
        Term::CueDelay => "--start".into(),
        Term::PresetList => "`kinetype presets`".into(),
        Term::FontList => "`kinetype fonts`".into(),
        Term::AsScene => "with --scene".into(),
        Term::AsPreset => "with -p and a text".into(),
        Term::Packing => "`kinetype pack`".into(),
        Term::PackOption(name) => format!("`kinetype pack --{name}`"),
    })
}

/// For what a file describes. Its fields keep their names, since an option cannot reach one layer.
pub(super) fn as_fields(term: &Term) -> Option<String> {
    match term {
        Term::Field("encoding" | "scale") => None,
        Term::Field(_) | Term::AutoSize => Some(term.to_string()),
        Term::Variable(name) => Some(format!("\"variables\" or with --set {name}=…")),
        _ => None,
    }
}
