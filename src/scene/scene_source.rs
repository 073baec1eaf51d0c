//! A scene as the source of an export's frames.

use std::path::PathBuf;

use super::built::Scene;
use super::camera::Camera;
use super::frame_source::{FrameRenderer, FrameSource};
use super::layer::BoundLayer;
use super::memory::renderer_bytes;
use super::renderer::Renderer;
use crate::raster::Surface;
use crate::text::Face;
use crate::{FrameRate, Rect, Result};

impl FrameSource for Scene {
    fn size(&self) -> (u32, u32) {
        self.size()
    }

    fn frame_rate(&self) -> FrameRate {
        self.frame_rate()
    }

    fn frame_count(&self) -> u64 {
        self.frame_count()
    }

    fn still_time(&self) -> f64 {
        // What scrolls is best seen when it has just filled the canvas, or half way.
        let crossing = |layer: &BoundLayer| {
            layer.spec.scroll.map_or(0.0, |scroll| {
                let side = <[u32; 2]>::from(self.canvas_size())[scroll.axis()];
                (0.9 * f64::from(side) / f64::from(scroll.speed))
                    .min((layer.end.min(self.duration()) - layer.start) / 2.0)
            })
        };
        let arrivals =
            self.bound_layers().iter().map(|layer| layer.start + layer.timeline.entrance_end().max(crossing(layer)));
        arrivals.fold(self.stage().camera.map_or(0.0, Camera::end), f64::max).min(self.duration())
    }

    fn fingerprint(&self) -> u64 {
        super::fingerprint::of(self)
    }

    fn input_files(&self) -> Vec<PathBuf> {
        let faces = self.bound_texts().filter_map(|layer| layer.content.layout()).flat_map(|layout| &layout.faces);
        let installed = faces.filter_map(Face::installed_file);
        self.contents.loader.files().into_iter().chain(self.spec().origin.files()).chain(installed).collect()
    }

    fn scene(&self) -> Option<&Scene> {
        Some(self)
    }

    fn renderer_bytes(&self) -> u64 {
        renderer_bytes(self, self.bound_layers().iter().map(|layer| &**layer))
    }

    fn frame_renderer(&self) -> Box<dyn FrameRenderer + '_> {
        Box::new(self.renderer())
    }
}

impl FrameRenderer for Renderer {
    fn render_surface(&mut self, time: f64) -> Result<&Surface> {
        self.surface(time)
    }

    fn bounds(&mut self, time: f64) -> Result<Rect> {
        if self.recorder().scene().background().a > 0.0 {
            return Ok(self.recorder().scene().viewport().rect());
        }
        let list = self.recorder().record(time)?;
        Ok(list.items().map(|(item, _)| list.bounds_of(item)).fold(Rect::EMPTY, Rect::union))
    }

    fn looks_same(&mut self, time: f64, other: f64) -> bool {
        self.recorder().looks_same(time, other)
    }
}
