//! A serde deserializer that matches names loosely, refuses unknown ones, and records the way to each fault.

use serde::de::value::BorrowedStrDeserializer;
use serde::de::{self, Deserialize, DeserializeSeed, Error as _, Unexpected, Visitor};
use serde_json::Value;

use super::fault::Fault;
use crate::error::Step;
use crate::input::names;
use crate::{Error, Result};

type Names = &'static [&'static str];

/// Reads a `T` out of `value`. An error has the steps from `value` to the fault.
pub(crate) fn from_value<'a, T: Deserialize<'a>>(value: &'a Value) -> Result<T> {
    T::deserialize(Loose(value)).map_err(|fault| fault.0)
}

/// Whether `key` is for editors and people, and so is allowed in any object.
pub(crate) fn is_annotation(key: &str) -> bool {
    matches!(key, "$schema" | "$comment")
}

fn within(step: impl Into<Step>) -> impl FnOnce(Fault) -> Fault {
    |fault| Fault(fault.0.within(step))
}

fn known_as(name: &str, known: Names) -> Option<&'static str> {
    known.iter().find(|known| **known == name).or_else(|| known.iter().find(|known| names::same(known, name))).copied()
}

#[derive(Clone, Copy)]
struct Loose<'a>(&'a Value);

impl<'a> Loose<'a> {
    fn mismatch(self, expected: &dyn de::Expected) -> Fault {
        let found = match self.0 {
            Value::Null => Unexpected::Unit,
            Value::Bool(value) => Unexpected::Bool(*value),
            Value::Number(number) => match number.as_i64() {
                Some(whole) => Unexpected::Signed(whole),
                None => Unexpected::Float(number.as_f64().unwrap_or_default()),
            },
            Value::String(text) => Unexpected::Str(text),
            Value::Array(_) => Unexpected::Seq,
            Value::Object(_) => Unexpected::Map,
        };
        Fault::invalid_type(found, expected)
    }

    /// Other programs write 3 as `3.0`.
    fn whole<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.0.as_f64() {
            Some(number) if self.0.is_f64() && number.fract() == 0.0 && number.abs() < 9e15 => {
                visitor.visit_i64(number as i64)
            }
            _ => de::Deserializer::deserialize_any(self, visitor),
        }
    }
}

macro_rules! whole_numbers {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
            self.whole(visitor)
        }
    )*};
}

impl<'a> de::Deserializer<'a> for Loose<'a> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.0 {
            Value::Null => visitor.visit_unit(),
            Value::Bool(value) => visitor.visit_bool(*value),
            Value::Number(number) => match (number.as_u64(), number.as_i64()) {
                (Some(whole), _) => visitor.visit_u64(whole),
                (_, Some(whole)) => visitor.visit_i64(whole),
                _ => visitor.visit_f64(number.as_f64().unwrap_or_default()),
            },
            Value::String(text) => visitor.visit_borrowed_str(text),
            Value::Array(items) => {
                let mut access = Items { items, next: 0 };
                let value = visitor.visit_seq(&mut access)?;
                if access.next < items.len() {
                    return Err(Fault::invalid_length(items.len(), &format!("{} values", access.next).as_str()));
                }
                Ok(value)
            }
            Value::Object(fields) => visitor.visit_map(Fields { rest: fields.iter(), known: None, current: None }),
        }
    }

    fn deserialize_f32<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.0.as_f64() {
            Some(number) if (number as f32).is_infinite() => Err(Error::input(format!("{number:e} is too large"))
                .with_help("write a number of ordinary size")
                .into()),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, _: &str, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_struct<V: Visitor<'a>>(self, _: &str, known: Names, visitor: V) -> Result<V::Value, Fault> {
        let fields = self.0.as_object().ok_or_else(|| self.mismatch(&visitor))?;
        visitor.visit_map(Fields { rest: fields.iter(), known: Some(known), current: None })
    }

    fn deserialize_enum<V: Visitor<'a>>(self, _: &str, known: Names, visitor: V) -> Result<V::Value, Fault> {
        let only_field = self.0.as_object().filter(|fields| fields.len() == 1).and_then(|fields| fields.iter().next());
        let (name, content) = match (self.0, only_field) {
            (Value::String(name), _) => (name, None),
            (_, Some((name, content))) => (name, Some(content)),
            _ => return Err(self.mismatch(&format!("one of: {}", known.join(", ")).as_str())),
        };
        let name = known_as(name, known).ok_or_else(|| Fault::unknown_variant(name, known))?;
        let value = visitor.visit_enum(Variant { name, content: Loose(content.unwrap_or(&Value::Null)) });
        if content.is_some() { value.map_err(within(name)) } else { value }
    }

    whole_numbers! {
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64
    }

    serde::forward_to_deserialize_any! {
        <W: Visitor<'a>>
        bool f64 char str string bytes byte_buf unit unit_struct seq tuple tuple_struct map identifier ignored_any
    }
}

