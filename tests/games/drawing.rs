//! Where things are drawn between ticks: by two states, by a `History`, and by `partial_tick`.
//!
//! For the figures: `cargo test --release --test games drawing -- --nocapture`.

use std::f64::consts::{PI, TAU};
use std::time::Duration;

use crate::common::{FRAME, fixed, ms, us};
use approx::assert_abs_diff_eq;
use proptest::collection::vec;
use proptest::prelude::*;
use scenes::table::{
    BREAK, Ball, FINE_MOVEMENT, MeasuredTable, Place, RADIUS, Table, Vector, distance,
};
use steadystep::{
    Angle, ButtonLatch, History, Interpolate, Interpolated, ManualClock, Motion, Movement, Stepper,
    Tick,
};

const TICK: f64 = 1.0 / 60.0;

fn at_60_hz() -> Stepper<ManualClock> {
    fixed(60).build().unwrap()
}

/// A game that can be drawn in all three ways.
trait World: Clone {
    type Picture: Interpolate + Clone;

    fn picture(&self) -> Self::Picture;
    /// Plays a tick, and reports each step's length and end.
    fn play(&mut self, tick: Tick, after_step: impl FnMut(&Self, f64, Duration));
}

/// A world, and what it remembers in order to be drawn.
struct Viewer<W: World, const N: usize> {
    stepper: Stepper<ManualClock>,
    world: W,
    ticks: Interpolated<W::Picture>,
    steps: History<W::Picture, N>,
    /// Seconds of real time, counted apart from the stepper.
    now: f64,
}

impl<W: World, const N: usize> Viewer<W, N> {
    fn new(stepper: Stepper<ManualClock>, world: W) -> Self {
        let mut steps = History::new();
        steps.insert(Duration::ZERO, world.picture());
        Self { stepper, ticks: Interpolated::new(world.picture()), steps, world, now: 0.0 }
    }

    fn frame(&mut self, delta: Duration) {
        self.now += delta.as_secs_f64();
        self.stepper.begin_frame_with(delta);
        while let Some(tick) = self.stepper.next_tick() {
            self.world.play(tick, |world, _, end| self.steps.insert(end, world.picture()));
            self.ticks.push(self.world.picture());
        }
    }

    /// By two states, by `History`, and by `partial_tick`.
    fn pictures(&self) -> [W::Picture; 3] {
        let mut copy = self.world.clone();
        if let Some(tick) = self.stepper.partial_tick() {
            copy.play(tick, |_, _, _| {});
        }
        let recorded = self.steps.at(self.stepper.drawn_time()).unwrap();
        [self.ticks.at(self.stepper.alpha()), recorded, copy.picture()]
    }

    /// The moment that each picture stands for. The first two are a tick behind.
    fn moments(&self, tick: f64) -> [f64; 3] {
        let behind = (self.now - tick).max(0.0);
        [behind, behind, self.now]
    }
}

/// A puck between walls that its centre meets at 0 and 1.
#[derive(Clone)]
struct Puck {
    x: f64,
    velocity: f64,
}

impl World for Puck {
    type Picture = f64;

    fn picture(&self) -> f64 {
        self.x
    }

    fn play(&mut self, tick: Tick, mut after_step: impl FnMut(&Self, f64, Duration)) {
        let mut steps = tick.steps();
        while let Some(step) =
            steps.next_for([Motion::from_speed(self.velocity.abs(), RADIUS)]).unwrap()
        {
            self.x += self.velocity * step.dt();
            let wall = self.x.clamp(0.0, 1.0);
            if self.x != wall {
                (self.x, self.velocity) = (2.0 * wall - self.x, -self.velocity);
            }
            after_step(self, step.dt(), step.end());
        }
    }
}

