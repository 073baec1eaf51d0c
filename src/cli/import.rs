//! `kinetype import`.

use std::path::PathBuf;

use clap::Args;

use super::console;
use crate::{Error, Fonts, Import, Result};

#[derive(Args, Clone, Debug)]
pub(super) struct ImportArgs {
    /// A Lottie file, as Bodymovin exports it from After Effects
    file: PathBuf,
    /// The folder for the presets and for scene.json
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
    /// Use no installed font
    #[arg(long)]
    no_system_fonts: bool,
    /// Print only warnings and errors
    #[arg(short, long)]
    quiet: bool,
}

pub(super) fn run(args: &ImportArgs) -> Result<()> {
    if args.output.as_os_str() == "-" || args.output.is_file() {
        return Err(Error::input("an import is several files").with_help("name a folder with -o"));
    }
    let import = Import::load(&args.file, &Fonts::new().system_fonts(!args.no_system_fonts))?;
    console::warnings(import.warnings());
    let files = import.save(&args.output)?;
    files.iter().filter(|_| !args.quiet).for_each(|file| console::note(format_args!("wrote {}", file.display())));
    Ok(())
}
