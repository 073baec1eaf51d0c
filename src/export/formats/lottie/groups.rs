//! Groups become precompositions, with their opacities, blend modes, clips and track mattes.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::convert::{Converter, Group};
use super::layers::{Composition, MarkSamples, blend_number};
use super::mark::{MarkId, Place};
use crate::display::{CompositeMode, GroupId};

/// Writes what a converter has gathered.
pub(super) struct Assembler<'a> {
    composition: Composition,
    /// By the number of their group.
    marks: BTreeMap<usize, Vec<(MarkId, MarkSamples)>>,
    groups: BTreeMap<usize, Vec<(GroupId, Group)>>,
    name_of: &'a dyn Fn(Option<usize>) -> String,
    pub(super) assets: Vec<Value>,
}

enum Item {
    Mark(MarkSamples),
    Group(Group),
}

impl<'a> Assembler<'a> {
    /// `name_of` names a layer by its index.
    pub(super) fn new(
        composition: Composition,
        converter: Converter,
        name_of: &'a dyn Fn(Option<usize>) -> String,
    ) -> Self {
        let mut assembler =
            Self { composition, marks: BTreeMap::new(), groups: BTreeMap::new(), name_of, assets: Vec::new() };
        for (id, samples) in converter.marks {
            assembler.marks.entry(id.group).or_default().push((id, samples));
        }
        for ((parent, id), group) in converter.groups {
            assembler.groups.entry(parent).or_default().push((id, group));
        }
        assembler
    }

    /// The layers of the group with this `number`, from the top down.
    pub(super) fn layers(&mut self, number: usize) -> Vec<Value> {
        let marks = self.marks.remove(&number).unwrap_or_default().into_iter();
        let (mut items, mut matte): (Vec<_>, _) =
            (marks.map(|(id, samples)| (id.place, Item::Mark(samples))).collect(), None);
        for (id, group) in self.groups.remove(&number).unwrap_or_default() {
            match Place::of_group(id) {
                Some(place) => items.push((place, Item::Group(group))),
                None => matte = Some(group),
            }
        }
        items.sort_by_key(|(place, _)| *place);

        let (mut layers, mut items) = (Vec::new(), items.into_iter().rev().peekable());
        while let Some((place, item)) = items.next() {
            let name = (self.name_of)(place.layer);
            match item {
                Item::Group(group) => layers.extend(self.group(&name, &group)),
                Item::Mark(first) => {
                    let mut marks = vec![first];
                    while let Some((_, Item::Mark(next))) =
                        items.next_if(|(next, item)| next.layer == place.layer && matches!(item, Item::Mark(_)))
                    {
                        marks.push(next);
                    }
                    layers.extend(self.composition.layers(&name, &marks, &mut self.assets));
                }
            }
        }
        let Some(matte) = matte.filter(|_| !layers.is_empty()) else { return layers };
        let kind = match matte.mode {
            CompositeMode::DestOut => 2,
            CompositeMode::DestInLuminance => 3,
            _ => 1,
        };
        match self.layers(matte.number) {
            shapes if shapes.is_empty() && kind == 2 => layers,
            shapes if shapes.is_empty() => shapes,
            shapes => vec![self.composition.matted("matted", layers, shapes, kind, &mut self.assets)],
        }
    }

    fn group(&mut self, name: &str, group: &Group) -> Vec<Value> {
        let (layers, blend) = (self.layers(group.number), blend_number(group.mode).unwrap_or(0));
        let is_plain = group.samples.iter().all(|(_, state)| state.opacity == 1.0 && state.clips == [None; 2]);
        if layers.is_empty() || is_plain && blend == 0 && layers.iter().all(|layer| layer["bm"].is_null()) {
            return layers;
        }
        let mut layer = self.composition.faded(name, layers, &group.samples, &mut self.assets);
        if blend != 0 {
            layer["bm"] = json!(blend);
        }
        vec![layer]
    }
}