/// The farthest that each way draws a puck from its exact path, in radii.
fn puck_errors<const N: usize>(hz: u32, speed: f64, frame: Duration) -> [f64; 3] {
    let mut viewer =
        Viewer::<_, N>::new(fixed(hz).build().unwrap(), Puck { x: 0.0, velocity: speed });
    let exact = |time: f64| 1.0 - (speed * time % 2.0 - 1.0).abs();
    let mut worst = [0.0_f64; 3];
    while viewer.now < 2.0 {
        viewer.frame(frame);
        let (pictures, moments) = (viewer.pictures(), viewer.moments(1.0 / f64::from(hz)));
        worst = [0, 1, 2]
            .map(|way| worst[way].max((pictures[way] - exact(moments[way])).abs() / RADIUS));
    }
    worst
}

#[test]
fn a_bounce_inside_a_tick_is_drawn_at_the_wall() {
    for (hz, speed, frame) in [(60, 11.3, us(1_009)), (30, 7.7, us(6_944)), (144, 29.0, FRAME)] {
        let [two_states, history, partial] = puck_errors::<48>(hz, speed, frame);
        println!("{hz} Hz, {speed} m/s: {two_states:.2}, {history:.3} and {partial:.1e} radii");
        assert!(two_states > 1.0, "the bounces should fall inside ticks");
        assert!(history < 0.25, "{history}");
        assert!(partial < 1e-6, "{partial}");
    }
}

#[test]
fn a_history_needs_one_more_place_than_a_tick_has_steps() {
    // 8 m/s is 18.7 quarter radii a tick, which makes 19 steps.
    assert!(puck_errors::<20>(60, 8.0, us(1_009))[1] <= 0.125);
    assert!(puck_errors::<19>(60, 8.0, us(1_009))[1] > 0.2);
}

impl World for Table {
    type Picture = [Ball; 16];

    fn picture(&self) -> Self::Picture {
        self.balls
    }

    fn play(&mut self, tick: Tick, mut after_step: impl FnMut(&Self, f64, Duration)) {
        let mut steps = tick.steps();
        while let Some(step) = steps.next_for(self.balls).unwrap() {
            self.advance(step.dt());
            after_step(self, step.dt(), step.end());
        }
    }
}

impl World for MeasuredTable {
    type Picture = [Ball; 16];

    fn picture(&self) -> Self::Picture {
        self.table().balls
    }

    fn play(&mut self, tick: Tick, mut after_step: impl FnMut(&Self, f64, Duration)) {
        let mut steps = tick.steps();
        while let Some(step) = steps.next_for(self.bodies()).unwrap() {
            self.advance(step.dt());
            after_step(self, step.dt(), step.end());
        }
    }
}

/// Where the balls really are at any moment. The table moves them in a straight line through each
/// step, so this joins the steps' ends, at times summed from their lengths.
fn true_path<W: World<Picture = [Ball; 16]>>(
    mut table: W,
    mut ahead: Stepper<ManualClock>,
) -> impl Fn(f64) -> [Vector; 16] {
    let positions = |table: &W| table.picture().map(|ball| ball.position);
    let (mut path, mut time) = (vec![(0.0, positions(&table))], 0.0);
    while let Some(tick) = ahead.next_tick() {
        table.play(tick, |table, dt, _| {
            time += dt;
            path.push((time, positions(table)));
        });
    }
    move |time| {
        let next = path.partition_point(|&(end, _)| end <= time);
        let ((start, from), (end, to)) = (path[next - 1], path[next]);
        from.interpolate(&to, (time - start) / (end - start))
    }
}

