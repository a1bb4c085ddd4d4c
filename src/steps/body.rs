//! What a stepper needs to know about a moving thing.

use crate::error::Error;

/// A moving thing whose speed and size decide how long a step may be. Implement it for your own
/// type, or build a [`Motion`](crate::Motion) from plain numbers.
///
/// Lengths may be in any unit, as long as you use the same unit throughout. Time is in seconds.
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
    /// The squared length of the body's velocity. It must be finite and at least 0.
    fn speed_squared(&self) -> f64;

    /// Half of the body's smallest width. It must be above 0. It is not read when `max_movement` is a
    /// [`Movement::Distance`](crate::Movement::Distance).
    fn radius(&self) -> f64;

    /// The magnitude of any acceleration that can speed the body up, such as gravity. Without it, a
    /// body that starts from rest is given the whole tick as one step.
    ///
    /// It must be finite and at least 0. The default is 0, which is also right for a body that only
    /// friction acts on.
    fn acceleration(&self) -> f64 {
        0.0
    }

    /// How far the body can go before it could touch anything. Give the whole gap to a thing that
    /// stands still, and half of the gap to a thing that moves. In one step the body may move this
    /// far on top of [`max_movement`](crate::Builder::max_movement), so steps are short only near a
    /// contact.
    ///
    /// - Measure the clearance again for every step, and count walls, pockets and triggers too. Too
    ///   small a clearance only costs steps, but too large a clearance lets bodies through.
    /// - If your grid looks only a short way, report no more than that distance.
    /// - A spinning body's clearance is the least clearance of any of its points.
    /// - A body that slides along a wall has no clearance, so it moves by `max_movement` all the way.
    ///   Where bodies roll or stack, leave out any surface that your solver already holds them on,
    ///   or keep `max_movement` coarse.
    ///
    /// The default is 0. A negative clearance counts as 0, an infinite clearance sets no limit, and
    /// NaN is an error.
    fn clearance(&self) -> f64 {
        0.0
    }

    /// The error for a bad value that a [`Motion`](crate::Motion) was built from. A `Motion`
    /// squares its speed, so without this method the error could not name the value that the game
    /// gave.
    #[doc(hidden)]
    fn bad_motion_input(&self, _index: BodyIndex) -> Option<Error> {
        None
    }
}

/// A body's index. Other crates can't name this type, so they can't call or override
/// `bad_motion_input`.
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
