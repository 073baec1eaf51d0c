//! Tests of the public API and the command line, in one binary so that they link once.

mod accessors;
mod architecture;
mod cli;
mod command;
mod docs;
mod export;
mod expressions;
mod import;
mod jobs;
mod layer_options;
mod library;
mod limits;
mod messages;
mod mistakes;
mod pack;
mod paint;
mod playback;
mod presets;
mod saved_files;
mod scene;
mod sound;
mod templates;
mod tools;
mod version_1;
mod vertical;
