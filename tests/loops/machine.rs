//! Stand-ins for `Stepper`, `Pacer` and `thread` that share one `ManualClock`. With them, a loop
//! from the manual runs unchanged and takes no real time.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use steadystep::{Builder, Clock, ManualClock, Rate, Sleep};

use super::common::us;

thread_local!(static CLOCK: RefCell<ManualClock> = const { RefCell::new(ManualClock::new()) });
// A sleep ends only at a multiple of this many nanoseconds.
thread_local!(pub static TIMER_STEP: Cell<u64> = const { Cell::new(1) });

pub fn now() -> Duration {
    CLOCK.with_borrow_mut(Clock::now)
}

pub fn set_time(time: Duration) {
    CLOCK.with_borrow_mut(|clock| clock.set(time));
}

pub fn work(length: Duration) {
    CLOCK.with_borrow_mut(|clock| clock.advance(length));
}

/// Waits for the next refresh of a display.
pub fn vsync(hz: f64) {
    let next = (now().as_secs_f64() * hz + 1e-4).floor() + 1.0;
    set_time(Duration::from_secs_f64(next / hz));
}

/// Says when a loop ends, and fails a loop that spins.
pub struct Run {
    length: Duration,
    passes: u128,
}

impl Run {
    /// Sets the clock to zero.
    pub fn lasting(length: Duration) -> Self {
        set_time(Duration::ZERO);
        Self { length, passes: 0 }
    }

    pub fn goes_on(&mut self) -> bool {
        self.passes += 1;
        assert!(self.passes < 10 + 2 * now().as_millis(), "the loop spins at {:?}", now());
        now() < self.length
    }
}

#[derive(Clone, Debug)]
pub struct SharedClock;

impl Clock for SharedClock {
    fn now(&mut self) -> Duration {
        now()
    }
}

impl Sleep for SharedClock {
    fn sleep(&mut self, length: Duration) {
        thread::sleep(length);
    }
}

pub mod thread {
    /// Oversleeps a little, as a real system does.
    pub fn sleep(length: super::Duration) {
        let end = (super::now() + length + super::us(100)).as_nanos() as u64;
        super::set_time(super::Duration::from_nanos(end.next_multiple_of(super::TIMER_STEP.get())));
    }
}

pub struct Stepper;

impl Stepper {
    pub fn builder() -> Builder<SharedClock> {
        steadystep::Stepper::builder().clock(SharedClock)
    }

    pub fn fixed(rate: Rate) -> steadystep::Stepper<SharedClock> {
        Self::builder().rate(rate).build().unwrap()
    }
}

pub struct Pacer;

impl Pacer {
    #[expect(clippy::new_ret_no_self, reason = "it stands in for the real `Pacer::new`")]
    pub fn new(rate: Rate) -> steadystep::Pacer<SharedClock> {
        steadystep::Pacer::new(rate).with_clock(SharedClock)
    }
}

/// Something that happens to a game.
#[derive(Clone, Copy, Debug)]
pub enum Event {
    Pause,
    Resume,
    Scale(f64),
    Stall(Duration),
}

impl Event {
    pub fn apply<C>(self, stepper: &mut steadystep::Stepper<C>) {
        match self {
            Event::Pause => stepper.pause(),
            Event::Resume => stepper.resume(),
            Event::Scale(scale) => stepper.set_time_scale(scale).unwrap(),
            Event::Stall(length) => work(length),
        }
    }
}

/// Events in order, each with its time.
pub struct Script<'a>(pub &'a [(Duration, Event)]);

impl Script<'_> {
    /// Applies the events whose time has come.
    pub fn apply<C>(&mut self, stepper: &mut steadystep::Stepper<C>) {
        let (due, later) = self.0.split_at(self.0.partition_point(|&(at, _)| at <= now()));
        self.0 = later;
        due.iter().for_each(|(_, event)| event.apply(stepper));
    }
}

/// The differences between neighbours. It panics if the times ever go back.
pub fn gaps(times: &[Duration]) -> impl Iterator<Item = Duration> {
    times.windows(2).map(|pair| pair[1] - pair[0])
}

pub fn count_within(times: &[Duration], span: std::ops::Range<Duration>) -> usize {
    times.iter().filter(|time| span.contains(time)).count()
}
