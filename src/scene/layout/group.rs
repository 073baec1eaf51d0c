//! Lays out a group: its layers, its box and its place.

use glam::Vec2;

use super::layouter::Layouter;
use crate::paint::plate_padding;
use crate::scene::content::{GroupContent, LayerContent};
use crate::{Character, Direction, Rect, Result, StackAlign};

impl Layouter<'_> {
    pub(super) fn lay_group(&mut self, index: usize, room: Option<f32>) -> Result<()> {
        let (layer, style) = (&self.layers[index], &self.styles[index]);
        let padding = plate_padding(style, style.font_size);
        // What it is given has to hold its plate too.
        let given = room.map(|room| room - 2.0 * padding.x);
        let inner = match layer.spec.stack {
            Some(_) if given.or(style.asked_width()).is_none() => {
                self.room(index, None).map(|room| room - 2.0 * padding.x)
            }
            _ => style.asked_width().into_iter().chain(given).reduce(f32::min),
        };
        layer.children.iter().try_for_each(|&child| self.lay(child, inner))?;
        if let Some(stack) = layer.spec.stack {
            self.stack(index, stack, inner)?;
        }
        self.lay_waiting(Some(index))?;
        self.measure_group(index)?;

        let Some(placed) = self.placed[index].as_ref().filter(|placed| !placed.content.block().is_empty()) else {
            return Ok(());
        };
        if layer.spec.position.is_some() || layer.spec.stack.is_some() {
            let mut offset = self.placement(index).point(style) - placed.content.anchor_point(layer.spec.anchor);
            if let Some(stack) =
                layer.spec.stack.filter(|it| it.align == StackAlign::Keep && layer.spec.position.is_none())
            {
                offset[1 - stack.axis()] = 0.0;
            }
            self.translate(index, offset);
            self.measure_group(index)?;
        }
        Ok(())
    }

    /// Gives a group the box and the units of those of its layers that are laid out.
    pub(super) fn measure_group(&mut self, index: usize) -> Result<()> {
        let (layer, style) = (&self.layers[index], &self.styles[index]);
        let (members, mut boxes): (Vec<usize>, Vec<Rect>) =
            layer.children.iter().filter_map(|&child| Some((child, self.outer_box(child)?))).unzip();
        self.budget.add_references(layer.children.len()).map_err(|error| layer.path.locate(error))?;
        let mut cells = boxes.iter().copied().fold(Rect::EMPTY, Rect::union);
        let mut stretched = [false; 2];
        if let Some(LayerContent::Group(known)) = self.placed[index].as_ref().map(|placed| &placed.content) {
            // It stays as far as its stack has stretched it.
            stretched = known.stretched;
            for axis in (0..2).filter(|&axis| stretched[axis]) {
                (cells.min[axis], cells.max[axis]) = (known.cells.min[axis], known.cells.max[axis]);
                boxes.iter_mut().for_each(|it| (it.min[axis], it.max[axis]) = (cells.min[axis], cells.max[axis]));
            }
        }
        let (is_row, is_rtl) = (layer.spec.stack.is_some_and(|stack| stack.axis() == 0), self.is_rtl(index));
        let unit = |(place, cell): (usize, Rect)| Character {
            line: if is_row { 0 } else { place as u32 },
            is_in_rtl_paragraph: is_rtl,
            ..Character::of_part(cell, style.font_size, place)
        };
        let padding = plate_padding(style, style.font_size);
        let fit = style
            .fit
            .as_ref()
            .map_or(1.0, |fit| (fit.0 / cells.inflated(padding).size().max(Vec2::ONE)).min_element().min(1.0));
        let baseline = members.first().and_then(|&first| self.baseline(first));
        let units = boxes.into_iter().enumerate().map(unit).collect();
        let content = GroupContent { cells, padding, baseline, units, members, is_rtl, stretched };
        self.place(index, LayerContent::Group(Box::new(content)), fit)
    }

    /// The y of its first baseline in its group's space, if it starts with a text.
    pub(super) fn baseline(&self, index: usize) -> Option<f32> {
        let placed = self.placed[index].as_ref()?;
        let point = Vec2::new(placed.motion.block.min.x, placed.content.baseline()?);
        Some(crate::display::project(placed.motion.rest(), point).y)
    }

    /// Its style's direction, or else that of the first letter in it.
    pub(super) fn is_rtl(&self, index: usize) -> bool {
        let shown = (index..self.layers[index].end).filter(|&it| self.layers[it].spec.get_visible());
        let mut layouts = shown.filter_map(|it| self.placed[it].as_ref()?.content.layout());
        match self.styles[index].direction {
            Direction::Auto => layouts.find_map(|layout| layout.is_rtl()).unwrap_or(false),
            direction => direction == Direction::Rtl,
        }
    }
}
