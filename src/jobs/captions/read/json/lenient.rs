//! Values that take whatever a file has. One name means different things in different dialects, and one bad entry
//! must not spoil the rest.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Deserialize, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

/// Any JSON value, in which a list is read as an `L` and an object as an `O`.
#[derive(Default)]
pub(super) enum Any<'a, L = IgnoredAny, O = IgnoredAny> {
    #[default]
    Null,
    Bool(bool),
    Number(f64),
    Text(Cow<'a, str>),
    List(L),
    Object(O),
}

pub(super) type List<'a, T> = Any<'a, Vec<T>>;
pub(super) type Object<'a, T> = Any<'a, IgnoredAny, Box<T>>;

impl<L, O> Any<'_, L, O> {
    pub(super) fn is_given(&self) -> bool {
        !matches!(self, Self::Null)
    }

    /// The first of the `values` that is given.
    pub(super) fn first<'b>(values: &[&'b Self]) -> &'b Self {
        values.iter().find(|value| value.is_given()).unwrap_or(&values[0])
    }

    /// A text, or a number as one.
    pub(super) fn text(&self) -> Option<Cow<'_, str>> {
        match self {
            Self::Text(text) => Some(Cow::Borrowed(text)),
            Self::Number(number) => Some(number.to_string().into()),
            _ => None,
        }
    }
}

impl<T> List<'_, T> {
    /// Nothing, if it is not a list.
    pub(super) fn items(&self) -> &[T] {
        if let Self::List(items) = self { items } else { &[] }
    }
}

impl<T> Object<'_, T> {
    pub(super) fn fields(&self) -> Option<&T> {
        if let Self::Object(fields) = self { Some(fields) } else { None }
    }
}

impl<'de: 'a, 'a, L: Deserialize<'de>, O: Deserialize<'de>> Deserialize<'de> for Any<'a, L, O> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyVisitor(PhantomData))
    }
}

struct AnyVisitor<'a, L, O>(PhantomData<Any<'a, L, O>>);

impl<'de: 'a, 'a, L: Deserialize<'de>, O: Deserialize<'de>> Visitor<'de> for AnyVisitor<'a, L, O> {
    type Value = Any<'a, L, O>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(Any::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Self::Value, E> {
        Ok(Any::Bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Self::Value, E> {
        Ok(Any::Number(value as f64))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Self::Value, E> {
        Ok(Any::Number(value as f64))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Self::Value, E> {
        Ok(Any::Number(value))
    }

    fn visit_borrowed_str<E>(self, value: &'de str) -> Result<Self::Value, E> {
        Ok(Any::Text(value.into()))
    }

    fn visit_str<E>(self, value: &str) -> Result<Self::Value, E> {
        Ok(Any::Text(value.to_owned().into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self::Value, A::Error> {
        L::deserialize(SeqAccessDeserializer::new(items)).map(Any::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Self::Value, A::Error> {
        O::deserialize(MapAccessDeserializer::new(fields)).map(Any::Object)
    }
}
