//! The commands that draw one frame, and their recording.

use std::fmt;
use std::ops::Range;

use glam::{Mat3, Vec2};

use super::composite::{Composite, CompositeMode, GroupId};
use super::digest::Digest;
use super::effects::{Effects, blur_reach};
use super::figure::{Figure, NO_INDEX, PlacedShape};
use super::fill::{CopyTag, Cutouts, Fill, FillRecord, Tables, Tag};
use super::glyph::Glyph;
use super::paint::Paint;
use super::relief::Relief;
use super::transform::{project, transformed};
use crate::Rect;

/// One step in drawing a frame. Lengths are the picture's px.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Command<'a> {
    /// Draws shapes, over what is there.
    Fill(Fill<'a>),
    /// Sends what follows to a transparent picture of its own, until the matching [`PopGroup`](Self::PopGroup).
    #[non_exhaustive]
    PushGroup {
        /// Holds all that is seen of what is drawn in it, before its blur. If nothing is, it [is empty](Rect::is_empty),
        /// and its corners may be infinite.
        bounds: Rect,
        /// The sigma of its Gaussian blur along x and y.
        blur: Vec2,
    },
    /// Takes the open group's picture as one sample of motion blur, and clears it. The group is their mean.
    EndSample,
    /// Closes the open group, and merges it with what is under it.
    PopGroup(Composite<'a>),
}

impl Command<'_> {
    /// Holds what it draws, or what its group does.
    fn bounds(&self) -> Rect {
        match *self {
            Self::Fill(fill) => fill.bounds(),
            Self::PushGroup { bounds, blur } => bounds.inflated(blur_reach(blur)),
            Self::EndSample | Self::PopGroup(_) => Rect::EMPTY,
        }
    }

    /// By how much it changes the number of open groups.
    fn nesting(&self) -> i32 {
        i32::from(matches!(self, Self::PushGroup { .. })) - i32::from(matches!(self, Self::PopGroup(_)))
    }

    fn digest(&self, before: Digest) -> Digest {
        match *self {
            Self::Fill(fill) => before.fill(fill),
            Self::PushGroup { bounds, blur } => before.push_group(bounds, blur),
            Self::EndSample => before.end_sample(),
            Self::PopGroup(composite) => before.pop_group(composite),
        }
    }
}

#[derive(Clone, Copy, Debug)]
enum Record {
    Fill(FillRecord),
    PushGroup {
        bounds: Rect,
        blur: Vec2,
    },
    EndSample,
    /// An index of `composites`, and the index and the transform of its shape.
    PopGroup {
        composite: u32,
        shape: Option<(u32, Mat3)>,
    },
}

#[derive(Debug)]
struct FittedGroup {
    start: usize,
    /// Where its matte starts, once it has one.
    matte: Option<usize>,
}

/// The memory of a list, kept from frame to frame.
#[derive(Debug, Default)]
pub(crate) struct ListStorage<'a> {
    records: Vec<Record>,
    tables: Tables<'a>,
    composites: Vec<Composite<'static>>,
    /// The open groups that have no bounds yet.
    fitted_groups: Vec<FittedGroup>,
}

impl ListStorage<'_> {
    /// The same memory, emptied, for shapes of another lifetime.
    fn recycle<'b>(mut self) -> ListStorage<'b> {
        // Collecting from a vector of the same layout keeps its allocation.
        fn emptied<T, U>(items: Vec<T>) -> Vec<U> {
            items.into_iter().map_while(|_| None).collect()
        }
        let Tables { shapes, paints, mut effects, reliefs } = self.tables;
        self.records.clear();
        self.composites.clear();
        effects.clear();
        let tables = Tables { shapes: emptied(shapes), paints: emptied(paints), effects, reliefs: emptied(reliefs) };
        ListStorage { records: self.records, tables, composites: self.composites, fitted_groups: self.fitted_groups }
    }
}

/// All that one frame draws, from the bottom up. [`Renderer::display_list`](crate::Renderer::display_list) gives one.
pub struct DisplayList<'a> {
    contents: ListStorage<'a>,
    /// Where the memory goes back to.
    storage: &'a mut ListStorage<'static>,
    /// What can be seen.
    viewport: Rect,
    keeps_groups: bool,
    layer: u32,
    first_character: u32,
    copy: CopyTag,
    /// From the layer that is being recorded to the picture, unless they are the same.
    to_picture: Option<Mat3>,
    /// Where the next fill's shapes start, and where its cutouts do.
    pending: [u32; 2],
}

