//! The outline of clusters that are drawn as one, with their strokes.

use glam::Vec2;

use super::posed::PosedLayer;
use crate::display::{Digest, Shape, ShapeBuilder};
use crate::paint::prepare::layer::LayerKind;

/// The shapes of `run`, in the space of its first cluster.
pub(crate) fn parts<'a>(posed: PosedLayer<'a>, run: &[u32]) -> impl Iterator<Item = (&'a Shape, Vec2)> {
    let glyphs = run.iter().flat_map(move |&cluster| {
        let shift = posed.shift_from(run[0], cluster);
        posed.glyphs(cluster).iter().map(move |glyph| (&*glyph.shapes, glyph.origin + shift))
    });
    let shapes = glyphs.flat_map(move |(shapes, offset)| {
        // Neither dashes nor a stroke that is being written hold the fill.
        let is_whole = posed.layer.strokes.dashed.is_none() && shapes.key.writing.is_none();
        let stroke = shapes.outermost();
        let fill = (stroke.is_none() || !is_whole).then_some(&shapes.fill);
        let picture = shapes.picture.iter().filter(move |_| posed.layer.kind == LayerKind::Svg && stroke.is_none());
        let all = stroke.into_iter().chain(fill).chain(picture.flat_map(|picture| picture.shapes()));
        all.map(move |shape| (shape, offset))
    });
    shapes.filter(|(shape, _)| !shape.is_empty())
}

/// What tells the outline of `run` from others, wherever it is, and where its first shape is.
pub(crate) fn identify(posed: PosedLayer<'_>, run: &[u32]) -> Option<(u64, Vec2)> {
    let (_, origin) = parts(posed, run).next()?;
    let add =
        |digest: Digest, (shape, offset): (&Shape, Vec2)| digest.words([shape.id(), bytemuck::cast(offset - origin)]);
    Some((parts(posed, run).fold(Digest::NEW, add).finish(), origin))
}

/// The union of a run's shapes, which is kept until they change.
#[derive(Default)]
pub(crate) struct RunOutline {
    id: u64,
    union: Shape,
}

impl RunOutline {
    /// It is measured from the `origin` that comes with the run's `id`.
    pub(crate) fn get<'a>(
        &'a mut self,
        posed: PosedLayer<'a>,
        run: &[u32],
        (id, origin): (u64, Vec2),
        builder: &mut ShapeBuilder,
    ) -> &'a Shape {
        let mut all = parts(posed, run);
        if let (Some((only, _)), None) = (all.next(), all.next()) {
            return only;
        }
        if std::mem::replace(&mut self.id, id) != id {
            builder.union(parts(posed, run).map(|(shape, offset)| (shape, offset - origin)), &mut self.union);
        }
        &self.union
    }
}
