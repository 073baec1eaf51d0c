//! The file that a look came from, for faults that show only once its fonts and pictures are opened.

use std::sync::Arc;

use crate::error::Step;
use crate::input::json::Document;
use crate::{Error, Style};

/// The file, and the style that it gave. It is no part of the look's value.
#[derive(Clone, Debug, Default)]
pub(super) struct Origin(Option<Arc<(Document, Style)>>);

impl Origin {
    pub(super) fn new(document: &Document, style: &Style) -> Self {
        Self(Some(Arc::new((document.clone(), style.clone()))))
    }

    /// Points `error` at the file's font or fill, unless `style` has another in its place.
    pub(super) fn locate(&self, error: Error, style: &Style) -> Error {
        let Some((document, written)) = self.0.as_deref() else { return error };
        let key = |name: &str| Step::Key(name.to_owned());
        let fields = [(key("font"), style.font == written.font), (key("fill"), style.fill == written.fill)];
        match fields.into_iter().find(|(field, is_as_written)| *is_as_written && error.steps().contains(field)) {
            Some((field, _)) => document.locate_at(error, &[key("style"), field]),
            None => error,
        }
    }
}

impl PartialEq for Origin {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
