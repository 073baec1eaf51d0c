//! A font at one size and one setting of its axes: the source of outlines.

use std::path::Path;
use std::sync::Arc;

use glam::{Mat2, Vec2};
use kurbo::{Affine, BezPath, Diagonal2, Join};
use skrifa::instance::{Location, Size};
use skrifa::outline::DrawSettings;
use skrifa::raw::TableProvider;
use skrifa::{GlyphId, MetadataProvider, Tag};

use super::{ColorGlyph, Font, Instance, bitmap, color, static_outline, tangle};
use crate::Color;
use crate::path_pen::PathPen;
use crate::text::style::FontSetting;

/// How far a synthetic bold grows on each side of a stem, in ems.
const SYNTHETIC_BOLD: f32 = 1.0 / 56.0;
/// The lean of a synthetic italic in degrees, as in browsers.
const SYNTHETIC_SLANT: f32 = 14.0;

/// A font at one size and one setting of its axes.
#[derive(Clone, Debug)]
pub(crate) struct Face {
    pub(in crate::text) font: Arc<Font>,
    /// The em size in px.
    pub(crate) size: f32,
    /// A value for each of the font's axes.
    axes: Vec<FontSetting>,
    /// Px by which outlines grow on each side, for a font that has no bold. Advances grow by twice that.
    pub(crate) synthetic_bold: f32,
    /// Degrees by which outlines lean to the right, for a font that has no italic.
    pub(crate) synthetic_slant: f32,
    /// Applied to its glyphs last. In a column it lays them on their side, or narrows two digits into one cell.
    pub(crate) matrix: Mat2,
    location: Location,
}

/// Equal for faces that give the same glyphs, in any layout.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct FaceKey {
    font: (u64, u32),
    /// The bits of the size and of the synthetic bold and slant.
    measures: [u32; 3],
    matrix: [u32; 4],
    coords: Vec<i16>,
}

/// A face's heights, in px. All are positive in a usual font.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::text) struct Metrics {
    pub(in crate::text) ascent: f32,
    pub(in crate::text) descent: f32,
    /// The gap between one line's descent and the next one's ascent.
    pub(in crate::text) leading: f32,
    /// From the baseline down to the underline's top.
    pub(in crate::text) underline_offset: f32,
    pub(in crate::text) underline_thickness: f32,
}

impl Face {
    /// Sets the axes from `variations`, from `instance` and from the size, as CSS does.
    pub(in crate::text) fn new(font: Arc<Font>, size: f32, instance: &Instance, variations: &[FontSetting]) -> Self {
        let (wanted, font_axes) = (instance.wanted, font.tables().axes());
        let has_axis = |tag: &[u8; 4]| font_axes.get_by_tag(Tag::new(tag)).is_some();
        let needs_slant = wanted.italic && !font.is_italic;
        let setting = |axis: skrifa::Axis| {
            let tag = axis.tag().to_be_bytes();
            let given = instance.axes.iter().chain(variations).rfind(|given| given.tag == tag);
            let value = match (&tag, given) {
                (b"wght", _) => wanted.weight,
                (b"wdth", _) => wanted.width,
                (_, Some(given)) => given.value,
                (b"opsz", _) => size,
                (b"ital", _) if wanted.italic => 1.0,
                (b"slnt", _) if needs_slant && !has_axis(b"ital") => -SYNTHETIC_SLANT,
                _ => axis.default_value(),
            };
            FontSetting { tag, value: value.max(axis.min_value()).min(axis.max_value()) }
        };
        let axes: Vec<FontSetting> = font_axes.iter().map(setting).collect();
        let is_faked_bold = !font.is_color && wanted.weight >= 600.0 && *font.weights.end() < 600.0;
        let is_faked_italic = !font.is_color && needs_slant && !has_axis(b"ital") && !has_axis(b"slnt");
        Self {
            size,
            synthetic_bold: if is_faked_bold { size * SYNTHETIC_BOLD } else { 0.0 },
            synthetic_slant: if is_faked_italic { SYNTHETIC_SLANT } else { 0.0 },
            matrix: Mat2::IDENTITY,
            location: locate(&font, &axes),
            axes,
            font,
        }
    }

