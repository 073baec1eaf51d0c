//! Normalizing the weights of a mix. Built-in and custom tracks both take their weights from here.

/// The outermost mixer of every mix.
pub(super) const ROOT: usize = 0;

/// One clip's weight in a mix.
#[derive(Clone, Copy, Debug)]
pub(super) struct ClipWeight {
    /// The mixer that it is an input of.
    pub(super) mixer: usize,
    /// Above 0.
    pub(super) weight: f64,
    /// Above 0, and at most 1.
    pub(super) fade: f64,
}

impl ClipWeight {
    /// The weight of a clip that plays alone.
    pub(super) const FULL: Self = Self { mixer: ROOT, weight: 1.0, fade: 1.0 };
}

/// A tree of mixers, in which each comes after its parent. It is a list, so that any depth is safe.
#[derive(Debug, Default)]
pub(super) struct WeightTree {
    mixers: Vec<MixerNode>,
    /// Those below the root that lie above a clip of the last normalization, so that the others cost nothing.
    active: Vec<usize>,
}

#[derive(Clone, Copy, Debug, Default)]
struct MixerNode {
    parent: usize,
    weight: f64,
    /// The weight of its inputs that animate the value.
    total: f64,
    /// Its share of the whole.
    share: f64,
    is_active: bool,
}

impl WeightTree {
    /// Leaves only the [`ROOT`].
    pub(super) fn clear(&mut self) {
        self.mixers.clear();
        self.active.clear();
        self.mixers.push(MixerNode { share: 1.0, ..MixerNode::default() });
    }

    /// Adds a mixer as an input of `parent`, with a weight above 0.
    pub(super) fn add_mixer(&mut self, parent: usize, weight: f64) -> usize {
        self.mixers.push(MixerNode { parent, weight, ..MixerNode::default() });
        self.active.reserve(self.mixers.len());
        self.mixers.len() - 1
    }

    /// Normalizes the weights of the `clips` that animate one value. Returns how far the result is from rest towards
    /// their average, from 0 to 1.
    pub(super) fn normalize(&mut self, clips: impl Iterator<Item = ClipWeight>) -> f64 {
        for index in self.active.drain(..).chain([ROOT]) {
            (self.mixers[index].total, self.mixers[index].is_active) = (0.0, false);
        }
        let mut influence = 0.0;
        for clip in clips {
            self.mixers[clip.mixer].total += clip.weight * clip.fade;
            influence += clip.fade;
            let mut above = clip.mixer;
            while above != ROOT && !std::mem::replace(&mut self.mixers[above].is_active, true) {
                self.active.push(above);
                above = self.mixers[above].parent;
            }
        }
        self.active.sort_unstable();
        for &index in self.active.iter().rev() {
            let MixerNode { parent, weight, total, .. } = self.mixers[index];
            if total > 0.0 {
                self.mixers[parent].total += weight;
            }
        }
        for &index in &self.active {
            let MixerNode { parent, weight, .. } = self.mixers[index];
            self.mixers[index].share = self.share(ClipWeight { mixer: parent, weight, fade: 1.0 });
        }
        influence.min(1.0)
    }

    /// The share of the average that `clip` got in the last normalization. The shares add up to 1.
    pub(super) fn share(&self, clip: ClipWeight) -> f64 {
        let MixerNode { total, share, .. } = self.mixers[clip.mixer];
        if total > 0.0 { share * (clip.weight * clip.fade / total) } else { 0.0 }
    }
}

/// An incremental weighted mean, built from pairwise interpolation.
#[derive(Clone, Copy, Debug)]
pub(super) struct RunningMean {
    total: f64,
}

impl RunningMean {
    /// One whose first value has `share`.
    pub(super) fn new(share: f64) -> Self {
        Self { total: share }
    }

    /// How far to move the average so far towards the next value, which has `share`.
    pub(super) fn next(&mut self, share: f64) -> f32 {
        self.total += share;
        if self.total > 0.0 { (share / self.total) as f32 } else { 0.0 }
    }
}
