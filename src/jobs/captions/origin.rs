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
        let Some((document, written)) = self.0.as_deref().filter(|_| error.place().is_none()) else { return error };
        let fields = [("font", style.font == written.font), ("fill", style.fill == written.fill)];
        let at_fault = |field: &str| error.steps().contains(&Step::Key(field.to_owned()));
        let field = fields.into_iter().find(|&(field, is_as_written)| is_as_written && at_fault(field));
        match field.and_then(|(field, _)| document.locate(Error::input("").within(field).within("style")).take_place())
        {
            Some(place) => error.at(place),
            None => error,
        }
    }
}

impl PartialEq for Origin {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
