//! Bevy's `Reflect`, so that a component that holds a timer can derive it.
//!
//! Each type is opaque, and a scene holds it in its stored format. So a scene file outlasts changes
//! to the private fields, and a damaged value is refused when the scene is read.

// Bevy's macros look for the crate under its own name.
use bevy_reflect::{ReflectDeserialize, ReflectSerialize, impl_reflect_opaque};
use bevy_reflect020 as bevy_reflect;

use super::{Alarm, Cooldown, LocalClock, Timer};
use crate::time::Rate;

impl_reflect_opaque!((in steadystep) Alarm(Clone, Debug, Hash, PartialEq, Serialize, Deserialize));
impl_reflect_opaque!((in steadystep) Cooldown(Clone, Debug, Hash, PartialEq, Serialize, Deserialize));
impl_reflect_opaque!((in steadystep) LocalClock(Clone, Debug, Hash, PartialEq, Serialize, Deserialize));
impl_reflect_opaque!((in steadystep) Rate(Clone, Debug, Hash, PartialEq, Serialize, Deserialize));
impl_reflect_opaque!((in steadystep) Timer(Clone, Debug, Hash, PartialEq, Serialize, Deserialize));
