//! What the studio asks of a scene, beyond the public [queries](super::query).

use std::ops::Range;
use std::sync::Arc;

use glam::{Mat3, Vec2};

use super::built::Scene;
use super::layer::BoundLayer;
use super::poser::{Instant, Poser};
use super::spec::template;
use crate::paint::plate_padding;
use crate::text::written_range;
use crate::{Character, Rect};

/// A layer at rest, in its own space.
pub(crate) struct Geometry {
    /// The box that its anchor refers to.
    pub(crate) block: Rect,
    /// That with any plate.
    pub(crate) plate: Rect,
    pub(crate) baseline: Option<f32>,
    /// Its anchor's point.
    pub(crate) pivot: Vec2,
    /// To its group's space.
    pub(crate) transform: Mat3,
}

/// A layer at one time.
pub(crate) struct Sighting {
    /// From its own space to the picture, and from its group's.
    pub(crate) transform: Mat3,
    pub(crate) outer: Mat3,
    pub(crate) is_seen: bool,
}

/// A character, and its bytes in its layer's text.
pub(crate) struct SourcedCharacter<'a> {
    pub(crate) character: &'a Character,
    pub(crate) written: Range<usize>,
    /// With the variables filled in.
    pub(crate) expanded: Range<usize>,
}

impl Scene {
    /// Those in the group at `index`, or else in none, in the order of drawing.
    pub(crate) fn layers_in(&self, group: Option<usize>) -> impl Iterator<Item = &BoundLayer> {
        let tree = self.tree();
        let members = group.map_or(&tree.roots, |group| &tree.nodes[group].children);
        members.iter().filter_map(|&index| self.bound_layers().get(index).map(Arc::as_ref))
    }

    pub(crate) fn geometry(&self, layer: &BoundLayer) -> Geometry {
        let (content, block) = (&layer.content, layer.content.block());
        let em = content.layout().and_then(|layout| layout.characters.iter().map(|it| it.font_size).reduce(f32::min));
        Geometry {
            block,
            plate: block.inflated(em.map_or(Vec2::ZERO, |em| plate_padding(&layer.style, em))),
            baseline: content.baseline(),
            pivot: content.anchor_point(layer.spec.anchor),
            transform: layer.index.map_or(Mat3::IDENTITY, |index| self.tree().nodes[index].motion.rest()),
        }
    }

    /// One for each of its layers.
    pub(crate) fn sightings(&self, time: f64) -> impl Iterator<Item = Sighting> {
        let (mut poser, view) = (Poser::default(), Mat3::from(self.viewport().transform));
        self.bound_layers().iter().enumerate().map(move |(index, layer)| {
            let pose = poser.on_canvas(self.stage(), index, Instant::at(time));
            let own = self.tree().nodes[index].motion.at(Some(time - layer.start)).transform;
            let is_seen = layer.is_shown(time) && pose.opacity > 0.0 && self.tree().is_seen(index);
            // What has shrunk to nothing can still be handled where it rests.
            let (transform, own) = if pose.transform.determinant().abs() > 1e-6 {
                (view * pose.transform, own)
            } else {
                (view * self.tree().to_canvas(index), self.tree().nodes[index].motion.rest())
            };
            let outer = Some(transform * own.inverse()).filter(Mat3::is_finite).unwrap_or(view);
            Sighting { transform, outer, is_seen }
        })
    }

    /// When the camera arrives at each of its written keys, by their indices. One whose layers are empty is left out.
    pub(crate) fn camera_arrivals(&self) -> &[(usize, f64)] {
        self.contents.camera.as_ref().map_or(&[], |camera| &camera.arrivals)
    }

    pub(crate) fn without_motion_blur(mut self) -> Self {
        if self.settings().motion_blur.is_some() {
            Arc::make_mut(&mut self.contents).settings.motion_blur = None;
        }
        self
    }
}

impl BoundLayer {
    /// Its text with the variables filled in, and the characters of that. There are none for a text from a file.
    pub(crate) fn sourced_characters(&self) -> Option<(String, Vec<SourcedCharacter<'_>>)> {
        let (layout, written, is_markup) = (self.content.layout()?, self.spec.text.as_deref()?, self.spec.markup);
        let text = template::expand(written, &self.scope, is_markup).ok()?;
        let characters = layout.characters.iter().zip(&layout.attributes).filter_map(|(character, attributes)| {
            let expanded = written_range(&text, is_markup, attributes.source as usize)?;
            let written = template::written_range(written, &self.scope, is_markup, expanded.clone())?;
            Some(SourcedCharacter { character, written, expanded })
        });
        let characters = characters.collect();
        Some((text, characters))
    }
}
