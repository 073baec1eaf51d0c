//! The editor in the browser: a local server, and the page in `web/`.
//!
//! The page holds the file's text and edits it. It sends that text here as a `Draft`, which is built into a scene
//! as a file would be. All that the page shows of the animation, pictures and curves alike, comes from that scene.

mod address;
mod assets;
mod boxes;
mod catalog;
mod command;
mod draft;
mod easing;
mod exporter;
mod file;
mod guard;
mod layer_outline;
mod media;
mod outline;
mod problem;
mod routes;
mod scenes;
mod server;
mod shell;
mod strip;
mod target;
mod templates;
mod track_outline;
mod waveform;
mod words;

pub(crate) use server::Server;
