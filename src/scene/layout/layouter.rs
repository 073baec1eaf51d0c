//! The state of laying out a scene, and the rects that wait for the layers which they lie around.

use std::collections::HashMap;

use glam::Vec2;

use crate::display::transformed;
use crate::paint::plate_padding;
use crate::scene::budget::Budget;
use crate::scene::content::LayerContent;
use crate::scene::motion::Motion;
use crate::scene::spec::{FlatLayer, Ids, SceneSpec, lineage};
use crate::text::Placement;
use crate::{Error, Fonts, Rect, Result, Style};

/// A layer, laid out.
pub(in crate::scene) struct Placed {
    pub(in crate::scene) content: LayerContent,
    pub(in crate::scene) later: Vec<LaterText>,
    pub(in crate::scene) motion: Motion,
    /// How far its groups have moved it.
    pub(in crate::scene) shift: Vec2,
    /// Whether its place is not its own to choose, so that it was laid out with no regard to the canvas's edges.
    pub(in crate::scene) is_carried: bool,
}

/// A text that a layer changes to.
pub(in crate::scene) struct LaterText {
    pub(in crate::scene) content: LayerContent,
    /// The index of the first of the layer's texts that differs from it only in its swaps.
    pub(in crate::scene) source: usize,
}

/// Lays out each of `layers`, in its own of `styles`.
pub(in crate::scene) fn lay_out(
    spec: &SceneSpec,
    layers: &[FlatLayer],
    ids: &Ids<'_>,
    styles: &[Style],
    fonts: &Fonts,
    budget: &mut Budget,
) -> Result<Vec<Placed>> {
    let placed = layers.iter().map(|_| None).collect();
    let mut layouter = Layouter { spec, layers, ids, styles, fonts, budget, placed, counting: HashMap::new() };
    for root in (0..layers.len()).filter(|&index| layers[index].parent.is_none()) {
        layouter.lay(root, None)?;
    }
    layouter.lay_waiting(None)?;
    if let Some(rect) = layouter.placed.iter().position(Option::is_none) {
        return Err(layouter.cycle_at(rect));
    }
    Ok(layouter.placed.into_iter().flatten().collect())
}

pub(super) struct Layouter<'a> {
    pub(super) spec: &'a SceneSpec,
    pub(super) layers: &'a [FlatLayer],
    pub(super) ids: &'a Ids<'a>,
    pub(super) styles: &'a [Style],
    pub(super) fonts: &'a Fonts,
    pub(super) budget: &'a mut Budget,
    /// A rect has none while it waits.
    pub(super) placed: Vec<Option<Placed>>,
    /// Whether a preset counts, by its reference, or by its tag and the arguments of that.
    pub(super) counting: HashMap<(String, Option<String>), bool>,
}

