//! What a batch will write, settled before anything is drawn.

use std::collections::{BTreeSet, HashMap};
use std::fmt;
use std::ops::{Range, RangeInclusive};
use std::path::PathBuf;

use super::Table;
use super::output_name::{OutputName, identity};
use super::table::{Row, tidy_name, tidy_value};
use crate::input::names;
use crate::message::{Term, message};
use crate::{Error, Export, Format, Result, SceneSpec, Warning, WarningKind};

/// A scene, and the values and the output of each row of a table.
///
/// ```no_run
/// use kinetype::jobs::{Batch, Table};
/// use kinetype::{Export, Fonts, SceneSpec};
///
/// let (table, scene) = (Table::load("names.csv")?, SceneSpec::load("lower-third.json")?);
/// let batch = Batch::new(&table, scene, &[("event", "RustConf")], Export::new("out/{name}.mov"))?;
/// for failure in batch.run(&Fonts::new())?.failures() {
///     eprintln!("{failure}");
/// }
/// # Ok::<(), kinetype::Error>(())
/// ```
pub struct Batch {
    pub(super) table: Table,
    pub(super) scene: SceneSpec,
    /// Its output is the pattern.
    pub(super) export: Export,
    /// The folder that holds every output.
    pub(super) root: PathBuf,
    /// The variables that rows give values.
    variables: Vec<String>,
    pub(super) tasks: Vec<Task>,
    /// The files that the values of any row name, of those that are not rendered too.
    pub(super) named_files: BTreeSet<PathBuf>,
}

/// One row's work.
pub(super) struct Task {
    /// From 1, among the rows below the header that hold something.
    pub(super) number: u64,
    /// Its bytes in the table's text.
    pub(super) span: Range<usize>,
    /// A value for each variable, and the output.
    pub(super) work: Result<(Vec<String>, PathBuf)>,
}

/// Where a variable's values come from.
enum ValueSource<'a> {
    /// The row's number, with at least so many digits.
    Number(usize),
    Fixed(&'a str),
    /// An index into a row's values, and the declared default that stands in for a missing one.
    Column(usize, Option<&'a str>),
}

impl Batch {
    /// Plans one output for each row. The output of `export` is a pattern, such as `out/{name}.mov`.
    ///
    /// A variable takes its value from `fixed`, or else from the column of its name; `{#}` is the row's number. The
    /// plain values in the scene's own file are samples, and are not used. A declared default serves where there is no
    /// column.
    ///
    /// # Errors
    /// If the table cannot be split into rows, a variable has no value, or two rows have one output.
    pub fn new(table: &Table, scene: SceneSpec, fixed: &[(&str, &str)], export: Export) -> Result<Self> {
        let name = output_name(&export)?;
        let mut variables: Vec<&str> = scene.used_variables();
        for variable in name.variables() {
            if !variables.iter().any(|known| names::same(known, variable)) {
                variables.push(variable);
            }
        }
        let mut wanted = Vec::new();
        let sources: Vec<ValueSource> =
            variables.iter().map(|variable| value_source(variable, fixed, &scene, &mut wanted)).collect();
        let rows = table.rows(&wanted)?;
        wanted.retain(|name| scene.variables.default_of(name).is_none());
        check_columns(table, &rows.columns, &wanted)?;

        let mut named_files = BTreeSet::new();
        let task = |(number, row): (u64, Row)| {
            let work = row.values.and_then(|cells| {
                let value = |(source, variable): (&ValueSource, &&str)| source.value(variable, number, &cells);
                let values = sources.iter().zip(&variables).map(value).collect::<Result<Vec<String>>>()?;
                let assigned = variables.iter().zip(&values);
                named_files.extend(
                    assigned.fold(scene.clone(), |scene, (name, value)| scene.variable(name, value)).named_files(),
                );
                let index = |variable: &str| variables.iter().position(|known| names::same(known, variable));
                let path = name.fill(|variable| index(variable).map_or("", |index| &values[index]))?;
                Ok((values, path))
            });
            Task { number, span: row.span, work }
        };
        let tasks: Vec<Task> = (1..).zip(rows.rows).map(task).collect();
        let (root, variables) = (name.root(), variables.into_iter().map(str::to_owned).collect());
        let batch = Self { table: table.clone(), scene, export, root, variables, tasks, named_files };
        batch.check_outputs().map(|()| batch)
    }

    /// The numbers of the rows that [`run`](Self::run) renders. The first below the header is 1.
    pub fn rows(&self) -> RangeInclusive<u64> {
        self.tasks.first().map_or(1, |task| task.number)..=self.tasks.last().map_or(0, |task| task.number)
    }

    /// Keeps only these rows. Their outputs are the same as in a whole run.
    ///
    /// # Errors
    /// If the range is empty, or the table has no row at its start.
    pub fn only_rows(mut self, rows: RangeInclusive<u64>) -> Result<Self> {
        let all = self.rows();
        if !all.contains(rows.start()) || rows.is_empty() {
            return Err(Error::input(format!("{} has no row {}", self.table.name(), rows.start())).with_help(format!(
                "use rows from {} to {}",
                all.start(),
                all.end()
            )));
        }
        self.tasks.retain(|task| rows.contains(&task.number));
        Ok(self)
    }

    #[cfg(any(test, fuzzing))]
    pub(crate) fn outputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.tasks.iter().filter_map(|task| task.work.as_ref().ok()).map(|(_, output)| output)
    }

    pub(super) fn scene_of(&self, values: &[String]) -> SceneSpec {
        self.variables.iter().zip(values).fold(self.scene.clone(), |scene, (name, value)| scene.variable(name, value))
    }

    /// Values that no row is likely to have, and that suit the variables' types.
    pub(super) fn other_values(&self) -> Vec<String> {
        self.variables
            .iter()
            .map(|name| self.scene.variables.default_of(name).unwrap_or("some other value").to_owned())
            .collect()
    }

    /// An empty cell may be meant, but is more often a gap in the data, or a row of totals.
    pub(super) fn empty_cells(&self) -> Vec<Warning> {
        let warning = |(index, variable): (usize, &String)| {
            let is_empty = |task: &&Task| task.work.as_ref().is_ok_and(|(values, _)| values[index].is_empty());
            let mut rows = self.tasks.iter().filter(is_empty);
            let (first, others) = (rows.next()?.number, rows.count());
            let others = if others == 0 { String::new() } else { format!(" and {others} more") };
            Some(Warning::new(WarningKind::LikelyMistake, format!("{{{variable}}} is empty in row {first}{others}")))
        };
        // What has a default is optional.
        self.variables
            .iter()
            .enumerate()
            .filter(|(_, name)| self.scene.variables.default_of(name).is_none())
            .filter_map(warning)
            .collect()
    }

    pub(super) fn writes_files(&self) -> bool {
        self.export.resolved_format().is_ok_and(|format| format != Format::NULL)
    }

    fn check_outputs(&self) -> Result<()> {
        let mut owners: HashMap<String, &Task> = HashMap::new();
        for task in &self.tasks {
            let Ok((_, path)) = &task.work else { continue };
            self.export.with_output(path).resolved_format()?;
            if let Some(first) = owners.insert(identity(path), task).filter(|_| self.writes_files()) {
                let (line, path) = (self.table.place(first.span.clone()).line(), path.display());
                let (first, second) = (first.number, task.number);
                return Err(Error::input(format!(
                    "rows {first} (line {line}) and {second} would both be written to {path}"
                ))
                .with_help("put {#}, the row's number, in the output's name")
                .at(self.table.place(task.span.clone())));
            }
        }
        Ok(())
    }
}

