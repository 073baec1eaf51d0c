//! The `kinetype` command, for a program that ships it under its own roof, as the Python package does.

mod args;
mod batch;
mod captions;
mod check;
mod command;
mod console;
mod data;
mod farm;
mod fonts;
mod import;
mod job;
mod pack;
mod presets;
mod progress;
mod recorded;
mod render;
mod schema;
#[cfg(feature = "studio")]
mod studio;
mod templates;
mod words;

pub use command::run;
