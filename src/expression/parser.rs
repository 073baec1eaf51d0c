//! The grammar of expressions, which is that of C's or JavaScript's arithmetic.

use std::f64::consts::{PI, TAU};
use std::ops::Range;

use super::functions::{self, FUNCTIONS};
use super::tree::{Node, Operation, Reads, VARIABLES};
use crate::input::names;
use crate::{Error, Result, limits};

/// By how tightly they bind, the loosest first. A sign comes before any that it starts with.
const OPERATORS: [&[&str]; 6] =
    [&["||"], &["&&"], &["==", "!="], &["<=", ">=", "<", ">"], &["+", "-"], &["*", "/", "%"]];

const CONSTANTS: [(&str, f64); 4] = [("pi", PI), ("tau", TAU), ("true", 1.0), ("false", 0.0)];

/// What other tools call things, and what to write here.
const HINTS: [(&str, &str); 9] = [
    ("Math", "leave out `Math.`"),
    ("textIndex", "use `index`, which counts from 0"),
    ("textTotal", "use `count`"),
    ("i", "use `index`"),
    ("n", "use `count`"),
    ("lerp", "use `mix(from, to, share)`"),
    ("linear", "use `mix(from, to, share)`"),
    ("wiggle", "use `amount * noise(time * frequency, index)`"),
    ("if", "write `condition ? a : b`"),
];

/// The length in bytes of the name that `text` starts with.
pub(crate) fn name_length(text: &str) -> usize {
    if !text.starts_with(char::is_alphabetic) {
        return 0;
    }
    text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len())
}

/// An error points at its part of `text`.
pub(super) fn parse(text: &str) -> Result<Node> {
    check_length(text)?;
    let no_parameters = |name: &str| {
        let help = format!("only a preset's file has them; a scene's variable is written {{{name}}}");
        Err(Error::input(format!("there is no parameter `${name}` here")).with_help(help))
    };
    Parser::new(text, &no_parameters).all()
}

/// The value of `text`, if it is an expression that reads nothing.
pub(crate) fn constant(text: &str) -> Option<f64> {
    Parser::new(text, &|_| Err(Error::input(""))).all().ok()?.constant()
}

/// Checks the expression `text`, and gives it with the `value` of each `$name` written in.
pub(crate) fn with_parameters(text: &str, value: &dyn Fn(&str) -> Result<f64>) -> Result<String> {
    check_length(text)?;
    let mut parser = Parser::new(text, value);
    parser.all()?;
    let mut filled = text.to_owned();
    for (bytes, value) in parser.mentions.into_iter().rev() {
        filled.replace_range(bytes, &format!("{value:?}"));
    }
    Ok(filled)
}

fn check_length(text: &str) -> Result<()> {
    if text.len() <= limits::EXPRESSION_BYTES {
        return Ok(());
    }
    Err(Error::input("this expression is too long")
        .with_help(format!("keep it within {} characters, or add up several tracks", limits::EXPRESSION_BYTES)))
}

