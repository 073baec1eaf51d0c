//! Text becomes a JSON value, and a path in that value becomes a stretch of the text.

use std::ops::Range;

use jsonc_parser::ast;
use jsonc_parser::common::Ranged;
use jsonc_parser::errors::{ParseError, ParseErrorKind};
use jsonc_parser::tokens::Token;
use jsonc_parser::{CollectOptions, ParseOptions, ParseStringErrorKind, Scanner, ScannerOptions};
use serde_json::{Map, Number, Value};

use crate::error::Step;
use crate::input::names;
use crate::{Error, limits};

/// An error, and the bytes of the text that it is about.
pub(super) type Spanned = (Error, Range<usize>);

/// Refuses a text, called `name`, of more than `most` values, before a tree is built that takes many times its size.
pub(crate) fn check_size(name: &str, text: &str, most: usize) -> Result<(), Error> {
    if text.len() <= most {
        return Ok(());
    }
    let mut scanner = Scanner::new(text, &ScannerOptions::default());
    // The parser stops at a fault too, and explains it.
    let tokens = std::iter::from_fn(|| scanner.scan().ok().flatten());
    let mut values = tokens.filter(|token| matches!(token, Token::Comma | Token::OpenBracket | Token::OpenBrace));
    match values.nth(most) {
        None => Ok(()),
        Some(_) => Err(Error::input(format!("{name} has more than {most} values")).with_help("split it into parts")),
    }
}

pub(super) fn parse(text: &str) -> Result<Value, Spanned> {
    convert(&tree(text)?, 0)
}

/// The stretch of `text` that `steps` lead to, or come nearest to.
pub(super) fn find(text: &str, steps: &[Step]) -> Option<Range<usize>> {
    let root = tree(text).ok()?;
    let (mut value, mut start) = (&root, root.start());
    for step in steps {
        let Some(found) = child(value, step) else { break };
        (value, start) = found;
    }
    let first_line = text[value.start()..value.end()].lines().next().unwrap_or_default();
    Some(start..value.start() + first_line.len())
}

/// The value under `step`, and where it starts, its name included.
fn child<'a>(value: &'a ast::Value<'a>, step: &Step) -> Option<(&'a ast::Value<'a>, usize)> {
    match (value, step) {
        (ast::Value::Array(array), Step::Index(index)) => array.elements.get(*index).map(|item| (item, item.start())),
        (ast::Value::Object(object), Step::Key(key)) => {
            let exact = object.properties.iter().find(|field| field.name.as_str() == key);
            let field =
                exact.or_else(|| object.properties.iter().find(|field| names::same(field.name.as_str(), key)))?;
            Some((&field.value, field.start()))
        }
        _ => None,
    }
}

/// The parser bounds its own recursion; [`convert`] then applies our lower limit.
fn tree(text: &str) -> Result<ast::Value<'_>, Spanned> {
    // `[1 -2]` has two readings, so a missing comma is refused. The other slips have one.
    let options = ParseOptions {
        allow_missing_commas: false,
        allow_hexadecimal_numbers: false,
        allow_extended_string_escapes: false,
        ..ParseOptions::default()
    };
    let parsed = jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &options);
    let empty = || (Error::input("there is no JSON here").with_help("write an object, from { to }"), 0..0);
    parsed.map_err(|error| explain(&error, text))?.value.ok_or_else(empty)
}

fn explain(error: &ParseError, text: &str) -> Spanned {
    use ParseErrorKind as Kind;
    let span = error.range().start..error.range().end;
    let line = text.get(span.start..).and_then(|rest| rest.lines().next()).unwrap_or_default();
    let (curly, is_unclosed) = (
        ['“', '”', '„', '‘', '’'],
        matches!(error.kind(), Kind::String(ParseStringErrorKind::UnterminatedStringLiteral)),
    );
    let (message, help) = match error.kind() {
        _ if line.starts_with(curly) || is_unclosed && line.contains(curly) => {
            ("curly quotes are not JSON", "use straight quotes (\"), and turn off your editor's smart quotes")
        }
        _ if line.starts_with("```") => ("a Markdown fence is not JSON", "remove the lines that start with ```"),
        Kind::ExpectedComma => ("a comma is missing", "put a comma between two values"),
        Kind::UnexpectedComma => ("a value is missing before this comma", "write one, or remove the comma"),
        Kind::ExpectedColonAfterObjectKey => ("a colon is missing", "write each field as \"name\": value"),
        Kind::UnexpectedWord => ("this word is not a value", "put text in \"quotes\"; true and false are lower case"),
        Kind::UnterminatedObject => ("this { is never closed", "add the missing }"),
        Kind::UnterminatedArray => ("this [ is never closed", "add the missing ]"),
        Kind::UnterminatedCommentBlock => ("this comment is never closed", "add the missing */"),
        Kind::UnexpectedCloseBrace | Kind::UnexpectedCloseBracket | Kind::ExpectedObjectValue => {
            ("a value is missing here", "write one, and check that each bracket has its partner")
        }
        Kind::UnexpectedTokenInObject => {
            ("a field's name is missing here", "write \"name\": value, and check the commas and brackets before it")
        }
        Kind::MultipleRootJsonValues => ("there is more after the end", "remove it, or a } that comes too early"),
        Kind::NestingDepthExceeded => return (too_deep(), span),
        _ if is_unclosed => ("this text is never closed", "add the missing quote"),
        Kind::String(_) => ("this backslash starts no known escape", "write \\\\ for a backslash, or / in a path"),
        _ => ("this is not JSON", "check the quotes, commas and brackets here"),
    };
    (Error::input(message).with_help(help), span.start..span.end.min(span.start + line.len()))
}

fn too_deep() -> Error {
    Error::input(format!("brackets are nested more than {} deep", limits::JSON_DEPTH))
        .with_help("check that it is the right file")
}

fn convert(value: &ast::Value<'_>, depth: usize) -> Result<Value, Spanned> {
    if depth == limits::JSON_DEPTH && matches!(value, ast::Value::Array(_) | ast::Value::Object(_)) {
        return Err((too_deep(), value.start()..value.start() + 1));
    }
    Ok(match value {
        ast::Value::NullKeyword(_) => Value::Null,
        ast::Value::BooleanLit(boolean) => boolean.value.into(),
        ast::Value::StringLit(string) => string.value.as_ref().into(),
        ast::Value::NumberLit(literal) => number(literal.value).map_err(|error| (error, value.start()..value.end()))?,
        ast::Value::Array(array) => {
            array.elements.iter().map(|item| convert(item, depth + 1)).collect::<Result<_, _>>()?
        }
        ast::Value::Object(object) => {
            let mut fields = Map::new();
            for field in &object.properties {
                let name = field.name.as_str();
                if fields.insert(name.to_owned(), convert(&field.value, depth + 1)?).is_some() {
                    return Err((super::fault::repeated(name), field.name.start()..field.name.end()));
                }
            }
            fields.into()
        }
    })
}

fn number(literal: &str) -> Result<Value, Error> {
    let whole = literal.parse::<u64>().map(Number::from).or_else(|_| literal.parse::<i64>().map(Number::from));
    let number = whole.ok().or_else(|| literal.parse().ok().and_then(Number::from_f64));
    number.map(Value::Number).ok_or_else(|| {
        Error::input(format!("{literal:.40} is not a finite number")).with_help("write a number of ordinary size")
    })
}
