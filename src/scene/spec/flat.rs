//! The layers of a scene and of its groups, as one list.

use std::fmt;

use super::Layer;
use crate::Error;

/// A layer, with what its groups decide for it.
pub(crate) struct FlatLayer<'a> {
    pub(crate) spec: &'a Layer,
    pub(crate) path: LayerPath,
    /// Its group's index in the list.
    pub(crate) parent: Option<usize>,
    /// Seconds from the scene's start.
    pub(crate) start: f64,
    /// Seconds: its own, or what is left of its group's.
    pub(crate) duration: Option<f64>,
}

impl FlatLayer<'_> {
    /// What a warning about it starts with, in a scene of so many `layers`. A lone title needs no name.
    pub(crate) fn context(&self, layers: usize) -> String {
        match &self.spec.id {
            Some(id) => format!("in {} (`{id}`), ", self.path),
            None if layers > 1 => format!("in {}, ", self.path),
            None => String::new(),
        }
    }
}

/// A layer's index in `layers`, and then in each `group`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct LayerPath(Vec<usize>);

impl LayerPath {
    /// Says that `error` is about this layer.
    pub(crate) fn locate(&self, error: Error) -> Error {
        let steps = self.0.iter().enumerate().rev();
        steps.fold(error, |error, (depth, &index)| {
            error.within(index).within(if depth == 0 { "layers" } else { "group" })
        })
    }

    /// The layer among the `layers` that this path was made for.
    pub(crate) fn find<'a>(&self, layers: &'a [Layer]) -> &'a Layer {
        self.0[1..].iter().fold(&layers[self.0[0]], |group, &index| &group.group.as_deref().unwrap_or_default()[index])
    }
}

impl fmt::Display for LayerPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0
            .iter()
            .enumerate()
            .try_for_each(|(depth, index)| write!(f, "{}[{index}]", if depth == 0 { "layers" } else { ".group" }))
    }
}

/// In the order of drawing, each group before its children.
pub(super) fn flatten(layers: &[Layer]) -> Vec<FlatLayer<'_>> {
    let mut flat: Vec<FlatLayer<'_>> = Vec::new();
    let mut pending: Vec<_> = layers.iter().enumerate().rev().map(|(index, layer)| (None, index, layer)).collect();
    while let Some((parent, index, spec)) = pending.pop() {
        let group = parent.map(|parent: usize| &flat[parent]);
        let mut path = group.map_or_else(LayerPath::default, |group| group.path.clone());
        path.0.push(index);
        let left = group.and_then(|group| group.duration).map(|duration| (duration - spec.start).max(0.0));
        let duration = spec.duration.into_iter().chain(left).reduce(f64::min);
        let start = group.map_or(spec.start, |group| group.start + spec.start);
        let children = spec.group.as_deref().unwrap_or_default().iter().enumerate().rev();
        pending.extend(children.map(|(index, child)| (Some(flat.len()), index, child)));
        flat.push(FlatLayer { spec, path, parent, start, duration });
    }
    flat
}
