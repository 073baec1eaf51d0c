//! A picture that knows where its ink is.

use std::num::NonZero;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use super::Pixel;

use super::area::Area;
pub(crate) use super::area::BLOCK;
use super::memory::Memory;

/// The most blocks of a row that are drawn on together.
pub(super) const STRIP: usize = 16;

pub(crate) type Block = [Pixel; BLOCK];

/// Pixels, and for each row the blocks that may differ from the background.
///
/// Clearing, encoding and copying visit only those blocks. A transparent pixel is all zeros.
#[derive(Clone, Default)]
pub(crate) struct Surface {
    width: usize,
    height: usize,
    background: Pixel,
    /// Rows are padded to whole blocks, and start at byte `first`, so that no block straddles two cache lines.
    memory: Memory,
    first: usize,
    /// The blocks in a row.
    stride: usize,
    /// One bit for each block.
    inked: Vec<u64>,
    /// The blocks that count as background but may still hold old ink. Most are drawn over before they need wiping.
    stale: Vec<u64>,
    has_stale: bool,
    words_per_row: usize,
    revision: Revision,
    /// The revision before this one, and the pixels that may differ from it.
    change: (Revision, Area),
}

/// Names one state of one surface. The default names none.
#[derive(Clone, Copy, Default)]
pub(crate) struct Revision(Option<NonZero<u64>>);

#[cfg(target_family = "wasm")]
impl Revision {
    pub(crate) fn from_number(number: u64) -> Self {
        Self(NonZero::new(number))
    }

    pub(crate) fn number(self) -> u64 {
        self.0.map_or(0, NonZero::get)
    }
}

/// What lets an encoder keep its work on the pixels that stay.
impl Surface {
    pub(crate) fn revision(&self) -> Revision {
        self.revision
    }

    /// Holds every pixel that may have changed since `seen`. It is all of them, unless that is this revision or the last.
    pub(crate) fn changed_since(&self, seen: Revision) -> Area {
        match seen.0 {
            Some(_) if seen.0 == self.revision.0 => Area::default(),
            Some(_) if seen.0 == self.change.0.0 => self.change.1,
            _ => Area::of_size(self.width, self.height),
        }
    }

    /// Starts a revision, which differs from the one `before` only within `area`.
    pub(crate) fn revise(&mut self, before: Revision, area: Area) {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        (self.revision, self.change) = (Revision(NonZero::new(NEXT.fetch_add(1, Ordering::Relaxed))), (before, area));
    }
}

impl Surface {
    pub(crate) fn new(width: u32, height: u32, background: Pixel) -> Self {
        let mut surface = Self::default();
        surface.reshape(width as usize, height as usize);
        if background[3] > 0 {
            surface.background = background;
            let count = surface.stride * surface.height;
            blocks_of(&mut surface.memory, surface.first)[..count].fill([background; BLOCK]);
        }
        surface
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
        &self.blocks(y).as_flattened()[..self.width]
    }

    /// All rows, and how many bytes apart they start.
    #[cfg(target_family = "wasm")]
    pub(crate) fn rows(&self) -> (&[u8], usize) {
        let stride = self.stride * size_of::<Block>();
        (&self.memory[self.first..][..stride * self.height], stride)
    }

