//! A row's scene as the source of an export, drawn by a renderer that earlier rows have used.

use std::path::PathBuf;
use std::sync::Mutex;

use crate::lock::lock;
use crate::raster::Surface;
use crate::scene::{FrameRenderer, FrameSource};
use crate::{FrameRate, Rect, Renderer, Result, Scene};

/// What the rows have in common, such as a photograph, is then drawn only once.
pub(super) struct RowSource<'a> {
    pub(super) scene: &'a Scene,
    /// The renderers that are not in use.
    pub(super) spares: &'a Mutex<Vec<Renderer>>,
}

/// It goes back among the spares when it is dropped.
struct Borrowed<'a> {
    renderer: Option<Renderer>,
    spares: &'a Mutex<Vec<Renderer>>,
}

impl FrameSource for RowSource<'_> {
    fn size(&self) -> (u32, u32) {
        self.scene.size()
    }

    fn frame_rate(&self) -> FrameRate {
        self.scene.frame_rate()
    }

    fn frame_count(&self) -> u64 {
        self.scene.frame_count()
    }

    fn still_time(&self) -> f64 {
        self.scene.still_time()
    }

    fn fingerprint(&self) -> u64 {
        self.scene.fingerprint()
    }

    fn input_files(&self) -> Vec<PathBuf> {
        self.scene.input_files()
    }

    fn scene(&self) -> Option<&Scene> {
        Some(self.scene)
    }

    fn renderer_bytes(&self) -> u64 {
        self.scene.renderer_bytes()
    }

    fn frame_renderer(&self) -> Box<dyn FrameRenderer + '_> {
        let mut renderer = lock(self.spares).pop();
        renderer.get_or_insert_with(|| self.scene.renderer()).set_scene(self.scene);
        Box::new(Borrowed { renderer, spares: self.spares })
    }
}

impl Borrowed<'_> {
    fn renderer(&mut self) -> &mut Renderer {
        self.renderer.as_mut().expect("it is taken only in `drop`")
    }
}

impl FrameRenderer for Borrowed<'_> {
    fn render_surface(&mut self, time: f64) -> Result<&Surface> {
        self.renderer().render_surface(time)
    }

    fn bounds(&mut self, time: f64) -> Result<Rect> {
        self.renderer().bounds(time)
    }

    fn looks_same(&mut self, time: f64, other: f64) -> bool {
        self.renderer().looks_same(time, other)
    }
}

impl Drop for Borrowed<'_> {
    fn drop(&mut self) {
        lock(self.spares).extend(self.renderer.take());
    }
}
