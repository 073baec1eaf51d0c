//! The subcommands, and the exit status.

use std::ffi::OsString;

use clap::{Arg, CommandFactory, Parser, Subcommand};

use super::{batch, captions, check, console, data, fonts, import, job, pack, presets, render, schema, templates};
use crate::{Error, ErrorKind, Result};

const EXAMPLES: &str = "\
Examples:
  kinetype render \"Hello, world\" -p rise -o out/
  kinetype render \"Hello\" -p rise -p wave -p fade-out --duration 5 -o title.mov
  kinetype render --scene lower-third --set name=Ada -o ada.webm
  kinetype captions talk.srt --look pop --over talk.mp4 -o captioned.mp4
  kinetype batch names.csv --scene lower-third.json -o 'out/{name}.mov'
  kinetype presets";

/// The options that most commands need. A subcommand's help lists them first, in this order.
const COMMON: [&str; 13] = [
    "output",
    "preset",
    "scene",
    "set",
    "variant",
    "look",
    "font",
    "font-size",
    "color",
    "size",
    "duration",
    "fps",
    "background",
];

fn list_first(arg: Arg) -> Arg {
    match COMMON.iter().position(|&name| arg.get_long() == Some(name)) {
        Some(place) => arg.help_heading(None).display_order(place),
        None if arg.is_positional() => arg.help_heading(None),
        None => {
            let place = COMMON.len() + arg.get_display_order();
            arg.display_order(place)
        }
    }
}

/// Animates text character by character, in any script, and renders it with alpha.
#[derive(Parser)]
#[command(name = "kinetype", bin_name = "kinetype", version, after_help = EXAMPLES, max_term_width = 110)]
#[command(mut_subcommands = |command| command.mut_args(list_first))]
pub(super) struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Render a text or a scene to frames, a picture or a movie
    Render(Box<render::RenderArgs>),
    /// List or search the built-in presets, or print one to start from
    Presets(presets::PresetsArgs),
    /// List the built-in templates with their variables, or print one to start from
    Templates(templates::TemplatesArgs),
    /// Edit a scene or a preset in the browser
    #[cfg(feature = "studio")]
    Studio(super::studio::StudioArgs),
    /// Animate a file of subtitles, lyrics or recognised speech, with the spoken word highlighted
    Captions(Box<captions::CaptionsArgs>),
    /// Render one output for each row of a table
    Batch(Box<batch::BatchArgs>),
    /// Put a scene and all that it needs into one file, for another machine, a web page or an editor
    Pack(pack::PackArgs),
    /// Turn the text animators of a Lottie file into presets, with a scene that uses them
    Import(import::ImportArgs),
    /// Print an Open Job Description template that shares a render, captions or a batch among many machines
    Job(Box<job::JobArgs>),
    /// Run one task of a template that `job` has printed
    #[command(hide = true)]
    Task(job::TaskArgs),
    /// List the built-in looks of captions, or print one to start from
    Looks(captions::LooksArgs),
    /// List the font families that --font can name
    Fonts(fonts::FontsArgs),
    /// Check preset, scene, pack, look and caption files without rendering
    Check(check::CheckArgs),
    /// Print the layout and each character's frame data as JSON
    Data(Box<data::DataArgs>),
    /// Print the JSON Schema of a kind of file, for editors
    Schema(schema::SchemaArgs),
    /// Print a completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// Runs the `kinetype` command with `args`, of which the first is the program's name, and gives its exit status:
/// 0, or 2 for bad usage or input, or 1 for anything else.
///
/// It acts as the process's `main`: it uses the standard streams, takes over Ctrl-C, and may change the current folder.
pub fn run(args: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
    let cli = match Cli::try_parse_from(args.into_iter().map(Into::into)) {
        Ok(cli) => cli,
        Err(usage) => {
            return match usage.print() {
                _ if usage.use_stderr() => 2,
                Err(cause) if cause.kind() != std::io::ErrorKind::BrokenPipe => {
                    console::error(&console::stdout_error(&cause));
                    1
                }
                _ => 0,
            };
        }
    };
    let Err(error) = cli.command.run() else { return 0 };
    console::error(&error);
    if error.kind() == ErrorKind::Input { 2 } else { 1 }
}

impl Command {
    fn run(self) -> Result<()> {
        match self {
            Self::Render(args) => render::run(&args),
            Self::Data(args) => data::run(&args),
            #[cfg(feature = "studio")]
            Self::Studio(args) => super::studio::run(&args),
            Self::Captions(args) => captions::run(&args),
            Self::Batch(args) => batch::run(&args),
            Self::Pack(args) => pack::run(&args),
            Self::Import(args) => import::run(&args),
            Self::Job(args) => job::run(&args),
            Self::Task(args) => {
                let refused = |usage: clap::Error| Error::input(usage.to_string().trim_start_matches("error: "));
                Cli::try_parse_from(job::enter_task(&args)?).map_err(refused)?.command.run()
            }
            Self::Looks(args) => captions::list_looks(&args),
            Self::Presets(args) => presets::run(&args),
            Self::Templates(args) => templates::run(&args),
            Self::Fonts(args) => fonts::run(&args),
            Self::Check(args) => check::run(&args),
            Self::Schema(args) => schema::run(&args),
            Self::Completions { shell } => {
                // The generator panics if its stream is closed.
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "kinetype", &mut script);
                console::print(&String::from_utf8_lossy(&script))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_arguments_do_not_clash() {
        Cli::command().debug_assert();
    }

    #[test]
    fn the_help_of_render_starts_with_the_common_options() {
        let help = Cli::command().find_subcommand_mut("render").unwrap().render_help().to_string();
        let options = help.lines().filter(|line| line.trim_start().starts_with('-') && line.contains(" --"));
        let names = options.filter_map(|line| line.split("--").nth(1)?.split(' ').next());
        assert!(names.take(COMMON.len() - 1).eq(COMMON.into_iter().filter(|name| *name != "look")), "{help}");
    }
}
