//! Straight pixels become those of another alpha mode.

use super::region::Region;
use crate::AlphaMode;
use crate::raster::{Pixel, Revision, Surface, premultiply};

impl AlphaMode {
    /// The size in px of the picture that is stored for a canvas.
    pub(super) fn size(self, (width, height): (u32, u32)) -> (u32, u32) {
        (if self == Self::Matte { 2 * width } else { width }, height)
    }

    /// What is stored for a straight pixel, in each part of the picture from the left.
    fn panels(self) -> &'static [fn(Pixel) -> Pixel] {
        match self {
            Self::Straight => &[],
            Self::Premultiplied => &[premultiply],
            Self::Matte => &[|[r, g, b, _]| [r, g, b, 255], |[.., a]| [a, a, a, 255]],
        }
    }
}

/// Turns straight surfaces into those of another mode, in memory that it reuses.
pub(super) struct Converter {
    mode: AlphaMode,
    converted: Option<Surface>,
    seen: Revision,
}

impl Converter {
    pub(super) fn new(mode: AlphaMode) -> Self {
        Self { mode, converted: None, seen: Revision::default() }
    }

    /// Every `source` has the size and the background of the first.
    pub(super) fn convert<'a>(&'a mut self, source: &'a Surface) -> &'a Surface {
        let panels = self.mode.panels();
        let Some(first) = panels.first() else { return source };
        let (width, height) = self.mode.size((source.width() as u32, source.height() as u32));
        let target = self.converted.get_or_insert_with(|| Surface::new(width, height, first(source.background())));
        let (before, changed) = (target.revision(), Region::changed(source, &mut self.seen));
        // Whole rows, since a second panel's blocks are not those of the first.
        let (rows, area) = (
            changed.min.y as usize..changed.max.y as usize,
            Region { min: changed.min.with_x(0), max: changed.max.with_x(width) },
        );
        let area = if rows.is_empty() { Region::EMPTY } else { area }.to_area();
        target.clear_area(area);
        for (index, store) in panels.iter().enumerate() {
            let (left, background) = (index * source.width(), store(source.background()));
            for y in rows.clone() {
                if background != target.background() {
                    target.ink(y, left..left + source.width()).fill(background);
                }
                for span in source.spans(y) {
                    let stored = target.ink(y, left + span.start..left + span.end);
                    stored.iter_mut().zip(&source.row(y)[span]).for_each(|(stored, &pixel)| *stored = store(pixel));
                }
            }
        }
        target.revise(before, if panels.len() == 1 { changed.to_area() } else { area });
        target
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn converted(mode: AlphaMode, background: Pixel) -> Vec<Pixel> {
        let mut surface = Surface::new(9, 1, background);
        surface.ink(0, 0..1)[0] = [255, 100, 0, 51];
        let row = Converter::new(mode).convert(&surface).row(0).to_vec();
        row.chunks(9).flat_map(|panel| [panel[0], panel[8]]).collect()
    }

    #[test]
    fn premultiplying_scales_the_ink_and_the_background() {
        assert_eq!(converted(AlphaMode::Premultiplied, [0, 0, 255, 102]), [[51, 20, 0, 51], [0, 0, 102, 102]]);
    }

    #[test]
    fn a_matte_stands_to_the_right_of_the_fill() {
        let expected = [[255, 100, 0, 255], [0, 0, 255, 255], [51, 51, 51, 255], [102, 102, 102, 255]];
        assert_eq!(converted(AlphaMode::Matte, [0, 0, 255, 102]), expected);
    }
}
