//! Sets a group's layers in a column or a row.

use glam::Vec2;

use super::layouter::Layouter;
use crate::scene::content::LayerContent;
use crate::{Align, Character, Rect, Result, Stack, StackAlign};

impl Layouter<'_> {
    /// The layers of `group` have each been laid out with all of the `room`.
    pub(super) fn stack(&mut self, group: usize, stack: Stack, room: Option<f32>) -> Result<()> {
        let (along, across) = (stack.axis(), 1 - stack.axis());
        let children = self.layers[group].children.iter().copied();
        let members: Vec<usize> = children.filter(|&child| self.outer_box(child).is_some()).collect();
        if let Some(room) = room.filter(|_| along == 0) {
            self.share_row(&members, room - stack.gap * members.len().saturating_sub(1) as f32)?;
        }
        let is_rtl = self.is_rtl(group);
        let share = match stack.align {
            StackAlign::Start => f32::from(is_rtl && across == 0),
            StackAlign::End => f32::from(!is_rtl || across == 1),
            StackAlign::Left => 0.0,
            StackAlign::Right => 1.0,
            StackAlign::Center | StackAlign::Baseline | StackAlign::Stretch | StackAlign::Keep => 0.5,
        };
        // Each has its point of alignment moved to 0 across the stack.
        let lines_up_at = |layouter: &Self, child: usize, own: Rect| match stack.align {
            StackAlign::Keep => 0.0,
            StackAlign::Baseline if along == 0 => layouter.baseline(child).unwrap_or(own.max.y),
            _ => own.point(Vec2::splat(share))[across],
        };
        let (mut next, mut span) = (0.0, Rect::EMPTY);
        for &child in &members {
            let Some(own) = self.outer_box(child) else { continue };
            let mut offset = Vec2::splat(-lines_up_at(self, child, own));
            offset[along] = if is_rtl && along == 0 { -next - own.max.x } else { next - own.min[along] };
            next += own.size()[along] + stack.gap;
            self.translate(child, offset);
            span = if self.is_open(child, across) { span } else { span.union(own.translated(offset)) };
        }
        members.into_iter().try_for_each(|child| self.stretch(child, stack, span))
    }

    /// Whether it is a rect that leaves its side along this `axis` to its stack.
    fn is_open(&self, index: usize, axis: usize) -> bool {
        self.layers[index].spec.rect.as_ref().is_some_and(|rect| rect.size[axis].is_none())
    }

    /// Has a layer reach across the whole `span` of its stack, if it is to.
    fn stretch(&mut self, index: usize, stack: Stack, span: Rect) -> Result<()> {
        let axis = 1 - stack.axis();
        let is_open = self.is_open(index, axis);
        match self.placed[index].as_mut().map(|placed| &mut placed.content) {
            Some(&mut LayerContent::Rect { ref character, radius }) if is_open => {
                let mut cell = character.cell;
                (cell.min[axis], cell.max[axis]) = (span.min[axis], span.max[axis]);
                let cell = if span.is_empty() { Rect::around([character.cell.min]) } else { cell };
                let character = Character::of_box(cell, character.font_size);
                self.place(index, LayerContent::Rect { character, radius }, 1.0)
            }
            Some(LayerContent::Group(group)) if stack.align == StackAlign::Stretch => {
                (group.cells.min[axis], group.cells.max[axis]) =
                    (span.min[axis] + group.padding[axis], span.max[axis] - group.padding[axis]);
                group.stretched[axis] = true;
                self.measure_group(index)
            }
            _ => Ok(()),
        }
    }

    /// Where a row is wider than `room`, the narrowest layers keep their widths and the others share the rest.
    fn share_row(&mut self, members: &[usize], mut room: f32) -> Result<()> {
        let width = |layouter: &Self, index: usize| layouter.outer_box(index).map_or(0.0, |it| it.size().x);
        let wraps = |index: usize| {
            self.placed[index..self.layers[index].end].iter().flatten().any(|it| it.content.layout().is_some())
        };
        let (mut texts, others): (Vec<usize>, Vec<usize>) = members.iter().partition(|&&index| wraps(index));
        room -= others.into_iter().map(|index| width(self, index)).sum::<f32>();
        texts.sort_by(|&a, &b| width(self, a).total_cmp(&width(self, b)));
        for (done, &index) in texts.iter().enumerate() {
            let share = room / (texts.len() - done) as f32;
            if width(self, index) > share + 0.01 {
                self.lay(index, Some(share.max(1.0)))?;
            }
            room -= width(self, index);
        }
        Ok(())
    }

    /// How the lines of a text align: as its stack aligns it, unless its style moves them from the middle.
    pub(super) fn text_align(&self, index: usize) -> Align {
        let stack = self.layers[index].parent.and_then(|group| self.layers[group].spec.stack);
        match stack.filter(|_| self.styles[index].align == Align::Center).map(|stack| (stack.axis(), stack.align)) {
            Some((0, _) | (_, StackAlign::Start)) => Align::Start,
            Some((_, StackAlign::End)) => Align::End,
            Some((_, StackAlign::Left)) => Align::Left,
            Some((_, StackAlign::Right)) => Align::Right,
            _ => self.styles[index].align,
        }
    }
}
