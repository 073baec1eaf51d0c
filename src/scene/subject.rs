//! What a layer shows, laid out on the canvas.

use std::path::Path;
use std::sync::Arc;

use glam::Vec2;

use super::budget::Budget;
use super::spec::{Content, ImageSpec, RectSpec};
use super::{Layer, SceneSpec, template};
use crate::input::names;
use crate::paint::load_picture;
use crate::preset::Preset;
use crate::raster::Image;
use crate::text::style::Fill;
use crate::text::{Layout, Placement};
use crate::{Character, Error, Fonts, Rect, Result, RichText, Style};

/// A text, or a box that is animated as one character.
pub(crate) enum Subject {
    Text(Box<Layout>),
    Rect { character: Character, radius: f32 },
    Picture { character: Character, radius: f32, picture: Arc<Image> },
}

impl Subject {
    pub(crate) fn characters(&self) -> &[Character] {
        match self {
            Self::Text(layout) => &layout.characters,
            Self::Rect { character, .. } | Self::Picture { character, .. } => std::slice::from_ref(character),
        }
    }

    pub(crate) fn layout(&self) -> Option<&Layout> {
        match self {
            Self::Text(layout) => Some(layout),
            _ => None,
        }
    }

    /// Its box at rest. That of an empty text is empty.
    pub(crate) fn block(&self) -> Rect {
        match self {
            Self::Text(layout) if layout.characters.is_empty() => Rect::EMPTY,
            Self::Text(layout) => layout.block,
            Self::Rect { character, .. } | Self::Picture { character, .. } => character.cell,
        }
    }

    pub(super) fn translate(&mut self, offset: Vec2) {
        match self {
            Self::Text(layout) => layout.translate(offset),
            Self::Rect { character, .. } | Self::Picture { character, .. } => character.translate(offset),
        }
    }
}

/// `style` with its fonts' and its picture's paths counted from `folder`.
pub(crate) fn resolve_paths(style: &Style, folder: &Path) -> Style {
    let mut style = style.clone();
    for font in style.font.values_mut() {
        font.0 = resolve_font(&font.0, folder);
    }
    if let Some(Fill::Image(path)) = style.fill.as_mut().map(|fill| fill.value_mut()) {
        *path = folder.join(&*path);
    }
    style
}

fn resolve_font(font: &str, folder: &Path) -> String {
    if Fonts::is_file(font) { folder.join(font).to_string_lossy().into_owned() } else { font.to_owned() }
}

/// Lays out the subject of every layer, each in its own of `styles`.
pub(super) fn lay_out(spec: &SceneSpec, styles: &[Style], fonts: &Fonts, budget: &mut Budget) -> Result<Vec<Subject>> {
    let mut setter = Setter { spec, styles, fonts, budget, subjects: spec.layers.iter().map(|_| None).collect() };
    let (surrounded, samples) = (surrounded_layers(&spec.layers)?, spec.shutter().offsets().count());
    // A rect waits for the layers that it lies around, which may be rects themselves.
    let mut waiting: Vec<usize> = (0..spec.layers.len()).collect();
    while !waiting.is_empty() {
        let is_ready = |&index: &usize| surrounded[index].iter().all(|&inner| setter.subjects[inner].is_some());
        let (ready, later): (Vec<usize>, Vec<usize>) = waiting.into_iter().partition(is_ready);
        if ready.is_empty() {
            let error = Error::input("this rect lies around itself").with_help("take an id out of the circle");
            return Err(error.within("around").within("rect").within(later[0]));
        }
        for index in ready {
            let subject = setter.subject(index, &surrounded[index]).map_err(|error| error.within(index))?;
            setter.budget.add_characters(subject.characters().len(), samples).map_err(|error| error.within(index))?;
            setter.subjects[index] = Some(subject);
        }
        waiting = later;
    }
    Ok(setter.subjects.into_iter().flatten().collect())
}

