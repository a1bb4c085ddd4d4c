//! Going to another place in game time: by a tick's number, or after another clock.

use core::time::Duration;

use super::Stepper;
use super::stages::Stages;
use crate::error::Error;
use crate::flow::WIDEST_STEERED_GAP;
use crate::stops::Freezes;
use crate::ticks::Tick;
use crate::time::exact::signed;

/// What [`Stepper::follow`] did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Followed {
    /// It ran a little faster or slower, if at all. The ticks go on in order.
    Steered,
    /// It jumped, forwards or back, so the game's world is from another time.
    Jumped,
}

/// # Seeking and following
impl<C> Stepper<C> {
    /// The tick with this number, as play gives it, or `None` when variable. It changes nothing, so
    /// it suits a replay or a rollback.
    ///
    /// Its place is counted from the present tick at the present rate, in constant time. One that
    /// would start before zero, which takes a change of rate, starts at zero.
    #[must_use]
    pub fn tick_at(&self, number: u64) -> Option<Tick> {
        self.rate().map(|_| Tick::new(number, self.stages.accumulator.tick_at(number), self.rules))
    }

    /// Makes the next tick the one that [`tick_at`](Self::tick_at) gives, forwards or back, with no
    /// tick run on the way. What is owed, and so alpha, is kept. Any freeze ends.
    ///
    /// ```
    /// # use std::time::Duration;
    /// # let mut stepper = steadystep::Stepper::fixed(steadystep::Rate::HZ_60);
    /// stepper.seek(1_200_000)?; // the server's tick
    /// assert_eq!(stepper.simulated(), Duration::from_secs(20_000));
    /// # Ok::<(), steadystep::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Seek`] when variable.
    pub fn seek(&mut self, number: u64) -> Result<(), Error> {
        self.rate().ok_or(Error::Seek { number })?;
        self.stages.accumulator.seek(number);
        self.stages.stops.freezes = Freezes::default();
        Ok(())
    }

    /// Brings `simulated + owed` to `target`, which is usually from a [`Follower`](crate::Follower). Call it once a
    /// frame, after beginning it and before taking its ticks.
    ///
    /// It changes the time that this frame added by up to 10%, so it multiplies with the scale, and
    /// nothing is steered once the calls stop. [`Frame::game_delta`](crate::Frame::game_delta)
    /// doesn't include the change. A gap that is only what smoothing has
    /// [`held_back`](Self::held_back) is left alone. While paused it does nothing.
    ///
    /// A target that stays the very same for over 100 ms has stopped, like a paused song. The game
    /// then stands too, until the target has caught up with it.
    ///
    /// From over 250 ms away it jumps onto the target, as [`seek`](Self::seek) does, and leaves no
    /// whole tick owed. A variable stepper keeps its tick number.
    ///
    /// ```
    /// # use std::time::Duration;
    /// # use steadystep::Followed;
    /// # let ms = Duration::from_millis;
    /// # let mut stepper = steadystep::Stepper::fixed(steadystep::Rate::HZ_60);
    /// stepper.begin_frame_with(ms(10));
    /// assert_eq!((stepper.follow(ms(50)), stepper.owed()), (Followed::Steered, ms(11)));
    ///
    /// stepper.begin_frame_with(ms(10));
    /// assert_eq!((stepper.follow(ms(9_000)), stepper.ticks()), (Followed::Jumped, 540));
    /// ```
    pub fn follow(&mut self, target: Duration) -> Followed {
        if self.is_paused() {
            return Followed::Steered;
        }
        self.keep_ticked_until();
        let gap = self.stages.accumulator.gap_to(target.as_nanos());
        // A target may or may not share this loop's timer noise, so it is met anywhere between the
        // smoothed position and the raw one.
        let per_real_nano = signed(self.stages.accumulator.speed().per_real_nano());
        let held = per_real_nano.saturating_mul(self.smoothing.held_nanos().into());
        let unexplained = gap - gap.clamp(held.min(0), held.max(0));
        let change = self.steering.change(unexplained, target, self.stages.accumulator.units());

        if gap.unsigned_abs()
            > self.stages.accumulator.units().of_nanos(WIDEST_STEERED_GAP.as_nanos())
        {
            self.stages.accumulator.jump_to(target.as_nanos());
            (self.steering, self.stages.stops.freezes) = Default::default();
            return Followed::Jumped;
        }
        let before = self.stages.accumulator.balance();
        self.stages.accumulator.steer(change);
        let Stages { stops, accumulator, .. } = &mut *self.stages;
        stops.take_back(before, 0, accumulator);
        Followed::Steered
    }

    /// Like [`follow`](Self::follow), but it never jumps, so every tick runs.
    ///
    /// # Errors
    ///
    /// [`Error::MostSpeed`] if `most_speed` is under 1, or NaN.
    pub fn chase(&mut self, target: Duration, most_speed: f64) -> Result<(), Error> {
        if most_speed.is_nan() || most_speed < 1.0 {
            return Err(Error::MostSpeed { value: most_speed });
        }
        if self.is_paused() {
            return Ok(());
        }
        self.keep_ticked_until();
        let gap = self.stages.accumulator.gap_to(target.as_nanos());
        let per_real_nano = signed(self.stages.accumulator.speed().per_real_nano());
        let held = per_real_nano.saturating_mul(self.smoothing.held_nanos().into());
        let unexplained = gap - gap.clamp(held.min(0), held.max(0));
        let frame = signed(core::mem::take(&mut self.steering.unsteered));
        let before = self.stages.accumulator.balance();
        let most = (frame as f64 * (most_speed - 1.0)) as i128;
        self.stages.accumulator.steer(unexplained.clamp(-frame, most));
        let Stages { stops, accumulator, .. } = &mut *self.stages;
        stops.take_back(before, 0, accumulator);
        Ok(())
    }
}
