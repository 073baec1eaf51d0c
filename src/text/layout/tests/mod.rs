//! Tests of the whole way from a text to a layout.

use glam::Vec2;

use super::Layout;
use crate::text::Placement;
use crate::{Fonts, Style};

#[test]
fn a_title_is_centred() {
    let placement = Placement { canvas: Some(Vec2::new(1920.0, 1080.0)), ..Placement::default() };
    let layout = Layout::new(&"Hello, world".into(), &Style::new(), &Fonts::new(), placement).unwrap();
    assert!(layout.block.point(Vec2::splat(0.5)).abs_diff_eq(Vec2::new(960.0, 540.0), 1e-3));
    assert!(layout.ink().point(Vec2::splat(0.5)).abs_diff_eq(Vec2::new(960.0, 540.0), 15.0));
    assert_eq!((layout.characters.len(), layout.glyphs.len(), layout.warnings.len()), (12, 12, 0));
}
