//! The text layers of a Lottie file become presets, and a scene that uses them.

mod animator;
mod composition;
mod field;
mod files;
mod keys;
mod layer;
mod losses;
mod property;
mod selector;
mod text;
mod transform;

pub use files::Import;
