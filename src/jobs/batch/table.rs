//! The rows of a CSV, TSV or JSON Lines file.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{delimited, json_lines};
use crate::input::{absolute, decode_as, names, read_bytes, unfenced};
use crate::{Encoding, Error, Place, Result, Warning, limits};

/// A table's file, not yet split into rows: which line is its header depends on the columns that are wanted.
#[derive(Clone, Debug)]
pub struct Table {
    name: Arc<str>,
    pub(super) text: Arc<str>,
    /// Where it is on disk.
    pub(super) file: Option<PathBuf>,
    /// Says which encoding was guessed.
    pub(super) warning: Option<Warning>,
}

/// What a table holds of the wanted columns.
pub(super) struct Rows {
    /// All of the table's columns, as it spells them.
    pub(super) columns: Vec<String>,
    pub(super) rows: Vec<Row>,
}

pub(super) struct Row {
    /// Its bytes in the table's text.
    pub(super) span: Range<usize>,
    /// One for each wanted name, which is `None` where the row has no such cell.
    pub(super) values: Result<Vec<Option<String>>>,
}

impl Table {
    /// Reads a file, however a spreadsheet saved it. A batch's report says so if its encoding was guessed.
    ///
    /// # Errors
    /// If the file cannot be read, is blank, or is a workbook and not text.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::load_as(path, None)
    }

    /// As [`load`](Self::load), in this `encoding` if one is given and the file has no byte-order mark.
    ///
    /// # Errors
    /// Also if the file is not valid in that encoding.
    pub fn load_as(path: impl AsRef<Path>, encoding: Option<Encoding>) -> Result<Self> {
        let path = path.as_ref();
        let bytes = read_bytes(path, limits::TEXT_FILE_BYTES)?;
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            return Err(Error::input(format!("{} is a workbook, not a text file", path.display()))
                .with_help("save the sheet as CSV UTF-8"));
        }
        let name = path.display().to_string();
        let decoded = decode_as(&name, &bytes, encoding)?;
        Ok(Self { file: Some(absolute(path)), warning: decoded.warning, ..Self::parse(&name, &decoded.text)? })
    }

    /// Reads the text of a table, which errors call `name`.
    ///
    /// # Errors
    /// If it is blank. A fault in its rows shows when a [`Batch`](super::Batch) is made of it.
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        let table = Self {
            name: name.into(),
            text: unfenced(text.trim_start_matches('\u{feff}')).into(),
            file: None,
            warning: None,
        };
        if table.text.trim().is_empty() { Err(table.no_rows()) } else { Ok(table) }
    }

    fn no_rows(&self) -> Error {
        Error::input(format!("{} has no rows", self.name))
            .with_help("put the names of the columns on one line, and a row for each output below it")
    }

    pub(super) fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn place(&self, span: Range<usize>) -> Place {
        Place::new(self.name.clone(), self.text.clone(), span)
    }

    /// Splits the table into rows, of which there is at least one.
    pub(super) fn rows(&self, wanted: &[&str]) -> Result<Rows> {
        let most = limits::ROWS.min(limits::CELLS / wanted.len().max(1));
        let rows = match json_lines::is_json(&self.text) {
            true => json_lines::rows(self, wanted, most + 1)?,
            false => delimited::rows(self, wanted, most + 1)?,
        };
        match rows.rows.len() {
            0 => Err(self.no_rows()),
            count if count > most => Err(Error::input(format!("{} has more than {most} rows", self.name))
                .with_help("split it into several tables")),
            _ => Ok(rows),
        }
    }
}

/// Where each wanted name is among `columns`. Two columns that could both be meant are an error.
pub(super) fn find_columns(columns: &[impl AsRef<str>], wanted: &[&str]) -> Result<Vec<Option<usize>>> {
    let find = |name: &&str| {
        let mut found = (0..columns.len()).filter(|&index| names::same(&tidy_name(columns[index].as_ref()), name));
        match (found.next(), found.next()) {
            (Some(first), Some(second)) => {
                let [first, second] = [first, second].map(|index| columns[index].as_ref());
                Err(Error::input(format!("`{first}` and `{second}` could both be {{{name}}}")).with_help("rename one"))
            }
            (only, _) => Ok(only),
        }
    };
    wanted.iter().map(find).collect()
}

/// A value without the padding that exports leave around it.
pub(super) fn tidy_value(value: &str) -> String {
    value.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\0' | '\u{feff}' | '\u{200b}')).to_owned()
}

/// A column's name without what cannot be seen in a spreadsheet: line breaks, and odd or empty spaces.
pub(super) fn tidy_name(name: &str) -> String {
    name.split(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}')).collect()
}
