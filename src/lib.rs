//! Kinetype animates text character by character.

#![deny(missing_docs)]
#![allow(dead_code, unused_imports)]

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
pub mod curve;
pub mod jobs;
pub mod playback;
pub mod preset;

mod animation;
mod color;
mod error;
mod export;
mod input;
mod limits;
mod paint;
mod raster;
mod rect;
mod scene;
#[cfg(feature = "studio")]
mod studio;
mod text;

pub use glam;
pub use image;

pub use animation::{AnimationFrameData, FAnimationFrameData};
pub use color::Color;
pub use error::{Error, ErrorKind, Place, Result, Warning, WarningKind};
pub use export::{AlphaMode, Compression, Export, Exportable, Format, Progress, Report, Video};
pub use input::decode_text;
pub use rect::Rect;
pub use scene::{Alpha, Frame, FrameRate, Layer, Renderer, Scene, SceneSpec};
pub use text::{Align, Anchor, Character, FontFamily, Fonts, RichText, Span, Style, trim_text_file};
