//! CSV and TSV as spreadsheets export them.

use std::cmp::Reverse;
use std::ops::Range;

use csv_core::ReadFieldResult;

use super::table::{Row, Rows, Table, find_columns, tidy_name};
use crate::input::names;
use crate::{Error, Result, limits};

const DELIMITERS: [u8; 4] = *b",;\t|";
/// Splits nothing, so that a table of one column may hold bare commas.
const NO_DELIMITER: u8 = 0x1f;
/// How many rows are searched for the header.
const HEADER_ROWS: usize = 50;

struct Record {
    span: Range<usize>,
    cells: Vec<String>,
}

impl Record {
    fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }
}

/// Reads no more than `most` rows.
pub(super) fn rows(table: &Table, wanted: &[&str], most: usize) -> Result<Rows> {
    let Some((delimiter, header_start)) = find_header(&table.text, wanted) else {
        return Ok(Rows { columns: Vec::new(), rows: Vec::new() });
    };
    let mut records = records(&table.text, delimiter).skip_while(|record| record.span.start < header_start);
    let Some(header) = records.next() else { return Ok(Rows { columns: Vec::new(), rows: Vec::new() }) };
    if header.cells.len() > limits::COLUMNS {
        let error = Error::input(format!("the header has more than {} columns", limits::COLUMNS));
        return Err(error.with_help("check that it is the right file").at(table.place(header.span)));
    }
    let found = find_columns(&header.cells, wanted).map_err(|error| error.at(table.place(header.span.clone())))?;
    let mut rows = Vec::new();
    // Tables that were joined end to end repeat their header.
    for record in records.filter(|record| record.cells != header.cells).take(most) {
        check_quotes(&table.text[record.span.clone()], delimiter)
            .map_err(|e| e.at(table.place(record.span.clone())))?;
        let values = check_width(&record, &header)
            .map(|()| found.iter().map(|column| column.and_then(|index| record.cells.get(index).cloned())).collect());
        rows.push(Row { span: record.span, values });
    }
    Ok(Rows { columns: header.cells.into_iter().filter(|name| !name.is_empty()).collect(), rows })
}

/// The delimiter, and the offset of the header: the first of the fullest rows that name the most wanted columns.
fn find_header(text: &str, wanted: &[&str]) -> Option<(u8, usize)> {
    let declared = match text.trim_start_matches('"').as_bytes() {
        [b's', b'e', b'p', b'=', delimiter, b'\n' | b'"', ..] => Some(*delimiter),
        _ => None,
    };
    let delimiters = declared.as_ref().map_or(&DELIMITERS[..], std::slice::from_ref);
    let candidates = delimiters.iter().flat_map(|&delimiter| {
        let records = records(text, delimiter).skip(declared.map_or(0, |_| 1));
        records.take(HEADER_ROWS).map(move |record| (delimiter, record))
    });
    let (delimiter, header) = candidates.min_by_key(|(_, record)| {
        let names: Vec<String> = record.cells.iter().map(|cell| tidy_name(cell)).collect();
        let named = wanted.iter().filter(|wanted| names.iter().any(|name| names::same(name, wanted))).count();
        (Reverse(named), Reverse(record.filled()), record.span.start, Reverse(record.cells.len()))
    })?;
    Some((if header.cells.len() == 1 { NO_DELIMITER } else { delimiter }, header.span.start))
}

/// The records that hold something. Cells are read one by one, so that those beyond the limit take no memory.
fn records(text: &str, delimiter: u8) -> impl Iterator<Item = Record> {
    let mut reader = csv_core::ReaderBuilder::new().delimiter(delimiter).build();
    let (mut end, mut cell, mut buffer) = (0, Vec::new(), [0; 1024]);
    let next = move || {
        let (from, mut cells) = (end, Vec::new());
        loop {
            let (result, read, written) = reader.read_field(&text.as_bytes()[end..], &mut buffer);
            end += read;
            cell.extend_from_slice(&buffer[..written]);
            match result {
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
                ReadFieldResult::End => return None,
                ReadFieldResult::Field { record_end } => {
                    if cells.len() <= limits::COLUMNS {
                        cells.push(tidy_cell(&String::from_utf8_lossy(&cell)));
                    }
                    cell.clear();
                    if record_end {
                        break;
                    }
                }
            }
        }
        let raw = text.get(from..end)?.trim_end_matches(['\r', '\n']);
        let span = from + raw.len() - raw.trim_start_matches(['\r', '\n']).len()..from + raw.len();
        Some(Record { span, cells })
    };
    std::iter::from_fn(next).filter(|record| record.filled() > 0)
}