struct Items<'a> {
    items: &'a [Value],
    next: usize,
}

impl<'a> de::SeqAccess<'a> for Items<'a> {
    type Error = Fault;

    fn next_element_seed<T: DeserializeSeed<'a>>(&mut self, seed: T) -> Result<Option<T::Value>, Fault> {
        let Some(item) = self.items.get(self.next) else { return Ok(None) };
        self.next += 1;
        seed.deserialize(Loose(item)).map(Some).map_err(within(self.next - 1))
    }
}

struct Fields<'a> {
    rest: serde_json::map::Iter<'a>,
    /// A struct's fields. A map takes any.
    known: Option<Names>,
    current: Option<(&'a String, &'a Value)>,
}

impl<'a> de::MapAccess<'a> for Fields<'a> {
    type Error = Fault;

    fn next_key_seed<K: DeserializeSeed<'a>>(&mut self, seed: K) -> Result<Option<K::Value>, Fault> {
        self.current = self.rest.find(|(key, _)| self.known.is_none() || !is_annotation(key));
        let Some((key, _)) = self.current else { return Ok(None) };
        let name = match self.known {
            Some(known) => known_as(key, known).ok_or_else(|| Fault::unknown_field(key, known)),
            None => Ok(key.as_str()),
        };
        name.and_then(|name| seed.deserialize(BorrowedStrDeserializer::new(name))).map(Some).map_err(within(&**key))
    }

    fn next_value_seed<V: DeserializeSeed<'a>>(&mut self, seed: V) -> Result<V::Value, Fault> {
        let (key, value) = self.current.take().ok_or_else(|| Fault::custom("a value was read before its name"))?;
        seed.deserialize(Loose(value)).map_err(within(&**key))
    }
}

struct Variant<'a> {
    name: &'static str,
    content: Loose<'a>,
}

impl<'a> de::EnumAccess<'a> for Variant<'a> {
    type Error = Fault;
    type Variant = Loose<'a>;

    fn variant_seed<V: DeserializeSeed<'a>>(self, seed: V) -> Result<(V::Value, Loose<'a>), Fault> {
        Ok((seed.deserialize(BorrowedStrDeserializer::<Fault>::new(self.name))?, self.content))
    }
}

impl<'a> de::VariantAccess<'a> for Loose<'a> {
    type Error = Fault;

    fn unit_variant(self) -> Result<(), Fault> {
        if self.0.is_null() { Ok(()) } else { Err(self.mismatch(&"the name alone, in quotes")) }
    }

    fn newtype_variant_seed<T: DeserializeSeed<'a>>(self, seed: T) -> Result<T::Value, Fault> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'a>>(self, _: usize, visitor: V) -> Result<V::Value, Fault> {
        de::Deserializer::deserialize_any(self, visitor)
    }

    fn struct_variant<V: Visitor<'a>>(self, known: Names, visitor: V) -> Result<V::Value, Fault> {
        de::Deserializer::deserialize_struct(self, "", known, visitor)
    }
}
