//! Giving the transparent pixels around the ink its colour.
//!
//! A codec that shares colour between neighbouring pixels would otherwise mix their black into every edge.

use crate::raster::Surface;

/// How far colours are spread, in px: first as far as any filter reaches, and then again from the nearest.
const REACHES: [usize; 2] = [3, 1];

/// Makes `target`, which has its size and background, a copy of `source` with the colours spread.
pub(super) fn bleed(source: &Surface, target: &mut Surface) {
    let (width, height) = (source.width(), source.height());
    let around = |at: usize, reach: usize, size: usize| at.saturating_sub(reach)..(at + reach + 1).min(size);
    let is_clear = |x: usize, y: usize| source.row(y)[x][3] == 0;
    let inked = || (0..height).flat_map(|y| source.spans(y).map(move |span| (y, span)));

    target.clear();
    for (y, span) in inked() {
        target.ink(y, span.clone()).copy_from_slice(&source.row(y)[span]);
    }
    for reach in REACHES {
        for (x, y) in inked().flat_map(|(y, span)| span.map(move |x| (x, y))).filter(|&(x, y)| !is_clear(x, y)) {
            if around(x, 1, width).any(|x| is_clear(x, y)) || around(y, 1, height).any(|y| is_clear(x, y)) {
                let [r, g, b, _] = source.row(y)[x];
                for row in around(y, reach, height) {
                    let pixels = target.ink(row, around(x, reach, width)).iter_mut();
                    pixels.filter(|pixel| pixel[3] == 0).for_each(|pixel| *pixel = [r, g, b, 0]);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colour_spreads_and_alpha_does_not() {
        let (mut source, mut target) = (Surface::new(6, 2, [0; 4]), Surface::new(6, 2, [0; 4]));
        source.ink(0, 0..1)[0] = [9, 8, 7, 6];
        bleed(&source, &mut target);
        let (spread, empty) = ([9, 8, 7, 0], [0; 4]);
        assert_eq!(target.row(0), [[9, 8, 7, 6], spread, spread, spread, empty, empty]);
        assert_eq!(target.row(1), [spread, spread, spread, spread, empty, empty]);
    }
}
