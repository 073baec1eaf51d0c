//! Text with formats: built from spans or parsed from markup, and cleaned before it is shaped.

mod clean;
mod markup;
mod source_map;
mod span;
mod text;
mod write;

pub(super) use clean::CleanText;
pub(crate) use clean::trim_text_file;
pub(crate) use source_map::written_range;
pub use span::Span;
pub(super) use span::{SpanFont, SpanFormat, SpanSize};
pub use text::RichText;
pub(crate) use text::Tag;
