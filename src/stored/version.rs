//! The version number in a stored `Saved` or `LocalClock`.
//!
//! Data from a newer release must be refused for its version, and not for some field that the
//! newer release changed. The version is written first, so it is usually read first. But TOML and
//! `serde_json::Value` sort their keys, which puts the version last.

use core::fmt;

use serde::de::{self, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

pub(super) const VERSION: u32 = 1;

/// Reads a record's `version` field, and refuses any version but [`VERSION`].
pub(super) fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    check(u32::deserialize(deserializer)?)
}

fn check<E: de::Error>(version: u32) -> Result<u32, E> {
    if version == VERSION {
        return Ok(version);
    }
    Err(E::custom(format_args!(
        "saved time has format version {version}; this release of steadystep reads version {VERSION}"
    )))
}

/// Wraps the deserializer of a record, and then its visitor. When a field can't be read, it looks
/// through the remaining fields for the version, and reports an unknown version instead.
pub(super) struct VersionFirst<T>(pub(super) T);

impl<'de, D: Deserializer<'de>> Deserializer<'de> for VersionFirst<D> {
    type Error = D::Error;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        self.0.deserialize_struct(name, fields, VersionFirst(visitor))
    }

    // A record is always a struct, but the trait requires the other methods too.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_any(visitor)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

impl<'de, V: Visitor<'de>> Visitor<'de> for VersionFirst<V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.expecting(f)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, fields: A) -> Result<V::Value, A::Error> {
        self.0.visit_seq(fields)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<V::Value, A::Error> {
        self.0.visit_map(&mut fields).or_else(|error| {
            find_version(fields).map(check).transpose()?;
            Err(error)
        })
    }
}

#[derive(Deserialize)]
#[serde(field_identifier, rename_all = "snake_case")]
enum Key {
    Version,
    #[serde(other)]
    Other,
}

/// The version, if it is among the remaining fields. A parser that stopped in the middle of a
/// value can't reach them, and then the result is `None`.
fn find_version<'de>(mut fields: impl MapAccess<'de>) -> Option<u32> {
    while let Key::Other = fields.next_key().ok()?? {
        fields.next_value::<IgnoredAny>().ok()?;
    }
    fields.next_value().ok()
}