    /// The same face with `shift.x` added to its weight axis and `shift.y` to its width axis, as far as
    /// they go. A font without those axes is unchanged.
    pub(crate) fn varied(&self, shift: Vec2) -> Self {
        let mut face = self.clone();
        for axis in &mut face.axes {
            match &axis.tag {
                b"wght" => axis.value += shift.x,
                b"wdth" => axis.value += shift.y,
                _ => {}
            }
        }
        face.location = locate(&face.font, &face.axes);
        face
    }

    /// The same outlines, `factor` times as large.
    pub(in crate::text) fn scaled(&self, factor: f32) -> Self {
        Self { size: self.size * factor, synthetic_bold: self.synthetic_bold * factor, ..self.clone() }
    }

    /// The same face, with `matrix` applied after its own.
    pub(crate) fn transformed(&self, matrix: Mat2) -> Self {
        // The sum turns -0 into 0, so that equal faces have equal keys.
        Self { matrix: matrix * self.matrix + Mat2::ZERO, ..self.clone() }
    }

    /// Whether its glyphs lie on their side, and so advance downwards.
    pub(crate) fn is_sideways(&self) -> bool {
        self.matrix.x_axis.x == 0.0
    }

    pub(super) fn affine(&self) -> Affine {
        let [a, b, c, d] = self.matrix.to_cols_array().map(f64::from);
        Affine::new([a, b, c, d, 0.0, 0.0])
    }

    pub(crate) fn key(&self) -> FaceKey {
        let measures = [self.size, self.synthetic_bold, self.synthetic_slant].map(f32::to_bits);
        FaceKey {
            font: self.font.id(),
            measures,
            matrix: self.matrix.to_cols_array().map(f32::to_bits),
            coords: self.normalized_coords(),
        }
    }

    pub(crate) fn family(&self) -> &str {
        &self.font.family
    }

    /// The font's file. The embedded font and fonts added from bytes have none.
    pub(crate) fn path(&self) -> Option<&Path> {
        self.font.path.as_deref()
    }

    /// Its file, if it may be an installed font's. A relative path is an asset's, which its loader has counted.
    pub(crate) fn installed_file(&self) -> Option<std::path::PathBuf> {
        self.path().filter(|path| path.is_absolute()).map(Path::to_owned)
    }

    /// The bytes of the font's file, unpacked if that was a WOFF.
    pub(crate) fn data(&self) -> &[u8] {
        self.font.data.as_ref()
    }

    /// The font's place in its collection, or 0.
    pub(crate) fn index(&self) -> u32 {
        self.font.index
    }

    /// The value of each of the font's axes, in the units that users write.
    pub(crate) fn axes(&self) -> &[FontSetting] {
        &self.axes
    }

    /// The value of each of the font's axes, normalized, as 2.14 fixed point.
    pub(crate) fn normalized_coords(&self) -> Vec<i16> {
        self.location.coords().iter().map(|coord| coord.to_bits()).collect()
    }

    /// Whether the font has an OpenType feature, for any script.
    pub(in crate::text) fn has_feature(&self, tag: &[u8; 4]) -> bool {
        let tables = self.font.tables();
        let lists = [
            tables.gsub().and_then(|table| table.feature_list()),
            tables.gpos().and_then(|table| table.feature_list()),
        ];
        lists
            .iter()
            .flatten()
            .flat_map(|list| list.feature_records())
            .any(|record| record.feature_tag() == Tag::new(tag))
    }

    /// Whether any of its glyphs can be a [`ColorGlyph`].
    pub(crate) fn is_color(&self) -> bool {
        self.font.is_color
    }

    /// Whether its font is one of colour emoji, and not of letters.
    pub(in crate::text) fn is_emoji(&self) -> bool {
        self.font.is_color && !self.font.has_letters()
    }

    /// The glyph's outline in px from its origin, y down, to be filled by the non-zero rule. Contours may
    /// overlap. It is empty for a space, and for a glyph that cannot be read.
    pub(crate) fn outline(&self, glyph: u32) -> BezPath {
        let mut outline = self.units_to_px() * self.outline_in_units(glyph);
        if self.synthetic_bold > 0.0 && !outline.is_empty() {
            let growth = f64::from(self.synthetic_bold);
            let grown = kurbo::expand_path(outline, Diagonal2::new(growth, growth), Join::Miter, 4.0, growth / 50.0);
            outline = Affine::translate((growth, 0.0)) * grown;
        }
        if self.synthetic_slant != 0.0 {
            outline.apply_affine(Affine::skew(-f64::from(self.synthetic_slant).to_radians().tan(), 0.0));
        }
        if self.matrix != Mat2::IDENTITY {
            outline.apply_affine(self.affine());
        }
        if outline.is_finite() { outline } else { BezPath::new() }
    }

