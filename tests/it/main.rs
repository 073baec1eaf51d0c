//! Tests of the public API and the command line, in one binary so that they link once.

mod cli;
mod command;
mod export;
mod jobs;
mod library;
mod mistakes;
mod paint;
mod playback;
mod presets;
mod scene;
mod tools;
