//! Strict JSON: integers that survive any JSON tool, and structs that are objects only.

use mexcheck_language::arithmetic::Int;
use serde::de::{Deserializer, Visitor};
use serde::{Deserialize, Serialize};

/// An integer. From 2^53 on it is written as a string, since many tools round such numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub struct Number(pub Int);

#[derive(Serialize, Deserialize)]
#[serde(
    untagged,
    expecting = "expected an integer, or a string that holds one"
)]
enum Written {
    Small(i64),
    Large(String),
}

impl TryFrom<Written> for Number {
    type Error = std::num::ParseIntError;

    fn try_from(written: Written) -> Result<Number, Self::Error> {
        match written {
            Written::Small(value) => Ok(Number(value.into())),
            Written::Large(text) => text.parse().map(Number),
        }
    }
}

impl From<Number> for Written {
    fn from(Number(value): Number) -> Written {
        if value.unsigned_abs() < 1 << 53 {
            Written::Small(value as i64)
        } else {
            Written::Large(value.to_string())
        }
    }
}

/// The integers that the numbers hold.
pub fn ints(numbers: &[Number]) -> Vec<Int> {
    numbers.iter().map(|number| number.0).collect()
}

/// A deserializer that reads objects only. Left alone, serde would also read a struct from an array.
pub(crate) struct Object<D>(pub D);

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Object<D> {
    type Error = D::Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_map(visitor)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

/// Completes structs that derive serde's traits with `#[serde(remote = "Self", deny_unknown_fields)]`.
macro_rules! objects {
    ($($name:ty),+) => {$(
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
                <$name>::serialize(self, serializer)
            }
        }
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
                <$name>::deserialize($crate::json::Object(deserializer))
            }
        }
    )+};
}

pub(crate) use objects;
