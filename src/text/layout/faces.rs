//! Gives each run of the text its fonts and size, and each character its face.

use std::collections::HashMap;
use std::sync::Arc;

use fontique::Language;
use glam::Mat2;
use icu_properties::CodePointMapData;
use icu_properties::props::Script;

use super::cluster::{Cluster, Orientation};
use crate::text::Face;
use crate::text::font::{Chain, Chooser, Font, Instance, Member, Metrics, NamedFont, Wanted};
use crate::text::rich::{SpanFormat, SpanSize};
use crate::text::style::FontName;
use crate::{Error, Fonts, Result, RichText, Style, limits};

/// The language that the style names.
pub(super) fn language(style: &Style) -> Result<Option<Language>> {
    let parse = |tag: &str| {
        let parsed = Language::parse_prefix(&tag.trim().replace('_', "-")).map(|(language, _)| language);
        parsed.map_err(|_| {
            Error::input(format!("`{tag}` is not a language tag"))
                .with_help("write a short code, such as ja, fa or zh-TW")
                .within("lang")
        })
    };
    style.lang.as_deref().map(parse).transpose()
}

/// Han characters have other shapes in Japanese and Korean, whose own letters give them away.
fn guess_language(text: &str) -> Option<Language> {
    let tag = text.chars().filter(|c| !c.is_ascii()).find_map(|c| match CodePointMapData::<Script>::new().get(c) {
        Script::Hiragana | Script::Katakana => Some("ja"),
        Script::Hangul => Some("ko"),
        _ => None,
    });
    Language::parse(tag?).ok()
}

/// Chooses fonts for one text. What it has chosen holds at every size that fitting tries.
pub(super) struct Selection<'a> {
    style: &'a Style,
    chooser: Chooser<'a>,
    chains: Vec<Chain>,
    /// For each run of the text: its chain, and its em size in px before any shrinking.
    runs: Vec<(usize, f32)>,
    chosen: HashMap<(usize, &'a str, Script), Arc<Font>>,
}

impl<'a> Selection<'a> {
    pub(super) fn new(text: &RichText, style: &'a Style, fonts: &'a Fonts) -> Result<Self> {
        let find =
            |(index, font): (usize, &FontName)| fonts.find(&font.0).map_err(|error| error.within(index).within("font"));
        let named: Vec<NamedFont> = style.font.iter().enumerate().map(find).collect::<Result<_>>()?;
        let mut texts = [text.as_str()].into_iter().chain(text.rubies().map(|(_, tag)| &*tag.arguments));
        let language = language(style)?.or_else(|| texts.find_map(guess_language));
        let (mut chains, mut runs, mut known) = (Vec::new(), Vec::new(), HashMap::new());
        // The plain format comes last, for the empty line of an empty text.
        for format in text.runs.iter().map(|(_, format)| format).chain([&SpanFormat::PLAIN]) {
            let key = (format.font.as_ref().map(|font| &font.name), format.bold, format.italic);
            let chain = *known.entry(key).or_insert(chains.len());
            if chain == chains.len() {
                let own = format.font.iter().map(|font| {
                    // A span may name a style of the files that its text has loaded.
                    let in_files = || named.iter().find_map(|named| NamedFont::within(&named.family, &font.name));
                    fonts.find(&font.name).or_else(|error| in_files().ok_or_else(|| font.locate(error)))
                });
                let families = own.chain(named.iter().cloned().map(Ok)).collect::<Result<Vec<_>>>()?;
                chains.push(Chain::new(&families, |member| wanted(style, format, member), fonts));
            }
            let size = match format.size {
                SpanSize::Px(px) => px,
                SpanSize::Factor(factor) => (style.font_size * factor).min(limits::FONT_SIZE),
            };
            runs.push((chain, size));
        }
        Ok(Self { style, chooser: Chooser::new(fonts, language), chains, runs, chosen: HashMap::new() })
    }

    /// The characters that no font had, in the order of the text.
    pub(super) fn missing(&self) -> Vec<char> {
        self.chooser.missing()
    }

    /// The face for a grapheme `cluster` of a `run`, in a stretch of `script`.
    pub(super) fn face(&mut self, table: &mut FaceTable, run: usize, cluster: &'a str, script: Script) -> Result<u16> {
        let (chain, size) = self.runs[run];
        let choose = || self.chooser.choose(&self.chains[chain], cluster, script);
        let font = self.chosen.entry((chain, cluster, script)).or_insert_with(choose);
        table.intern(font, size, self.chains[chain].instance(font), self.style)
    }

    /// An empty table for faces at `scale` times their size.
    pub(super) fn table(&self, scale: f32) -> FaceTable {
        let (mut known, is_vertical) = (HashMap::new(), self.style.is_vertical());
        let metrics = |&(index, size): &(usize, f32)| {
            let chain = &self.chains[index];
            let font = chain.first();
            let face = || Face::new(font.clone(), size * scale, chain.instance(font), &self.style.font_variation);
            *known.entry((index, size.to_bits())).or_insert_with(|| RunMetrics::of(&face(), is_vertical))
        };
        FaceTable {
            scale,
            faces: Vec::new(),
            runs: self.runs.iter().map(metrics).collect(),
            known: HashMap::new(),
            is_vertical,
            transformed: HashMap::new(),
        }
    }
}

