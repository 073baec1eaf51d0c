//! A display list becomes marks: one for each character of each fill, with only what Lottie has.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use glam::{Affine2, Mat3, Vec2};

use super::images::data_address;
use super::layers::{MarkSamples, blend_number};
use super::mark::{Geometry, Loss, Mark, MarkId, MarkPaint, Place};
use super::outlines::{OutlineKind, Outlines};
use crate::display::{
    self, Alteration, ClipRect, ColorRamp, Command, Composite, CompositeMode, DisplayList, Extend, Fill, Gradient,
    GroupId, Paint, PaintSource, PlacedShape, Role, Stroking, Wipe, greatest_scale, linearized, project,
};
use crate::{Color, Rect, Result};

/// Converts the frames of one scene, and gathers them.
#[derive(Default)]
pub(super) struct Converter {
    outlines: Outlines,
    ramps: Vec<Arc<ColorRamp>>,
    /// For each character of this frame, the least alpha of its fill and of the strokes so far, from the inside out.
    cover: HashMap<u32, f32>,
    /// The shapes that each side and each long shadow has had, and the layers in which one has had too many.
    swept_shapes: BTreeMap<Place, BTreeSet<u64>>,
    changing_depth: BTreeSet<Option<usize>>,
    pub(super) marks: BTreeMap<MarkId, MarkSamples>,
    /// By the number of the group that each is in, and its id there.
    pub(super) groups: BTreeMap<(usize, GroupId), Group>,
    /// The id and the `data:` address of each picture.
    pub(super) images: Vec<(u64, String)>,
    /// What the marks so far have not shown.
    pub(super) losses: BTreeSet<Loss>,
}

pub(super) struct Group {
    /// From 1.
    pub(super) number: usize,
    pub(super) mode: CompositeMode,
    /// Only their opacities and their clips mean anything.
    pub(super) samples: MarkSamples,
}

/// What the groups around a fill do to it.
#[derive(Clone, Copy)]
struct Enclosure {
    /// The innermost that Lottie gets.
    group: usize,
    /// That of the others within it.
    opacity: f32,
    is_shadow: bool,
}

impl Converter {
    /// Adds `list` as the `sample` with that number, of a picture that covers `canvas`.
    pub(super) fn add(&mut self, list: &DisplayList<'_>, sample: usize, canvas: Rect) -> Result<()> {
        self.cover.clear();
        let (mut around, mut outer) = (Enclosure { group: 0, opacity: 1.0, is_shadow: false }, Vec::new());
        // From the top down, so that a stroke knows what covers it.
        for command in list.commands().rev() {
            match command {
                Command::PopGroup(composite) => {
                    outer.push(around);
                    around = self.enter(around, &composite, sample, canvas);
                }
                Command::PushGroup { blur, .. } => {
                    let inner = std::mem::replace(
                        &mut around,
                        outer.pop().unwrap_or(Enclosure { group: 0, opacity: 1.0, is_shadow: false }),
                    );
                    self.lose_if(blur != Vec2::ZERO && inner.group != around.group, Loss::Blur);
                }
                Command::EndSample => {}
                Command::Fill(fill) if self.drops_depth(fill) => self.lose_if(true, Loss::ChangingDepth),
                Command::Fill(fill) if fill.copy().is_channel => self.lose_if(true, Loss::Channels),
                Command::Fill(fill) if fill.role() == Role::SoftShadow => self.lose_if(true, Loss::SoftShadow),
                Command::Fill(fill)
                    if around.is_shadow || matches!(fill.paint().source, PaintSource::ImageAlpha { .. }) =>
                {
                    self.lose_if(true, Loss::PictureShadow)
                }
                Command::Fill(fill) => {
                    for shapes in fill.shapes().chunk_by(|a, b| a.character == b.character) {
                        let Some((id, mark)) = self.mark(fill, shapes)?.filter(|(_, mark)| mark.transform.is_finite())
                        else {
                            continue;
                        };
                        let mark = Mark { opacity: mark.opacity * around.opacity, ..mark };
                        self.marks.entry(MarkId { group: around.group, ..id }).or_default().push((sample, mark));
                    }
                }
            }
        }
        Ok(())
    }

