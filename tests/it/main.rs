//! Tests of the public API and the command line, in one binary so that they link once.

mod architecture;
mod cli;
mod command;
mod export;
mod jobs;
mod layer_options;
mod library;
mod limits;
mod messages;
mod mistakes;
mod paint;
mod playback;
mod presets;
mod saved_files;
mod scene;
mod templates;
mod tools;
mod version_1;
