//! Lays out what each layer shows, in the order in which the layers depend on one another.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;

use super::budget::Budget;
use super::content::LayerContent;
use super::spec::{Content, FlatLayer, ImageSpec};
use super::{SceneSpec, template};
use crate::display::{Image, transformed_bounds};
use crate::input::names;
use crate::paint::load_picture;
use crate::preset::Preset;
use crate::text::style::FontName;
use crate::text::{Layout, Placement};
use crate::{Character, Error, Fonts, Rect, Result, RichText, Style};

/// The layers' indices, by their ids.
pub(super) struct Ids<'a>(BTreeMap<&'a str, usize>);

impl<'a> Ids<'a> {
    pub(super) fn of(layers: &[FlatLayer<'a>]) -> Result<Self> {
        let mut indices = BTreeMap::new();
        for (index, layer) in layers.iter().enumerate() {
            if let Some(id) = layer.spec.id.as_deref()
                && indices.insert(id, index).is_some()
            {
                let error = Error::input(format!("two layers have the id `{id}`")).with_help("rename one");
                return Err(layer.path.locate(error.within("id")));
            }
        }
        Ok(Self(indices))
    }

    pub(super) fn find(&self, id: &str) -> Result<usize> {
        self.0.get(id).copied().ok_or_else(|| names::unknown("layer", id, self.0.keys().copied()))
    }
}

/// A layer whose box is needed, and then those of its groups whose transforms bring it to where it is needed.
type Reference = Vec<usize>;

/// Lays out the content of each of `layers`, in its own of `styles`.
pub(super) fn lay_out(
    spec: &SceneSpec,
    layers: &[FlatLayer<'_>],
    styles: &[Style],
    fonts: &Fonts,
    budget: &mut Budget,
) -> Result<Vec<LayerContent>> {
    let mut layouter =
        Layouter { spec, layers, styles, fonts, budget, contents: layers.iter().map(|_| None).collect() };
    let (enclosed, samples) = (enclosed_layers(layers)?, spec.shutter().offsets().count());
    // A rect waits for the layers that it lies around, and a group for its children.
    let mut waiting: Vec<usize> = (0..layers.len()).collect();
    while !waiting.is_empty() {
        let is_ready =
            |&index: &usize| enclosed[index].iter().flatten().all(|&inner| layouter.contents[inner].is_some());
        let (ready, later): (Vec<usize>, Vec<usize>) = waiting.into_iter().partition(is_ready);
        if let Some(&rect) = later.iter().find(|&&index| ready.is_empty() && layers[index].spec.group.is_none()) {
            let error = Error::input("this rect lies around itself").with_help("take an id out of the circle");
            return Err(layers[rect].path.locate(error.within("around").within("rect")));
        }
        for index in ready {
            let locate = |error| layers[index].path.locate(error);
            let content = layouter.content(index, &enclosed[index]).map_err(locate)?;
            layouter.budget.add_characters(content.characters().len(), samples).map_err(locate)?;
            layouter.contents[index] = Some(content);
        }
        waiting = later;
    }
    Ok(layouter.contents.into_iter().flatten().collect())
}

/// For each layer, those that it lies around or holds.
fn enclosed_layers(layers: &[FlatLayer<'_>]) -> Result<Vec<Vec<Reference>>> {
    let (ids, mut enclosed) = (Ids::of(layers)?, vec![Vec::new(); layers.len()]);
    let groups_of = |index: usize| std::iter::successors(layers[index].parent, |&group| layers[group].parent);
    for (index, layer) in layers.iter().enumerate() {
        if let Some(group) = layer.parent {
            enclosed[group].push(vec![index]);
        }
        for id in layer.spec.rect.iter().flat_map(|rect| &rect.around) {
            let inner = ids.find(id).map_err(|error| layer.path.locate(error.within("around").within("rect")))?;
            let apart = groups_of(inner).take_while(|&group| groups_of(index).all(|own| own != group));
            enclosed[index].push(std::iter::once(inner).chain(apart).collect());
        }
    }
    Ok(enclosed)
}

struct Layouter<'a> {
    spec: &'a SceneSpec,
    layers: &'a [FlatLayer<'a>],
    styles: &'a [Style],
    fonts: &'a Fonts,
    budget: &'a mut Budget,
    contents: Vec<Option<LayerContent>>,
}

impl Layouter<'_> {
    fn content(&mut self, index: usize, enclosed: &[Reference]) -> Result<LayerContent> {
        let (layer, style) = (self.layers[index].spec, &self.styles[index]);
        let placement = Placement { canvas: self.spec.size.fixed(), position: layer.point(), anchor: layer.anchor };
        let boxed = |point: Vec2, size: Vec2| {
            let min = point - size * layer.anchor.fraction();
            Character::of_box(Rect { min, max: min + size }, style.font_size)
        };
        match layer.content()? {
            Content::Text(text) => {
                let text = self.rich_text(text, layer.markup).map_err(|error| error.within("text"))?;
                let layout = Layout::new(&text, style, self.fonts, placement).map_err(blame_style_or_text)?;
                Ok(LayerContent::Text(Box::new(layout)))
            }
            Content::Rect(rect) => {
                let (point, size) = match self.area_around(enclosed).map(|area| area.inflated(rect.get_padding())) {
                    None => (placement.point(style), Vec2::from(rect.size.map(Option::unwrap_or_default))),
                    // With nothing to lie around, there is nothing to draw.
                    Some(area) if area.is_empty() => (placement.point(style), Vec2::ZERO),
                    Some(area) => {
                        let size = [0, 1].map(|axis| rect.size[axis].unwrap_or(area.size()[axis]));
                        (area.point(layer.anchor.fraction()) + layer.point().unwrap_or_default(), size.into())
                    }
                };
                Ok(LayerContent::Rect { character: boxed(point, size), radius: rect.radius })
            }
            Content::Group(_) => Ok(LayerContent::Group(self.area_around(enclosed).unwrap_or(Rect::EMPTY))),
            Content::Image(image) => {
                let picture = self.picture(image).map_err(|error| error.within("image"))?;
                let character = boxed(placement.point(style), fitted_size(picture.size(), image.size));
                Ok(LayerContent::Picture { character, radius: image.radius, picture })
            }
        }
    }

