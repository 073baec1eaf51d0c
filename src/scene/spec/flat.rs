//! The layers of a scene and of its groups, as one list.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use glam::Vec2;

use super::template::{self, Segment};
use super::variable::Variables;
use super::{Layer, Scope};
use crate::input::names;
use crate::{Error, Result, limits};

/// A layer with its variables filled in, or one copy of a repeated one.
pub(crate) struct FlatLayer {
    /// Its `group` is empty.
    pub(crate) spec: Arc<Layer>,
    pub(crate) scope: Arc<Scope>,
    pub(crate) path: LayerPath,
    /// These are indices in the list.
    pub(crate) parent: Option<usize>,
    pub(crate) children: Vec<usize>,
    /// The index after its last descendant.
    pub(crate) end: usize,
    /// The copy of a repeated group's layers that it is in, or 0.
    copy: usize,
    /// Whether its position is written with a percentage or a variable.
    pub(crate) has_relative_position: bool,
}

impl FlatLayer {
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
    #[cfg(feature = "studio")]
    pub(crate) fn indices(&self) -> &[usize] {
        &self.0
    }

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

/// The layer at `index`, and then each group that it is in.
pub(crate) fn lineage(layers: &[FlatLayer], index: usize) -> impl Iterator<Item = usize> + Clone {
    std::iter::successors(Some(index), |&index| layers[index].parent)
}

/// The layers' indices, by their ids. Each copy of a repeated layer has the same id.
pub(crate) struct Ids<'a> {
    layers: &'a [FlatLayer],
    by_copy: HashMap<(usize, &'a str), usize>,
    all: HashMap<&'a str, Vec<usize>>,
}

impl<'a> Ids<'a> {
    pub(crate) fn of(layers: &'a [FlatLayer]) -> Result<Self> {
        let mut ids = Self { layers, by_copy: HashMap::new(), all: HashMap::new() };
        for (index, layer) in layers.iter().enumerate() {
            let Some(id) = layer.spec.id.as_deref() else { continue };
            let all = ids.all.entry(id).or_default();
            if all.first().is_some_and(|&first| layers[first].path != layer.path) {
                let error = Error::input(format!("two layers have the id `{id}`")).with_help("rename one");
                return Err(layer.path.locate(error.within("id")));
            }
            all.push(index);
            ids.by_copy.insert((layer.copy, id), index);
        }
        Ok(ids)
    }

    /// Every copy of the layer `id`.
    pub(crate) fn all(&self, id: &str) -> Result<&[usize]> {
        self.all.get(id).map(Vec::as_slice).ok_or_else(|| {
            let mut known: Vec<&str> = self.all.keys().copied().collect();
            known.sort_unstable();
            names::unknown("layer", id, known)
        })
    }

    /// What `id` means to the layer at `user`: the copy for its own item, or else every copy.
    pub(crate) fn find(&self, id: &'a str, user: usize) -> Result<&[usize]> {
        let own = lineage(self.layers, user).find_map(|index| self.by_copy.get(&(self.layers[index].copy, id)));
        own.map_or_else(|| self.all(id), |index| Ok(std::slice::from_ref(index)))
    }
}

/// In the order of drawing, each group before its children. Each is checked.
pub(super) fn flatten(
    layers: &[Layer],
    variables: &Variables,
    scope: &Arc<Scope>,
    canvas: Option<Vec2>,
) -> Result<Vec<FlatLayer>> {
    let mut flattener = Flattener { flat: Vec::new(), variables, canvas, copies: 0, shells: HashMap::new(), bytes: 0 };
    flattener.add_all(layers, None, scope, 0)?;
    Ok(flattener.flat)
}

struct Flattener<'a> {
    flat: Vec<FlatLayer>,
    variables: &'a Variables,
    canvas: Option<Vec2>,
    copies: usize,
    /// Each written layer without its children, by its address, so that copies can share it.
    shells: HashMap<*const Layer, Arc<Layer>>,
    /// The JSON of the copies that cannot.
    bytes: usize,
}

impl Flattener<'_> {
    fn add_all(&mut self, layers: &[Layer], parent: Option<usize>, scope: &Arc<Scope>, copy: usize) -> Result<()> {
        for (place, written) in layers.iter().enumerate() {
            let mut path = parent.map_or_else(LayerPath::default, |parent| self.flat[parent].path.clone());
            path.0.push(place);
            let (spec, scopes) =
                self.resolve(written, parent, scope, path.0.len()).map_err(|error| path.locate(error))?;
            let (index, has_relative_position) = (self.flat.len(), written.deferred.has("position"));
            let (scope, children) = (scope.clone(), Vec::new());
            self.flat.push(FlatLayer { spec, scope, path, parent, children, end: 0, copy, has_relative_position });
            parent.into_iter().for_each(|parent| self.flat[parent].children.push(index));
            for scope in &scopes {
                self.copies += 1;
                let copy = if written.repeat.is_some() { self.copies } else { copy };
                self.add_all(written.group.as_deref().unwrap_or_default(), Some(index), scope, copy)?;
            }
            self.flat[index].end = self.flat.len();
        }
        Ok(())
    }

    /// The layer, and the scope of each copy of its children.
    fn resolve(
        &mut self,
        written: &Layer,
        parent: Option<usize>,
        scope: &Arc<Scope>,
        depth: usize,
    ) -> Result<(Arc<Layer>, Vec<Arc<Scope>>)> {
        if depth > limits::LAYER_DEPTH + 1 {
            let most = limits::LAYER_DEPTH;
            return Err(
                Error::input(format!("this layer is inside more than {most} groups and mattes")).with_help("use fewer")
            );
        }
        let shell = || Layer { group: written.group.as_ref().map(|_| Vec::new()), ..written.clone() };
        let mut spec = self.shells.entry(written).or_insert_with(|| Arc::new(shell())).clone();
        if !spec.deferred.is_empty() {
            spec = Arc::new(spec.resolved(scope, self.canvas)?);
            self.bytes += serde_json::to_vec(&*spec).map_or(0, |json| json.len());
        }
        if self.flat.len().max(self.copies / 2) >= limits::REPEATED_LAYERS
            || self.bytes > limits::TEXT_FILE_BYTES as usize
        {
            return Err(Error::input(format!(
                "the lists make more than {} layers, or too large ones",
                limits::REPEATED_LAYERS
            ))
            .with_help("use fewer items, or one text with tab stops"));
        }
        spec.check(parent.map(|parent| &*self.flat[parent].spec))?;
        let scopes = match &spec.repeat {
            Some(list) => list_name(list)
                .and_then(|name| scope.of_items(name, self.variables))
                .map_err(|error| error.within("repeat"))?,
            None => spec.group.iter().map(|_| scope.clone()).collect(),
        };
        Ok((spec, scopes))
    }
}

/// The variable that a `repeat` names.
pub(super) fn list_name(repeat: &str) -> Result<&str> {
    match template::segments(repeat.trim())?[..] {
        [Segment::Literal(""), Segment::Variable(name), Segment::Literal("")] => Ok(name),
        _ => Err(Error::input(format!("`{repeat}` is not a variable"))
            .with_help("write a list's name in braces, such as {people}")),
    }
}
