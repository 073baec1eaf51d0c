//! A number that changes with anything that changes a scene's pictures.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use super::resolved::Backdrop;
use super::{Scene, Subject};
use crate::text::style::Fill;

pub(super) fn of(scene: &Scene) -> u64 {
    let mut hasher = DefaultHasher::new();
    (env!("CARGO_PKG_VERSION"), scene.spec().to_json()).hash(&mut hasher);
    let mut pictures: Vec<&Path> = Vec::new();
    let mut fonts: Vec<&[u8]> = Vec::new();
    if let Backdrop::Picture { path, .. } = scene.backdrop() {
        pictures.push(path);
    }
    for layer in scene.layers() {
        layer.presets.iter().for_each(|preset| preset.to_json().hash(&mut hasher));
        if let Some(Fill::Image(path)) = layer.style.fill.as_deref() {
            pictures.push(path);
        }
        if let Subject::Picture { path, .. } = &layer.subject {
            pictures.push(path);
        }
        for face in layer.subject.layout().into_iter().flat_map(|layout| &layout.faces) {
            if !fonts.iter().any(|known| std::ptr::eq(*known, face.data())) {
                fonts.push(face.data());
            }
        }
    }
    // A CRC reads megabytes of fonts many times as fast as the hasher would.
    fonts.iter().for_each(|font| crc32fast::hash(font).hash(&mut hasher));
    pictures.iter().for_each(|path| std::fs::read(path).ok().map(|bytes| crc32fast::hash(&bytes)).hash(&mut hasher));
    hasher.finish()
}
