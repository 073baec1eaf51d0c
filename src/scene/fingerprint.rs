//! A number that changes with anything that changes a scene's pictures.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::Scene;

pub(super) fn of(scene: &Scene) -> u64 {
    let mut hasher = DefaultHasher::new();
    (env!("CARGO_PKG_VERSION"), scene.spec().to_json(), scene.contents.loader.fingerprint()).hash(&mut hasher);
    scene.levels().fingerprint().hash(&mut hasher);
    (scene.size(), scene.viewport().transform.to_cols_array().map(f32::to_bits)).hash(&mut hasher);
    let mut fonts: Vec<&[u8]> = Vec::new();
    for layer in scene.bound_texts() {
        for face in layer.content.layout().into_iter().flat_map(|layout| &layout.faces) {
            if !fonts.iter().any(|known| std::ptr::eq(*known, face.data())) {
                fonts.push(face.data());
            }
        }
    }
    // A CRC reads megabytes of fonts many times as fast as the hasher would.
    fonts.iter().for_each(|font| crc32fast::hash(font).hash(&mut hasher));
    hasher.finish()
}