impl DisplayList<'_> {
    /// The commands, in the order of drawing. The scene's background colour lies under them.
    #[inline]
    pub fn commands(&self) -> impl DoubleEndedIterator<Item = Command<'_>> {
        self.contents.records.iter().map(|record| self.command(record))
    }

    /// The glyphs, in the order of drawing. With motion blur, one that moves comes once for each sample.
    pub fn glyphs(&self) -> impl Iterator<Item = Glyph<'_>> {
        self.fills().flat_map(Glyph::all_of)
    }

    /// The commands with these indices.
    #[inline]
    pub(crate) fn commands_in(&self, indices: Range<usize>) -> impl Iterator<Item = Command<'_>> {
        self.contents.records[indices].iter().map(|record| self.command(record))
    }

    /// The command at `index`, if it is a fill.
    #[inline]
    pub(crate) fn fill_at(&self, index: usize) -> Option<Fill<'_>> {
        let Record::Fill(record) = &self.contents.records[index] else { return None };
        Some(Fill { record, tables: &self.contents.tables })
    }

    /// Each fill and each group that is outside any group: the indices of its commands, and a digest of them.
    pub(crate) fn items(&self) -> impl Iterator<Item = (Range<usize>, u64)> {
        let (records, mut end) = (&self.contents.records, 0);
        std::iter::from_fn(move || {
            let start = end;
            let digest = match records.get(start)? {
                Record::Fill(record) => Digest::NEW.fill(Fill { record, tables: &self.contents.tables }),
                _ => self.group_digest(&mut end),
            };
            end += 1;
            Some((start..end, digest.finish()))
        })
    }

    /// Of the group that starts at `index`, which is moved on to its last command.
    fn group_digest(&self, index: &mut usize) -> Digest {
        let (mut digest, mut depth) = (Digest::NEW, 0);
        for command in self.commands_in(*index..self.contents.records.len()) {
            (digest, depth) = (command.digest(digest), depth + command.nesting());
            if depth <= 0 {
                break;
            }
            *index += 1;
        }
        digest
    }

    /// For one of the [`items`](Self::items) that ends in an inverted matte: a digest of all else in it, and the matte's
    /// bounds, outside which the matte changes nothing.
    pub(crate) fn inverted_matte_of(&self, item: Range<usize>) -> Option<(u64, Rect)> {
        let (command, last) = (|index: usize| self.command(&self.contents.records[index]), item.end - 1);
        let is_sharp = matches!(command(item.start), Command::PushGroup { blur: Vec2::ZERO, .. });
        if !is_sharp || !matches!(command(last - 1), Command::PopGroup(matte) if matte.mode == CompositeMode::DestOut) {
            return None;
        }
        let mut depth = 0;
        let matte = (item.start..last).rev().find(|&index| {
            depth += command(index).nesting();
            depth == 0
        })?;
        let rest = (item.start..matte).chain([last]).fold(Digest::NEW, |digest, index| command(index).digest(digest));
        Some((rest.finish(), command(matte).bounds()))
    }

    /// Holds all that one of the [`items`](Self::items) changes.
    pub(crate) fn bounds_of(&self, item: Range<usize>) -> Rect {
        let records = &self.contents.records;
        match (self.command(&records[item.start]), self.command(&records[item.end - 1])) {
            (_, Command::PopGroup(composite)) if composite.mode.is_unbounded() => self.viewport,
            (first, _) => first.bounds(),
        }
    }

    pub(crate) fn fills(&self) -> impl DoubleEndedIterator<Item = Fill<'_>> {
        self.commands().filter_map(|command| if let Command::Fill(fill) = command { Some(fill) } else { None })
    }

    #[inline]
    fn command<'s>(&'s self, record: &'s Record) -> Command<'s> {
        let tables = &self.contents.tables;
        match *record {
            Record::Fill(ref record) => Command::Fill(Fill { record, tables }),
            Record::PushGroup { bounds, blur } => Command::PushGroup { bounds, blur },
            Record::EndSample => Command::EndSample,
            Record::PopGroup { composite, shape } => {
                let figure = |(index, transform): (u32, Mat3)| Figure {
                    parts: std::slice::from_ref(&tables.shapes[index as usize]),
                    transform,
                };
                Command::PopGroup(Composite {
                    shape: shape.map(figure),
                    ..self.contents.composites[composite as usize]
                })
            }
        }
    }
}

/// Recording. What is given is in the space of the layer that was last [begun](Self::begin_layer).
impl<'a> DisplayList<'a> {
    pub(crate) fn new(storage: &'a mut ListStorage<'static>, viewport: Rect, keeps_groups: bool) -> Self {
        let contents = std::mem::take(storage).recycle();
        Self {
            contents,
            storage,
            viewport,
            keeps_groups,
            layer: NO_INDEX,
            first_character: NO_INDEX,
            copy: CopyTag::default(),
            to_picture: None,
            pending: [0; 2],
        }
    }

