//! The WebAssembly module of the npm package. It imports nothing, and `lib/engine.js` is its only caller.
//!
//! A call is a JSON array, `[name, title, arguments…]`, which may have a file's bytes after it. Its reply is JSON too.
//! Pixels are read where the renderer keeps them.

#![cfg(target_family = "wasm")]
#![deny(unsafe_code)]

mod engine;
mod exports;
mod facts;
mod files;
mod title;
