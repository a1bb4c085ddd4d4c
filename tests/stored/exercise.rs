//! Puts a restored stepper, clock or cooldown through every call. The fuzzer shares this file.

use std::time::Duration;

use steadystep::{Cooldown, LocalClock, ManualClock, Rate, Saved, Stepper, Timer};

const FRAME: Duration = Duration::from_millis(16);

pub fn play(saved: &Saved) {
    let calls: [fn(&mut Stepper<ManualClock>); 10] = [
        |_| {},
        |stepper| stepper.resume(),
        |stepper| stepper.hold_at(None),
        |stepper| stepper.set_rate(Rate::HZ_120),
        |stepper| stepper.set_rate(Rate::ratio(u32::MAX - 4, u32::MAX).unwrap()),
        |stepper| stepper.freeze(stepper.simulated(), Duration::MAX),
        |stepper| _ = stepper.seek(!stepper.ticks()),
        |stepper| _ = stepper.follow(stepper.simulated()),
        |stepper| _ = (stepper.pause(), stepper.tick_once()),
        |stepper| *stepper = stepper.preview(FRAME),
    ];
    let mut stepper = Stepper::builder().clock(ManualClock::new()).build().unwrap();
    for call in calls {
        stepper.restore(saved);
        for delta in [FRAME, FRAME, Duration::MAX] {
            call(&mut stepper);
            look(&mut stepper);
            _ = stepper.begin_frame_with(delta).game_delta();
        }
    }
}

pub fn play_local(mut clock: LocalClock, mut gun: Cooldown) {
    let tick = Stepper::fixed(Rate::HZ_60).tick_at(0).unwrap();
    for (speed, rate) in [(1e-12, Rate::HZ_30), (1e4, Rate::ratio(1, u32::MAX).unwrap())] {
        let start = clock.now();
        let local = clock.advance(tick, speed).unwrap().unwrap();
        assert!(local.start() == start && start <= local.end() && local.end() == clock.now());
        gun.set_rate(rate, start);
        assert!(gun.fire(local).is_none_or(|shot| shot.at() <= local.end() && shot.age() < 200.0));
        let bytes = postcard::to_allocvec(&(clock, gun)).unwrap();
        assert_eq!(postcard::from_bytes(&bytes), Ok((clock, gun)));
    }
}

fn look(stepper: &mut Stepper<ManualClock>) {
    for tick in
        [stepper.partial_tick(), stepper.tick_at(0), stepper.next_tick()].into_iter().flatten()
    {
        assert!(tick.dt() > 0.0 && tick.dt().is_finite() && tick.start() <= tick.end());
        let step = tick.steps().next_within(f64::INFINITY);
        assert!(
            step.is_err()
                || step.unwrap().is_some_and(|step| step.dt() > 0.0 && step.end() <= tick.end())
        );
        let dues = Timer::every(Rate::HZ_30)
            .due(tick)
            .take(1)
            .chain(Cooldown::new(Rate::HZ_30).fire(tick));
        assert!(dues.into_iter().all(|due| due.age() >= 0.0));
    }
    assert!((0.0..=1.0).contains(&stepper.alpha()) && stepper.drawn_time() <= stepper.simulated());
    _ = (
        stepper.owed(),
        stepper.dropped(),
        stepper.until_next_tick(),
        stepper.real_time_at(stepper.simulated()),
    );
    let bytes = postcard::to_allocvec(&stepper.save()).unwrap();
    let has_saturated = stepper.simulated() == Duration::MAX;
    assert!(has_saturated || postcard::from_bytes::<Saved>(&bytes) == Ok(stepper.save()));
}
