//! Lays out a layer that is no group.

use std::path::PathBuf;

use glam::Vec2;
use kurbo::{Affine, BezPath, Ellipse, Shape as _};

use super::layouter::{LaterText, Layouter};
use crate::input::path_data;
use crate::paint::{Svg, line_width, load_picture};
use crate::scene::content::LayerContent;
use crate::scene::spec::{Content, ImageSpec, ShapeSpec, VariableType, template};
use crate::text::is_tangled;
use crate::{Character, Error, Rect, Result, limits};

impl Layouter<'_> {
    /// What a layer shows, and the texts that it changes to.
    pub(super) fn leaf(&mut self, index: usize, room: Option<f32>) -> Result<(LayerContent, Vec<LaterText>)> {
        let layer = &self.layers[index];
        let content = match layer.spec.content()? {
            Content::Text(text) => {
                let text =
                    template::expand(text, &layer.scope, layer.spec.markup).map_err(|error| error.within("text"))?;
                return self.texts(index, &text, self.spec.origin.text_name(), room);
            }
            Content::TextFile(path) => return self.text_file(index, path, room),
            Content::Shape(shape) => self.shape(index, shape).map_err(|error| error.within("shape"))?,
            Content::Image(image) => self.image(index, image).map_err(|error| error.within("image"))?,
            Content::Rect(_) | Content::Group(_) => self.rect(index, None),
        };
        Ok((content, Vec::new()))
    }

    /// A box of `size` px with the layer's anchor at `point`, or else at its place.
    fn boxed(&self, index: usize, point: Option<Vec2>, size: Vec2) -> Character {
        let (placement, style) = (self.placement(index), &self.styles[index]);
        let min = point.unwrap_or_else(|| placement.point(style)) - size * placement.anchor.fraction();
        Character::of_box(Rect { min, max: min + size }, style.font_size)
    }

    /// `around` is the box of the layers that it lies around, if it names any.
    pub(super) fn rect(&self, index: usize, around: Option<Rect>) -> LayerContent {
        let layer = &self.layers[index].spec;
        let rect = layer.rect.clone().unwrap_or_default();
        let character = match around.map(|area| area.inflated(rect.get_padding())) {
            None => self.boxed(index, None, rect.size.map(Option::unwrap_or_default).into()),
            // With nothing to lie around, there is nothing to draw.
            Some(area) if area.is_empty() || !area.size().is_finite() => self.boxed(index, None, Vec2::ZERO),
            Some(area) => {
                let size = [0, 1].map(|axis| rect.size[axis].unwrap_or(area.size()[axis]));
                self.boxed(
                    index,
                    Some(area.point(layer.anchor.fraction()) + layer.point().unwrap_or_default()),
                    size.into(),
                )
            }
        };
        LayerContent::Rect { character, radius: rect.radius }
    }

    fn shape(&self, index: usize, shape: &ShapeSpec) -> Result<LayerContent> {
        let path = match (&shape.path, shape.ellipse.map(|sides| sides.map(f64::from))) {
            (Some(data), _) => path_data::parse(data)?,
            (None, sides) => {
                let [width, height] = sides.unwrap_or_default();
                let ellipse =
                    Ellipse::new((0.0, 0.0), (0.5, 0.5), 0.0).path_elements(1e-7).chain([kurbo::PathEl::ClosePath]);
                Affine::scale_non_uniform(width, height) * BezPath::from_iter(ellipse)
            }
        };
        if path.segments().next().is_none() {
            return Err(path_data::refuse("the path has no length".into()));
        }
        if is_tangled(&path) {
            return Err(Error::input("the path crosses itself too often").with_help("simplify it in a drawing program"));
        }
        let own = Rect::of_path(&path);
        let scale = fitted_scale(own.size(), shape.size);
        // A line's box holds its width.
        let margin = line_width(&path, &self.styles[index]).unwrap_or(0.0) / 2.0;
        let offset = (Vec2::splat(margin) - own.min * scale).as_dvec2();
        let path = Affine::translate((offset.x, offset.y)) * Affine::scale(scale.into()) * path;
        Ok(LayerContent::Shape { character: self.boxed(index, None, own.size() * scale + 2.0 * margin), path })
    }

    fn image(&mut self, index: usize, image: &ImageSpec) -> Result<LayerContent> {
        let (scope, style) = (&self.layers[index].scope, &self.styles[index]);
        let is_unset = |segment| match segment {
            template::Segment::Literal(_) => false,
            template::Segment::Variable(name) => scope.find(name).is_some_and(|it| {
                it.is_declared
                    && it.text.trim().is_empty()
                    && it.variable_type.is_none_or(|it| it == VariableType::Image)
            }),
        };
        if template::segments(&image.path)?.into_iter().any(is_unset) {
            return Ok(LayerContent::Rect { character: self.boxed(index, None, Vec2::ZERO), radius: 0.0 });
        }
        let path = self.path(index, &image.path)?;
        if !Svg::is_named(&path) {
            let picture = load_picture(self.fonts.loader(), &path)?;
            let character = self.boxed(index, None, picture.size() * fitted_scale(picture.size(), image.size));
            return Ok(LayerContent::Picture { character, radius: image.radius, picture });
        }
        let svg = self.budget.svg(self.fonts.loader(), &path, style.color)?;
        let scale = fitted_scale(svg.size, image.size);
        let frame = self.boxed(index, None, svg.size * scale).cell;
        crate::input::check_range("size", frame.size().max_element(), 0.0..=limits::LENGTH)?;
        let cell = |bounds: Rect| Rect { min: frame.min + bounds.min * scale, max: frame.min + bounds.max * scale };
        let characters = svg
            .shapes
            .iter()
            .enumerate()
            .map(|(index, shape)| Character::of_part(cell(shape.bounds), style.font_size, index));
        self.budget.add_characters(index, svg.shapes.len(), self.spec.shutter().offsets().count())?;
        Ok(LayerContent::Svg { characters: characters.collect(), frame, svg })
    }

    pub(super) fn path(&self, index: usize, template: &str) -> Result<PathBuf> {
        Ok(self.spec.origin.folder.join(template::expand(template, &self.layers[index].scope, false)?))
    }
}

/// The largest factor at which something of a `natural` size stays within the given `sides`.
fn fitted_scale(natural: Vec2, sides: [Option<f32>; 2]) -> f32 {
    let scales = [0, 1].map(|axis| sides[axis].map(|side| side / natural[axis]).filter(|scale| scale.is_finite()));
    scales.into_iter().flatten().reduce(f32::min).unwrap_or(1.0)
}
