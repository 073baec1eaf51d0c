//! What could not be carried over.

use crate::{Warning, WarningKind};

/// More than there are kinds of. Only a list of unknown names gets so long.
const MOST: usize = 64;

/// Those of one layer, each once.
#[derive(Default)]
pub(super) struct Losses(Vec<String>);

impl Losses {
    /// `loss` says what differs, and then any fix.
    pub(super) fn add(&mut self, loss: &str) {
        if self.0.len() < MOST && !self.0.iter().any(|known| known == loss) {
            self.0.push(loss.to_owned());
        }
    }

    pub(super) fn add_if(&mut self, applies: bool, loss: &str) {
        if applies {
            self.add(loss);
        }
    }

    pub(super) fn into_warnings(self, layer: &str) -> impl Iterator<Item = Warning> {
        self.0
            .into_iter()
            .map(move |loss| Warning::new(WarningKind::Output, format!("in the layer `{layer:.60}`, {loss}")))
    }
}