    /// The indices are those among the scene's, if it has any.
    pub(crate) fn begin_layer(&mut self, layer: Option<usize>, first_character: Option<usize>, to_picture: Mat3) {
        [self.layer, self.first_character] =
            [layer, first_character].map(|index| index.map_or(NO_INDEX, |it| it as u32));
        self.to_picture = (to_picture != Mat3::IDENTITY).then_some(to_picture);
    }

    /// Says which of the layer's copies the fills from now on belong to.
    pub(crate) fn set_copy(&mut self, copy: CopyTag) {
        self.copy = copy;
    }

    /// The id of the group that holds this layer's long shadow.
    pub(crate) fn long_shadow_id(&self) -> Option<GroupId> {
        Some(GroupId::LongShadow(self.layer))
    }

    /// Whether a group that some frame needs is to be in every frame, for a back end that follows groups through time.
    pub(crate) fn keeps_groups(&self) -> bool {
        self.keeps_groups
    }

    /// The id of the group that this layer's plates mask.
    pub(crate) fn masked_id(&self) -> Option<GroupId> {
        Some(GroupId::Masked(self.layer))
    }

    /// Whether anything within `bounds` can be seen.
    pub(crate) fn shows(&self, bounds: Rect) -> bool {
        !self.rect_to_picture(bounds).intersection(self.viewport).is_empty()
    }

    /// Adds a shape to the next fill. Its character counts from the layer's first.
    #[inline]
    pub(crate) fn add_shape(&mut self, shape: PlacedShape<'a>) {
        debug_assert_eq!(self.pending[1] as usize, self.contents.tables.shapes.len(), "shapes come before cutouts");
        self.add_cutout(shape);
        self.pending[1] += 1;
    }

    /// Adds a cutout to the next fill, after all its shapes.
    #[inline]
    pub(crate) fn add_cutout(&mut self, shape: PlacedShape<'a>) {
        let character = shape.character.saturating_add(self.first_character);
        self.contents.tables.shapes.push(PlacedShape { character, ..shape });
    }

    /// Fills the shapes that have been added, if there are any.
    #[inline(always)]
    pub(crate) fn fill(&mut self, tag: Tag, transform: Mat3, paint: &Paint<'a>, effects: &Effects, cutouts: Cutouts) {
        let (tables, [start, middle]) = (&mut self.contents.tables, self.pending);
        if start == middle {
            return tables.shapes.truncate(start as usize);
        }
        let end = tables.shapes.len() as u32;
        self.pending = [end; 2];
        let mut record = FillRecord {
            transform: self.to_picture.map_or(transform, |outer| outer * transform),
            tint: paint.tint,
            shapes: [start, middle, end],
            paint: NO_INDEX,
            effects: NO_INDEX,
            relief: NO_INDEX,
            layer: self.layer,
            copy: self.copy,
            cutouts,
            tag,
        };
        if paint.color().is_none() {
            record.paint = push_indexed(&mut tables.paints, *paint);
        }
        if !effects.is_none() {
            let near = tables.shapes[start as usize].pivot;
            record.effects = push_indexed(
                &mut tables.effects,
                self.to_picture.map_or(*effects, |outer| effects.transformed(outer, project(transform, near))),
            );
        }
        self.contents.records.push(Record::Fill(record));
    }

    /// Gives a `relief` to the fill that `fill` records, if it records one.
    pub(crate) fn lit(&mut self, relief: Relief<'a>, fill: impl FnOnce(&mut Self)) {
        let start = self.contents.records.len();
        fill(self);
        if let Some(Record::Fill(record)) = self.contents.records.get_mut(start) {
            record.relief = push_indexed(&mut self.contents.tables.reliefs, relief);
        }
    }

    /// Opens a group for what is drawn within `bounds`, which will be blurred by a sigma of `blur` px.
    pub(crate) fn push_group(&mut self, bounds: Rect, blur: Vec2) {
        let (effects, near) = (Effects { blur, ..Effects::NONE }, bounds.point(Vec2::splat(0.5)));
        let blur = self.to_picture.map_or(blur, |outer| effects.transformed(outer, near).blur);
        self.contents.records.push(Record::PushGroup { bounds: self.rect_to_picture(bounds), blur });
    }

    pub(crate) fn end_sample(&mut self) {
        self.contents.records.push(Record::EndSample);
    }

