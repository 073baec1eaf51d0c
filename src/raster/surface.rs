//! A picture that knows where its ink is.

use std::ops::Range;

/// A pixel: 8-bit sRGB red, green and blue, and straight alpha, in that order in memory.
pub(crate) type Pixel = [u8; 4];

/// The width in px of the blocks in which ink is tracked.
pub(crate) const BLOCK: usize = 8;

/// Pixels, and for each row the blocks that may differ from the background.
///
/// Clearing, encoding and copying visit only those blocks. A transparent pixel is all zeros.
#[derive(Clone)]
pub(crate) struct Surface {
    width: usize,
    height: usize,
    background: Pixel,
    /// Rows are padded to whole blocks.
    pixels: Vec<Pixel>,
    stride: usize,
    /// One bit for each block.
    inked: Vec<u64>,
    words_per_row: usize,
}

impl Surface {
    pub(crate) fn new(width: u32, height: u32, background: Pixel) -> Self {
        let (width, height) = (width as usize, height as usize);
        let background = if background[3] == 0 { [0; 4] } else { background };
        let stride = width.next_multiple_of(BLOCK);
        let words_per_row = (stride / BLOCK).div_ceil(64);
        let pixels = vec![background; stride * height];
        Self { width, height, background, pixels, stride, inked: vec![0; words_per_row * height], words_per_row }
    }

    pub(crate) fn width(&self) -> usize {
        self.width
    }

    pub(crate) fn height(&self) -> usize {
        self.height
    }

    /// What every pixel outside the [`spans`](Self::spans) is.
    pub(crate) fn background(&self) -> Pixel {
        self.background
    }

    /// All of row `y`, background included.
    pub(crate) fn row(&self, y: usize) -> &[Pixel] {
        &self.pixels[y * self.stride..][..self.width]
    }

    /// The stretches of row `y` that may hold ink, from left to right.
    pub(crate) fn spans(&self, y: usize) -> Spans<'_> {
        Spans::new(&self.inked[y * self.words_per_row..][..self.words_per_row], self.width)
    }

    /// Row `y` in whole blocks: the last may reach past the picture's edge.
    pub(crate) fn blocks(&self, y: usize) -> &[[Pixel; BLOCK]] {
        self.pixels[y * self.stride..][..self.stride].as_chunks().0
    }

    /// A bit for each of row `y`'s [`blocks`](Self::blocks), the lowest first, set where there may be ink.
    pub(crate) fn inked_blocks(&self, y: usize) -> &[u64] {
        &self.inked[y * self.words_per_row..][..self.words_per_row]
    }

    /// The pixels of `columns` in row `y`, which count as ink from now on.
    pub(crate) fn ink(&mut self, y: usize, columns: Range<usize>) -> &mut [Pixel] {
        for block in columns.start / BLOCK..columns.end.div_ceil(BLOCK) {
            self.inked[y * self.words_per_row + block / 64] |= 1 << (block % 64);
        }
        &mut self.pixels[y * self.stride..][columns]
    }

    /// Puts the background back wherever there is ink.
    pub(crate) fn clear(&mut self) {
        let rows = self.pixels.chunks_exact_mut(self.stride);
        for (row, inked) in rows.zip(self.inked.chunks_exact_mut(self.words_per_row)) {
            for span in Spans::new(inked, self.stride) {
                row[span].fill(self.background);
            }
            inked.fill(0);
        }
    }
}

/// The inked stretches of one row, in px.
pub(crate) struct Spans<'a> {
    words: &'a [u64],
    width: usize,
    next_block: usize,
}

impl<'a> Spans<'a> {
    fn new(words: &'a [u64], width: usize) -> Self {
        Self { words, width, next_block: 0 }
    }

    /// The first block at or after `from` that is inked, or that is not if `flip` is all ones.
    fn seek(&self, from: usize, flip: u64) -> Option<usize> {
        let mut index = from / 64;
        let mut word = (self.words.get(index)? ^ flip) & (u64::MAX << (from % 64));
        while word == 0 {
            index += 1;
            word = self.words.get(index)? ^ flip;
        }
        Some(index * 64 + word.trailing_zeros() as usize)
    }
}

impl Iterator for Spans<'_> {
    type Item = Range<usize>;

    fn next(&mut self) -> Option<Range<usize>> {
        let start = self.seek(self.next_block, 0)?;
        self.next_block = self.seek(start, u64::MAX).unwrap_or(self.words.len() * 64);
        Some(start * BLOCK..(self.next_block * BLOCK).min(self.width))
    }
}