    /// Whether `fill` is a side or a long shadow, of a layer in which any changes its shape from frame to frame. Those
    /// are all left out.
    fn drops_depth(&mut self, fill: Fill<'_>) -> bool {
        /// A letter has another for each set of neighbours that it is joined to.
        const MOST_SHAPES: usize = 8;
        let (shape, layer) = (&fill.shapes()[0], fill.layer());
        let place = Place::new(layer, fill.tag(), shape.character);
        if !place.is_swept() || self.changing_depth.contains(&layer) {
            return place.is_swept();
        }
        let shapes = self.swept_shapes.entry(place).or_default();
        shapes.insert(shape.id());
        if shapes.len() <= MOST_SHAPES {
            return false;
        }
        self.marks.retain(|id, _| !id.place.is_swept() || id.place.layer != layer);
        self.changing_depth.insert(layer)
    }

    fn enter(&mut self, around: Enclosure, composite: &Composite<'_>, sample: usize, canvas: Rect) -> Enclosure {
        let is_shadow = around.is_shadow || composite.silhouette.is_some();
        let Some(id) = composite.id.filter(|_| !is_shadow) else {
            return Enclosure { opacity: around.opacity * composite.opacity, is_shadow, ..around };
        };
        self.lose_if(composite.shape.is_some(), Loss::Matte);
        self.lose_if(id != GroupId::Matte && blend_number(composite.mode).is_none(), Loss::Blend);
        self.lose_if(composite.wipe.is_some_and(|wipe| is_soft(wipe, 1.0)), Loss::SoftWipe);
        let clips =
            [composite.clip.map(corners), composite.wipe.map(|wipe| wipe_clip(wipe, canvas, Affine2::IDENTITY))];
        let number = self.groups.len() + 1;
        let group = self.groups.entry((around.group, id)).or_insert(Group {
            number,
            mode: composite.mode,
            samples: Vec::new(),
        });
        group
            .samples
            .push((sample, Mark { opacity: around.opacity * composite.opacity, clips, ..Mark::of_rect(canvas) }));
        Enclosure { group: group.number, opacity: 1.0, is_shadow }
    }

    fn lose_if(&mut self, is_lost: bool, loss: Loss) {
        self.losses.extend(is_lost.then_some(loss));
    }