/// For each layer, the indices of the layers that it lies around.
fn surrounded_layers(layers: &[Layer]) -> Result<Vec<Vec<usize>>> {
    let mut indices = std::collections::BTreeMap::new();
    for (index, id) in layers.iter().enumerate().filter_map(|(index, layer)| Some((index, layer.id.as_deref()?))) {
        if indices.insert(id, index).is_some() {
            let error = Error::input(format!("two layers have the id `{id}`")).with_help("rename one");
            return Err(error.within("id").within(index));
        }
    }
    let find =
        |id: &String| indices.get(&**id).copied().ok_or_else(|| names::unknown("layer", id, indices.keys().copied()));
    let surrounded = |(index, layer): (usize, &Layer)| {
        let found: Result<Vec<usize>> = layer.rect.iter().flat_map(|rect| &rect.around).map(find).collect();
        found.map_err(|error| error.within("around").within("rect").within(index))
    };
    layers.iter().enumerate().map(surrounded).collect()
}

struct Setter<'a> {
    spec: &'a SceneSpec,
    styles: &'a [Style],
    fonts: &'a Fonts,
    budget: &'a mut Budget,
    subjects: Vec<Option<Subject>>,
}

impl Setter<'_> {
    fn subject(&mut self, index: usize, surrounded: &[usize]) -> Result<Subject> {
        let (layer, style) = (&self.spec.layers[index], &self.styles[index]);
        let placement = Placement { canvas: self.spec.size.fixed(), position: layer.point(), anchor: layer.anchor };
        let boxed = |point: Vec2, size: Vec2| {
            let min = point - size * layer.anchor.fraction();
            Character::of_box(Rect { min, max: min + size }, style.font_size)
        };
        match layer.content()? {
            Content::Text(text) => {
                let text = self.rich_text(text, layer.markup).map_err(|error| error.within("text"))?;
                let layout = Layout::new(&text, style, self.fonts, placement).map_err(blame_style_or_text)?;
                Ok(Subject::Text(Box::new(layout)))
            }
            Content::Rect(rect) => {
                let (point, size) = match self.area_around(rect, surrounded) {
                    None => (placement.point(style), Vec2::from(rect.size.map(Option::unwrap_or_default))),
                    // With nothing to lie around, there is nothing to draw.
                    Some(area) if area.is_empty() => (placement.point(style), Vec2::ZERO),
                    Some(area) => {
                        let size = [0, 1].map(|axis| rect.size[axis].unwrap_or(area.size()[axis]));
                        (area.point(layer.anchor.fraction()) + layer.point().unwrap_or_default(), size.into())
                    }
                };
                Ok(Subject::Rect { character: boxed(point, size), radius: rect.radius })
            }
            Content::Image(image) => {
                let picture = self.picture(image).map_err(|error| error.within("image"))?;
                let character = boxed(placement.point(style), fitted_size(picture.size(), image.size));
                Ok(Subject::Picture { character, radius: image.radius, picture })
            }
        }
    }

    fn rich_text(&mut self, text: &str, is_markup: bool) -> Result<RichText> {
        let text =
            template::expand(text, &self.spec.variables, if is_markup { RichText::escape } else { str::to_owned })?;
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
        text.resolve_fonts(|font| Ok(resolve_font(font, &self.spec.origin.folder)))?;
        Ok(text)
    }

    fn area_around(&self, rect: &RectSpec, surrounded: &[usize]) -> Option<Rect> {
        let blocks = surrounded.iter().filter_map(|&index| self.subjects[index].as_ref()).map(Subject::block);
        let padding = rect.padding.as_ref().map_or(Vec2::ZERO, |padding| padding.0);
        blocks.reduce(Rect::union).map(|area| area.inflated(padding))
    }

    fn picture(&self, image: &ImageSpec) -> Result<Arc<Image>> {
        let path = self.spec.origin.folder.join(template::expand(&image.path, &self.spec.variables, str::to_owned)?);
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