/// Trims a cell. After a space, as in `a, "b"`, its quotes are still on it.
fn tidy_cell(cell: &str) -> String {
    let quoted = cell.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    match quoted.filter(|_| cell.starts_with(' ')) {
        Some(inside) => inside.replace("\"\"", "\"").trim().to_owned(),
        None => cell.trim().to_owned(),
    }
}

/// A quote that is never closed swallows the rows after it, so no row from there on can be trusted.
fn check_quotes(raw: &str, delimiter: u8) -> Result<()> {
    let Some((_, later_lines)) = raw.split_once('\n') else { return Ok(()) };
    // The quote that ends a cell of several lines stands before a delimiter or the row's end.
    let later_lines = later_lines.replace("\"\"", "");
    let closes = |(_, after): (&str, &str)| after.trim_start_matches(' ').bytes().next().is_none_or(|c| c == delimiter);
    if later_lines.split_once('"').is_some_and(closes) {
        return Ok(());
    }
    Err(Error::input("a quote in this row is never closed")
        .with_help("close it, or write a quote inside a value twice: \"6\"\" nails\""))
}

fn check_width(record: &Record, header: &Record) -> Result<()> {
    let used = record.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
    if used <= header.cells.len() {
        return Ok(());
    }
    Err(Error::input(format!("it has {used} cells, but the header has {}", header.cells.len()))
        .with_help("put quotes around a value that holds the delimiter, with no space before them"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str, wanted: &[&str]) -> Result<Vec<Result<Vec<Option<String>>>>> {
        Ok(Table::parse("a.csv", text)?.rows(wanted)?.rows.into_iter().map(|row| row.values).collect())
    }

    fn values(text: &str, wanted: &[&str]) -> Vec<Vec<String>> {
        read(text, wanted).unwrap().into_iter().map(|row| row.unwrap().into_iter().flatten().collect()).collect()
    }

    #[test]
    fn every_export_gives_the_same_rows() {
        for text in [
            "full_name,role\n\"King, Ada\",poet\nAlan,007\n",
            "\u{feff}Role;Full Name\r\npoet;King, Ada\r\n;\r\n\r\n007;Alan",
            "sep=;\nfull_name;role;;\nKing, Ada;poet;;\nAlan;007;;\n",
            "Speakers, day one, hall two\t\n\t\n\tFULL NAME \tROLE\n\tKing, Ada\tpoet\n\tAlan\t007\n",
            "Role,\n\"Full\nName\", \"role\"\n\"King, Ada\", \"poet\"\n Alan , 007,\n",
            "```csv\nfull_name;role\nKing, Ada;poet\nAlan;007\n```\n",
            "full-name|role\nKing, Ada|poet\nfull-name|role\nAlan|007\n",
        ] {
            assert_eq!(values(text, &["full_name", "role"]), [["King, Ada", "poet"], ["Alan", "007"]], "{text}");
        }
    }

    #[test]
    fn one_column_keeps_its_commas_and_quotes() {
        let text = "name\nKing, Ada\n\"a;b\"\n\"\"\"Buzz\"\"\"\n6\" nails\n\"two\nlines\"";
        assert_eq!(values(text, &["name"]), [["King, Ada"], ["a;b"], ["\"Buzz\""], ["6\" nails"], ["two\nlines"]]);
    }

    #[test]
    fn a_row_with_too_many_cells_is_bad_alone() {
        let rows = read("name,role\nKing, Ada,poet\nAlan\n", &["name", "role"]).unwrap();
        assert!(rows[0].as_ref().unwrap_err().message().contains("3 cells"));
        assert_eq!(rows[1].as_ref().unwrap(), &[Some("Alan".into()), None]);
    }

    #[test]
    fn what_has_two_readings_is_refused_with_its_line() {
        for (text, line) in
            [("\nname,Name\na,b", 2), ("name,x\n\n\"a,1\nb,2\n", 3), ("name,x\nz,0\n\"a,1\n\"b\",2\n", 3)]
        {
            assert_eq!(read(text, &["name"]).unwrap_err().place().unwrap().line(), line, "{text}");
        }
    }
}
