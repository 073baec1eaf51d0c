//! TTML's styles and regions.

use std::collections::HashMap;

use glam::Vec2;
use roxmltree::Node;

use super::attribute;
use crate::Rect;
use crate::jobs::captions::cue::{Cue, RunStyle};
use crate::jobs::captions::read::position::{self, CANVAS};
use crate::jobs::captions::read::{css, unless_white};
use crate::text::style::Direction;

/// The most styles that are visited for one property. They may refer to each other in a circle.
const MOST_REFERENCES: usize = 32;

/// What an element inherits, and passes on.
#[derive(Clone, Default)]
pub(super) struct Inherited<'a> {
    pub(super) run: RunStyle,
    /// The em size as a fraction of the canvas's height, if any style gives one.
    pub(super) size: Option<f32>,
    /// The em size where none does.
    pub(super) cell: f32,
    pub(super) font: Option<&'a str>,
    pub(super) background: Option<[u8; 4]>,
    pub(super) outline: Option<(f32, [u8; 4])>,
    pub(super) direction: Option<Direction>,
    align: Option<&'a str>,
}

/// A document's styles, regions and agents.
pub(super) struct Head<'a> {
    by_id: HashMap<&'a str, Node<'a, 'a>>,
    /// The canvas in px.
    extent: Vec2,
    /// The canvas in cells.
    cells: Vec2,
}

impl<'a> Head<'a> {
    pub(super) fn of(root: Node<'a, 'a>) -> Self {
        let defined = root.children().filter(|child| child.has_tag_name("head")).flat_map(|head| head.descendants());
        let pair = |name| {
            let (x, y) = attribute(root, name)?.split_once(' ')?;
            let side = |text: &str| {
                text.trim().trim_end_matches("px").parse().ok().filter(|side: &f32| (1.0..1e6).contains(side))
            };
            Some(Vec2::new(side(x)?, side(y)?))
        };
        Self {
            by_id: defined.filter_map(|node| Some((attribute(node, "id")?, node))).collect(),
            extent: pair("extent").unwrap_or(Vec2::new(1280.0, 720.0)),
            cells: pair("cellResolution").unwrap_or(Vec2::new(32.0, 15.0)),
        }
    }

    /// The region that `node` or an element around it names, or else one inside it, as ffmpeg writes.
    pub(super) fn region(&self, node: Node) -> Option<Node<'a, 'a>> {
        self.by_id.get(node.ancestors().chain(node.children()).find_map(|node| attribute(node, "region"))?).copied()
    }

