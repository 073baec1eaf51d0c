//! Finds the text layers of a file, through its precompositions.

use std::collections::HashMap;
use std::ops::Range;

use super::field::Field;
use super::property::Clock;
use crate::{Error, Result, limits};

const PRECOMPOSITION: usize = 0;
const NULL: usize = 3;
const TEXT: usize = 5;

/// A layer whose transform bears on a text.
#[derive(Clone)]
pub(super) struct Link<'a> {
    pub(super) layer: Field<'a>,
    pub(super) clock: Clock,
    /// A parent passes on only its transform. The text itself and a precomposition have opacity, masks and effects too.
    pub(super) is_parent: bool,
}

pub(super) struct TextLayer<'a> {
    /// The layer itself, and then all that it is in or is parented to, from the inside out.
    pub(super) chain: Vec<Link<'a>>,
    /// In which it is shown, in the outermost composition.
    pub(super) frames: Range<f64>,
}

pub(super) struct Contents<'a> {
    /// From the bottom up.
    pub(super) texts: Vec<TextLayer<'a>>,
    /// How many layers show something else.
    pub(super) others: usize,
    assets: HashMap<&'a str, Field<'a>>,
    visited: usize,
}

impl<'a> Contents<'a> {
    /// Those of a file that lasts for these `frames`.
    pub(super) fn of(root: &Field<'a>, frames: Range<f64>) -> Result<Self> {
        let assets = root.get("assets").items()?.into_iter().map(|it| (it.get("id").text(), it)).collect();
        let mut contents = Self { texts: Vec::new(), others: 0, assets, visited: 0 };
        contents.add(root, Clock::OUTERMOST, &frames, &[]).map(|()| contents)
    }

    fn add(&mut self, composition: &Field<'a>, clock: Clock, shown: &Range<f64>, outer: &[Link<'a>]) -> Result<()> {
        let layers = composition.get("layers").items()?;
        self.visited += layers.len();
        if self.visited > limits::REPEATED_LAYERS {
            let error = Error::input(format!("the file has more than {} layers", limits::REPEATED_LAYERS));
            return Err(composition.locate(error.with_help("export only the composition that holds the text")));
        }
        let by_index: HashMap<i64, &Field<'a>> =
            layers.iter().rev().filter_map(|it| Some((it.value["ind"].as_f64()? as i64, it))).collect();
        for layer in layers.iter().rev().filter(|layer| !layer.get("hd").is_on()) {
            let [start, end] =
                [layer.get("ip").number_or(-1e9)?, layer.get("op").number_or(1e9)?].map(|it| clock.outer(it));
            let (frames, kind) = (start.max(shown.start)..end.min(shown.end), layer.get("ty").number()? as usize);
            if frames.is_empty() || !matches!(kind, TEXT | PRECOMPOSITION) {
                self.others += usize::from(!frames.is_empty() && kind != NULL);
                continue;
            }
            let parent = |child: &&Field<'a>| by_index.get(&(child.value["parent"].as_f64()? as i64)).copied();
            let lineage = std::iter::successors(Some(layer), parent).enumerate();
            let own = lineage.map(|(step, it)| Link { layer: it.clone(), clock, is_parent: step > 0 });
            let chain: Vec<_> = own.chain(outer.iter().cloned()).take(limits::IMPORT_DEPTH + 1).collect();
            if chain.len() > limits::IMPORT_DEPTH {
                let message =
                    format!("this layer is under more than {} parents and precompositions", limits::IMPORT_DEPTH);
                return Err(layer.locate(Error::input(message).with_help("check that none of them holds itself")));
            }
            if kind == TEXT {
                self.texts.push(TextLayer { chain, frames });
                continue;
            }
            let reference = layer.get("refId");
            let inner =
                self.assets.get(reference.text()).cloned().ok_or_else(|| reference.expected("an asset's id"))?;
            let stretch = clock.stretch * layer.get("sr").number_or(1.0)?.abs().clamp(0.01, 100.0);
            self.add(&inner, Clock { origin: clock.outer(layer.get("st").number_or(0.0)?), stretch }, &frames, &chain)?;
        }
        Ok(())
    }
}
