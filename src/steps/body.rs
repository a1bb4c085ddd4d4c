//! What a stepper needs to know about a moving thing.

use crate::error::Error;

/// Something that moves, and so limits how long a step may be.
///
/// Use any unit of length, as long as it is the same throughout. Time is in seconds.
///
/// ```
/// use steadystep::Body;
///
/// struct Ball { velocity: [f32; 2], radius: f32 }
///
/// impl Body for Ball {
///     fn speed_squared(&self) -> f64 {
///         let [x, y] = self.velocity;
///         f64::from(x * x + y * y)
///     }
///     fn radius(&self) -> f64 {
///         f64::from(self.radius)
///     }
/// }
/// ```
pub trait Body {
    /// The squared length of the velocity: finite and at least 0.
    fn speed_squared(&self) -> f64;

    /// Half the body's smallest width: above 0. [`Movement::Distance`](crate::Movement::Distance)
    /// doesn't read it.
    fn radius(&self) -> f64;

    /// The magnitude of the acceleration that may speed the body up: finite and at least 0. The
    /// default is 0, which also suits a body that friction only slows.
    fn acceleration(&self) -> f64 {
        0.0
    }

    /// How far the body can go before it could touch anything: the gap to what stands still, and
    /// half the gap to what moves. In a step it may move this far on top of
    /// [`max_movement`](crate::Builder::max_movement), so steps are short only near a contact.
    ///
    /// The default is 0. A negative clearance counts as 0, an infinite one sets no limit, and NaN
    /// is an error.
    fn clearance(&self) -> f64 {
        0.0
    }

    /// The bad value that a [`Motion`](crate::Motion) was built from, which its squared speed
    /// can't show.
    #[doc(hidden)]
    fn bad_motion_input(&self, _index: BodyIndex) -> Option<Error> {
        None
    }
}

/// It can't be named outside the crate, so nothing else can call or replace a method that takes it.
#[derive(Clone, Copy, Debug)]
pub struct BodyIndex(pub(super) usize);

macro_rules! forward_body {
    ($pointer:ty) => {
        impl<T: Body + ?Sized> Body for $pointer {
            fn speed_squared(&self) -> f64 {
                T::speed_squared(self)
            }
            fn radius(&self) -> f64 {
                T::radius(self)
            }
            fn acceleration(&self) -> f64 {
                T::acceleration(self)
            }
            fn clearance(&self) -> f64 {
                T::clearance(self)
            }
            fn bad_motion_input(&self, index: BodyIndex) -> Option<Error> {
                T::bad_motion_input(self, index)
            }
        }
    };
}

forward_body!(&T);
forward_body!(&mut T);
#[cfg(feature = "alloc")]
forward_body!(alloc::boxed::Box<T>);

/// Whether a value can be a speed, an acceleration or a length.
#[inline]
pub(super) const fn is_magnitude(value: f64) -> bool {
    value >= 0.0 && value < f64::INFINITY
}