    /// The glyph's own advance in px, without kerning or a synthetic bold.
    pub(crate) fn advance(&self, glyph: u32) -> f32 {
        let metrics = self.font.tables().glyph_metrics(Size::unscaled(), &self.location);
        metrics.advance_width(GlyphId::new(glyph)).unwrap_or_default() * self.px_per_unit()
    }

    /// The glyph in colour, if it is such a glyph. Layers that take the text's colour get `foreground`.
    pub(crate) fn color_glyph(&self, glyph: u32, foreground: Color) -> Option<ColorGlyph> {
        if !self.font.is_color {
            return None;
        }
        color::layers(self, glyph, foreground).or_else(|| bitmap::picture(self, glyph))
    }

    /// The glyph that the font maps `c` to, before any shaping.
    pub(crate) fn glyph(&self, c: char) -> Option<u32> {
        self.font.glyph(c)
    }

    pub(in crate::text) fn metrics(&self) -> Metrics {
        let metrics = self.font.tables().metrics(Size::new(self.size), &self.location);
        let underline = metrics.underline.filter(|underline| underline.thickness > 0.0);
        // Some fonts have a sign wrong, and some have no heights at all.
        let (ascent, descent) = match (metrics.ascent.abs(), metrics.descent.abs()) {
            (0.0, 0.0) => (0.8 * self.size, 0.2 * self.size),
            heights => heights,
        };
        Metrics {
            ascent,
            descent,
            leading: metrics.leading.max(0.0),
            underline_offset: underline.map_or(self.size / 10.0, |underline| -underline.offset),
            underline_thickness: underline.map_or(self.size / 18.0, |underline| underline.thickness),
        }
    }

    /// The px of its em that lie above the baseline.
    pub(in crate::text) fn em_ascent(&self) -> f32 {
        let typographic = self.font.tables().os2().ok().map(|it| [it.s_typo_ascender(), it.s_typo_descender()]);
        let [above, below] = typographic.filter(|it| it[0] > 0).unwrap_or([4, 1]).map(|it| f32::from(it).abs());
        self.size * above / (above + below)
    }

    /// The font as the shaper takes it, at this face's axes.
    pub(in crate::text) fn for_shaping(&self) -> harfrust::Font {
        self.font.shaper_tables.instance_builder().normalized_coords(self.location.coords().iter().copied()).build()
    }

    pub(super) fn at_default(&self) -> Self {
        Self { size: 100.0, location: Location::default(), ..self.clone() }
    }

    pub(super) fn location(&self) -> &Location {
        &self.location
    }

    pub(in crate::text) fn px_per_unit(&self) -> f32 {
        self.size / f32::from(self.font.units_per_em)
    }

    /// From font units, y up, to px, y down.
    pub(super) fn units_to_px(&self) -> Affine {
        let scale = f64::from(self.px_per_unit());
        Affine::scale_non_uniform(scale, -scale)
    }

    pub(super) fn outline_in_units(&self, glyph: u32) -> BezPath {
        // Looking a glyph up also refuses one whose components run in a circle or multiply without end.
        let Some(source) = self.font.tables().outline_glyphs().get(GlyphId::new(glyph)) else { return BezPath::new() };
        let draw = || {
            let mut pen = PathPen::default();
            source.draw(DrawSettings::unhinted(Size::unscaled(), &self.location), &mut pen).ok().map(|_| pen.0)
        };
        // WebAssembly cannot catch the other parser's panics, so there it gets only glyphs that are whole.
        let is_static = self.axes.is_empty() && (cfg!(not(target_family = "wasm")) || draw().is_some());
        let outline = is_static.then(|| static_outline::read(&self.font, glyph)).flatten().or_else(draw);
        outline.filter(|outline| !tangle::is_tangled(outline)).unwrap_or_default()
    }
}

fn locate(font: &Font, axes: &[FontSetting]) -> Location {
    font.tables().axes().location(axes.iter().map(|axis| (Tag::new(&axis.tag), axis.value)))
}