    /// What `node` says of a property: itself, in a style inside it, or in the last style that it refers to.
    pub(super) fn property(&self, node: Node<'a, 'a>, name: &str) -> Option<&'a str> {
        let mut pending = vec![node];
        for _ in 0..MOST_REFERENCES {
            let node = pending.pop()?;
            if let Some(value) = attribute(node, name) {
                return Some(value);
            }
            let referred = attribute(node, "style").unwrap_or_default().split_whitespace().take(MOST_REFERENCES);
            pending.extend(referred.filter_map(|id| self.by_id.get(id)));
            if node.has_tag_name("region") {
                pending.extend(node.children().filter(|child| child.has_tag_name("style")).take(MOST_REFERENCES));
            }
        }
        None
    }

    /// What `node` passes on, having inherited `outer`.
    pub(super) fn cascade(&self, node: Node<'a, 'a>, outer: &Inherited<'a>) -> Inherited<'a> {
        let (mut own, property) = (outer.clone(), |name| self.property(node, name));
        for (name, in_css) in
            [("fontWeight", "font-weight"), ("fontStyle", "font-style"), ("textDecoration", "text-decoration")]
        {
            property(name).into_iter().for_each(|value| css::set(&mut own.run, in_css, value));
        }
        if let Some(color) = property("color").and_then(color) {
            own.run.color = unless_white(color).or(outer.run.color.map(|_| color));
        }
        if let Some(id) = attribute(node, "agent").and_then(|ids| ids.split_whitespace().next()) {
            let name =
                self.by_id.get(id).and_then(|agent| agent.children().find(|child| child.has_tag_name("name"))?.text());
            own.run.speaker = Some(name.map_or(id, str::trim).into());
        }
        own.cell = 1.0 / self.cells.y;
        let em = outer.size.unwrap_or(own.cell);
        let height =
            |value: &str, em: f32| css::size_factor(value).map(|factor| factor * em).or_else(|| self.length(value, 1));
        let size = property("fontSize").and_then(|sizes| height(sizes.split_whitespace().next_back()?, em));
        own.size = size.filter(|size| size.is_normal() && *size > 0.0).or(outer.size);
        own.font = property("fontFamily").map_or(outer.font, css::family);
        own.background = property("backgroundColor").and_then(color).filter(|color| color[3] > 0).or(outer.background);
        if let Some(outline) = property("textOutline") {
            let width = outline.split_whitespace().find_map(|part| height(part, own.size.unwrap_or(em)));
            let color = outline.split_whitespace().next().and_then(color).unwrap_or([0, 0, 0, 255]);
            own.outline = width.map(|width| (width.clamp(0.0, 1.0), color));
        }
        own.align = property("textAlign").or(outer.align);
        match property("direction").or(property("writingMode")) {
            Some("rtl" | "rl" | "rltb") => own.direction = Some(Direction::Rtl),
            // Tools write it as a default, so it only undoes an outer direction.
            Some("ltr") if own.direction.is_some() => own.direction = Some(Direction::Ltr),
            _ => {}
        }
        own
    }

    /// A length in px, cells or hundredths, as a fraction of the canvas along this `axis`.
    fn length(&self, text: &str, axis: usize) -> Option<f32> {
        let units = [("px", self.extent[axis]), ("c", self.cells[axis]), ("%", 100.0), ("rw", 100.0), ("rh", 100.0)];
        let length =
            units.into_iter().find_map(|(unit, whole)| Some(text.strip_suffix(unit)?.parse::<f32>().ok()? / whole));
        length.filter(|length| length.is_finite())
    }

    /// Puts `cue` where the paragraph's style and region say.
    pub(super) fn place(&self, cue: &mut Cue, paragraph: Node<'a, 'a>, style: &Inherited) {
        let property = |name| self.property(paragraph, name).or_else(|| self.property(self.region(paragraph)?, name));
        let pair = |name| {
            let (x, y) = property(name)?.split_once(' ')?;
            Some(Vec2::new(self.length(x, 0)?, self.length(y.trim(), 1)?))
        };
        let origin = pair("origin");
        let region = origin.map(|min| Rect { min, max: min + pair("extent").unwrap_or(Vec2::ONE) });
        let region = region.map_or(CANVAS, |region| Rect {
            min: region.min.clamp(Vec2::ZERO, Vec2::ONE),
            max: region.max.clamp(Vec2::ZERO, Vec2::ONE),
        });
        // TTML's default is the top left, which a file that names no place does not mean.
        let (align, x) = style.align.and_then(position::alignment).unwrap_or((None, 0.5));
        let y = match property("displayAlign") {
            Some("center") => 0.5,
            Some("before") => 0.0,
            None if origin.is_some() => 0.0,
            _ => 1.0,
        };
        cue.align = align;
        position::place(cue, Vec2::new(x, y), region);
    }
}

/// As in CSS, but the alpha of `rgba()` runs to 255.
fn color(text: &str) -> Option<[u8; 4]> {
    let Some(channels) = text.strip_prefix("rgba(") else { return css::color(text) };
    let channels: Option<Vec<u8>> =
        channels.trim_end_matches(')').split(',').map(|it| it.trim().parse::<u8>().ok()).collect();
    channels.and_then(|channels| channels.try_into().ok()).or_else(|| css::color(text))
}
