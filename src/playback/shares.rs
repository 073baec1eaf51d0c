//! Who counts for how much in a mix. Built-in and custom tracks both take their weights from here.

/// The outermost mixer of every mix.
pub(super) const ROOT: usize = 0;

/// One clip's claim on a value.
#[derive(Clone, Copy, Debug)]
pub(super) struct Claim {
    /// The mixer that it is an input of.
    pub(super) mixer: usize,
    /// Above 0.
    pub(super) weight: f64,
    /// Above 0, and at most 1.
    pub(super) fade: f64,
}

impl Claim {
    /// That of a clip that plays alone.
    pub(super) const WHOLE: Self = Self { mixer: ROOT, weight: 1.0, fade: 1.0 };
}

/// A tree of mixers, in which each comes after its parent. It is a list, so that any depth is safe.
#[derive(Debug, Default)]
pub(super) struct Shares {
    mixers: Vec<Mixer>,
    /// Those below the root that lie above a claim of the last division, so that the others cost nothing.
    involved: Vec<usize>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Mixer {
    parent: usize,
    weight: f64,
    /// The weight of its inputs that have a claim.
    claimed: f64,
    /// Its share of the whole.
    share: f64,
    is_involved: bool,
}

impl Shares {
    /// Leaves only the [`ROOT`].
    pub(super) fn clear(&mut self) {
        self.mixers.clear();
        self.involved.clear();
        self.mixers.push(Mixer { share: 1.0, ..Mixer::default() });
    }

    /// Adds a mixer as an input of `parent`, with a weight above 0.
    pub(super) fn add_mixer(&mut self, parent: usize, weight: f64) -> usize {
        self.mixers.push(Mixer { parent, weight, ..Mixer::default() });
        self.involved.reserve(self.mixers.len());
        self.mixers.len() - 1
    }

    /// Divides one value among `claims`. Returns how far the result is from rest towards their average, from 0 to 1.
    pub(super) fn divide(&mut self, claims: impl Iterator<Item = Claim>) -> f64 {
        for index in self.involved.drain(..).chain([ROOT]) {
            (self.mixers[index].claimed, self.mixers[index].is_involved) = (0.0, false);
        }
        let mut presence = 0.0;
        for claim in claims {
            self.mixers[claim.mixer].claimed += claim.weight * claim.fade;
            presence += claim.fade;
            let mut above = claim.mixer;
            while above != ROOT && !std::mem::replace(&mut self.mixers[above].is_involved, true) {
                self.involved.push(above);
                above = self.mixers[above].parent;
            }
        }
        self.involved.sort_unstable();
        for &index in self.involved.iter().rev() {
            let Mixer { parent, weight, claimed, .. } = self.mixers[index];
            if claimed > 0.0 {
                self.mixers[parent].claimed += weight;
            }
        }
        for &index in &self.involved {
            let Mixer { parent, weight, .. } = self.mixers[index];
            self.mixers[index].share = self.share(Claim { mixer: parent, weight, fade: 1.0 });
        }
        presence.min(1.0)
    }

    /// The share of the average that `claim` got in the last division. The shares add up to 1.
    pub(super) fn share(&self, claim: Claim) -> f64 {
        let Mixer { claimed, share, .. } = self.mixers[claim.mixer];
        if claimed > 0.0 { share * (claim.weight * claim.fade / claimed) } else { 0.0 }
    }
}

/// Folds a weighted average out of mixes of two values.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fold {
    total: f64,
}

impl Fold {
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
