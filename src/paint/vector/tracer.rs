//! Turns frame data into marks, pass by pass, as a painter turns it into pixels.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::{Affine2, Mat2, Mat3, Vec2};

use super::mark::{Geometry, Ink, Loss, Mark, MarkId, Pass};
use super::outlines::{Band, Outlines};
use crate::paint::Artwork;
use crate::paint::coat::Coat;
use crate::paint::pose::{direction, project};
use crate::paint::stage::{Stage, Tableau};
use crate::raster::{ColorRamp, Extend, Gradient, Paint, ShapeBuilder, Source, Wipe};
use crate::{AnimationFrameData, Color};

/// Traces the frames of one artwork.
pub(crate) struct Tracer<'a> {
    artwork: &'a Artwork,
    stage: Stage,
    builder: ShapeBuilder,
    memory: Memory,
}

/// What is kept from frame to frame.
#[derive(Default)]
struct Memory {
    outlines: Outlines,
    ramp: Option<Arc<ColorRamp>>,
    losses: BTreeSet<Loss>,
}

impl<'a> Tracer<'a> {
    pub(crate) fn new(artwork: &'a Artwork) -> Self {
        Self { artwork, stage: Stage::default(), builder: ShapeBuilder::default(), memory: Memory::default() }
    }

    /// The marks of `frame`, in no order.
    pub(crate) fn trace(&mut self, frame: &[AnimationFrameData]) -> Vec<(MarkId, Mark)> {
        self.stage.set(self.artwork, frame, &mut self.builder);
        let tableau = self.stage.tableau(self.artwork, frame);
        let mut sketch = Sketch { tableau, memory: &mut self.memory, marks: Vec::new() };
        sketch.plates(&self.stage);
        let shows_strokes = |piece: u32| {
            tableau.is_visible(piece)
                && tableau.piece(piece).color.a < 1.0
                && sketch.bands(piece).iter().any(|[inside, outside]| outside > inside)
        };
        let are_joined =
            self.artwork.contacts.pairs(tableau.widening()).any(|pair| pair.into_iter().all(shows_strokes));
        sketch.lose_if(are_joined, Loss::JoinedOutline);
        let casts_see_through = |piece: u32| {
            let mut hard = self.artwork.shadows.casts(tableau.data(piece)).filter(|cast| cast.sigma <= 0.0);
            tableau.is_visible(piece) && hard.any(|cast| cast.color.unwrap_or(tableau.piece(piece).color).a < 1.0)
        };
        let mut pairs = self.artwork.contacts.pairs(tableau.widening());
        sketch.lose_if(pairs.any(|pair| pair.into_iter().all(casts_see_through)), Loss::JoinedShadow);
        for piece in tableau.visible() {
            sketch.note_losses(piece);
            sketch.shadows(piece);
            sketch.strokes(piece);
            sketch.add(Pass::Fill, piece, None, &tableau.coat(piece));
        }
        sketch.marks
    }

    /// What the marks so far have not shown.
    pub(crate) fn losses(&self) -> &BTreeSet<Loss> {
        &self.memory.losses
    }
}

/// One frame's marks in the making.
struct Sketch<'a> {
    tableau: Tableau<'a>,
    memory: &'a mut Memory,
    marks: Vec<(MarkId, Mark)>,
}

