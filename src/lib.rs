//! Game-loop timing: every tick, hit and press comes at its exact moment, the same on any machine.
//!
//! A [`Stepper`] turns each **frame**'s real time into **ticks** of game time, and a tick can be cut
//! into **steps**. A frame is one picture, a tick is one update of the game, and a step is a slice
//! of a tick.
//!
//! This page is a short tour, followed by [every name, by its job](#every-name-by-its-job). The
//! [manual] explains how to do each thing in a game.
//!
//! # A whole loop
//!
//! Wait, begin a frame, take the ticks that are due, and draw. A frame seldom ends on a tick, so keep
//! the last two states in an [`Interpolated`], and draw them at the stepper's
//! [`alpha`](Stepper::alpha).
//!
//! ```
//! use steadystep::{Interpolated, Pacer, Rate, Stepper};
//!
//! let mut stepper = Stepper::fixed(Rate::HZ_60);
//! let mut pacer = Pacer::new(Rate::hz(144)?);
//! let mut x = Interpolated::new(0.0);
//!
//! while stepper.ticks() < 6 {
//!     pacer.wait(); // or wait for vsync
//!     stepper.begin_frame(); // or `begin_frame_with`, to pass in your engine's delta
//!     while let Some(tick) = stepper.next_tick() {
//!         x.push(x.current() + 3.0 * tick.dt());
//!     }
//!     println!("draw at {}", x.at(stepper.alpha()));
//! }
//! # Ok::<(), steadystep::Error>(())
//! ```
//!
//! # Steps from speed and radius
//!
//! A fast body can jump over a wall between two updates. Give [`Steps`] the speed and the radius of
//! each body, and it cuts the tick into steps in which nothing moves more than a quarter of its
//! radius. This needs no fixed rate: a variable stepper gives one tick in each frame.
//!
//! ```
//! use std::time::Duration;
//! use steadystep::{Motion, Stepper};
//!
//! let mut stepper = Stepper::variable();
//! let (mut x, mut velocity, radius) = (-1.0_f64, 90.0_f64, 0.03);
//!
//! stepper.begin_frame_with(Duration::from_millis(50)); // a slow frame
//! while let Some(tick) = stepper.next_tick() {
//!     let mut steps = tick.steps();
//!     while let Some(step) = steps.next_for([Motion::from_speed(velocity.abs(), radius)])? {
//!         x += velocity * step.dt();
//!         if x.abs() < radius {
//!             velocity = velocity.copysign(x); // off a thin wall at 0
//!         }
//!     }
//! }
//! assert!(x < 0.0); // the ball moved 150 radii in that frame, and didn't go through
//! # Ok::<(), steadystep::Error>(())
//! ```
//!
//! # Exact hits
//!
//! Steps find a hit a little late. [`Hits`] finds it to the nanosecond. Implement [`Mover`] to say how
//! a body moves and how far it is from another body. `Hits` then moves all of the bodies through the
//! tick, and calls you back at each hit, in time order.
//!
//! ```
//! # use std::time::Duration;
//! use steadystep::{Bounds, Hits, Mover, Rate, Stepper};
//!
//! struct Ball { x: f64, velocity: f64 }
//! const RADIUS: f64 = 0.03;
//!
//! impl Mover for Ball {
//!     fn after(&self, dt: f64) -> Self { Ball { x: self.x + self.velocity * dt, ..*self } }
//!     fn bounds(&self) -> Bounds { Bounds::around([self.x], RADIUS) }
//!     fn gap(&self, other: &Self) -> f64 { (self.x - other.x).abs() - 2.0 * RADIUS }
//! }
//!
//! let mut balls = vec![Ball { x: 0.0, velocity: 8.0 }, Ball { x: 1.06, velocity: 0.0 }];
//! let (mut hits, mut hit_at) = (Hits::new(), Duration::ZERO);
//! let mut stepper = Stepper::fixed(Rate::HZ_60);
//!
//! stepper.begin_frame_with(Duration::from_millis(200));
//! while let Some(tick) = stepper.next_tick() {
//!     hits.play(tick, &mut balls, |hit| {
//!         hit_at = hit.at();
//!         let [a, b] = hit.pair();
//!         std::mem::swap(&mut a.velocity, &mut b.velocity);
//!     })?;
//! }
//! assert_eq!(hit_at.as_micros(), 125_000); // half-way through a tick
//! # Ok::<(), steadystep::Error>(())
//! ```
//!
//! [The manual](manual::hits) has a whole game, with a bounce that also handles overlaps. If you need
//! only the moment at which one number crosses zero, or have no allocator, use
//! [`Steps::end_at_contact`].
//!
//! With fixed ticks, steps and hits are the same bits at every frame rate and time scale. So a
//! [`preview`](Stepper::preview) of a shot shows exactly what the shot will do.
//!
//! # What the crate leaves to your game
//!
//! steadystep decides *when* things happen. It has no shapes, bounces or joints, and it draws nothing.
//! It doesn't open a window, read a device, play a sound or send a packet. Your game keeps its own
//! loop and its own bodies. For piles, stacks, joints and ragdolls, use a physics engine, and
//! [run it from your ticks](manual::integrations).
//!
//! # Game time
//!
//! Every tick and step has an exact place in game time, a `Duration` since tick 0. So a [`Timer`]
//! needs no updating and never drifts.
//!
//! ```
//! # use std::time::Duration;
//! use steadystep::{Rate, Stepper, Timer};
//!
//! let spawner = Timer::every(Rate::hz(7)?);
//! let mut ahead = Stepper::fixed(Rate::HZ_60).preview(Duration::from_secs(3_600));
//! let mut spawned = 0;
//! while let Some(tick) = ahead.next_tick() {
//!     spawned += spawner.due(tick).count();
//! }
//! assert_eq!(spawned, 7 * 3_600);
//! # Ok::<(), steadystep::Error>(())
//! ```
//!
//! # When frames go wrong
//!
//! After a slow frame, the game makes up the missed time, up to a limit. A very long frame, such as
//! one after a suspend, is skipped. [`Stepper::dropped`] counts all of the time that is lost in these
//! ways. The [`Builder`] has each limit, with its default and the reason for it.
//!
//! ```
//! # use std::time::Duration;
//! # let mut stepper = steadystep::Stepper::fixed(steadystep::Rate::HZ_60);
//! let hitch = stepper.begin_frame_with(Duration::from_millis(400));
//! assert_eq!(hitch.game_delta(), Duration::from_millis(250));
//! assert!(stepper.begin_frame_with(Duration::from_secs(60)).skipped());
//! assert_eq!(stepper.dropped(), Duration::from_millis(60_150));
//! ```
//!
//! # Every name, by its job
//!
//! Most games need only the first row.
//!
//! | Job | Names |
//! | --- | --- |
//! | [Run the loop](manual::choosing_a_loop) | [`Stepper`] hands out each [`Tick`] at a [`Rate`]. A [`Pacer`] caps the frame rate, [`Interpolated`] draws between ticks, and a [`ButtonLatch`] gives each press to one tick |
//! | Change settings | [`Builder`] has the limits and smoothing. A refused value gives an [`Error`] |
//! | [Find hits](manual::hits) | [`Hits`] moves each [`Mover`] through a tick, and uses their [`Bounds`] to find which are near. It reports every [`Hit`] in time order, with its [`HitKind`] |
//! | [Cut a tick into steps](manual::fast_bodies) | [`Steps`] gives each [`Step`], and can end it where a number crosses zero. To limit how far things move in a step, describe a [`Body`], usually as a [`Motion`], and set the [`Movement`] allowed |
//! | [Read input](manual::input) | An [`EventQueue`] cuts ticks at timestamped events, and gives [`QueueFull`] if it has no room. A [`MouseSum`] divides mouse movement among ticks. A `ButtonLatch` gives a [`ButtonState`] |
//! | [Draw](manual::drawing) | Implement [`Interpolate`] with [`impl_interpolate!`]. An [`Angle`] turns the short way, and a [`History`] keeps bounces and snapshots |
//! | [Time things](manual::game_time) | An [`Alarm`] fires once, a [`Timer`] repeats, and a [`Cooldown`] limits a gun. Each says when it is [`Due`]. A [`LocalClock`] slows or stuns one object, and [`damping`] eases a camera |
//! | [Stop, save and scrub](manual::game_time#four-ways-to-stop) | [`Stepper::pause`], [`freeze`](Stepper::freeze), [`hold_at`](Stepper::hold_at), [`seek`](Stepper::seek), and [`save`](Stepper::save), which gives a [`Saved`] |
//! | Keep to [a server](manual::networking) or [a song](manual::audio) | A [`Follower`] estimates the other clock's time for [`Stepper::follow`]. [`Followed`] says whether game time jumped |
//! | Measure frames | A [`Frame`] reports on one frame, and [`Stats`] on many. A [`Smoother`] steadies deltas without a stepper |
//! | Use another clock | [`Clock`] and [`Sleep`] are the traits. [`MonotonicClock`] is the default, [`ManualClock`] is for tests, and [`CounterClock`] is for hardware, whose [`Resolution`] you can measure |
//!
//! # Features
//!
//! | Feature | Adds |
//! | --- | --- |
//! | `std` (default) | the system's clock and sleep, [`Steps::next_for`], [`Hits`], and all that `alloc` adds. Without it the crate is `no_std`, with no allocator |
//! | `alloc` | an [`EventQueue`] that grows and, with `libm`, [`Hits`]. Nothing else allocates |
//! | `libm` | the square root that [`Steps::next_for`] and [`Hits`] need without `std` |
//! | `web` | [`MonotonicClock`] in a browser, through `web-time`. Leave it off with macroquad |
//! | `serde` | storing [`Saved`], [`Rate`], [`Alarm`], [`Timer`], [`Cooldown`], [`LocalClock`], [`Angle`] and [`Interpolated`] |
//! | `simd` | AVX2, where the processor has it, for [`Movement::limit_columns`] |
//! | `bevy020` | Bevy's `Reflect` for [`Rate`], [`Alarm`], [`Timer`], [`Cooldown`] and [`LocalClock`] |
//! | `glam027` (macroquad), `glam032` (ggez), `glam033` (Bevy, rapier), `glam034` | [`Interpolate`] for vectors, quaternions and affine transforms |
//! | `nalgebra034` (Fyrox), `nalgebra035` | the same for vectors, points, unit complex numbers and quaternions, and isometries |
//! | `mint05` | the same for vectors, points and quaternions |

