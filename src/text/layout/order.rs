//! The order in which a line's clusters are seen.

use super::cluster::{Cluster, Kind};

/// The indices of a line's `clusters` from left to right, by rules L1 and L2 of Unicode's bidi algorithm.
/// Those from `visible` on are the white space at its end.
pub(super) fn visual_order(clusters: &[Cluster], visible: usize, is_rtl: bool, has_columns: bool) -> Vec<usize> {
    let is_reset = |index: usize| index >= visible || has_columns && clusters[index].kind == Kind::Tab;
    let level = |index: usize| if is_reset(index) { u8::from(is_rtl) } else { clusters[index].level };
    let mut order: Vec<usize> = (0..clusters.len()).collect();
    for floor in (1..=order.iter().map(|&index| level(index)).max().unwrap_or(0)).rev() {
        order.split_mut(|&index| level(index) < floor).for_each(<[usize]>::reverse);
    }
    order
}