    fn rich_text(&mut self, text: &str, is_markup: bool) -> Result<RichText> {
        let text = template::expand(text, &self.spec.variables, is_markup)?;
        self.budget.add_text(&text)?;
        if !is_markup {
            return Ok(text.into());
        }
        let tags: Vec<&str> = self
            .spec
            .tags
            .keys()
            .map(String::as_str)
            .chain(Preset::builtin_names().map(|name| -> &str { name }))
            .collect();
        let mut text = RichText::from_markup(&text, self.spec.origin.text_name(), &tags)?;
        text.resolve_fonts(|font| Ok(FontName(font.to_owned()).in_folder(&self.spec.origin.folder).0))?;
        Ok(text)
    }

    /// Around the boxes of the `enclosed` layers, with their transforms, if there are any.
    fn area_around(&self, enclosed: &[Reference]) -> Option<Rect> {
        let block = |reference: &Reference| {
            let mut steps = reference
                .iter()
                .filter_map(|&index| Some((self.contents[index].as_ref()?, self.layers[index].spec)))
                .peekable();
            let block = steps.peek()?.0.block();
            Some(
                steps.fold(block, |block, (content, layer)| transformed_bounds(block, content.transform(layer).into())),
            )
        };
        enclosed.iter().filter_map(block).reduce(Rect::union)
    }

    fn picture(&self, image: &ImageSpec) -> Result<Arc<Image>> {
        let path = self.spec.origin.folder.join(template::expand(&image.path, &self.spec.variables, false)?);
        load_picture(self.fonts.loader(), &path)
    }
}

/// A layout's error that names a field is about the style, and any other about the text.
fn blame_style_or_text(error: Error) -> Error {
    let field = if error.steps().is_empty() { "text" } else { "style" };
    error.within(field)
}

/// The largest size of a picture's shape that stays within the given `sides`.
fn fitted_size(natural: Vec2, sides: [Option<f32>; 2]) -> Vec2 {
    let scales = [0, 1].map(|axis| sides[axis].map(|side| side / natural[axis]));
    natural * scales.into_iter().flatten().reduce(f32::min).unwrap_or(1.0)
}