impl Layouter<'_> {
    /// Lays out a layer and all in it, whose texts may be `room` px wide. A rect around others waits.
    pub(super) fn lay(&mut self, index: usize, room: Option<f32>) -> Result<()> {
        let layer = &self.layers[index];
        self.placed[index] = None;
        self.budget.add_layout(self.layers.len()).map_err(|error| layer.path.locate(error))?;
        match &layer.spec.rect {
            Some(rect) if !rect.around.is_empty() => Ok(()),
            _ if layer.spec.group.is_some() => self.lay_group(index, room),
            _ => {
                let (content, later) = self.leaf(index, room).map_err(|error| layer.path.locate(error))?;
                self.place(index, content, 1.0)?;
                self.placed[index].as_mut().into_iter().zip([later]).for_each(|(placed, later)| placed.later = later);
                Ok(())
            }
        }
    }

    /// Gives a layer its `content`, which is drawn at `fit` times its size.
    pub(super) fn place(&mut self, index: usize, content: LayerContent, fit: f32) -> Result<()> {
        let (layer, canvas) = (&self.layers[index], self.spec.size.fixed());
        if layer.spec.scroll.is_some() && canvas.is_none() {
            let error = Error::input("a layer can scroll only across a canvas of a given size");
            return Err(layer.path.locate(error.with_help("give the scene a size").within("scroll")));
        }
        let (mut motion, style) = (Motion::new(&layer.spec, &content, fit), &self.styles[index]);
        if let Some((scroll, canvas)) = layer.spec.scroll.zip(canvas) {
            motion.span_canvas(scroll.axis(), canvas, self.placement(index).point(style));
        }
        self.placed[index] =
            Some(Placed { content, later: Vec::new(), motion, shift: Vec2::ZERO, is_carried: self.is_carried(index) });
        Ok(())
    }

    pub(super) fn placement(&self, index: usize) -> Placement {
        let layer = &self.layers[index].spec;
        Placement { canvas: self.spec.size.fixed(), position: layer.point(), anchor: layer.anchor }
    }

    /// The px that its texts have: what its stack gives it, or else what the canvas leaves at its place.
    pub(super) fn room(&self, index: usize, given: Option<f32>) -> Option<f32> {
        let (placement, style) = (self.placement(index), &self.styles[index]);
        if lineage(self.layers, index).any(|it| self.layers[it].spec.scroll.is_some_and(|scroll| scroll.axis() == 0)) {
            return style.asked_width();
        }
        // Under a camera, the canvas's edges are wherever that puts them.
        let placement = if self.is_framed(index) { Placement { position: None, ..placement } } else { placement };
        style.asked_width().into_iter().chain(given).reduce(f32::min).or(placement.room(style))
    }

    /// The px at which the columns of a vertical text wrap, unless its `fit` says. A group's width does not bear on that.
    pub(super) fn column_room(&self, index: usize) -> Option<f32> {
        let style = &self.styles[index];
        let rolls = lineage(self.layers, index).any(|it| self.layers[it].spec.scroll.is_some_and(|it| it.axis() == 1));
        let position = self.placement(index).position.filter(|_| !self.is_framed(index));
        let on_canvas = Placement { position, ..self.placement(index) }.room(style);
        style.max_width.or(on_canvas.filter(|_| !rolls && style.fit.is_none()))
    }

    fn is_framed(&self, index: usize) -> bool {
        !self.spec.camera.is_empty() && !lineage(self.layers, index).any(|it| self.layers[it].spec.fixed)
    }

    pub(super) fn is_carried(&self, index: usize) -> bool {
        let moves_it = |group: usize| {
            let (layer, style) = (&self.layers[group].spec, &self.styles[group]);
            layer.stack.is_some() || layer.position.is_some() || style.asked_width().is_some()
        };
        let mut lineage = lineage(self.layers, index);
        self.is_framed(index)
            || lineage.clone().skip(1).any(moves_it)
            || lineage.any(|it| self.layers[it].spec.scroll.is_some())
    }

    /// Its box in its group's space, with any plate, unless it is hidden, empty or waiting.
    pub(super) fn outer_box(&self, index: usize) -> Option<Rect> {
        let Placed { content, motion, .. } =
            self.placed[index].as_ref().filter(|_| self.layers[index].spec.get_visible())?;
        let em = content.layout().and_then(|layout| layout.characters.iter().map(|it| it.font_size).reduce(f32::min));
        let padding = em.map_or(Vec2::ZERO, |em| plate_padding(&self.styles[index], em));
        Some(transformed(motion.block.inflated(padding), motion.rest())).filter(|it| !it.is_empty())
    }

    /// Moves a layer and all in it.
    pub(super) fn translate(&mut self, index: usize, offset: Vec2) {
        for placed in self.placed[index..self.layers[index].end].iter_mut().flatten().filter(|_| offset != Vec2::ZERO) {
            placed.content.translate(offset);
            placed.later.iter_mut().for_each(|text| text.content.translate(offset));
            placed.motion.translate(offset);
            placed.shift += offset;
        }
    }

    /// Lays out each waiting rect in a `group`, or in the scene, whose layers are all in there too.
    pub(super) fn lay_waiting(&mut self, group: Option<usize>) -> Result<()> {
        let inside = group.map_or(0..self.layers.len(), |group| group + 1..self.layers[group].end);
        let mut waiting: Vec<usize> = inside.clone().filter(|&index| self.placed[index].is_none()).collect();
        loop {
            let count = waiting.len();
            for index in std::mem::take(&mut waiting) {
                let enclosed = self.enclosed(index)?;
                let is_ready = |&inner: &usize| {
                    inside.contains(&inner) && self.placed[inner..self.layers[inner].end].iter().all(Option::is_some)
                };
                if !enclosed.iter().all(is_ready) {
                    waiting.push(index);
                    continue;
                }
                let area =
                    enclosed.iter().map(|&inner| self.box_seen_from(inner, index)).fold(Rect::EMPTY, Rect::union);
                self.place(index, self.rect(index, Some(area)), 1.0)?;
                // The groups that were laid out without it take it in.
                for outer in
                    lineage(self.layers, index).skip(1).take_while(|&outer| Some(outer) != group).collect::<Vec<_>>()
                {
                    self.measure_group(outer)?;
                }
            }
            if waiting.len() == count {
                return Ok(());
            }
        }
    }

    /// The layers that a rect lies around.
    fn enclosed(&mut self, index: usize) -> Result<Vec<usize>> {
        let (layer, mut enclosed) = (&self.layers[index], Vec::new());
        let locate = |error: Error| layer.path.locate(error.within("around").within("rect"));
        for id in layer.spec.rect.iter().flat_map(|rect| &rect.around) {
            enclosed.extend(self.ids.find(id, index).map_err(locate)?);
        }
        self.budget.add_references(enclosed.len()).map_err(locate)?;
        Ok(enclosed)
    }

    /// The box of `inner`, through the transforms of those of its groups that `outer` is not in.
    fn box_seen_from(&self, inner: usize, outer: usize) -> Rect {
        let apart =
            lineage(self.layers, inner).take_while(|&group| lineage(self.layers, outer).all(|own| own != group));
        let mut motions = apart.filter_map(|index| Some(&self.placed[index].as_ref()?.motion)).peekable();
        let block = motions.peek().map_or(Rect::EMPTY, |motion| motion.block);
        motions.fold(block, |block, motion| transformed(block, motion.rest()))
    }

    fn cycle_at(&self, rect: usize) -> Error {
        let error = Error::input("this rect lies around itself").with_help("take an id out of the circle");
        self.layers[rect].path.locate(error.within("around").within("rect"))
    }
}