#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs)]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

// Each module imports only from the groups above its own.
mod error;
mod fixed_vec;
mod float;
mod sorted_ring;

// Exact arithmetic.
mod time;

// The moment at which a gap closes.
mod contact_search;

// Real time in, game time out.
mod clock;
mod flow;
mod smoothing;

// Game time, handed out.
mod ticks;

// Where it stops, and how a tick is cut.
mod steps;
mod stops;

// All of those together.
mod stepper;

// Used beside a stepper.
mod follower;
#[cfg(all(feature = "alloc", any(feature = "std", feature = "libm")))]
mod hits;
mod input;
mod interpolate;
mod pacer;
mod stats;
mod timers;

// The stored formats.
#[cfg(feature = "serde")]
mod stored;

pub use clock::{Clock, CounterClock, ManualClock, MonotonicClock, Resolution};
pub use error::Error;
pub use flow::Frame;
pub use follower::Follower;
#[cfg(all(feature = "alloc", any(feature = "std", feature = "libm")))]
pub use hits::{Bounds, Hit, HitKind, Hits, Mover};
pub use input::{ButtonLatch, ButtonState, EventQueue, MouseSum, QueueFull};
pub use interpolate::{Angle, History, Interpolate, Interpolated};
pub use pacer::{Pacer, Sleep};
pub use smoothing::Smoother;
pub use stats::Stats;
pub use stepper::{Builder, Followed, Saved, Stepper};
pub use steps::{Body, Motion, Step, Steps};
pub use ticks::{Movement, Tick};
pub use time::Rate;
pub use timers::{Alarm, Cooldown, Due, LocalClock, Timer, damping};

// Only rustdoc sees this module, so a game can't name it.
#[cfg(doc)]
pub mod manual;