fn output_name(export: &Export) -> Result<OutputName<'_>> {
    match export.output().to_str() {
        Some("-") | None => Err(Error::input(format!("a batch cannot be written to {}", export.output().display()))
            .with_help("name its files, such as out/{name}.png")),
        Some(pattern) => OutputName::new(pattern),
    }
}

/// Adds `variable` to the `wanted` columns, if it needs one.
fn value_source<'a>(
    variable: &'a str,
    fixed: &[(&str, &'a str)],
    scene: &'a SceneSpec,
    wanted: &mut Vec<&'a str>,
) -> ValueSource<'a> {
    if let Some((_, value)) = fixed.iter().rfind(|(name, _)| names::same(name, variable)) {
        return ValueSource::Fixed(value);
    }
    if variable.bytes().all(|byte| byte == b'#') {
        return ValueSource::Number(variable.len());
    }
    wanted.push(variable);
    ValueSource::Column(wanted.len() - 1, scene.variables.default_of(variable))
}

impl ValueSource<'_> {
    fn value(&self, variable: &str, number: u64, cells: &[Option<String>]) -> Result<String> {
        match *self {
            Self::Number(digits) => Ok(format!("{number:0digits$}", digits = digits.min(20))),
            Self::Fixed(value) => Ok(value.to_owned()),
            Self::Column(index, default) => {
                cells[index].as_deref().map(tidy_value).or(default.map(str::to_owned)).ok_or_else(|| {
                    Error::input(format!("it has no cell for {{{variable}}}"))
                        .with_help("give it one, even if it is empty")
                })
            }
        }
    }
}

fn check_columns(table: &Table, columns: &[String], wanted: &[&str]) -> Result<()> {
    let is_column = |name: &&&str| columns.iter().any(|column| names::same(&tidy_name(column), name));
    let Some(missing) = wanted.iter().find(|name| !is_column(name)) else { return Ok(()) };
    let help = match names::near(missing, columns.iter().map(String::as_str)).first() {
        Some(nearest) => format!("did you mean its column `{nearest}`? Or"),
        None => {
            let listed: Vec<String> = columns.iter().take(20).map(|name| format!("{name:.60}")).collect();
            format!("its columns are: {}. Add one, or", listed.join(", "))
        }
    };
    let help = message![help, " give all rows one value with ", Term::FixedVariable((*missing).to_owned())];
    Err(Error::input(format!("{} has no column for {{{missing}}}", table.name())).with_help_message(help))
}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batch").field("rows", &self.rows()).field("export", &self.export).finish_non_exhaustive()
    }
}
