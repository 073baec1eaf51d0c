//! A digest of all that decides a command's pixels, by which two display lists are compared.

use glam::{Mat3, Vec2};

use super::composite::Composite;
use super::digest::Digest;
use super::effects::{ClipRect, Wipe};
use super::figure::PlacedShape;
use super::fill::{Fill, Role};
use super::gradient::Gradient;
use super::paint::{Paint, PaintSource};
use crate::{Color, Rect};

impl Digest {
    #[inline]
    fn floats(self, values: [f32; 4]) -> Self {
        self.words(bytemuck::cast(values))
    }

    #[inline]
    fn points(self, first: Vec2, second: Vec2) -> Self {
        self.floats([first.x, first.y, second.x, second.y])
    }

    #[inline]
    fn matrix(self, matrix: Mat3, more: [f32; 3]) -> Self {
        let [a, b, c, d, e, f, g, h, i] = matrix.to_cols_array();
        self.floats([a, b, c, d]).floats([e, f, g, h]).floats([i, more[0], more[1], more[2]])
    }

    #[inline]
    fn shapes(self, shapes: &[PlacedShape<'_>]) -> Self {
        shapes.iter().fold(self, |digest, part| digest.words([part.id(), bytemuck::cast(part.offset)]))
    }

    fn source(self, source: PaintSource<'_>, tint: Color) -> Self {
        let digest = self.floats(tint.to_array());
        let (kind, id, extend, transform) = match source {
            PaintSource::Solid => return digest,
            PaintSource::Gradient { ramp, geometry, extend, transform } => {
                let (kind, points, numbers) = match geometry {
                    Gradient::Linear { start, end } => (1.0, [start, end], [0.0; 2]),
                    Gradient::Radial { start, start_radius, end, end_radius } => {
                        (2.0, [start, end], [start_radius, end_radius])
                    }
                    Gradient::Sweep { center, start_angle, end_angle } => (3.0, [center; 2], [start_angle, end_angle]),
                };
                (
                    kind,
                    Self::NEW
                        .words([ramp.id(), 0])
                        .points(points[0], points[1])
                        .points(numbers.into(), Vec2::ZERO)
                        .finish(),
                    extend,
                    transform,
                )
            }
            PaintSource::Image { image, extend, transform } => (4.0, image.id(), extend, transform),
            PaintSource::ImageAlpha { image, extend, transform } => (5.0, image.id(), extend, transform),
        };
        digest.words([id, extend as u64]).matrix(transform, [kind; 3])
    }

    fn paint(self, paint: &Paint<'_>) -> Self {
        paint.overlays().fold(self.source(paint.source, paint.tint), |digest, it| digest.source(it.source, it.tint))
    }

    fn trim(self, wipe: Option<Wipe>, clip: Option<ClipRect>) -> Self {
        let digest = wipe.map_or(self, |wipe| self.points(wipe.opaque, wipe.clear));
        clip.map_or(digest, |clip| digest.points(clip.rect.min, clip.rect.max).matrix(clip.transform.into(), [0.0; 3]))
    }

    #[inline]
    pub(super) fn fill(self, Fill { record, tables }: Fill<'_>) -> Self {
        let [start, middle, end] = record.shapes;
        let kind = f32::from(u8::from(record.cutouts.are_beside) + 2 * u8::from(record.tag.role == Role::LongShadow));
        let counts = [record.cutouts.alpha, (middle - start) as f32, kind];
        let digest = self.matrix(record.transform, counts).shapes(&tables.shapes[start as usize..end as usize]);
        let digest = match tables.paints.get(record.paint as usize) {
            Some(paint) => digest.paint(paint),
            None => digest.floats(record.tint.to_array()),
        };
        let digest = tables.reliefs.get(record.relief as usize).map_or(digest, |relief| relief.digest(digest));
        let effects = tables.effects.get(record.effects as usize);
        effects.map_or(digest, |it| digest.points(it.blur, Vec2::NEG_ONE).trim(it.wipe, it.clip))
    }

    pub(super) fn push_group(self, bounds: Rect, blur: Vec2) -> Self {
        self.points(bounds.min, bounds.max).points(blur, Vec2::NEG_X)
    }

    pub(super) fn end_sample(self) -> Self {
        self.words([1, 1])
    }

    pub(super) fn pop_group(
        self,
        Composite { gain, silhouette, shape, wipe, clip, opacity, mode, is_channel, id: _ }: Composite<'_>,
    ) -> Self {
        let digest = self.floats([gain, opacity, f32::from(mode as u8), -2.0 - f32::from(is_channel)]);
        let digest = silhouette.map_or(digest, |color| digest.floats(color.to_array()).words([2, 2]));
        shape.map_or(digest, |it| digest.matrix(it.transform, [0.0; 3]).shapes(it.parts)).trim(wipe, clip)
    }
}
