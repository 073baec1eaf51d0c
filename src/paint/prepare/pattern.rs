//! Gradients and pictures that fill the letters, with CSS's geometry.

use std::sync::Arc;

use glam::{Mat3, Vec2};

use super::cluster::GroupBox;
use super::gradient::GradientFill;
use crate::animation::Group;
use crate::assets::Loader;
use crate::display::{Extend, Image, PaintSource};
use crate::paint::picture::{PictureFit, load_picture};
use crate::text::style::{Fill, FillScope};
use crate::{Rect, Result};

pub(crate) struct Pattern {
    /// What one copy spans.
    pub(crate) scope: Group,
    kind: Kind,
}

enum Kind {
    Gradient(GradientFill),
    Image(Arc<Image>),
}

impl Pattern {
    /// `group_boxes` are those of the layer that it fills.
    pub(crate) fn new(
        fill: &Fill,
        scope: FillScope,
        group_boxes: &[Vec<GroupBox>; 4],
        font_size: f32,
        loader: &Loader,
    ) -> Result<Self> {
        let scope = match scope {
            FillScope::Block => Group::Block,
            FillScope::Line => Group::Line,
            FillScope::Word => Group::Word,
            FillScope::Character => Group::Character,
        };
        let areas = group_boxes[scope as usize].iter().map(|group| group.cells);
        let kind = match fill {
            Fill::Gradient(spec) => Kind::Gradient(GradientFill::new(spec, font_size, areas)),
            Fill::Image(path) => Kind::Image(load_picture(loader, path)?),
        };
        Ok(Self { scope, kind })
    }

    /// The box that one copy spans. A gradient's end colours go on beyond it, but a picture has to cover all the ink.
    pub(crate) fn area(&self, group: GroupBox) -> Rect {
        match self.kind {
            Kind::Gradient(_) => group.cells,
            Kind::Image(_) => group.ink,
        }
    }

    /// The pattern over `area`, moved by `offset` times its own size.
    pub(crate) fn source(&self, area: Rect, offset: Vec2) -> PaintSource<'_> {
        let offset = offset.map(|offset| offset.rem_euclid(1.0));
        let extend = if offset == Vec2::ZERO { Extend::Pad } else { Extend::Repeat };
        match &self.kind {
            Kind::Image(image) => {
                let placement =
                    PictureFit::Cover.place(image.size(), area) * Mat3::from_translation(offset * image.size());
                PaintSource::Image { image, extend, transform: placement }
            }
            // A gradient moves along its own line, whichever way that runs, so that an offset of 1 is a whole cycle.
            Kind::Gradient(gradient) => gradient.source(area, (offset != Vec2::ZERO).then(|| offset.element_sum())),
        }
    }
}
