//! Giving the transparent pixels around the ink its colour.
//!
//! A codec that shares colour between neighbouring pixels would otherwise mix their black into every edge.

use glam::UVec2;

use super::region::Region;
use crate::raster::{Revision, Surface};

/// How far colours are spread, in px: first as far as any filter reaches, and then again from the nearest.
const REACHES: [usize; 2] = [3, 1];

/// A copy of a surface with the colours spread, which is made anew only where that has changed.
#[derive(Default)]
pub(super) struct Bleeder {
    target: Option<Surface>,
    seen: Revision,
}

impl Bleeder {
    /// Every `source` has the size and the background of the first.
    pub(super) fn bleed(&mut self, source: &Surface) -> &Surface {
        let (target, changed) =
            (self.target.get_or_insert_with(|| source.clone()), Region::changed(source, &mut self.seen));
        if changed != Region::EMPTY {
            let (before, size) = (target.revision(), UVec2::new(source.width() as u32, source.height() as u32));
            let region = changed.with_margin(REACHES[0] as u32, size).in_whole_blocks(source.width());
            region.copy_all(source, target);
            spread(source, target, region, region.with_margin(REACHES[0] as u32, size));
            target.revise(before, region.to_area());
        }
        target
    }
}

/// Spreads the colours of the edges in the `reached` region of `source` within `region` of `target`.
fn spread(source: &Surface, target: &mut Surface, region: Region, reached: Region) {
    let around = |at: usize, reach: usize, min: u32, max: u32| {
        at.saturating_sub(reach).max(min as usize)..(at + reach + 1).min(max as usize)
    };
    let (last_x, last_y) = (source.width() - 1, source.height() - 1);
    let mut edges = Vec::new();
    for y in reached.min.y as usize..reached.max.y as usize {
        let [above, row, below] = [y.saturating_sub(1), y, last_y.min(y + 1)].map(|y| source.row(y));
        for x in source
            .spans(y)
            .flat_map(|span| span.start.max(reached.min.x as usize)..span.end.min(reached.max.x as usize))
        {
            let neighbors = [above[x], below[x], row[x.saturating_sub(1)], row[last_x.min(x + 1)]];
            edges.extend((row[x][3] > 0 && neighbors.iter().any(|pixel| pixel[3] == 0)).then_some((x, y, row[x])));
        }
    }
    for reach in REACHES {
        for &(x, y, [r, g, b, _]) in &edges {
            let columns = around(x, reach, region.min.x, region.max.x);
            for row in around(y, reach, region.min.y, region.max.y).filter(|_| !columns.is_empty()) {
                let pixels = target.ink(row, columns.clone()).iter_mut();
                pixels.filter(|pixel| pixel[3] == 0).for_each(|pixel| *pixel = [r, g, b, 0]);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colour_spreads_and_alpha_does_not() {
        let (mut source, mut bleeder) = (Surface::new(6, 2, [0; 4]), Bleeder::default());
        source.ink(0, 0..1)[0] = [9, 8, 7, 6];
        let target = bleeder.bleed(&source);
        let (spread, empty) = ([9, 8, 7, 0], [0; 4]);
        assert_eq!(target.row(0), [[9, 8, 7, 6], spread, spread, spread, empty, empty]);
        assert_eq!(target.row(1), [spread, spread, spread, spread, empty, empty]);
    }
}
