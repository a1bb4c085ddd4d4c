//! What a stepper needs to know about a moving thing.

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
}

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
        }
    };
}

forward_body!(&T);
forward_body!(&mut T);
#[cfg(feature = "std")]
forward_body!(std::boxed::Box<T>);

/// A ready-made [`Body`], for ECS queries and for types from other crates.
///
/// ```
/// use steadystep::{Motion, Movement};
///
/// let (speeds, radii) = ([1.0, 8.0], [0.5, 2.0]);
/// let bodies = speeds.iter().zip(radii).map(|(speed, radius)| Motion::new(speed * speed, radius));
/// assert_eq!(Movement::Radii(0.25).limit(bodies)?, 0.0625);
/// # Ok::<(), steadystep::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motion {
    speed_squared: f64,
    radius: f64,
    acceleration: f64,
}

impl Motion {
    /// A body with no acceleration. The values are checked when a step reads them.
    #[inline]
    #[must_use]
    pub const fn new(speed_squared: f64, radius: f64) -> Self {
        Self { speed_squared, radius, acceleration: 0.0 }
    }

    /// The same body, with an acceleration of this magnitude.
    #[inline]
    #[must_use]
    pub const fn with_acceleration(self, acceleration: f64) -> Self {
        Self { acceleration, ..self }
    }
}

impl Body for Motion {
    #[inline]
    fn speed_squared(&self) -> f64 {
        self.speed_squared
    }

    #[inline]
    fn radius(&self) -> f64 {
        self.radius
    }

    #[inline]
    fn acceleration(&self) -> f64 {
        self.acceleration
    }
}