/// Checks the farthest that each way draws a ball from its path, and prints it.
fn check_breaks<W: World<Picture = [Ball; 16]>, const N: usize>(
    name: &str,
    movement: Movement,
    world: impl Fn(Table) -> W,
) {
    // A debug build follows the fast part of one break, and a release build 15 s of 40.
    let (breaks, seconds) = if cfg!(debug_assertions) { (1, 0.6) } else { (40, 15.0) };
    let (mut worst, mut sum) = ([0.0_f64; 3], [0.0; 3]);
    for index in 0..breaks {
        let mut table = Table::racked();
        table.shoot([BREAK[0], BREAK[1] - 0.002 * f64::from(index)]);
        let stepper = fixed(60).max_movement(movement).build().unwrap();
        let mut viewer = Viewer::<_, N>::new(stepper, world(table));
        let ahead = viewer.stepper.preview(Duration::from_secs_f64(seconds + 0.1));
        let truth = true_path(viewer.world.clone(), ahead);
        let mut errors = [0.0_f64; 3];
        while viewer.now < seconds {
            viewer.frame(us(1_009));
            let ways = viewer.pictures().into_iter().zip(viewer.moments(TICK));
            for (error, (balls, moment)) in errors.iter_mut().zip(ways) {
                *error = (balls.iter().zip(truth(moment)))
                    .filter(|(ball, _)| ball.place == Place::Cloth)
                    .map(|(ball, real)| distance(ball.position, real) / RADIUS)
                    .fold(*error, f64::max);
            }
        }
        worst = [0, 1, 2].map(|way| worst[way].max(errors[way]));
        sum = [0, 1, 2].map(|way| sum[way] + errors[way]);
    }

    println!("{name}, {breaks} breaks: the farthest that a ball is drawn from its path, in radii");
    for (way, name) in ["two states", "History", "partial_tick"].into_iter().enumerate() {
        println!("{name:>14}: mean {:.7}, worst {:.7}", sum[way] / f64::from(breaks), worst[way]);
    }
    let [two_states, history, partial] = worst;
    assert!(two_states > 0.25 && history < 0.25 && partial < 0.001);
}

#[test]
fn a_break_is_drawn_on_its_true_path() {
    check_breaks::<_, 32>("Quarter-radius steps", Movement::Radii(0.25), |table| table);
}

#[test]
fn a_break_with_clearance_is_drawn_on_its_true_path() {
    check_breaks::<_, 256>("With clearance", FINE_MOVEMENT, MeasuredTable::new);
}

/// Shows the game time, summed from its steps.
#[derive(Clone)]
struct Stopwatch(f64);

impl World for Stopwatch {
    type Picture = f64;

    fn picture(&self) -> f64 {
        self.0
    }

    fn play(&mut self, tick: Tick, mut after_step: impl FnMut(&Self, f64, Duration)) {
        let mut steps = tick.steps();
        while let Some(step) = steps.next_within(0.003).unwrap() {
            self.0 += step.dt();
            after_step(self, step.dt(), step.end());
        }
    }
}

proptest! {
    #![proptest_config(crate::common::seeded(100))]

    #[test]
    fn two_states_and_a_history_draw_the_same_moment_whatever_the_controls(
        starts_variable in any::<bool>(),
        frames in vec((0..60_000_u64, 0..24, 10..200_u32), 100),
    ) {
        let builder = if starts_variable { crate::common::variable() } else { fixed(60) };
        let mut viewer = Viewer::<_, 128>::new(builder.build().unwrap(), Stopwatch(0.0));
        for (micros, control, number) in frames {
            let stepper = &mut viewer.stepper;
            match control {
                0 => stepper.pause(),
                1..=3 => stepper.resume(),
                4 => stepper.tick_once(),
                5 => stepper.set_time_scale(f64::from(number) / 100.0).unwrap(),
                6 | 7 => stepper.set_rate(crate::common::hz(number)),
                8 => stepper.resync(),
                _ => {}
            }
            let before = viewer.stepper.drawn_time();
            viewer.frame(us(micros));
            let (stepper, [two_states, history, partial]) = (&viewer.stepper, viewer.pictures());
            prop_assert!(stepper.drawn_time() >= before);
            let moment = stepper.drawn_time().as_secs_f64();
            prop_assert!((two_states - moment).abs() < 2e-9, "{two_states} is not {moment}");
            prop_assert!((history - moment).abs() < 2e-9, "{history} is not {moment}");
            let now = stepper.partial_tick().map_or(stepper.simulated(), Tick::end).as_secs_f64();
            prop_assert!((partial - now).abs() < 2e-9, "{partial} is not {now}");
        }
    }
}

