//! The stored formats, behind the `serde` feature. The documentation of each type's `Serialize`
//! describes its format, and `tests/stored` holds samples.
//!
//! A format never changes once it is released. So each type is stored through a separate record
//! struct, which leaves the type itself free to change. No record has an optional field, because
//! a missing field means damage, and TOML has no null.

mod numbers;
mod rate;
mod saved;
mod timers;
mod version;

/// Implements `Serialize` and `Deserialize` for a type through its record. The record's `from`
/// builds it from the type, and its `checked` validates it and builds the type.
///
/// A record that has a version names `VersionFirst` as a third argument.
macro_rules! stored_as {
    ($(#[$doc:meta])* $type:ty, $record:ty $(, $wrapper:path)?) => {
        $(#[$doc])*
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                <$record>::from(self).serialize(serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $(let deserializer = $wrapper(deserializer);)?
                <$record>::deserialize(deserializer)?.checked()
            }
        }
    };
}
use stored_as;