    /// The stretches of row `y` that may hold ink, from left to right.
    pub(crate) fn spans(&self, y: usize) -> Spans<'_> {
        Spans::new(self.inked_blocks(y), self.width)
    }

    /// Row `y` in whole blocks: the last may reach past the picture's edge.
    #[inline]
    pub(crate) fn blocks(&self, y: usize) -> &[[Pixel; BLOCK]] {
        &self.memory[self.first..].as_chunks().0.as_chunks().0[y * self.stride..][..self.stride]
    }

    /// `N` blocks of row `y` from `column` on, with the picture's edges repeated beyond it.
    #[inline(always)]
    pub(crate) fn padded_blocks<const N: usize>(&self, column: usize, y: usize) -> [Block; N] {
        let row = self.row(y.min(self.height - 1));
        match row.as_chunks().0.get(column..).and_then(<[Block]>::first_chunk) {
            Some(blocks) => *blocks,
            None => std::array::from_fn(|block| {
                std::array::from_fn(|x| row[((column + block) * BLOCK + x).min(self.width - 1)])
            }),
        }
    }

    /// A bit for each of row `y`'s [`blocks`](Self::blocks), the lowest first, set where there may be ink.
    #[inline]
    pub(crate) fn inked_blocks(&self, y: usize) -> &[u64] {
        &self.inked[y * self.words_per_row..][..self.words_per_row]
    }

    /// A bit for each of the 64 blocks from `column` on in row `y`, set if it is inked.
    #[inline]
    pub(super) fn inked_from(&self, column: usize, y: usize) -> u64 {
        let word = |index: usize| u128::from(self.inked_blocks(y).get(index).copied().unwrap_or(0));
        ((word(column / 64) | word(column / 64 + 1) << 64) >> (column % 64)) as u64
    }

    /// The pixels of `columns` in row `y`, which count as ink from now on.
    pub(crate) fn ink(&mut self, y: usize, columns: Range<usize>) -> &mut [Pixel] {
        (self.revision, self.change) = Default::default();
        for column in columns.start / BLOCK..columns.end.div_ceil(BLOCK) {
            self.set_block(column, y, self.block(column, y));
        }
        &mut blocks_of(&mut self.memory, self.first)[y * self.stride..].as_flattened_mut()[columns]
    }

    /// Puts the background back in the blocks that `area` touches.
    pub(crate) fn clear_area(&mut self, area: Area) {
        (self.revision, self.change) = Default::default();
        self.restore(area, None);
        self.settle();
    }

    /// Makes every block count as background. Until [`settle`](Self::settle), rows are right only within their spans.
    pub(super) fn forget(&mut self) {
        if !std::mem::replace(&mut self.has_stale, true) {
            return std::mem::swap(&mut self.stale, &mut self.inked);
        }
        for (stale, inked) in self.stale.iter_mut().zip(&mut self.inked) {
            *stale |= std::mem::take(inked);
        }
    }

    /// Makes the blocks that `area` touches those of `backdrop`, which has this size and background. Without one, it
    /// [forgets](Self::forget) them.
    pub(super) fn restore(&mut self, area: Area, backdrop: Option<&Self>) {
        let columns = area.min.x as usize / BLOCK..(area.max.x as usize).div_ceil(BLOCK);
        let below = |column: usize, word: usize| {
            u64::MAX.checked_shl(column.saturating_sub(word * 64) as u32).map_or(u64::MAX, |it| !it)
        };
        self.has_stale = true;
        for y in area.min.y as usize..area.max.y as usize {
            for word in columns.start / 64..columns.end.div_ceil(64) {
                let (index, within) =
                    (y * self.words_per_row + word, below(columns.end, word) & !below(columns.start, word));
                self.stale[index] |= self.inked[index] & within;
                self.inked[index] = self.inked[index] & !within | backdrop.map_or(0, |it| it.inked[index] & within);
            }
            if let Some(backdrop) = backdrop {
                blocks_of(&mut self.memory, self.first)[y * self.stride..][columns.clone()]
                    .copy_from_slice(&backdrop.blocks(y)[columns.clone()]);
            }
        }
    }

    /// Wipes the old ink that has not been drawn over.
    pub(super) fn settle(&mut self) {
        /// Most words are empty, so this many are looked at together.
        const GROUP: usize = 64;
        let blocks = blocks_of(&mut self.memory, self.first);
        for (group, (stale, inked)) in self.stale.chunks_mut(GROUP).zip(self.inked.chunks(GROUP)).enumerate() {
            if stale.iter().fold(0, |any, word| any | word) == 0 {
                continue;
            }
            for (index, (stale, inked)) in (group * GROUP..).zip(stale.iter_mut().zip(inked)) {
                let left = std::mem::take(stale) & !inked;
                if left != 0 {
                    let start = index / self.words_per_row * self.stride + index % self.words_per_row * 64;
                    bits(left).for_each(|index| blocks[start + index] = [self.background; BLOCK]);
                }
            }
        }
        self.has_stale = false;
    }

    /// Makes this an empty surface of another size, whose rows are right only within their spans.
    pub(super) fn reshape(&mut self, width: usize, height: usize) {
        (self.width, self.height, self.stride) = (width, height, width.div_ceil(BLOCK));
        self.words_per_row = self.stride.div_ceil(64);
        self.memory.grow((self.stride * height + STRIP) * size_of::<Block>(), 0);
        self.first = self.memory.as_ptr().align_offset(size_of::<Block>()) % size_of::<Block>();
        for bits in [&mut self.inked, &mut self.stale] {
            bits.clear();
            bits.resize(self.words_per_row * height, 0);
        }
    }

    #[inline]
    pub(super) fn block(&self, column: usize, y: usize) -> Block {
        self.inked_block(column, y).map_or([self.background; BLOCK], |block| *block)
    }

    #[inline]
    pub(super) fn inked_block(&self, column: usize, y: usize) -> Option<&Block> {
        (self.inked[y * self.words_per_row + column / 64] >> (column % 64) & 1 == 1).then(|| &self.blocks(y)[column])
    }

    #[inline]
    pub(super) fn set_block(&mut self, column: usize, y: usize, block: Block) {
        blocks_of(&mut self.memory, self.first)[y * self.stride + column] = block;
        self.inked[y * self.words_per_row + column / 64] |= 1 << (column % 64);
    }

    /// Splits `columns` of blocks into runs of up to [`STRIP`], whose ink is tracked in one word.
    #[inline(always)]
    pub(super) fn strips(columns: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let mut start = columns.start;
        std::iter::from_fn(move || {
            let end = columns.end.min(start + STRIP).min(start / 64 * 64 + 64);
            (start < end).then(|| std::mem::replace(&mut start, end)..end)
        })
    }

    /// Visits `N` blocks from `column` on in each of `rows`, with the word that has the first one's bit. A block with no
    /// bit holds anything, and those past the row's end must be left alone.
    #[inline(always)]
    pub(super) fn visit_strip<const N: usize>(
        &mut self,
        column: usize,
        rows: Range<usize>,
        mut visit: impl FnMut(&mut [Block; N], &mut u64),
    ) {
        let (stride, words_per_row) = (self.stride, self.words_per_row);
        let (blocks, words) = (blocks_of(&mut self.memory, self.first), &mut self.inked[..]);
        let blocks = &mut blocks[..rows.end * stride + N - 1];
        let (mut block, mut word) = (rows.start * stride + column, rows.start * words_per_row + column / 64);
        while let Some(strip) = blocks.get_mut(block..).and_then(<[Block]>::first_chunk_mut) {
            visit(strip, &mut words[word]);
            (block, word) = (block + stride, word + words_per_row);
        }
    }

    /// How many blocks it is from one row to the next.
    #[inline]
    pub(super) fn stride(&self) -> usize {
        self.stride
    }
}

#[inline(always)]
fn blocks_of(memory: &mut Memory, first: usize) -> &mut [Block] {
    memory[first..].as_chunks_mut().0.as_chunks_mut().0
}

/// The places of the bits that are set in `word`, from the lowest.
#[inline(always)]
pub(super) fn bits(word: u64) -> Bits<64> {
    Bits(word)
}

/// As [`bits`], of a word that has none from place `N` on, so that a place needs no check as an index.
/// Unlike an adapter, it is inlined in a build for size too.
pub(super) struct Bits<const N: usize>(pub(super) u64);

impl<const N: usize> Iterator for Bits<N> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let word = self.0;
        self.0 &= word.wrapping_sub(1);
        if word == 0 { None } else { Some(word.trailing_zeros() as usize % N) }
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
