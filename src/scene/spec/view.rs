//! Which part of the canvas a picture shows, and at what scale.

use glam::{Affine2, Vec2};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::is_default;
use crate::input::check_range;
use crate::{Error, Rect, Result, limits};

/// Which part of the canvas the pictures show, and at what scale. They are drawn from the outlines, and the layout
/// stays as it is.
///
/// ```
/// use kinetype::{Layer, SceneSpec, View};
///
/// let scene = SceneSpec::new().layer(Layer::text("Hello")).build()?;
/// assert_eq!(scene.with_view(View::new().scale(2.0))?.size(), (3840, 2160));
/// assert_eq!(scene.with_view(View::new().region(800.0, 500.0, 100.0, 50.0).scale(4.0))?.size(), (400, 200));
/// # Ok::<(), kinetype::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct View {
    /// The picture's px for each of the canvas's.
    pub(crate) scale: f32,
    /// [left, top, width, height] in canvas px. Without it, the whole canvas.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) region: Option<[f32; 4]>,
}

/// A view of one canvas.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Viewport {
    /// The picture's, in px.
    pub(crate) size: (u32, u32),
    /// From the canvas to the picture.
    pub(crate) transform: Affine2,
}

impl Default for View {
    fn default() -> Self {
        Self { scale: 1.0, region: None }
    }
}

impl View {
    /// The whole canvas, at its own size.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the picture's px for each of the canvas's. The picture's sides are rounded to whole px.
    #[must_use]
    pub fn scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// Shows only this rectangle, in canvas px. It may reach beyond the canvas.
    #[must_use]
    pub fn region(self, left: f32, top: f32, width: f32, height: f32) -> Self {
        Self { region: Some([left, top, width, height]), ..self }
    }

    /// Its [`scale`](Self::scale).
    pub fn get_scale(self) -> f32 {
        self.scale
    }

    /// Its [`region`](Self::region), if it has one.
    pub fn get_region(self) -> Option<Rect> {
        self.region.map(|[left, top, width, height]| Rect::new(left, top, left + width, top + height))
    }

    pub(crate) fn check(self) -> Result<()> {
        check_range("scale", self.scale, limits::SCALE.recip()..=limits::SCALE)?;
        let Some([left, top, width, height]) = self.region else { return Ok(()) };
        [left, top].into_iter().try_for_each(|px| check_range("region", px, -limits::LENGTH..=limits::LENGTH))?;
        [width, height].into_iter().try_for_each(|px| check_range("region", px, 0.01..=limits::LENGTH))
    }

    /// On a canvas of so many px. The region fills the picture exactly.
    pub(crate) fn viewport(self, (width, height): (u32, u32)) -> Result<Viewport> {
        self.check()?;
        let [left, top, width, height] = self.region.unwrap_or([0.0, 0.0, width as f32, height as f32]);
        let region = Vec2::new(width, height);
        let size = (region * self.scale).round().max(Vec2::ONE);
        if size.max_element() > limits::CANVAS_SIDE as f32 {
            let largest = (limits::CANVAS_SIDE as f32 / region.max_element() * 100.0).floor() / 100.0;
            return Err(Error::input(format!("a picture cannot be {}x{}", size.x, size.y))
                .with_help(format!("keep each side to {} px, with a scale of at most {largest}", limits::CANVAS_SIDE))
                .within("scale"));
        }
        let transform = Affine2::from_scale(size / region) * Affine2::from_translation(-Vec2::new(left, top));
        Ok(Viewport { size: (size.x as u32, size.y as u32), transform })
    }
}

impl Viewport {
    /// What this one shows, as large as fits into a picture of `size` px, and in its middle.
    pub(crate) fn fitted(self, size: (u32, u32)) -> Result<Self> {
        check_range("width", size.0, 1..=limits::CANVAS_SIDE)?;
        check_range("height", size.1, 1..=limits::CANVAS_SIDE)?;
        let (own, room) = (self.rect().size(), Self { size, ..self }.rect().size());
        let filled = (own * (room / own).min_element()).round().max(Vec2::ONE);
        let transform = Affine2::from_scale(filled / own) * self.transform;
        Ok(Self { size: (filled.x as u32, filled.y as u32), transform }.centered(size))
    }

    /// What this one shows, in the middle of a picture of `size` px.
    pub(crate) fn centered(self, size: (u32, u32)) -> Self {
        let margin = ((Self { size, ..self }.rect().size() - self.rect().size()) / 2.0).floor();
        Self { size, transform: Affine2::from_translation(margin) * self.transform }
    }

    pub(crate) fn rect(self) -> Rect {
        Rect::new(0.0, 0.0, self.size.0 as f32, self.size.1 as f32)
    }
}
