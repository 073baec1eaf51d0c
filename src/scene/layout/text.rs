//! Lays out a layer's text, and those that it changes to.

use glam::Vec2;

use super::layouter::{LaterText, Layouter};
use crate::input::decode_as;
use crate::paint::MARK_TAGS;
use crate::preset::Preset;
use crate::scene::PresetSource;
use crate::scene::binding::tag_preset;
use crate::scene::content::LayerContent;
use crate::scene::spec::{lineage, template};
use crate::text::style::FontName;
use crate::text::{Layout, Placement, trim_text_file};
use crate::{Error, Rect, Result, RichText, Style, limits};

/// A text with its variables filled in, what errors call it, and which of its layer's it is: 0, or the place in `then` from 1.
struct Source<'a> {
    text: &'a str,
    name: &'a str,
    place: usize,
}

impl Layouter<'_> {
    pub(super) fn text_file(
        &mut self,
        index: usize,
        path: &str,
        room: Option<f32>,
    ) -> Result<(LayerContent, Vec<LaterText>)> {
        let read = || {
            let path = self.path(index, path)?;
            let name = path.display().to_string();
            Ok((decode_as(&name, &self.fonts.loader().bytes(&path, limits::TEXT_FILE_BYTES)?, None)?, name))
        };
        let (decoded, name) = read().map_err(|error: Error| error.within("text_file"))?;
        let (mut content, later) = self.texts(index, &trim_text_file(&decoded.text), &name, room)?;
        if let LayerContent::Text(layout) = &mut content {
            layout.warnings.extend(decoded.warning);
        }
        Ok((content, later))
    }

    /// The first `text`, which errors call `name`, and all later ones. The first gets a block that holds them all.
    pub(super) fn texts(
        &mut self,
        index: usize,
        text: &str,
        name: &str,
        room: Option<f32>,
    ) -> Result<(LayerContent, Vec<LaterText>)> {
        let (layer, mut all) = (&self.layers[index], Vec::new());
        self.budget.forget_texts(index);
        self.alternatives(index, &Source { text, name, place: 0 }, room, &mut all)?;
        for (place, written) in layer.spec.then.iter().enumerate() {
            let texts = template::expand_each(written, &layer.scope, layer.spec.markup);
            for text in texts.map_err(|error| error.within(place).within("then"))? {
                self.alternatives(index, &Source { text: &text, name: "then", place: place + 1 }, room, &mut all)?;
            }
        }
        let block = all
            .iter()
            .filter(|(it, _)| !it.characters.is_empty())
            .fold(Rect::EMPTY, |block, (it, _)| block.union(it.block));
        if all.len() > 1 && layer.parent.is_some_and(|group| self.layers[group].spec.stack.is_some()) {
            // The stack aligns the block, and each text aligns within that.
            for (layout, _) in all.iter_mut().filter(|(layout, _)| !layout.is_vertical()) {
                let Some(side) = layout.lines.first().map(|line| Vec2::splat(line.alignment)) else { continue };
                layout.translate((block.point(side) - layout.block.point(side)) * Vec2::X);
            }
        }
        let (mut first, _) = all.remove(0);
        if !all.is_empty() && !block.is_empty() {
            first.block = block;
        }
        first.warnings.extend(all.iter_mut().flat_map(|(layout, _)| std::mem::take(&mut layout.warnings)));
        let later =
            all.into_iter().map(|(layout, source)| LaterText { content: LayerContent::Text(Box::new(layout)), source });
        Ok((LayerContent::Text(Box::new(first)), later.collect()))
    }

    /// Adds to `all` a layout for each alternative of the swaps in `source`, or one if it has none. Each comes
    /// with the index of the first.
    fn alternatives(
        &mut self,
        index: usize,
        source: &Source<'_>,
        room: Option<f32>,
        all: &mut Vec<(Layout, usize)>,
    ) -> Result<()> {
        let spec = &self.layers[index].spec;
        let within_source = |error: Error| match source.place.checked_sub(1) {
            Some(place) => error.within(place).within("then"),
            None => error.within(if spec.text_file.is_some() { "text_file" } else { "text" }),
        };
        // An error that names a field is about the style, and any other about the text.
        let blame = |error: Error| if error.steps().is_empty() { within_source(error) } else { error.within("style") };
        let first = all.len();
        let (mut counts, mut turn): (Vec<usize>, usize) = (Vec::new(), 0);
        while turn < counts.iter().copied().max().unwrap_or(1) {
            if all.len() == limits::TEXTS {
                let error = Error::input(format!("the layer goes through more than {} texts", limits::TEXTS));
                return Err(within_source(error.with_help("split it into layers, in a sequence")));
            }
            let choices: Vec<usize> =
                counts.iter().map(|&count| if spec.cycle { turn % count } else { turn.min(count - 1) }).collect();
            let text = self.rich_text(index, source, &choices).map_err(within_source)?;
            let layout = self.layout(index, &text, room).map_err(blame)?;
            self.budget.add_text_characters(index, layout.characters.len(), self.spec.shutter().offsets().count())?;
            (counts, turn) = (layout.swaps.iter().map(|(_, count)| *count).collect(), turn + 1);
            all.push((layout, first));
        }
        Ok(())
    }

    fn layout(&self, index: usize, text: &RichText, room: Option<f32>) -> Result<Layout> {
        let (mut placement, mut style) = (self.placement(index), &self.styles[index]);
        let carried;
        if self.is_carried(index) {
            let width = if style.is_vertical() { self.column_room(index) } else { self.room(index, room) };
            let width = width.filter(|_| style.path.is_none()).map(|width| width.max(1.0));
            placement = Placement { canvas: None, position: Some(placement.point(style)), ..placement };
            carried = Style { max_width: width, align: self.text_align(index), ..style.clone() };
            style = &carried;
        }
        Layout::new(text, style, self.fonts, placement)
    }

    fn rich_text(&mut self, index: usize, source: &Source<'_>, choices: &[usize]) -> Result<RichText> {
        self.budget.add_text(index, source.text)?;
        let mut text = source.text.into();
        if self.layers[index].spec.markup {
            let own = self.spec.tags.keys().map(String::as_str);
            let tags: Vec<&str> =
                own.chain(MARK_TAGS).chain(Preset::builtin_names().map(|name| -> &str { name })).collect();
            text = RichText::from_markup_choosing(source.text, source.name, &tags, choices)?;
            text.resolve_fonts(|font| Ok(FontName(font.to_owned()).in_folder(&self.spec.origin.folder).0))?;
        }
        if text.as_str().contains(char::is_numeric) {
            self.set_tabular(index, &mut text);
        }
        Ok(text)
    }

    /// Gives tabular figures to what a preset counts. One that cannot be loaded is refused when it is bound.
    fn set_tabular(&mut self, index: usize, text: &mut RichText) {
        let (spec, loader, known) = (self.spec, self.fonts.loader(), &mut self.counting);
        let layers = lineage(self.layers, index).map(|it| &self.layers[it].spec);
        let mut sources = layers.flat_map(|layer| {
            layer
                .preset_lists()
                .into_iter()
                .flat_map(|(_, list, _)| &list.0)
                .chain(layer.clips.iter().map(|clip| clip.preset()))
        });
        let is_all = sources.any(|source| match source {
            PresetSource::Inline(preset) => preset.counts(),
            PresetSource::Reference(name) => *known
                .entry((name.clone(), None))
                .or_insert_with(|| source.load(&spec.origin.folder, loader).is_ok_and(|it| it.counts())),
        });
        text.set_tabular(is_all, |tag| {
            let key = (tag.name.clone(), Some(tag.arguments.clone()));
            *known.entry(key).or_insert_with(|| tag_preset(spec, tag, loader).is_ok_and(|it| it.counts()))
        });
    }
}
