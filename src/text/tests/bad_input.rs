//! Damaged fonts, and texts and styles of any kind.

use std::fs;

use proptest::prelude::*;

use super::*;
use crate::{Color, limits};

#[test]
fn what_is_no_font_is_named() {
    let message = |name: &str| try_set("a", json!({ "font": font(name) })).unwrap_err().message().to_owned();
    assert!(message("samples.json").ends_with("samples.json is not a font"));
    assert!(message("absent.ttf").starts_with("there is no file"));
}

#[test]
fn a_font_that_was_cut_short_is_refused() {
    for name in ["serif.ttf", "serif.ttc", "serif.woff", "serif.woff2", "cjk.otf"] {
        let bytes = fs::read(font(name)).unwrap();
        for length in [4, 11, 100, bytes.len() / 2, bytes.len() - 8] {
            assert_eq!(
                fonts().add(&bytes[..length]).unwrap_err().message(),
                "the data is a damaged font",
                "{name} {length}"
            );
        }
    }
}

#[test]
fn a_glyph_that_has_become_a_scribble_is_blank() {
    // Makes the first glyph one contour through so many scattered points.
    let outline = |points: u16| {
        let mut glyph = [1, 0, 0, 999, 999, points - 1, 0].map(u16::to_be_bytes).concat();
        glyph.resize(glyph.len() + usize::from(points), 1);
        for factor in [389, 617] {
            let place = |index: u16| (u64::from(index).pow(3) * factor % (factor + 608)) as i16;
            glyph.extend((0..points).flat_map(|index| (place(index + 1) - place(index)).to_be_bytes()));
        }
        let mut bytes = fs::read(font("serif.ttf")).unwrap();
        let records = skrifa::FontRef::new(&bytes).unwrap().table_directory.table_records().to_vec();
        let start = |tag| records.iter().find(|record| record.tag() == tag).unwrap().offset() as usize;
        bytes[start("glyf")..][..glyph.len()].copy_from_slice(&glyph);
        bytes[start("loca") + 2..][..2].copy_from_slice(&(glyph.len() as u16 / 2).to_be_bytes());
        let mut fonts = fonts();
        let style = style(json!({ "font": fonts.add(bytes).unwrap() }));
        face_of(&Layout::new(&"z".into(), &style, &fonts, Placement::default()).unwrap(), 0).outline(0)
    };
    assert_eq!(outline(100).segments().count(), 100);
    assert!(outline(1_500).is_empty());
}

#[test]
fn too_much_is_refused() {
    let piled = |marks: usize| try_set(format!("ab{}", "\u{301}".repeat(marks)), json!({}));
    assert_eq!(piled(63).unwrap().characters.len(), 2);
    assert!(piled(64).unwrap_err().message().starts_with("character 2 is made of more than 64"));
    assert!(
        try_set("a".repeat(limits::CHARACTERS + 1), json!({})).unwrap_err().message().contains("more than 1000000")
    );
    assert!(try_set("\u{2068}a\u{2069}\u{2068}".repeat(124), json!({})).is_ok());
    assert!(try_set("\u{2068}a".repeat(126), json!({})).unwrap_err().message().contains("isolates"));
    let sizes: RichText = (1..=limits::FACES + 1).map(|size| crate::Span::new("a").font_size(size as f32)).collect();
    assert!(try_set(sizes, json!({})).unwrap_err().message().contains("combinations"));
}

/// What the rest of the engine relies on.
fn assert_sound(layout: &Layout) {
    let mut placed: Vec<u32> = layout.lines.iter().flat_map(|line| line.characters.clone()).collect();
    placed.sort_unstable();
    assert!(placed.into_iter().eq(0..layout.characters.len() as u32));
    assert_eq!(layout.attributes.len(), layout.characters.len());
    assert!(layout.characters.is_sorted_by_key(|c| c.word) && layout.characters.is_sorted_by_key(|c| c.line));
    let mut glyph_count = 0;
    for character in &layout.characters {
        let leader = &layout.characters[character.leader as usize];
        assert_eq!((leader.leader, leader.line), (character.leader, character.line));
        assert!(character.cell.min.is_finite() && character.cell.max.is_finite());
        assert_eq!(character.glyphs.start, glyph_count);
        glyph_count = character.glyphs.end;
    }
    assert_eq!(glyph_count as usize, layout.glyphs.len());
    assert!(layout.block.size().is_finite() && layout.glyphs.iter().all(|glyph| glyph.position.is_finite()));
}

const AWKWARD: &str = "([a-f(=>)1 \t\n\u{ad}\u{200b}-\u{200f}\u{202b}\u{202c}\u{2067}\u{2069}\u{301}\u{600}\u{fe0f}\
                       لاسَשקक्षिಕ್ಷที่今🇧🇷👩🏽]|\\PC){0,24}";

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_text_gives_a_sound_layout(
        text in AWKWARD,
        max_width in 1.0..600.0f32,
        spacing in prop::sample::select(vec![0.0, 7.0, -60.0, 1e5, -1e5]),
        align in prop::sample::select(vec!["justify", "center", "start"]),
        (balance, uppercase, fits) in any::<(bool, bool, bool)>(),
    ) {
        assert_sound(&set(text, json!({
            "font": every_script(), "max_width": max_width, "letter_spacing": spacing, "word_spacing": spacing,
            "align": align, "balance": balance, "uppercase": uppercase, "max_lines": fits.then_some(2),
        })));
    }

    #[test]
    fn a_damaged_font_is_refused_or_gives_a_sound_layout(
        name in prop::sample::select(vec![
            "serif.ttc", "serif.woff", "serif.woff2", "cjk.otf", "arabic.ttf", "devanagari.ttf", "emoji-colr1.ttf",
            "emoji-cbdt.ttf", "boxes-colr1.ttf", "boxes-sbix.ttf", "boxes-kinds.ttf", "boxes-variable.ttf",
        ]),
        damage in prop::collection::vec(any::<(prop::sample::Index, u8, bool)>(), 1..40),
    ) {
        let mut bytes = fs::read(font(name)).unwrap();
        for (place, byte, is_in_header) in damage {
            let place = place.index(if is_in_header && byte < 32 { 600 } else { bytes.len() });
            bytes[place] = byte;
        }
        let mut fonts = fonts();
        if let Ok(family) = fonts.add(bytes) {
            let unknown = format!("{family} No Such Style");
prop_assert!(fonts.find(&unknown).is_err());
            let text = markup("ABD<b>fi</b> 今园 سلام क्षत्रि 🇧🇷😀").unwrap();
            let style = style(json!({ "font": family.replace(['/', '\\', '.'], "") }));
            if let Ok(layout) = Layout::new(&text, &style, &fonts, Placement::default()) {
                assert_sound(&layout);
                for glyph in &layout.glyphs {
                    let face = &layout.faces[glyph.face as usize];
                    prop_assert!(face.outline(glyph.id).is_finite());
                    prop_assert!(face.color_glyph(glyph.id, Color::WHITE).is_none_or(|glyph| !glyph.bounds().min.is_nan()));
                }
            }
        }
    }
}
