//! What a user should know of a layout: missing or blank glyphs, and text that does not fit.

use std::collections::HashSet;

use glam::Vec2;

use super::Layout;
use super::fit::Typeset;
use super::output::Glyph;
use super::wrap::widest;
use crate::message::{Message, Term, message};
use crate::text::font::{Blank, is_ignorable};
use crate::text::{Face, Placement};
use crate::{Rect, Warning, WarningKind};

/// How many missing characters a warning names.
const NAMED: usize = 8;
/// Not white space, and yet meant to show nothing: the blank Braille pattern, and the marks of annotations and objects.
const INVISIBLE: [char; 5] = ['\u{2800}', '\u{fff9}', '\u{fffa}', '\u{fffb}', '\u{fffc}'];

pub(super) fn collect(layout: &Layout, typeset: &Typeset, placement: Placement) -> Vec<Warning> {
    let cut_off = placement.canvas.and_then(|canvas| off_canvas(layout, canvas)).or_else(|| overflow(layout, typeset));
    let cut_off = cut_off.map(|message| Warning::new(WarningKind::CutOff, message));
    let of_fonts = [missing(layout, &typeset.missing), blank(layout), unknown_axis(layout), unknown_feature(layout)];
    of_fonts.into_iter().chain([cut_off]).flatten().collect()
}

/// The first few of some clusters with their code points, and the pronoun for them.
fn listed(clusters: &[impl AsRef<str>]) -> (String, &'static str) {
    let named = |cluster: &str| {
        let codes: Vec<String> = cluster.chars().take(NAMED).map(|c| format!("U+{:04X}", u32::from(c))).collect();
        format!("{cluster} ({})", codes.join(" "))
    };
    let names = clusters.iter().take(NAMED).map(|cluster| named(cluster.as_ref())).collect::<Vec<_>>().join(", ");
    match clusters.len() {
        1 => (names, "it"),
        ..=NAMED => (names, "them"),
        count => (format!("{names} and {} more", count - NAMED), "them"),
    }
}

fn missing(layout: &Layout, characters: &[char]) -> Option<Warning> {
    if characters.is_empty() {
        return None;
    }
    let (names, them) = listed(&characters.iter().map(char::to_string).collect::<Vec<_>>());
    let otherwise = layout.source.fonts.other_remedy();
    let message = message![
        format!("no font has {names}; add a font that has {them} with "),
        Term::Field("font"),
        ", or ",
        otherwise
    ];
    Some(Warning::new(WarningKind::MissingGlyph, message))
}

/// Characters that a font claims, and of which nothing is drawn.
fn blank(layout: &Layout) -> Option<Warning> {
    let (mut seen, mut clusters, mut first) = (HashSet::new(), Vec::new(), None);
    for character in layout.characters.iter().filter(|character| !character.is_white_space) {
        let glyphs = layout.glyphs_of(character);
        if glyphs.first().is_some_and(|glyph| glyph.id != 0 && seen.insert((glyph.face, glyph.id, glyphs.len())))
            && let face = &layout.faces[glyphs[0].face as usize]
            && let Some(why) = why_blank(face, character.text(), glyphs)
        {
            clusters.push(character.text());
            first.get_or_insert((face.family(), why));
        }
    }
    let ((family, why), (names, them)) = (first?, listed(&clusters));
    let message = format!("{family} leaves {names} blank: {}; use another font for {them}", why.reason());
    Some(Warning::new(WarningKind::MissingGlyph, message))
}

fn why_blank(face: &Face, cluster: &str, glyphs: &[Glyph]) -> Option<Blank> {
    // Its ruby may be in another font.
    let mut blanks = glyphs.iter().filter(|glyph| glyph.face == glyphs[0].face).map(|glyph| face.blank(glyph.id));
    if let Some(fault) = blanks.clone().flatten().find(|&why| why != Blank::Empty) {
        return Some(fault);
    }
    // Fonts for code draw a ligature in its last glyph, and put empty ones in place of the others.
    let own = cluster.chars().next().filter(|&c| !is_ignorable(c) && !INVISIBLE.contains(&c))?;
    blanks.all(|why| why.is_some()).then(|| face.blank(face.glyph(own)?))?
}

/// Registered features have four letters, so a shorter tag that no font has is a slip.
fn unknown_feature(layout: &Layout) -> Option<Warning> {
    let first = layout.faces.first()?;
    let mut short = layout.source.style.font_feature.iter().filter(|feature| feature.tag.ends_with(b" "));
    let unknown = short.find(|feature| !layout.faces.iter().any(|face| face.has_feature(&feature.tag)))?;
    let message =
        format!("{} has no `{}` feature; most tags have four letters, as `liga` has", first.family(), unknown.name());
    Some(Warning::new(WarningKind::LikelyMistake, message))
}

fn unknown_axis(layout: &Layout) -> Option<Warning> {
    let first = layout.faces.first()?;
    let is_known = |tag| layout.faces.iter().flat_map(|face| face.axes()).any(|axis| axis.tag == tag);
    let unknown = layout.source.style.font_variation.iter().find(|axis| !is_known(axis.tag))?;
    let axes: Vec<_> = first.axes().iter().map(|axis| axis.name()).collect();
    let fix = if axes.is_empty() { "use a variable font".to_owned() } else { format!("it has {}", axes.join(", ")) };
    let message = format!("{} has no `{}` axis; {fix}", first.family(), unknown.name());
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
