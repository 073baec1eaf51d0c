//! JSON as people write it: comments, trailing commas, loosely spelt names, and errors with a place.
//!
//! A [`Document`] is read into any type that derives `Deserialize`. Avoid `flatten` and `untagged`, which hide the
//! field names from it; a type with several shapes uses [`via_value`].

mod deserializer;
mod document;
mod fault;
mod pretty;
mod syntax;
mod version;

pub(crate) use deserializer::{from_value, is_annotation};
pub(crate) use document::Document;
pub(crate) use fault::{relay, repeated, via_value};
pub(crate) use pretty::{pretty, to_value};
pub(crate) use syntax::check_size;
pub(crate) use version::refuse_later_version;
