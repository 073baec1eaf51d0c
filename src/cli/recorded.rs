//! Arguments that remember how they were given, so that another machine can be given them.

use std::ffi::OsString;

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};

use crate::{Error, Result};

/// Parses as `T` does.
#[derive(Clone, Debug)]
pub(super) struct Recorded<T> {
    pub(super) args: T,
    /// Each `--name` or `--name=value`, so that no value can be taken for an option.
    options: Vec<OsString>,
    positionals: Vec<OsString>,
}

impl<T> Recorded<T> {
    pub(super) fn is_empty(&self) -> bool {
        self.options.is_empty() && self.positionals.is_empty()
    }

    /// A command line that gives the same arguments to `subcommand`, but for the option `left_out`.
    pub(super) fn command_line(&self, subcommand: &str, left_out: Option<&str>) -> Result<Vec<String>> {
        let prefix = left_out.map(|name| format!("--{name}="));
        let is_kept = |option: &&OsString| prefix.as_ref().is_none_or(|it| !option.to_string_lossy().starts_with(it));
        let (subcommand, end_of_options) = (subcommand.into(), "--".into());
        let words = [&subcommand].into_iter().chain(self.options.iter().filter(is_kept)).chain([&end_of_options]);
        let text = |word: &OsString| {
            let refusal = || Error::input(format!("{} is not Unicode", word.display())).with_help("rename it");
            word.to_str().map(str::to_owned).ok_or_else(refusal)
        };
        words.chain(&self.positionals).map(text).collect()
    }
}

impl<T: Args> FromArgMatches for Recorded<T> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let command = T::augment_args(Command::new(""));
        let is_given = |arg: &&Arg| matches.value_source(arg.get_id().as_str()) == Some(ValueSource::CommandLine);
        let values = |arg: &Arg| matches.get_raw(arg.get_id().as_str()).into_iter().flatten();
        let (mut options, mut positionals) = (Vec::<OsString>::new(), Vec::new());
        for arg in command.get_arguments().filter(is_given) {
            match arg.get_long().map(|name| OsString::from(format!("--{name}"))) {
                None => positionals.push((matches.index_of(arg.get_id().as_str()), values(arg).collect::<OsString>())),
                Some(flag) if !arg.get_action().takes_values() || values(arg).next().is_none() => options.push(flag),
                Some(flag) => {
                    options.extend(values(arg).map(|value| [&*flag, "=".as_ref(), value].into_iter().collect()))
                }
            }
        }
        positionals.sort();
        let positionals = positionals.into_iter().map(|(_, value)| value).collect();
        Ok(Self { args: T::from_arg_matches(matches)?, options, positionals })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|updated| *self = updated)
    }
}

impl<T: Args> Args for Recorded<T> {
    fn augment_args(command: Command) -> Command {
        T::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        T::augment_args_for_update(command)
    }
}
