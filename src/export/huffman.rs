//! Prefix codes fitted to how often each symbol occurs.

use super::bits::Bits;

/// A canonical prefix code for `N` symbols.
pub(super) struct Huffman<const N: usize> {
    codes: [u16; N],
    lengths: [u8; N],
}

impl<const N: usize> Huffman<N> {
    /// A code of at most `longest` bits for each symbol whose count is not 0.
    pub(super) fn fit(mut counts: [u32; N], longest: u8) -> Self {
        // Decoders refuse a code of fewer than two symbols.
        for symbol in 0..2 {
            if counts[symbol] == 0 && counts.iter().filter(|&&count| count > 0).count() < 2 {
                counts[symbol] = 1;
            }
        }
        // Raising the rarest counts makes the tree shallower, and leaves the common symbols as they are.
        let mut floor = (counts.iter().map(|&count| u64::from(count)).sum::<u64>() >> longest).max(1);
        loop {
            let lengths = depths(&counts, floor);
            if lengths.iter().all(|&length| length <= longest) {
                return Self { codes: canonical_codes(&lengths), lengths };
            }
            floor *= 2;
        }
    }

    #[inline(always)]
    pub(super) fn code(&self, symbol: usize) -> Bits {
        Bits::new(self.codes[symbol].into(), self.lengths[symbol].into())
    }

    /// Visits the lengths of the first `count` symbols, with runs of zeros shortened as deflate and WebP have them: each
    /// as a symbol of the code for lengths, and plain bits.
    pub(super) fn describe(&self, count: usize, mut visit: impl FnMut(usize, Bits)) {
        for run in self.lengths[..count].chunk_by(|a, b| (*a, *b) == (0, 0)).flat_map(|run| run.chunks(138)) {
            match run.len() as u64 {
                zeros @ 11.. => visit(18, Bits::new(zeros - 11, 7)),
                zeros @ 3.. => visit(17, Bits::new(zeros - 3, 3)),
                _ => run.iter().for_each(|&length| visit(length.into(), Bits::default())),
            }
        }
    }

    /// Each symbol's length in bits; 0 where it has no code.
    pub(super) fn lengths(&self) -> &[u8; N] {
        &self.lengths
    }
}

/// Each used symbol's depth in the Huffman tree, with no count taken as less than `floor`.
fn depths<const N: usize>(counts: &[u32; N], floor: u64) -> [u8; N] {
    // A weight above its symbol, since plain numbers sort faster than pairs.
    let mut leaves = [0u64; N];
    let mut used = 0;
    for (symbol, &count) in counts.iter().enumerate().filter(|(_, count)| **count > 0) {
        leaves[used] = u64::from(count).max(floor) << 16 | symbol as u64;
        used += 1;
    }
    let leaves = &mut leaves[..used];
    leaves.sort_unstable();

    // Branches are made in order of weight, so the lightest node is at the front of one of the two lists.
    let (mut weights, mut leaf_parents, mut branch_parents) = ([0; N], [0; N], [0; N]);
    let (mut leaf, mut branch) = (0, 0);
    for parent in 0..used - 1 {
        for _ in 0..2 {
            if leaf < used && (branch == parent || leaves[leaf] >> 16 <= weights[branch]) {
                weights[parent] += leaves[leaf] >> 16;
                leaf_parents[leaf] = parent;
                leaf += 1;
            } else {
                weights[parent] += weights[branch];
                branch_parents[branch] = parent;
                branch += 1;
            }
        }
    }

    let mut branch_depths = [0; N];
    for branch in (0..used - 2).rev() {
        branch_depths[branch] = branch_depths[branch_parents[branch]] + 1;
    }
    let mut depths = [0; N];
    for (&leaf, parent) in leaves.iter().zip(leaf_parents) {
        depths[usize::from(leaf as u16)] = branch_depths[parent] + 1;
    }
    depths
}

/// The codes that deflate gives to these lengths, reversed, since it sends their highest bit first.
fn canonical_codes<const N: usize>(lengths: &[u8; N]) -> [u16; N] {
    let mut per_length = [0u32; 16];
    for &length in lengths.iter().filter(|&&length| length > 0) {
        per_length[usize::from(length)] += 1;
    }
    let mut next = [0u32; 16];
    for length in 1..16 {
        next[length] = (next[length - 1] + per_length[length - 1]) << 1;
    }
    lengths.map(|length| {
        let code = next[usize::from(length)];
        next[usize::from(length)] += 1;
        if length == 0 { 0 } else { (code.reverse_bits() >> (32 - length)) as u16 }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn halving_counts_get_one_more_bit_each() {
        assert_eq!(Huffman::fit([8, 0, 4, 2, 1, 1], 15).lengths(), &[1, 0, 2, 3, 4, 4]);
    }

    #[test]
    fn a_deep_tree_is_held_to_the_limit_and_stays_complete() {
        let code = Huffman::<30>::fit(std::array::from_fn(|symbol| 1 << symbol), 7);
        assert!(code.lengths().iter().all(|length| (1..=7).contains(length)));
        assert_eq!(code.lengths().iter().map(|length| 128 >> length).sum::<u32>(), 128);
    }

    #[test]
    fn a_lone_symbol_gets_a_partner() {
        assert_eq!(Huffman::fit([0, 0, 9], 15).lengths(), &[1, 0, 1]);
    }
}
