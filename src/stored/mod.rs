//! The stored formats, behind the `serde` feature. `docs/game-time.md` describes them.
//!
//! They are kept for good, so each is a record of its own, and the types are free to change. No
//! record has an optional field: a missing one is damage, and TOML has no null.

mod numbers;
mod rate;
mod saved;
mod timers;

/// Stores a type as a record, which is made `from` it and gives it back `checked`.
macro_rules! stored_as {
    ($type:ty, $record:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                <$record>::from(self).serialize(serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                <$record>::deserialize(deserializer)?.checked()
            }
        }
    };
}
use stored_as;
