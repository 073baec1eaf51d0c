//! An error, as the page is told of it.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use crate::{Error, ErrorKind};

/// Why a request was not carried out.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Problem {
    #[serde(skip)]
    pub(super) status: StatusCode,
    message: String,
    help: Option<String>,
    /// The faulty stretch of the opened file's text, in UTF-16 units, as the page counts.
    span: Option<[usize; 2]>,
}

impl Problem {
    pub(super) fn new(status: StatusCode, message: impl Into<String>) -> Self {
        Self { status, message: message.into(), help: None, span: None }
    }

    /// An error that may lie in `text`, or in a file that it names.
    pub(super) fn in_text(error: &Error, text: &str) -> Self {
        let problem = Self::from(error.clone());
        let units = |offset: usize| text[..offset].encode_utf16().count();
        match error.place() {
            Some(place) if place.text() == text => {
                Self { span: Some([units(place.span().start), units(place.span().end)]), ..problem }
            }
            Some(place) => Self { message: format!("{place}: {}", problem.message), ..problem },
            None => problem,
        }
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        let error = error.reworded(super::words::as_controls);
        let status = match error.kind() {
            ErrorKind::Input => StatusCode::UNPROCESSABLE_ENTITY,
            _ => StatusCode::INTERNAL_SERVER_ERROR,
        };
        Self { help: error.help().map(str::to_owned), ..Self::new(status, error.message()) }
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        (self.status, Json(self)).into_response()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Place;

    #[test]
    fn a_span_is_counted_as_the_page_counts_and_only_in_its_own_text() {
        let text = "é😀 x";
        let error = Error::input("wrong").at(Place::new("a.json", text, 7..8));
        assert_eq!(Problem::in_text(&error, text).span, Some([4, 5]));
        let elsewhere = Problem::in_text(&error, "{}");
        assert_eq!((elsewhere.span, &*elsewhere.message), (None, "a.json:1:4: wrong"));
    }
}
