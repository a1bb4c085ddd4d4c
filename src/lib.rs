//! Game-loop timing: exact ticks, steps short enough that nothing tunnels, and a place in time for
//! everything that a game does.
//!
//! A [`Stepper`] turns each **frame**'s real time into **ticks** of game time, and a tick can be cut
//! into **steps**. Your game keeps its own loop. There are no callbacks, nothing panics, and only
//! [`BodySteps`] allocates.
//!
//! This page is a short tour. The [manual] explains how to do each thing in a game.
//!
//! ```text
//! clock → smoothing → catch-up limits → pause, scale → stops → following → ticks → steps
//! ```
//!
//! # Ticks
//!
//! Begin a frame, then take the ticks that are due. Time is held in integers, so a second is 60
//! ticks however it is split into frames.
//!
//! ```
//! use std::time::Duration;
//! use steadystep::{Rate, Stepper};
//!
//! let mut stepper = Stepper::fixed(Rate::HZ_60);
//! for _ in 0..100 {
//!     stepper.begin_frame_with(Duration::from_millis(10)); // or `begin_frame`, to read the clock
//!     while let Some(tick) = stepper.next_tick() {
//!         assert_eq!(tick.dt(), 1.0 / 60.0);
//!     }
//! }
//! assert_eq!(stepper.ticks(), 60);
//! ```
//!
//! # Drawing between ticks
//!
//! A frame seldom ends on a tick. Keep the last two states in an [`Interpolated`], and draw them
//! at the stepper's [`alpha`](Stepper::alpha).
//!
//! ```
//! # use std::time::Duration;
//! use steadystep::{Interpolated, Rate, Stepper};
//!
//! let mut stepper = Stepper::fixed(Rate::hz(10)?);
//! let mut x = Interpolated::new(0.0);
//!
//! stepper.begin_frame_with(Duration::from_millis(125));
//! while let Some(tick) = stepper.next_tick() {
//!     x.push(x.current() + 80.0 * tick.dt());
//! }
//! assert_eq!(x.at(stepper.alpha()), 2.0); // a quarter of the way from 0 to 8
//! # Ok::<(), steadystep::Error>(())
//! ```
//!
//! # Steps, so that nothing tunnels
//!
//! A ball at 8 m/s moves over four times its radius in a tick. [`Steps`] cuts the tick so that no
//! [`Body`] moves more than a quarter of its radius, and takes one step when things are slow.
//!
//! ```
//! # use std::time::Duration;
//! use steadystep::{Motion, Rate, Stepper};
//!
//! let mut stepper = Stepper::fixed(Rate::HZ_60);
//! let (mut x, speed, radius) = (0.0, 8.0, 0.03);
//! let mut taken = 0;
//!
//! stepper.begin_frame_with(Duration::from_millis(17));
//! while let Some(tick) = stepper.next_tick() {
//!     let mut steps = tick.steps();
//!     while let Some(step) = steps.next_for([Motion::from_speed(speed, radius)])? {
//!         x += speed * step.dt();
//!         taken += 1;
//!     }
//! }
//! assert_eq!(taken, 18);
//! # Ok::<(), steadystep::Error>(())
//! ```
//!
//! Steps inside fixed ticks are the same bits at every frame rate and speed, so a
//! [`preview`](Stepper::preview) of a shot equals the play that follows.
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
//! A hitch is made up, within limits. A suspend is skipped. Whatever is given up is counted. The
//! [`Builder`] has each limit, with its default and the reason for it.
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
//! # The rest
//!
//! | To | Use |
//! | --- | --- |
//! | pause, or slow down | [`Stepper::pause`], [`Stepper::set_time_scale`] |
//! | haste, slow or stun one object | [`LocalClock`] |
//! | step bullets without slowing a crowd | [`BodySteps`] |
//! | fire at an exact rate, or ease a camera | [`Cooldown`], [`damping`] |
//! | stop on a hit, or wait for a peer | [`Stepper::freeze`], [`Stepper::hold_at`], [`Stepper::chase`] |
//! | save, load or scrub | [`Stepper::save`], [`Stepper::seek`], [`Stepper::tick_at`] |
//! | keep to a server's clock, or a song's | [`Follower`], [`Stepper::follow`] |
//! | draw a bounce, or with no lag | [`History`], [`Stepper::partial_tick`] |
//! | take fewer steps, or bound a spin | [`Motion::with_clearance`], [`Motion::with_spin`] |
//! | stop timer noise from showing | [`Builder::smoothing`], or a [`Smoother`] alone |
//! | cap the frame rate, or sleep between ticks | [`Pacer`], [`Stepper::until_next_tick`] |
//! | give each input to exactly one tick | [`ButtonLatch`], [`MouseSum`], [`EventQueue`] |
//! | show frames per second | [`Stats`] |
//! | test without waiting, or use your own timer | [`ManualClock`], [`CounterClock`], [`Clock`] |
//!
//! # Features
//!
//! | Feature | Adds |
//! | --- | --- |
//! | `std` (default) | the system's clock and sleep, and [`BodySteps`]. Without it the crate is `no_std`, with no allocator |
//! | `alloc` | [`BodySteps`] without `std`, for a game that has an allocator. Turn on `libm` too |
//! | `libm` | the square root that [`Steps::next_for`] needs without `std` |
//! | `web` | [`MonotonicClock`] in a browser, through `web-time`. Leave it off with macroquad |
//! | `serde` | storing [`Saved`], [`Rate`], [`Timer`], [`Cooldown`], [`LocalClock`], [`Angle`] and [`Interpolated`] |
//! | `simd` | AVX2, where the processor has it, for [`Movement::limit_columns`] |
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
mod sorted_ring;

// Exact arithmetic.
mod time;

// Real time in, game time out.
mod clock;
mod flow;
mod smoothing;

// The settings that a tick carries.
mod step_rules;

// Game time, handed out.
mod ticks;

// Where it stops, and how a tick is cut.
mod steps;
mod stops;

// All of those together.
mod stepper;

// Used beside a stepper.
mod follower;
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
pub use input::{ButtonLatch, ButtonState, EventQueue, MouseSum, QueueFull};
pub use interpolate::{Angle, History, Interpolate, Interpolated};
pub use pacer::{Pacer, Sleep};
pub use smoothing::Smoother;
pub use stats::Stats;
pub use step_rules::Movement;
pub use stepper::{Builder, Followed, Saved, Stepper};
pub use steps::{Body, Motion, Step, Steps};
#[cfg(all(feature = "alloc", any(feature = "std", feature = "libm")))]
pub use steps::{BodyStep, BodySteps, LookAhead};
pub use ticks::Tick;
pub use time::Rate;
pub use timers::{Cooldown, Due, LocalClock, Timer, damping};

// Only rustdoc sees this module, so a game can't name it.
#[cfg(doc)]
pub mod manual;
