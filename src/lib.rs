//! Kinetype animates text character by character, in any script, and renders it with alpha.
//!
//! ```
//! use kinetype::preset::Preset;
//! use kinetype::{Scene, Style};
//!
//! let scene = Scene::title("Hello", Style::new().font_size(160.0), Preset::load("rise")?)?;
//!
//! let poses = scene.frame_data(0.2)?;
//! assert!(poses[0].opacity > poses[4].opacity);
//!
//! let picture = scene.image(0.2)?;
//! assert_eq!(picture.dimensions(), (1920, 1080));
//! # Ok::<(), kinetype::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | say how characters move | a [`Preset`](preset::Preset): built in, from JSON, or from typed tracks |
//! | say how text looks | a [`Style`] |
//! | put several layers on a canvas | a [`SceneSpec`] of [`Layer`]s, which builds a [`Scene`] |
//! | get each character's numbers | [`Scene::frame_data`], which gives [`AnimationFrameData`] |
//! | draw into your own buffer | a [`Renderer`], one for each thread |
//! | draw with your own renderer | a frame's [`display`] list |
//! | render in 4K, or a part of the canvas | a [`View`] |
//! | find a layer's bounds, or the character under a point | [`Scene::layers`], [`Scene::character_at`] |
//! | read a scene's sound | its [`Levels`] |
//! | write frames or a movie | an [`Export`] |
//! | put a scene and its files into one | [`SceneSpec::to_pack`] |
//! | play in, hold, update and play out on cue | [`Live`] |
//! | play, pause and mix as a program runs | [`playback`] |
//! | make captions, or one output for each row of a table | [`jobs`] |
//!
//! # Conventions
//!
//! - Lengths are in px with y down, angles in degrees clockwise, and times in seconds.
//! - `load` takes a path, or the name of something built in. `parse` takes a file's text, after a name for its errors.
//! - A method that is named for an option takes `self` and returns it with that option set. Its value is checked when
//!   the thing is built or run. A `set_` method changes its object in place, and checks at once. A `get_` method reads an option.
//! - Bad input is an [`Error`] of the kind [`Input`](ErrorKind::Input), and never a panic. That includes a number that
//!   is NaN, or is past the limits in `docs/limits.md`.
//! - Types of [`glam`], [`image`] and [`serde_json`] appear in the API, so those crates are re-exported. What a file
//!   can hold implements the traits of `serde` 1 and `schemars` 1.
//!
//! The default features, `cli` and `studio`, are for the command alone: turn them off in a library.
//!
//! For WebAssembly, what needs an operating system is left out: [`Export`], [`jobs`], files and installed fonts. So is
//! what would make the module large. A scene there takes its files from [`Assets`] or a pack, and the rest through the
//! module `host`, which only that target has.

#![deny(missing_docs)]
#![forbid(unsafe_code)]
#![warn(unreachable_pub)]
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports, reason = "some of the core serves only exports"))]

#[cfg(feature = "cli")]
pub mod cli;
pub mod curve;
pub mod display;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
#[cfg(target_family = "wasm")]
pub mod host;
#[cfg(not(target_family = "wasm"))]
pub mod jobs;
pub mod playback;
pub mod preset;

mod animation;
mod assets;
mod audio;
mod checksum;
mod color;
mod error;
#[cfg(not(target_family = "wasm"))]
mod export;
mod expression;
#[cfg(not(target_family = "wasm"))]
mod import;
mod input;
mod intern;
mod limits;
mod lock;
mod memory;
mod message;
mod paint;
mod path_pen;
mod raster;
mod rect;
mod scene;
#[cfg(feature = "studio")]
mod studio;
mod text;

pub use glam;
pub use image;
pub use serde_json;

pub use animation::{AnimationFrameData, FAnimationFrameData};
pub use assets::{Assets, FolderAssets, MemoryAssets};
pub use audio::Levels;
pub use color::Color;
pub use error::{Error, ErrorKind, Place, Result, Warning, WarningKind};
#[cfg(not(target_family = "wasm"))]
pub use export::{Compression, Encoder, Export, Exportable, Format, Progress, Report, Video};
#[cfg(not(target_family = "wasm"))]
pub use import::Import;
#[cfg(not(target_family = "wasm"))]
pub use input::Encoding;
pub use message::Term;
pub use rect::Rect;
pub use scene::{
    AlphaMode, CameraKey, Content, Frame, FrameRate, ImageSpec, Layer, LayerBlend, LayerClip, Live, LivePhase,
    MatteMode, PresetSource, RectSpec, Renderer, Scene, SceneLayer, SceneSpec, Scroll, ScrollDirection, Sequence,
    ShapeSpec, Stack, StackAlign, StackDirection, Variable, VariableType, View,
};
pub use text::{
    Align, Anchor, BoxScope, Character, Direction, FillScope, FontFamily, Fonts, RichText, Span, StrokeCap, Style,
    WordBreak, WritingMode,
};

/// The Rust in the pages that no module includes runs with the doctests too.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/expressions.md")]
#[doc = include_str!("../docs/import.md")]
#[doc = include_str!("../docs/text.md")]
struct Pages;