impl Sketch<'_> {
    fn lose_if(&mut self, is_lost: bool, loss: Loss) {
        self.memory.losses.extend(is_lost.then_some(loss));
    }

    fn note_losses(&mut self, piece: u32) {
        let data = self.tableau.data(piece);
        self.lose_if(data.blur != Vec2::ZERO, Loss::Blur);
        self.lose_if(data.wipe < 1.0 && data.settings.wipe.softness > 0.0, Loss::SoftWipe);
        self.lose_if(data.rotation_x % 180.0 != 0.0 || data.rotation_y % 180.0 != 0.0, Loss::Perspective);
        self.lose_if(data.font_variation != Vec2::ZERO, Loss::FontVariation);
        self.lose_if(data.draw < 1.0, Loss::WriteOn);
        self.lose_if(data.shine > 0.0 && data.shine < 1.0, Loss::Shine);
        self.lose_if(self.tableau.glyphs(piece).iter().any(|glyph| glyph.form.picture.is_some()), Loss::Picture);
    }

    fn plates(&mut self, stage: &Stage) {
        for (index, color, rectangle) in stage.plates.rectangles() {
            self.lose_if(rectangle.is_none(), Loss::BentBox);
            let Some((rect, radius, transform)) = rectangle else { continue };
            let pivot = rect.point(Vec2::splat(0.5));
            let mark = Mark {
                geometry: Geometry::Rectangle { rect, radius },
                spread: 0.0,
                ink: Ink::Solid(color),
                opacity: color.a,
                pivot,
                transform: flattened(transform, pivot),
                windows: [None; 2],
            };
            self.marks.push((MarkId { pass: Pass::Plate, piece: index as u32, outline: 0, is_gradient: false }, mark));
        }
    }

    fn shadows(&mut self, piece: u32) {
        let tableau = self.tableau;
        let spread = self.bands(piece).last().map_or(0.0, |[_, outside]| *outside);
        for (index, cast) in tableau.artwork.shadows.casts(tableau.data(piece)).enumerate() {
            self.lose_if(cast.sigma > 0.0, Loss::SoftShadow);
            let coat = cast.color.map_or(tableau.coat(piece), Coat::solid);
            if cast.sigma <= 0.0
                && let Some(mark) = self.add(Pass::Shadow(index), piece, None, &coat)
            {
                mark.spread = spread;
                mark.transform.translation += cast.offset;
                mark.windows.iter_mut().flatten().flatten().for_each(|corner| *corner += cast.offset);
            }
        }
    }

    /// Under what hides it, a stroke is the whole glyph grown, which is compact and leaves no seam. Where it would
    /// show through, it is only the band outside the glyph.
    fn strokes(&mut self, piece: u32) {
        let (tableau, bands) = (self.tableau, self.bands(piece));
        let data = tableau.data(piece);
        let mut is_covered = data.opacity * data.draw * tableau.coat(piece).tint.a >= 1.0;
        for (level, &band) in bands.iter().enumerate().filter(|(_, [inside, outside])| outside > inside) {
            let (pass, color) = (Pass::Stroke(bands.len() - level), tableau.stroke_color(piece, level));
            if let Some(mark) = self.add(pass, piece, (!is_covered).then_some(band), &Coat::solid(color)) {
                mark.spread = if is_covered { band[1] } else { 0.0 };
            }
            is_covered &= color.a >= 1.0;
        }
    }

    /// Where each stroke lies, from the inside out.
    fn bands(&self, piece: u32) -> Vec<Band> {
        let radii = self.tableau.glyphs(piece).first().into_iter().flat_map(|glyph| glyph.form.recipe.radii());
        radii.scan(0.0, |inside, outside| Some([std::mem::replace(inside, outside), outside])).collect()
    }

    /// Adds the piece's outline, or a `band` around it, unless there is nothing to see.
    fn add(&mut self, pass: Pass, piece: u32, band: Option<Band>, coat: &Coat) -> Option<&mut Mark> {
        let (tableau, data) = (self.tableau, self.tableau.data(piece));
        // A varied piece's glyphs push each other about, and ours do not vary.
        let at_rest = &tableau.artwork.glyphs[tableau.piece(piece).glyphs.clone()];
        let is_varied = data.font_variation != Vec2::ZERO && data.scramble <= 0.0;
        let glyphs = if is_varied { at_rest } else { tableau.glyphs(piece) };
        let (number, outline) = self.memory.outlines.get(piece, glyphs, band);

        let mut inked = None;
        coat.apply(tableau.artwork, Mat3::IDENTITY, data.opacity * data.draw, |paint| {
            inked = Some((self.ink(piece, paint), paint.tint.a));
        });
        let (ink, opacity) = inked.filter(|(_, opacity)| *opacity > 0.0 && !outline.is_empty())?;
        let id = MarkId { pass, piece, outline: number, is_gradient: matches!(ink, Ink::Gradient { .. }) };
        let (cell, pose) = (tableau.piece(piece).cell, tableau.pose(piece));
        let mut transform = flattened(pose.transform, cell.point(Vec2::splat(0.5)));
        if is_varied {
            transform *= Affine2::from_translation(Vec2::X * pose.growth / 2.0);
        }
        let mask =
            tableau.effects(piece).clip.map(|clip| clip.rect.corners().map(|p| clip.transform.transform_point2(p)));
        let wipe = (data.wipe < 1.0).then(|| self.wipe_window(piece).map(|corner| transform.transform_point2(corner)));
        let (geometry, pivot) = (Geometry::Outline(outline), cell.point(data.pivot));
        let mark = Mark { geometry, spread: 0.0, ink, opacity, pivot, transform, windows: [mask, wipe] };
        Some(&mut self.marks.push_mut((id, mark)).1)
    }

    fn ink(&mut self, piece: u32, paint: &Paint<'_>) -> Ink {
        let (ramp, geometry, extend, transform) = match paint.source {
            Source::Solid => return Ink::Solid(paint.tint),
            Source::Gradient { ramp, geometry, extend, transform } => (ramp, geometry, extend, transform),
            Source::Image { .. } | Source::ImageAlpha { .. } => {
                self.lose_if(true, Loss::PictureFill);
                return Ink::Solid(self.tableau.piece(piece).color);
            }
        };
        let radii = Vec2::new(transform.x_axis.length(), transform.y_axis.length());
        let (is_radial, start, end) = match geometry {
            Gradient::Linear { start, end } => (false, project(transform, start), project(transform, end)),
            Gradient::Radial { start, end_radius, .. } => {
                let center = project(transform, start);
                (true, center, center + Vec2::X * end_radius * radii.element_product().sqrt())
            }
            Gradient::Sweep { .. } => return Ink::Solid(self.tableau.piece(piece).color),
        };
        let is_tinted = Color { a: 1.0, ..paint.tint } != Color::WHITE || self.tableau.data(piece).fill_color.a > 0.0;
        self.lose_if(is_tinted || extend != Extend::Pad || radii.x != radii.y, Loss::GradientEffect);
        let ramp = self.memory.ramp.get_or_insert_with(|| Arc::new(ramp.clone())).clone();
        Ink::Gradient { ramp, is_radial, start, end }
    }

    /// A rectangle at rest that ends in the middle of the wipe's edge, and holds all of the piece behind that.
    fn wipe_window(&self, piece: u32) -> [Vec2; 4] {
        let (Wipe { opaque, clear }, settings) = (self.tableau.wipe(piece), self.tableau.data(piece).settings.wipe);
        let back = -direction(settings.angle) * 2.0 * self.tableau.reach(piece, settings.group).size().length();
        let (edge, side) = (opaque.midpoint(clear), back.perp());
        [edge - side, edge + side, edge + side + back, edge - side + back]
    }
}

/// The affine transform that agrees with `transform` around `point`.
fn flattened(transform: Mat3, point: Vec2) -> Affine2 {
    let mapped = transform * point.extend(1.0);
    let [across, down] =
        [transform.x_axis, transform.y_axis].map(|axis| (axis - mapped * (axis.z / mapped.z)).truncate() / mapped.z);
    let linear = Mat2::from_cols(across, down);
    Affine2::from_mat2_translation(linear, project(transform, point) - linear * point)
}