#[derive(Clone)]
struct Wheel {
    radians: f64,
    radians_per_sec: f64,
}

impl World for Wheel {
    /// Wrapped, as a physics engine reports it, and unwrapped.
    type Picture = (Angle, f64);

    fn picture(&self) -> Self::Picture {
        (Angle::from_radians(wrapped(self.radians)), self.radians)
    }

    fn play(&mut self, tick: Tick, mut after_step: impl FnMut(&Self, f64, Duration)) {
        let motion = Motion::from_speed(0.0, 0.3).with_spin(self.radians_per_sec, 0.3);
        let mut steps = tick.steps();
        while let Some(step) = steps.next_for([motion]).unwrap() {
            self.radians += self.radians_per_sec * step.dt();
            after_step(self, step.dt(), step.end());
        }
    }
}

fn wrapped(radians: f64) -> f64 {
    (radians + PI).rem_euclid(TAU) - PI
}

#[test]
fn a_fast_wheel_is_drawn_turning_the_true_way() {
    for degrees_a_tick in [200_f64, -200.0, 359.0, 360.0, 750.0] {
        let radians_per_sec = degrees_a_tick.to_radians() / TICK;
        let mut viewer = Viewer::<_, 64>::new(at_60_hz(), Wheel { radians: 0.0, radians_per_sec });
        let mut short_way_error = 0.0_f64;
        for _ in 0..200 {
            viewer.frame(ms(1));
            let [(short_way, unwrapped), (recorded, _), (partial, _)] = viewer.pictures();
            let [behind, _, now] = viewer.moments(TICK).map(|time| time * radians_per_sec);
            assert_abs_diff_eq!(unwrapped, behind, epsilon = 1e-5);
            assert_abs_diff_eq!(wrapped(recorded.radians() - behind), 0.0, epsilon = 1e-5);
            assert_abs_diff_eq!(wrapped(partial.radians() - now), 0.0, epsilon = 1e-5);
            short_way_error = short_way_error.max(wrapped(short_way.radians() - behind).abs());
        }
        assert!(short_way_error > 3.0, "two wrapped angles should not be enough");
    }
}

/// Stands still until its key is pressed.
#[derive(Clone, Default)]
struct Runner {
    key: ButtonLatch,
    x: f64,
    presses: u32,
}

impl World for Runner {
    type Picture = f64;

    fn picture(&self) -> f64 {
        self.x
    }

    fn play(&mut self, tick: Tick, mut after_step: impl FnMut(&Self, f64, Duration)) {
        self.presses += self.key.take().presses();
        self.x += f64::from(self.presses) * tick.dt();
        after_step(self, tick.dt(), tick.end());
    }
}

#[test]
fn a_press_in_slow_motion_shows_in_the_next_frame() {
    let mut longest_wait = [0; 3];
    // A tick lasts 20 frames. The press comes before each of them in turn.
    for frames_before in 20..40 {
        let mut viewer = Viewer::<_, 2>::new(at_60_hz(), Runner::default());
        viewer.stepper.set_time_scale(0.05).unwrap();
        viewer.frame(ms(5));
        (0..frames_before).for_each(|_| viewer.frame(FRAME));

        viewer.world.key.set(true);
        viewer.world.key.set(false);
        let (mut frames_unseen, mut last) = ([0; 3], [0.0; 3]);
        for _ in 0..60 {
            viewer.frame(FRAME);
            for (way, x) in viewer.pictures().into_iter().enumerate() {
                frames_unseen[way] += u32::from(x == 0.0);
                assert!(x >= last[way], "the picture went back");
                last[way] = x;
            }
        }
        assert_eq!(viewer.world.presses, 1, "drawing a copy leaves the press for the real tick");
        longest_wait = [0, 1, 2].map(|way| longest_wait[way].max(frames_unseen[way]));
    }
    assert_eq!(longest_wait, [19, 19, 0]);
}