/// A weight in the font's name counts before the style's, which may be a look's and meant for another font.
fn wanted(style: &Style, format: &SpanFormat, member: Option<&Member>) -> Wanted {
    let axis = |tag: &[u8; 4]| style.font_variation.iter().rfind(|axis| &axis.tag == tag).map(|axis| axis.value);
    let own = member.map_or(Wanted::REGULAR, |member| member.instance.wanted);
    let named_weight = member.filter(|member| member.names_weight).map(|_| own.weight);
    let weight = axis(b"wght").or(named_weight).or(style.font_weight).unwrap_or(own.weight);
    Wanted {
        // Bold must still stand out in a text that is already semibold or bold.
        weight: if format.bold { (weight + 300.0).clamp(700.0, weight.max(900.0)) } else { weight },
        width: axis(b"wdth").unwrap_or(own.width),
        italic: own.italic || style.italic || format.italic,
    }
}

/// What a run's first font gives to all of its characters, whichever fonts draw them.
#[derive(Clone, Copy, Debug)]
pub(super) struct RunMetrics {
    /// The em size in px.
    pub(super) size: f32,
    pub(super) heights: Metrics,
    /// The advance of a space in px, by which tab stops are measured.
    pub(super) space: f32,
    /// Px from the line's baseline down to the letters' own. A column's baseline is its middle.
    baseline: f32,
}

impl RunMetrics {
    fn of(face: &Face, is_vertical: bool) -> Self {
        let space = face.glyph(' ').map_or(face.size / 4.0, |glyph| face.advance(glyph));
        let heights = line_metrics(face, is_vertical);
        Self { size: face.size, heights, space, baseline: face.metrics().ascent - heights.ascent }
    }
}

/// A face's heights. In a column they count from its middle, and an underline runs on its right.
pub(super) fn line_metrics(face: &Face, is_vertical: bool) -> Metrics {
    let own = face.metrics();
    let (half, underline_offset) = (own.ascent.midpoint(own.descent), -0.54 * face.size - own.underline_thickness);
    if is_vertical { Metrics { ascent: half, descent: half, underline_offset, ..own } } else { own }
}

/// The faces of a text at one scale.
pub(super) struct FaceTable {
    /// The factor by which the text has been shrunk to fit.
    pub(super) scale: f32,
    pub(super) faces: Vec<Face>,
    /// One for each run of the text, and then one for the plain style.
    pub(super) runs: Vec<RunMetrics>,
    known: HashMap<Request, u16>,
    is_vertical: bool,
    /// By a face and the bits of a matrix.
    transformed: HashMap<(u16, [u32; 4]), u16>,
}

/// A font's id; the bits of a size, a weight and a width; whether an italic is wanted; and the other axes.
type Request = ((u64, u32), [u32; 3], bool, Vec<([u8; 4], u32)>);

impl FaceTable {
    fn intern(&mut self, font: &Arc<Font>, size: f32, instance: &Instance, style: &Style) -> Result<u16> {
        let Wanted { weight, width, italic } = instance.wanted;
        let axes = instance.axes.iter().map(|axis| (axis.tag, axis.value.to_bits())).collect();
        let key = (font.id(), [size, weight, width].map(f32::to_bits), italic, axes);
        if let Some(&index) = self.known.get(&key) {
            return Ok(index);
        }
        let index = self.add(Face::new(font.clone(), size * self.scale, instance, &style.font_variation))?;
        self.known.insert(key, index);
        Ok(index)
    }

    fn add(&mut self, face: Face) -> Result<u16> {
        if self.faces.len() == limits::FACES {
            let message = format!("the text has more than {} combinations of font and size", limits::FACES);
            return Err(Error::input(message).with_help("use fewer sizes"));
        }
        self.faces.push(face);
        Ok(self.faces.len() as u16 - 1)
    }

    /// Adds the faces of `other`, and gives the index of the first.
    pub(super) fn append(&mut self, other: &Self) -> Result<u16> {
        let first = self.faces.len() as u16;
        other.faces.iter().try_for_each(|face| self.add(face.clone()).map(drop))?;
        Ok(first)
    }

    /// The face that is `face` with its outlines transformed.
    pub(super) fn transformed(&mut self, face: u16, matrix: Mat2) -> Result<u16> {
        let key = (face, matrix.to_cols_array().map(f32::to_bits));
        if let Some(&index) = self.transformed.get(&key) {
            return Ok(index);
        }
        let index = self.add(self.faces[usize::from(face)].transformed(matrix))?;
        self.transformed.insert(key, index);
        Ok(index)
    }

    /// Px from the line's baseline down to where the glyphs of `cluster` are measured from.
    pub(super) fn baseline_of(&self, cluster: &Cluster) -> f32 {
        if cluster.orientation == Orientation::Along { self.runs[cluster.run].baseline } else { 0.0 }
    }

    /// The px of a face's em above and below the line's baseline.
    pub(super) fn em_box(&self, face: u16) -> [f32; 2] {
        let face = &self.faces[usize::from(face)];
        let above = if self.is_vertical { face.size / 2.0 } else { face.em_ascent() };
        [above, face.size - above]
    }
}