    /// Closes a group. It is transparent outside `shape`, under its transform.
    pub(crate) fn pop_group(&mut self, mut composite: Composite<'static>, shape: Option<(PlacedShape<'a>, Mat3)>) {
        if let Some(outer) = self.to_picture {
            let middle = composite.clip.map(|clip| clip.transform.transform_point2(clip.rect.point(Vec2::splat(0.5))));
            let near = middle.or(composite.wipe.map(|wipe| wipe.clear)).unwrap_or_default();
            let effects =
                Effects { blur: Vec2::ZERO, wipe: composite.wipe, clip: composite.clip }.transformed(outer, near);
            (composite.wipe, composite.clip) = (effects.wipe, effects.clip);
        }
        let shape = shape.map(|(shape, transform)| {
            let index = push_indexed(&mut self.contents.tables.shapes, shape);
            self.pending = [index + 1; 2];
            (index, self.to_picture.map_or(transform, |outer| outer * transform))
        });
        let composite = push_indexed(&mut self.contents.composites, composite);
        self.contents.records.push(Record::PopGroup { composite, shape });
    }

    /// Opens a group whose bounds are not yet known.
    pub(crate) fn push_fitted_group(&mut self) {
        self.contents.fitted_groups.push(FittedGroup { start: self.contents.records.len(), matte: None });
        self.contents.records.push(Record::PushGroup { bounds: Rect::EMPTY, blur: Vec2::ZERO });
    }

    /// Closes such a group, and gives it the bounds of what is seen in it. `blur` and `composite` are in the picture's px.
    pub(crate) fn pop_fitted_group(&mut self, blur: Vec2, composite: Composite<'static>) {
        let Some(FittedGroup { start, matte }) = self.contents.fitted_groups.pop() else { return };
        if blur == Vec2::ZERO && self.fade_lone_fill(start, &composite) {
            return;
        }
        let mut bounds = self.bounds_between(start + 1, matte.unwrap_or(self.contents.records.len()));
        if let Some(Record::PushGroup { bounds: of_matte, .. }) = matte.map(|matte| &self.contents.records[matte]) {
            bounds = bounds.intersection(*of_matte);
        }
        if let Some(parent) = self.contents.fitted_groups.last_mut().filter(|_| composite.id == Some(GroupId::Matte)) {
            parent.matte = composite.mode.is_matte().then_some(start);
            // A matte costs only what it lies over.
            let under = parent.start + 1;
            bounds = bounds.intersection(self.bounds_between(under, start));
        }
        // One more px allows for the rounding of positions.
        let bounds = if bounds.is_empty() { Rect::EMPTY } else { bounds.inflated(Vec2::ONE) };
        self.contents.records[start] = Record::PushGroup { bounds, blur };
        let composite = push_indexed(&mut self.contents.composites, composite);
        self.contents.records.push(Record::PopGroup { composite, shape: None });
    }

    /// Drops the group at `start`, if it only fades a layer that is one fill, such as a plate: that can fade by itself.
    fn fade_lone_fill(&mut self, start: usize, how: &Composite<'_>) -> bool {
        let only_fades = how.mode == CompositeMode::SrcOver && how.wipe.is_none() && how.clip.is_none();
        let is_optional = matches!(how.id, Some(GroupId::Layer(_))) && !self.keeps_groups;
        let [_, Record::Fill(fill)] = &mut self.contents.records[start..] else { return false };
        if !only_fades || !is_optional || fill.shapes[1] != fill.shapes[2] {
            return false;
        }
        fill.tint.a = fill.tint.a.min(1.0) * how.alpha();
        if let Some(paint) = self.contents.tables.paints.get_mut(fill.paint as usize) {
            paint.tint = fill.tint;
        }
        self.contents.records.remove(start);
        true
    }

    /// Holds what the commands from `start` up to `end` draw, which close every group that they open.
    fn bounds_between(&self, start: usize, end: usize) -> Rect {
        let (mut bounds, mut depth) = (Rect::EMPTY, 0);
        for command in self.commands_in(start..end) {
            if depth == 0 {
                bounds = bounds.union(command.bounds());
            }
            depth += command.nesting();
        }
        bounds
    }

    /// The id of a group of an SVG's shapes.
    pub(crate) fn shapes_id(&self, character: u32, depth: u16) -> Option<GroupId> {
        Some(GroupId::Shapes(self.layer, character.saturating_add(self.first_character), depth))
    }

    /// The id of a group in the picture of one of this layer's characters.
    pub(crate) fn picture_id(&self, character: u32, step: u16) -> Option<GroupId> {
        Some(GroupId::Picture(self.layer, character.saturating_add(self.first_character), step))
    }

    fn rect_to_picture(&self, rect: Rect) -> Rect {
        self.to_picture.map_or(rect, |outer| transformed(rect, outer))
    }
}

fn push_indexed<T>(items: &mut Vec<T>, item: T) -> u32 {
    items.push(item);
    items.len() as u32 - 1
}

impl Drop for DisplayList<'_> {
    fn drop(&mut self) {
        *self.storage = std::mem::take(&mut self.contents).recycle();
    }
}

impl fmt::Debug for DisplayList<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.commands()).finish()
    }
}