    /// The mark for the `shapes` of one character, unless there is nothing to see.
    fn mark(&mut self, fill: Fill<'_>, shapes: &[PlacedShape<'_>]) -> Result<Option<(MarkId, Mark)>> {
        let (first, paint) = (&shapes[0], fill.paint());
        let cover = self.cover_of(fill, first.character);
        if paint.tint.a <= 0.0 || shapes.iter().all(|part| part.shape.is_empty()) {
            return Ok(None);
        }
        self.losses.extend(match first.shape.alteration {
            Alteration::None => None,
            Alteration::Cut => (fill.role() == Role::Picture).then_some(Loss::CutPicture),
            Alteration::Deformed => Some(Loss::Deformer),
            Alteration::Dust(_) => Some(Loss::Dust),
        });
        let (kind, spread, trim) = match first.shape.stroking {
            _ if first.shape.geometry == display::Geometry::Polygons => (OutlineKind::Curves, 0.0, None),
            Stroking::None => (OutlineKind::Curves, 0.0, None),
            Stroking::Traced { fraction, width } => (OutlineKind::Edges, width / 2.0, Some(fraction.min(1.0))),
            // Under what hides it, a stroke is the whole glyph grown, which is compact and leaves no seam.
            Stroking::Dilated(radius) if cover >= 1.0 || fill.role() != Role::Stroke => {
                (OutlineKind::Curves, radius, None)
            }
            Stroking::Dilated(radius) => (OutlineKind::Band([inner_radius(fill, first.character), radius]), 0.0, None),
        };
        // Marks are measured from `origin`, in the space of the fill's shapes.
        let (mut origin, mut transform, mut pivot) = (first.offset, fill.transform(), first.pivot - first.offset);
        let (outline, geometry) = match (&first.shape.geometry, shapes.len(), kind) {
            (display::Geometry::Polygons, ..) if fill.role() == Role::Plate => {
                self.lose_if(true, Loss::BentBox);
                return Ok(None);
            }
            (&display::Geometry::Rectangle { rect, radius, transform: posed }, 1, OutlineKind::Curves) => {
                if fill.role() == Role::Plate {
                    (transform, pivot) = (transform * posed, rect.point(Vec2::splat(0.5)));
                }
                (usize::MAX, Geometry::Rectangle { rect, radius })
            }
            _ => {
                // The stroke of a piece has no curve to follow, and must not show through its fill.
                let is_piece = first.shape.alteration == Alteration::Cut && fill.role() == Role::Stroke;
                let hole = fill.cutouts().first().filter(|_| is_piece).map(|hole| hole.shape);
                let (number, outline) = self.outlines.get(shapes, hole, kind);
                (number, Geometry::Outline(outline))
            }
        };
        let bounds = geometry.bounds().inflated(Vec2::splat(spread));
        if let display::Geometry::Glyph(glyph) = &first.shape.geometry {
            self.lose_if(glyph.variation != Vec2::ZERO, Loss::FontVariation);
            // The glyph at rest stands in the middle of the varied one's room.
            origin.x += glyph.added_advance(glyph.variation) / 2.0;
        }
        let exact = transform * Mat3::from_translation(origin);
        let transform = linearized(exact, bounds.point(Vec2::splat(0.5)));
        let strays = |corner: Vec2| project(exact, corner).distance(transform.transform_point2(corner)) > 0.05;
        self.lose_if(bounds.corners().into_iter().any(strays), Loss::Perspective);
        self.note_losses(fill, cover, trim.is_some(), greatest_scale(transform));

        let clips = [fill.clip().map(corners), fill.wipe().map(|wipe| wipe_clip(wipe, bounds, transform))];
        let opacity = paint.tint.a;
        let paint = match paint.source {
            PaintSource::Image { image, transform, .. } if fill.role() == Role::Picture => {
                let known = self.images.iter().position(|(id, _)| *id == image.id());
                if known.is_none() {
                    self.images.push((image.id(), data_address(image.pixels())?));
                }
                let transform = Affine2::from_translation(-origin) * Affine2::from_mat3(transform);
                MarkPaint::Image { number: known.unwrap_or(self.images.len() - 1), size: image.size(), transform }
            }
            _ => self.paint(&paint, origin),
        };
        let is_gradient = matches!(paint, MarkPaint::Gradient { .. });
        let id = MarkId {
            group: 0,
            place: Place::new(fill.layer(), fill.tag(), first.character).in_copy(fill.copy().order),
            outline,
            is_gradient,
        };
        Ok(Some((id, Mark { geometry, spread, trim, paint, opacity, pivot, transform, clips })))
    }

    /// The alpha of what lies over a character's part of `fill`, which then joins it.
    fn cover_of(&mut self, fill: Fill<'_>, character: u32) -> f32 {
        let (cover, alpha) = (self.cover.get(&character).copied().unwrap_or(0.0), fill.paint().tint.a);
        match fill.role() {
            Role::Body => drop(self.cover.insert(character, alpha)),
            Role::Stroke => drop(self.cover.insert(character, cover.min(alpha))),
            _ => {}
        }
        cover
    }

    /// `cover` is the alpha of what lies over `fill`, and `scale` how much it is enlarged.
    fn note_losses(&mut self, fill: Fill<'_>, cover: f32, is_trimmed: bool, scale: f32) {
        self.lose_if(fill.blur() != Vec2::ZERO, Loss::Blur);
        self.lose_if(fill.is_lit(), Loss::Light);
        self.lose_if(fill.wipe().is_some_and(|wipe| is_soft(wipe, scale)), Loss::SoftWipe);
        self.lose_if(is_trimmed && fill.role() == Role::Stroke, Loss::WriteOn);
        // A fade lowers both alphas alike, and passes.
        let (joins_characters, alpha) =
            (fill.shapes().array_windows().any(|[a, b]| a.character != b.character), fill.paint().tint.a);
        self.lose_if(
            joins_characters && fill.role() == Role::Stroke && cover < alpha && !is_trimmed,
            Loss::JoinedOutline,
        );
        self.lose_if(joins_characters && fill.role() == Role::Shadow && alpha < cover, Loss::JoinedShadow);
    }

    /// `paint`, measured from `origin`.
    fn paint(&mut self, paint: &Paint<'_>, origin: Vec2) -> MarkPaint {
        let is_solid = |source: PaintSource<'_>| matches!(source, PaintSource::Solid);
        self.lose_if(paint.overlays().any(|overlay| !is_solid(overlay.source)), Loss::Shine);
        let (ramp, geometry, extend, transform) = match paint.source {
            PaintSource::Solid => return MarkPaint::Solid(paint.tint),
            PaintSource::Gradient { ramp, geometry, extend, transform } => (ramp, geometry, extend, transform),
            PaintSource::Image { image, .. } | PaintSource::ImageAlpha { image, .. } => {
                self.lose_if(true, Loss::PictureFill);
                return MarkPaint::Solid(Color::from_srgb8(image.level(image.level_count() - 1)[(0, 0)].0));
            }
        };
        let radii = Vec2::new(transform.x_axis.length(), transform.y_axis.length());
        let (is_radial, start, end) = match geometry {
            Gradient::Linear { start, end } => {
                // Its bands are square to its line only before the transform.
                let slope = Affine2::from_mat3(transform).matrix2.inverse().transpose() * (end - start)
                    / start.distance_squared(end);
                (false, project(transform, start), project(transform, start) + slope / slope.length_squared())
            }
            Gradient::Radial { start, end, end_radius, .. } => {
                self.lose_if(start != end, Loss::GradientEffect);
                let center = project(transform, end);
                (true, center, center + Vec2::X * end_radius * radii.element_product().sqrt())
            }
            Gradient::Sweep { .. } => {
                self.lose_if(true, Loss::GradientEffect);
                return MarkPaint::Solid(Color::from_srgb8(ramp.samples()[0]));
            }
        };
        let is_tinted =
            Color { a: 1.0, ..paint.tint } != Color::WHITE || paint.overlays().any(|it| is_solid(it.source));
        self.lose_if(
            is_tinted || extend != Extend::Pad || is_radial && (radii.x / radii.y - 1.0).abs() > 1e-3,
            Loss::GradientEffect,
        );
        let known = self.ramps.iter().find(|known| ***known == *ramp).cloned();
        let ramp = known.unwrap_or_else(|| self.ramps.push_mut(Arc::new(ramp.clone())).clone());
        MarkPaint::Gradient { ramp, is_radial, start: start - origin, end: end - origin }
    }
}

