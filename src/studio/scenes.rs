//! The last few scenes that were built, and their frames.

use std::collections::VecDeque;
use std::sync::Mutex;

use axum::http::StatusCode;

use super::lock;
use super::problem::Problem;
use crate::export::png::PngEncoder;
use crate::scene::Camera;
use crate::{Compression, Renderer, Result, Scene};

/// Enough for the requests that are under way when a scene is replaced, in several tabs.
const KEPT_SCENES: usize = 8;

#[derive(Default)]
pub(super) struct Scenes {
    /// With their ids, the newest last.
    recent: Mutex<VecDeque<(u64, Scene)>>,
    /// As many as have ever been busy at once. Their canvases and caches serve one scene after another.
    idle: Mutex<Vec<(Renderer, PngEncoder)>>,
}

impl Scenes {
    /// Returns its id.
    pub(super) fn add(&self, scene: Scene) -> u64 {
        let mut recent = lock(&self.recent);
        let id = recent.back().map_or(1, |(id, _)| id + 1);
        if recent.len() == KEPT_SCENES {
            recent.pop_front();
        }
        recent.push_back((id, scene));
        id
    }

    pub(super) fn get(&self, id: u64) -> Result<Scene, Problem> {
        let scene = lock(&self.recent).iter().find(|(known, _)| *known == id).map(|(_, scene)| scene.clone());
        scene.ok_or_else(|| Problem::new(StatusCode::NOT_FOUND, "that scene is no longer kept"))
    }

    /// A frame as a PNG file.
    pub(super) fn frame(&self, scene: Scene, frame: u64) -> Result<Vec<u8>> {
        let time = scene.frame_rate().time_of(frame);
        let idle = lock(&self.idle).pop();
        let (mut renderer, mut encoder) = idle.unwrap_or_else(|| (scene.renderer(), PngEncoder::default()));
        renderer.show(scene);
        let mut png = Vec::new();
        encoder.encode(renderer.shoot(time)?, Compression::Fast, &mut png);
        lock(&self.idle).push((renderer, encoder));
        Ok(png)
    }
}