#[test]
fn a_body_that_carries_its_past_is_drawn_in_its_lane_as_others_come_and_go() {
    struct Car {
        lane: f64,
        ticks: Interpolated<Vector>,
        steps: History<Vector, 2>,
    }
    let car = |lane: u64, now: Duration| {
        let (lane, mut steps) = (lane as f64, History::new());
        steps.insert(now, [now.as_secs_f64(), lane]);
        Car { lane, ticks: Interpolated::new([now.as_secs_f64(), lane]), steps }
    };

    let mut stepper = at_60_hz();
    let mut cars: Vec<_> = (100..105).map(|lane| car(lane, Duration::ZERO)).collect();
    for _ in 0..100 {
        stepper.begin_frame_with(ms(7));
        while let Some(tick) = stepper.next_tick() {
            match tick.number() % 3 {
                0 => drop(cars.remove(0)),
                1 => drop(cars.swap_remove(1)),
                _ => cars.reverse(),
            }
            cars.push(car(tick.number(), tick.start()));
            for car in &mut cars {
                let position = [car.ticks.current()[0] + tick.dt(), car.lane];
                car.ticks.push(position);
                car.steps.insert(tick.end(), position);
            }
        }
        let moment = stepper.drawn_time();
        for car in &cars {
            for [x, lane] in [car.ticks.at(stepper.alpha()), car.steps.at(moment).unwrap()] {
                assert_eq!(lane, car.lane);
                assert_abs_diff_eq!(x, moment.as_secs_f64(), epsilon = 1e-8);
            }
        }
    }
}

const BULLET_SPEED: f64 = 3_000.0;
const BULLET_RADIUS: f64 = 4.0;

/// Every place that a bullet is drawn on its way to a wall, in pixels.
fn bullet_drawn(wall: f64, frame: Duration, linger: bool) -> Vec<f64> {
    let mut stepper = at_60_hz();
    let (mut x, mut hit, mut past, mut drawn) = (0.0, None, History::<f64, 64>::new(), Vec::new());
    past.insert(Duration::ZERO, x);
    loop {
        stepper.begin_frame_with(frame);
        while let Some(tick) = stepper.next_tick() {
            let mut steps = tick.steps();
            let motion = Motion::from_speed(BULLET_SPEED, BULLET_RADIUS);
            while let Some(step) = steps.next_for([motion]).unwrap().filter(|_| hit.is_none()) {
                x = wall.min(x + BULLET_SPEED * step.dt());
                past.insert(step.end(), x);
                hit = (x == wall).then_some(step.end());
            }
        }
        if hit.is_some() && !linger {
            return drawn;
        }
        drawn.extend(past.at(stepper.drawn_time()));
        if hit.is_some_and(|hit| hit <= stepper.drawn_time()) {
            return drawn;
        }
    }
}

#[test]
fn a_bullet_is_drawn_up_to_its_hit() {
    for frame in [ms(1), us(6_944), FRAME, ms(40)] {
        for wall in [3.0, 49.5, 50.0, 242.0, 299.9] {
            let drawn = bullet_drawn(wall, frame, true);
            assert_eq!(drawn.last(), Some(&wall));
            assert_eq!(drawn.iter().filter(|&&x| x == wall).count(), 1, "it lingers no longer");
            let a_frame = BULLET_SPEED * frame.as_secs_f64() + 1e-3;
            assert!(drawn.windows(2).all(|pair| (0.0..=a_frame).contains(&(pair[1] - pair[0]))));
        }
    }
    let removed_at_once = bullet_drawn(242.0, ms(1), false);
    assert!(242.0 - removed_at_once.last().unwrap() >= 42.0);
}
