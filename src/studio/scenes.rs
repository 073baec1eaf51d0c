//! The last few scenes that were built, and their frames.

use std::collections::VecDeque;
use std::sync::Mutex;

use axum::http::StatusCode;
use glam::UVec2;
use serde::{Deserialize, Serialize};

use super::problem::Problem;
use crate::export::Region;
use crate::export::png::PngEncoder;
use crate::lock::lock;
use crate::raster::{Pixel, Surface};
use crate::scene::FrameRenderer;
use crate::{Compression, Renderer, Result, Scene, limits};

/// Enough for the requests that are under way when a scene is replaced, in several tabs.
const KEPT_SCENES: usize = 8;

/// Px of background kept around the ink, so that its edge fades as it should when the page scales it.
const MARGIN: u32 = 8;

/// Where a part of a frame lies. Decoding a whole frame would take the browser far longer than drawing it takes us.
#[derive(Serialize)]
pub(super) struct Patch {
    corner: UVec2,
    canvas: UVec2,
    /// What all the rest is.
    background: Pixel,
}

/// How much of a frame's detail the page needs.
#[derive(Deserialize)]
pub(super) struct Detail {
    /// The most px across. Without it, the scene's own.
    width: Option<u32>,
    /// Leaves out motion blur.
    #[serde(default)]
    draft: bool,
}

impl Detail {
    pub(super) fn apply(&self, scene: Scene) -> Result<Scene> {
        let scene = if self.draft { scene.without_motion_blur() } else { scene };
        let (view, own) = (scene.settings().view, scene.size().0);
        let Some(width) = self.width.filter(|&width| width < own) else { return Ok(scene) };
        scene.with_view(view.scale((view.get_scale() * width as f32 / own as f32).max(limits::SCALE.recip())))
    }
}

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

    /// The inked part of a frame, as a PNG file.
    pub(super) fn frame(&self, scene: Scene, frame: u64) -> Result<(Patch, Vec<u8>)> {
        let time = scene.frame_rate().time_of(frame);
        let idle = lock(&self.idle).pop();
        let (mut renderer, mut encoder) = idle.unwrap_or_else(|| (scene.renderer(), PngEncoder::default()));
        renderer.set_scene(&scene);
        let mut png = Vec::new();
        let surface = renderer.render_surface(time)?;
        let canvas = UVec2::new(surface.width() as u32, surface.height() as u32);
        let region = part_to_send(surface, canvas);
        encoder.encode(&region.crop(surface), Compression::Fast, &mut png);
        let patch = Patch { corner: region.min, canvas, background: surface.background() };
        lock(&self.idle).push((renderer, encoder));
        Ok((patch, png))
    }
}

fn part_to_send(surface: &Surface, canvas: UVec2) -> Region {
    // A half-transparent background would show twice under the part.
    if !matches!(surface.background()[3], 0 | u8::MAX) {
        return Region::of_size(canvas.into());
    }
    Region::bounding(surface).or(Region::CORNER).with_margin(MARGIN, canvas)
}
