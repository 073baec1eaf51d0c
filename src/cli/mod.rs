//! The command line: arguments and messages, and no logic that a library user would want.

mod args;
mod batch;
mod captions;
mod check;
mod command;
mod console;
mod data;
mod fonts;
mod job;
mod presets;
mod progress;
mod recorded;
mod render;
mod schema;
#[cfg(feature = "studio")]
mod studio;

pub use command::run;
