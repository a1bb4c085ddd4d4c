//! No press is lost, doubled, reordered or left held, whatever happens to time.

use std::time::Duration;

use crate::common::displays::Random;
use crate::common::*;
use proptest::prelude::*;
use steadystep::{ButtonLatch, EventQueue, ManualClock, Stepper, Tick};

struct Game {
    stepper: Stepper<ManualClock>,
    random: Random,
    now: Duration,
    /// Each event is its own number. The even ones are presses.
    events: EventQueue<usize, 300>,
    timestamps: Vec<Duration>,
    applied: usize,
    button: ButtonLatch,
    presses: usize,
}

impl Game {
    fn below(&mut self, count: u32) -> u32 {
        self.random.between(0.0, count.into()) as u32
    }

    /// Sometimes changes how time flows.
    fn meddle(&mut self) {
        let (call, size) = (self.below(120), self.below(4));
        let stepper = &mut self.stepper;
        match call {
            0 => stepper.pause(),
            1..4 => stepper.resume(),
            4 | 5 => stepper.tick_once(),
            6 | 7 => stepper.freeze(stepper.simulated(), ms(30) * size),
            8 | 9 => stepper.hold_at(stepper.ticks() + u64::from(size)),
            10..14 => stepper.hold_at(None),
            14 | 15 => stepper.set_time_scale([0.0, 0.2, 1.0, 5.0][size as usize]).unwrap(),
            16 => stepper.set_rate(hz(20 + 47 * size)),
            17 => _ = stepper.seek(stepper.ticks().saturating_sub(size.into())),
            18 => _ = stepper.seek(u64::from(size) * 10_000),
            19 => stepper.set_smoothing(size > 0),
            20 => stepper.restore(&stepper.save()),
            _ => {}
        }
    }

    /// Moves on by `delta`, and pushes the events of that time newest first.
    fn push_events(&mut self, delta: Duration) {
        let (first, count) = (self.timestamps.len(), self.below(4));
        self.timestamps.extend((1..=count).map(|index| self.now + delta * index / count));
        for (event, &at) in self.timestamps.iter().enumerate().skip(first).rev() {
            self.events.push(at, event).unwrap();
        }
        self.now += delta;
    }

    fn run_tick(&mut self, tick: Tick, is_rough: bool) {
        let mut reached = tick.start();
        while let Some(part) = self.events.next_part(tick, &self.stepper, |event| {
            assert_eq!(event, self.applied);
            self.applied += 1;
            self.button.set(event % 2 == 0);
        }) {
            assert_eq!((part.number(), part.start()), (tick.number(), reached));
            reached = part.end();
            self.presses += self.button.take().presses() as usize;
            if is_rough {
                self.meddle();
                if self.below(10) == 0 {
                    return;
                }
            }
        }
        assert_eq!(reached, tick.end());
    }

    fn run_frame(&mut self, is_rough: bool) {
        self.stepper.begin_frame_at(self.now);
        while let Some(tick) = self.stepper.next_tick() {
            self.run_tick(tick, is_rough);
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_event_is_applied_once_and_in_order(seed: u64, kind in 0..5_usize) {
        let capped = || fixed(60).max_ticks_per_frame(2);
        let builders =
            [variable(), fixed(64).smoothing(true), capped(), capped().max_lag(None), fixed(20).max_lag(ms(0))];
        let mut game = Game {
            stepper: started(builders.into_iter().nth(kind).unwrap()),
            random: Random(seed),
            now: Duration::ZERO,
            events: EventQueue::new(),
            timestamps: Vec::new(),
            applied: 0,
            button: ButtonLatch::new(),
            presses: 0,
        };
        for _ in 0..100 {
            let delta = match game.below(60) {
                0 => secs(3),
                1 | 2 => ms(400),
                other => us(500) * other,
            };
            game.push_events(delta);
            game.meddle();
            game.run_frame(true);
        }

        game.stepper.resume();
        game.stepper.hold_at(None);
        game.stepper.set_time_scale(1.0).unwrap();
        let settled = game.now + game.stepper.frozen_for() + game.stepper.owed() * 4 + ms(300);
        while game.now < settled {
            game.now += ms(10);
            game.run_frame(false);
        }
        let pushed = game.timestamps.len();
        prop_assert_eq!((game.applied, game.presses), (pushed, pushed.div_ceil(2)));
        prop_assert_eq!(game.button.take().held(), pushed % 2 == 1);
    }
}
