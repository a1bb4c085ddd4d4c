use std::fmt::Write;

use crate::common::displays::{Fault, measure, vsync};
use crate::common::*;
use steadystep::*;

fn queue_that_has_held(count: usize) -> EventQueue<bool> {
    let mut events = EventQueue::new();
    (0..count).for_each(|_| events.push(ms(0), true).unwrap());
    while events.pop_until(ms(0)).is_some() {}
    events
}

#[test]
fn nothing_allocates_with_everything_on() {
    let frames = measure(vsync(60.0, 1_000).chain([3_000.0, 400.0]), Fault::Drops(0.1, 2.0), 1);
    let mut title = String::with_capacity(200);
    let mut steps_taken = 0;
    let mut events = queue_that_has_held(8);

    let counts = allocation_counter::measure(|| {
        let mut stepper = started(fixed(60).smoothing(true).budget(ms(5)).max_ticks_per_frame(4));
        let mut on_the_real_clock = Stepper::fixed(Rate::HZ_60);
        let mut pacer = Pacer::new(Rate::HZ_60).with_clock(ManualClock::new());
        let mut stats = Stats::new();
        let (mut button, mut x) = (ButtonLatch::new(), Interpolated::new(0.0));
        for &(delta, _) in &frames {
            pacer.wait();
            on_the_real_clock.begin_frame();
            stepper.clock_mut().advance(delta);
            events.push(stepper.clock_mut().now(), true).unwrap();
            let frame = stepper.begin_frame();
            while let Some(tick) = stepper.next_tick() {
                while events.next_part(tick, &stepper, |down| button.set(down)).is_some() {}
                let mut steps = tick.steps();
                while steps.next_for([Motion::from_speed_squared(1e4, 1.0); 9]).unwrap().is_some() {
                    steps_taken += 1;
                }
                tick.steps().next_for_columns([&[1.0_f32; 9]], &[1.0; 9]).unwrap();
                x.push(x.at(stepper.alpha()) + f64::from(button.take().presses()));
            }
            stats.record(frame, &stepper);
            title.clear();
            write!(title, "{stats}").unwrap();
            drain(&mut stepper.preview(ms(50)));
        }
    });
    assert_eq!(counts.count_total, 0);
    assert!(steps_taken > 7_000);
    assert_eq!(
        allocation_counter::measure(|| drop(std::hint::black_box(title.clone()))).count_total,
        1
    );
}

#[test]
fn nothing_in_game_time_allocates() {
    let mut shots = 0;
    let counts = allocation_counter::measure(|| {
        let mut stepper = started(fixed(60).smoothing(true).min_steps_per_tick(2));
        let mut pacer = Pacer::new(Rate::HZ_60).with_clock(ManualClock::new());
        let mut followers = [Follower::behind(ms(70)), Follower::ahead(ms(25)), Follower::level()];
        let (timer, mut gun) = (Timer::every(hz(7)).starting_at(ms(5)), Cooldown::new(hz(99)));
        let mut past = History::<f64, 8>::new();
        let body = Motion::from_speed(9.0, 1.0).with_spin(2.0, 1.0).with_clearance(0.1);
        for index in 1..=600 {
            let now = FRAME * index;
            pacer.set_rate(hz(30 + index));
            stepper.hold_at(stepper.ticks() + 2);
            stepper.begin_frame_at(now);
            for follower in &mut followers {
                follower.observe(now, now + ms(u64::from(index % 9)));
                stepper.follow(follower.time_at(now).unwrap());
            }
            while let Some(tick) = stepper.next_tick() {
                let mut steps = tick.steps();
                while let Some(step) = steps.next_for([body]).unwrap() {
                    past.insert(step.end(), damping(1.0, step.dt()));
                }
                timer.due(tick).for_each(|due| stepper.freeze(due.at(), ms(3)));
                shots += std::iter::from_fn(|| gun.fire(tick)).count();
            }
            let drawn = stepper.drawn_time();
            std::hint::black_box((past.at(drawn), timer.remaining(drawn), gun.remaining(drawn)));
            std::hint::black_box((stepper.partial_tick(), stepper.tick_at(9), past.oldest()));
            if index % 100 == 0 {
                stepper.set_max_lag(ms(200)).unwrap();
                stepper.set_skip_frames_over(None).unwrap();
                stepper.set_owed(ms(1));
                stepper.seek(stepper.ticks() + 1).unwrap();
                stepper.restore(&stepper.save());
                _ = (past.clear(), followers[0].reset());
            }
        }
    });
    assert_eq!(counts.count_total, 0);
    assert!(shots > 900);
}

#[test]
fn nothing_in_local_time_allocates() {
    let mut shots = 0;
    let counts = allocation_counter::measure(|| {
        let (mut stepper, mut clock) = (started(fixed(60)), LocalClock::new());
        let (mut gun, mut past) = (Cooldown::new(hz(99)), History::<f64, 8>::new());
        for index in 1..=600 {
            stepper.begin_frame_with(FRAME);
            stepper.chase(FRAME * index + ms(50), 2.0).unwrap();
            while let Some(tick) = stepper.next_tick() {
                assert!(clock.advance(tick, f64::NAN).is_err());
                let speed = f64::from(index % 3);
                let Some(local) = clock.advance(tick, speed).unwrap() else { continue };
                gun.set_rate(hz(100 + index), local.start());
                shots += std::iter::from_fn(|| gun.fire(local)).count();
                past.teleport(clock.now(), speed);
            }
            if index % 100 == 0 {
                gun.set_ready(clock.now() + ms(100));
                stepper.freeze(stepper.simulated(), ms(30));
            }
            std::hint::black_box((past.at(clock.now()), stepper.game_time(), stepper.frozen_for()));
        }
    });
    assert_eq!(counts.count_total, 0);
    assert!(shots > 3_000);
}

#[test]
fn input_allocates_only_to_hold_more_events_than_before() {
    let (mut events, mut parts) = (queue_that_has_held(40), 0);
    let counts = allocation_counter::measure(|| {
        std::hint::black_box(EventQueue::<bool>::new());
        let (mut stepper, mut mouse) = (started(fixed(10)), MouseSum::new());
        for now in (1..=1_000).map(|frame| ms(3 * frame)) {
            events.push(now - ms(1), true).unwrap();
            mouse.add(1.0, 2.0).unwrap();
            stepper.begin_frame_at(now);
            mouse.spread(&stepper);
            while let Some(tick) = stepper.next_tick() {
                while let Some(part) = events.next_part(tick, &stepper, drop) {
                    std::hint::black_box((mouse.take_for(part), part.part(ms(0)..now)));
                    parts += 1;
                }
            }
        }
    });
    assert_eq!(counts.count_total, 0);
    assert!(parts > 1_000);
}
