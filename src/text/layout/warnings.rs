//! What a user should know of a layout: missing glyphs, and text that does not fit.

use glam::Vec2;

use super::Layout;
use super::fit::Typeset;
use super::wrap::widest;
use crate::message::{Message, Term, message};
use crate::text::Placement;
use crate::{Rect, Warning, WarningKind};

/// How many missing characters a warning names.
const NAMED: usize = 8;

pub(super) fn collect(layout: &Layout, typeset: &Typeset, placement: Placement) -> Vec<Warning> {
    let cut_off = placement.canvas.and_then(|canvas| off_canvas(layout, canvas)).or_else(|| overflow(layout, typeset));
    let cut_off = cut_off.map(|message| Warning::new(WarningKind::CutOff, message));
    [missing(layout, &typeset.missing), unknown_axis(layout), cut_off].into_iter().flatten().collect()
}

fn missing(layout: &Layout, characters: &[char]) -> Option<Warning> {
    let names: Vec<String> = characters.iter().take(NAMED).map(|&c| format!("{c} (U+{:04X})", u32::from(c))).collect();
    let (more, them) = match characters.len() {
        0 => return None,
        1 => (String::new(), "it"),
        2..=NAMED => (String::new(), "them"),
        count => (format!(" and {} more", count - NAMED), "them"),
    };
    let otherwise = if layout.source.fonts.uses_installed() { "install one" } else { "turn the installed fonts on" };
    let message = message![
        format!("no font has {}{more}; add a font that has {them} with ", names.join(", ")),
        Term::Field("font"),
        ", or ",
        otherwise
    ];
    Some(Warning::new(WarningKind::MissingGlyph, message))
}

fn unknown_axis(layout: &Layout) -> Option<Warning> {
    let first = layout.faces.first()?;
    let is_known = |tag| layout.faces.iter().flat_map(|face| face.axes()).any(|axis| axis.tag == tag);
    let unknown = layout.source.style.font_variation.iter().find(|axis| !is_known(axis.tag))?;
    let axes: Vec<_> = first.axes().iter().map(|axis| String::from_utf8_lossy(&axis.tag)).collect();
    let fix = if axes.is_empty() { "use a variable font".to_owned() } else { format!("it has {}", axes.join(", ")) };
    let message = format!("{} has no `{}` axis; {fix}", first.family(), String::from_utf8_lossy(&unknown.tag));
    Some(Warning::new(WarningKind::LikelyMistake, message))
}

fn off_canvas(layout: &Layout, canvas: Vec2) -> Option<Message> {
    let style = &layout.source.style;
    let is_inside = |rect: Rect| rect.min.cmpge(Vec2::splat(-0.5)).all() && rect.max.cmple(canvas + 0.5).all();
    // Measuring the ink reads every outline, so it is done only for a block that comes near an edge.
    let largest = layout.faces.iter().map(|face| face.size).fold(0.0, f32::max);
    let is_bent = style.path.is_some() || style.arc.is_some();
    if is_bent || is_inside(layout.block.inflated(Vec2::splat(largest))) || is_inside(layout.ink()) {
        return None;
    }
    let size = layout.block.size();
    Some(message![
        format!("the text ({:.0}x{:.0} px) is cut off by the canvas ({}x{})", size.x, size.y, canvas.x, canvas.y),
        "; move it, ",
        shrink(),
        " or ",
        Term::AutoSize
    ])
}

fn shrink() -> Message {
    message!["lower ", Term::Field("font_size"), ", or use ", Term::Field("fit")]
}

fn overflow(layout: &Layout, typeset: &Typeset) -> Option<Message> {
    let style = &layout.source.style;
    if let Some(most) = style.max_lines.filter(|&most| typeset.shaped.paragraphs.len() > most as usize) {
        let lines = typeset.shaped.paragraphs.len();
        return Some(message![
            format!("the text is typed as {lines} lines, but "),
            Term::Field("max_lines"),
            format!(" is {most}; remove some line ends")
        ]);
    }
    if typeset.fits(style) {
        return None;
    }
    if style.fit.is_some() || style.max_lines.is_some() {
        return Some(
            format!("the text does not fit even at {:.1} px; shorten it, or give it more room", layout.font_size)
                .into(),
        );
    }
    // A word that merely reaches into the margins is still whole.
    let (word, room) = (widest(&typeset.rows), style.max_width?);
    Some(message![
        format!("a word is {word:.0} px wide, but "),
        Term::Field("max_width"),
        format!(" is {room}; "),
        shrink()
    ])
}