/// Whether its edge is wider than a px, of something that is enlarged by `scale`.
fn is_soft(wipe: Wipe, scale: f32) -> bool {
    wipe.opaque.distance(wipe.clear) > 1.05 * scale.max(1.0)
}

fn corners(clip: ClipRect) -> [Vec2; 4] {
    clip.rect.corners().map(|corner| clip.transform.transform_point2(corner))
}

/// How far from a character's edge the inside of its stroke in `fill` is, in px.
fn inner_radius(fill: Fill<'_>, character: u32) -> f32 {
    let radius =
        |part: &PlacedShape<'_>| if let Stroking::Dilated(radius) = part.shape.stroking { radius } else { 0.0 };
    fill.cutouts().iter().filter(|part| part.character == character).map(radius).fold(0.0, f32::max)
}

/// A rectangle that ends in the middle of the wipe's edge, and holds all of `bounds` under `transform` behind that.
fn wipe_clip(wipe: Wipe, bounds: Rect, transform: Affine2) -> [Vec2; 4] {
    let (center, way) =
        (transform.transform_point2(bounds.point(Vec2::splat(0.5))), (wipe.clear - wipe.opaque).normalize_or(Vec2::X));
    let radius = bounds.size().length() * greatest_scale(transform).max(1.0);
    let front = (wipe.opaque.midpoint(wipe.clear) - center).dot(way).clamp(-radius, radius);
    [(front, -1.0), (front, 1.0), (-radius, 1.0), (-radius, -1.0)]
        .map(|(along, side)| center + way * along + way.perp() * side * radius)
}
