//! `kinetype schema`.

use clap::{Args, ValueEnum};
use schemars::schema_for;

use super::console;
use crate::jobs::Look;
use crate::preset::Preset;
use crate::{Result, SceneSpec};

#[derive(Args, Clone, Debug)]
pub(super) struct SchemaArgs {
    /// The kind of file
    #[arg(default_value = "preset")]
    kind: FileKind,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum FileKind {
    Preset,
    Scene,
    Look,
}

pub(super) fn run(args: &SchemaArgs) -> Result<()> {
    let schema = match args.kind {
        FileKind::Preset => schema_for!(Preset),
        FileKind::Scene => schema_for!(SceneSpec),
        FileKind::Look => schema_for!(Look),
    };
    console::print(&format!("{:#}\n", schema.as_value()))
}
