//! Samples become an [`Analysis`](super::levels::Analysis).

mod analyzer;
mod beats;
mod spectrum;
mod tempo;

pub(super) use analyzer::Analyzer;
