//! One output for each row of a table.
//!
//! A `table` is split into rows by `delimited` or `json_lines`. The `plan` gives each its values and its
//! `output_name`, and refuses what would spoil the whole batch; `run` renders them, and the `ledger` remembers which
//! are finished.

mod delimited;
mod json_lines;
mod ledger;
mod output_name;
mod plan;
mod report;
mod row_source;
mod run;
mod table;

pub use plan::Batch;
pub use report::BatchReport;
pub use table::Table;