/// A precedence-climbing parser.
struct Parser<'a> {
    text: &'a str,
    /// The first byte that is unread. It is never white space.
    at: usize,
    parameter: &'a dyn Fn(&str) -> Result<f64>,
    /// The bytes and the value of each `$name` so far.
    mentions: Vec<(Range<usize>, f64)>,
    draws: u64,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, parameter: &'a dyn Fn(&str) -> Result<f64>) -> Self {
        let at = text.len() - text.trim_start().len();
        Self { text, at, parameter, mentions: Vec::new(), draws: 0, depth: 0 }
    }

    fn all(&mut self) -> Result<Node> {
        let node = self.conditional()?;
        if self.rest().is_empty() { Ok(node) } else { Err(self.unexpected()) }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// Reads so many bytes, and the white space after them.
    fn advance(&mut self, length: usize) -> Range<usize> {
        let start = self.at;
        self.at = self.text.len() - self.text[start + length..].trim_start().len();
        start..start + length
    }

    fn take(&mut self, sign: &str) -> Option<Range<usize>> {
        self.rest().starts_with(sign).then(|| self.advance(sign.len()))
    }

    fn conditional(&mut self) -> Result<Node> {
        let condition = self.binary(0)?;
        let Some(mark) = self.take("?") else { return Ok(condition) };
        let then = self.nested(Self::conditional)?;
        if self.take(":").is_none() {
            return Err(self.unclosed(mark, "this `?` has no `:`", "write `condition ? a : b`"));
        }
        let otherwise = self.nested(Self::conditional)?;
        self.call("?", mark, vec![condition, then, otherwise])
    }

    /// Operands, and the operators between them that bind at least as tightly as those at `level`.
    fn binary(&mut self, level: usize) -> Result<Node> {
        let mut left = self.operand()?;
        while let Some((own, sign)) = self.operator().filter(|(own, _)| *own >= level) {
            let bytes = self.advance(sign.len());
            let right = self.binary(own + 1)?;
            left = self.call(sign, bytes, vec![left, right])?;
        }
        Ok(left)
    }

    /// The one that comes next, and its level.
    fn operator(&self) -> Option<(usize, &'static str)> {
        let mut signs = (0..).zip(OPERATORS).flat_map(|(level, signs)| signs.iter().map(move |sign| (level, *sign)));
        signs.find(|(_, sign)| self.rest().starts_with(sign) && !self.rest().starts_with("**"))
    }

    fn nested(&mut self, read: fn(&mut Self) -> Result<Node>) -> Result<Node> {
        if self.depth == limits::EXPRESSION_DEPTH {
            return Err(self.too_deep(self.next_token()));
        }
        self.depth += 1;
        let node = read(self);
        self.depth -= 1;
        node
    }

    fn operand(&mut self) -> Result<Node> {
        let rest = self.rest();
        match rest.chars().next() {
            Some('+' | '-' | '!') => {
                let bytes = self.advance(1);
                let operand = self.nested(Self::operand)?;
                if rest.starts_with('+') { Ok(operand) } else { self.call(&rest[..1], bytes, vec![operand]) }
            }
            Some('(') => {
                let bracket = self.advance(1);
                let inner = self.nested(Self::conditional)?;
                self.close(bracket).map(|()| inner)
            }
            Some('0'..='9' | '.') => self.number(),
            Some('$') if name_length(&rest[1..]) > 0 => {
                let bytes = self.advance(1 + name_length(&rest[1..]));
                let value =
                    (self.parameter)(&rest[1..bytes.len()]).map_err(|error| self.place(error, bytes.clone()))?;
                self.mentions.push((bytes, value));
                Ok(Node::number(value))
            }
            Some(letter) if letter.is_alphabetic() => self.name(),
            Some('[') => Err(self.error(
                self.next_token(),
                "an expression gives one number",
                "for a pair, give a list of two: \"expression\": [\"0\", \"20 * t\"]",
            )),
            _ => Err(self.error(self.next_token(), "a value is missing", "write a number, a name or a bracket here")),
        }
    }

    fn number(&mut self) -> Result<Node> {
        let rest = self.rest();
        let digits_from = |start: usize| {
            rest[start..].find(|c: char| !c.is_ascii_digit() && c != '.').map_or(rest.len(), |length| start + length)
        };
        let mut length = digits_from(0);
        if let Some(exponent) = rest[length..].strip_prefix(['e', 'E']) {
            let start = rest.len() - exponent.strip_prefix(['+', '-']).unwrap_or(exponent).len();
            length = if digits_from(start) > start { digits_from(start) } else { length };
        }
        let (written, bytes) = (&rest[..length], self.advance(length));
        let not_a_number = |_| self.error(bytes, &format!("`{written}` is not a number"), "write it as 12 or 0.5");
        written.parse().map(Node::number).map_err(not_a_number)
    }

    fn name(&mut self) -> Result<Node> {
        let bytes = self.advance(name_length(self.rest()));
        let name = self.text[bytes.clone()].to_ascii_lowercase();
        let value = VARIABLES
            .iter()
            .find(|(known, ..)| *known == name)
            .map(|&(_, variable, reads)| Node::new(Operation::Variable(variable), reads, Vec::new()))
            .or_else(|| CONSTANTS.iter().find(|(known, _)| *known == name).map(|(_, value)| Node::number(*value)));
        if let Some(value) = value {
            return Ok(value);
        }
        if !function_names().any(|known| known == name) {
            return Err(self.unknown(bytes));
        }
        let Some(bracket) = self.take("(") else { return Err(self.misused(&name, bytes)) };
        let mut arguments = Vec::new();
        while !self.rest().starts_with(')') && (arguments.is_empty() || self.take(",").is_some()) {
            arguments.push(self.nested(Self::conditional)?);
        }
        self.close(bracket)?;
        self.call(&name, bytes, arguments)
    }

    /// The function or the operator `name`, which is written at `bytes`.
    fn call(&mut self, name: &str, bytes: Range<usize>, mut arguments: Vec<Node>) -> Result<Node> {
        let node = match (name, arguments.len()) {
            ("band", 1) => Node::new(Operation::Band, Reads::SOUND, arguments),
            ("random", 0) => {
                self.draws += 1;
                Node::draw(self.draws)
            }
            ("random", 2) => {
                arguments.push(self.call("random", bytes.clone(), Vec::new())?);
                return self.call("mix", bytes, arguments);
            }
            (_, count) => {
                Node::call(functions::find(name, count).ok_or_else(|| self.misused(name, bytes.clone()))?, arguments)
            }
        };
        if node.height > limits::EXPRESSION_DEPTH { Err(self.too_deep(bytes)) } else { Ok(node) }
    }

    fn close(&mut self, bracket: Range<usize>) -> Result<()> {
        self.take(")")
            .map(drop)
            .ok_or_else(|| self.unclosed(bracket, "this `(` is never closed", "add the missing `)`"))
    }

    /// The bytes of the name or the sign that comes next, or at the end those of the last sign.
    fn next_token(&self) -> Range<usize> {
        let (rest, written) = (self.rest(), self.text.trim_end());
        match rest.chars().next() {
            Some(first) => self.at..self.at + name_length(rest).max(first.len_utf8()),
            None => written.char_indices().next_back().map_or(0, |(start, _)| start)..written.len(),
        }
    }

    fn place(&self, error: Error, bytes: Range<usize>) -> Error {
        let column = self.text[..bytes.start].chars().count() + 1;
        error.prefixed(&format!("at column {column} of the expression, ")).in_string(self.text, bytes)
    }

    fn error(&self, bytes: Range<usize>, message: &str, help: &str) -> Error {
        self.place(Error::input(message).with_help(help), bytes)
    }

    /// For what was opened at `bytes`, unless something else stands where it should be closed.
    fn unclosed(&self, bytes: Range<usize>, message: &str, help: &str) -> Error {
        match self.rest().chars().next() {
            None | Some(')') => self.error(bytes, message, help),
            Some(_) => self.unexpected(),
        }
    }

    /// For what follows a whole operand, and is no operator.
    fn unexpected(&self) -> Error {
        let bytes = self.next_token();
        let token = &self.text[bytes.clone()];
        let help = match token {
            "^" | "*" => "write a power as `pow(x, 2)`",
            "=" => "compare with `==`; nothing can be assigned",
            "&" | "|" => "write `&&` for and, and `||` for or",
            ")" => "remove it, or add its `(`",
            "," => "write 1.5 with a point; for a pair, give a list of two expressions",
            ":" => "write `condition ? a : b`",
            _ if token.starts_with(|c: char| c.is_alphanumeric() || "($".contains(c)) => {
                "put an operator before it, such as `*`"
            }
            _ => "use + - * / %, comparisons, && || ! and ? :",
        };
        self.error(bytes, &format!("`{token}` cannot stand here"), help)
    }

    fn unknown(&self, bytes: Range<usize>) -> Error {
        let name = &self.text[bytes.clone()];
        let variables = VARIABLES.iter().map(|(name, ..)| *name).chain(CONSTANTS.map(|(name, _)| name));
        let error = match self.rest().starts_with('(') {
            true => names::unknown("function", name, function_names()),
            false => names::unknown("name", name, variables),
        };
        let error = match HINTS.iter().find(|(other, _)| *other == name) {
            _ if (self.parameter)(name).is_ok() => error.with_help(format!("write the parameter as `${name}`")),
            Some((_, help)) => error.with_help(*help),
            None => error,
        };
        self.place(error, bytes)
    }

    /// For a function without brackets, or with the wrong number of arguments.
    fn misused(&self, name: &str, bytes: Range<usize>) -> Error {
        let others: &[&[&str]] = match name {
            "band" => &[&["pitch"]],
            "random" => &[&[], &["low", "high"]],
            _ => &[],
        };
        let rows = FUNCTIONS.iter().filter(|function| function.name == name).map(|function| function.parameters);
        let forms: Vec<_> =
            others.iter().copied().chain(rows).map(|it| format!("`{name}({})`", it.join(", "))).collect();
        self.error(
            bytes,
            &format!("`{name}` has the wrong number of arguments"),
            &format!("write {}", forms.join(" or ")),
        )
    }

    fn too_deep(&self, bytes: Range<usize>) -> Error {
        let message = format!("operations are more than {} deep", limits::EXPRESSION_DEPTH);
        self.error(bytes, &message, "use fewer, or add up several tracks")
    }
}

/// Each once.
fn function_names() -> impl Iterator<Item = &'static str> {
    let names = FUNCTIONS.chunk_by(|a, b| a.name == b.name).map(|rows| rows[0].name);
    names.filter(|name| name_length(name) > 0).chain(["band"])
}
