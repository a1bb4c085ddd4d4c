//! The ends of every range, into everything that has a place in game time. CI runs this in debug
//! and in release.

use std::time::Duration;

use crate::common::extremes::{NUMBERS, TIMES, pairs, rates};
use crate::common::*;
use proptest::prelude::*;
use proptest::sample::select;
use steadystep::*;

const TICK_NUMBERS: [u64; 5] = [0, 1, 1 << 53, u64::MAX - 1, u64::MAX];

fn assert_sound(tick: Tick) {
    assert!(tick.dt() > 0.0 && tick.dt().is_finite() && tick.start() <= tick.end());
    if let Ok(step) = tick.steps().next_within(f64::INFINITY) {
        assert!(step.is_some_and(
            |step| step.dt() > 0.0 && (tick.start()..=tick.end()).contains(&step.end())
        ));
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_order_of_extreme_calls_leaves_a_sound_stepper(
        rate in proptest::option::of(select(rates().to_vec())),
        (smooth, least_steps) in (any::<bool>(), select(&[1, 2, 1 << 24][..])),
        calls in proptest::collection::vec((0..16_u8, select(&TIMES[..]), select(&TIMES[..]), 0..5_usize), 40),
    ) {
        let builder = variable().smoothing(smooth).min_steps_per_tick(least_steps);
        let mut stepper = started(rate.into_iter().fold(builder, Builder::rate));
        let (mut events, mut mouse) = (EventQueue::<()>::new(), MouseSum::new());
        for (call, time, other, index) in calls {
            match call {
                0..3 => _ = stepper.begin_frame_with(time).game_delta(),
                3 => stepper.freeze(time, other),
                4 => stepper.freeze(stepper.simulated().saturating_add(time), other),
                5 => stepper.hold_at((!time.is_zero()).then_some(TICK_NUMBERS[index])),
                6 => prop_assert_eq!(stepper.seek(TICK_NUMBERS[index]).is_ok(), stepper.rate().is_some()),
                7 => _ = stepper.follow(time),
                8 => _ = stepper.follow(stepper.simulated()),
                9 => stepper.set_rate(rates()[index]),
                10 => stepper.set_time_scale([0.0, 1e-6, 1.0, 1e4, 1e6][index]).unwrap(),
                11 => {
                    let limit = (index > 1).then_some(time);
                    let results = [stepper.set_max_lag(limit), stepper.set_skip_frames_over(limit)];
                    let is_zero = limit == Some(ns(0));
                    prop_assert_eq!(results.map(|result| result.is_err()), [is_zero && stepper.rate().is_none(), is_zero]);
                }
                12 => stepper.set_owed(time),
                13 => if index == 0 { _ = (stepper.pause(), stepper.tick_once()) } else { stepper.resume() },
                14 => stepper.chase(time, [1.0, 1.5, 1e4, f64::MAX, f64::INFINITY][index]).unwrap(),
                _ => stepper.restore(&stepper.save()),
            }
            let ticks = [stepper.partial_tick(), stepper.tick_at(TICK_NUMBERS[index]), stepper.next_tick()];
            events.push(other, ()).unwrap();
            _ = mouse.add([1.0, -f64::MAX, f64::MAX, 5e-324, f64::NAN][index], 1.0);
            mouse.spread(&stepper);
            for tick in ticks.into_iter().flatten() {
                assert_sound(tick);
                tick.part(time..other).into_iter().for_each(assert_sound);
                let mut reached = None;
                while let Some(part) = events.next_part(tick, &stepper, drop) {
                    assert_sound(part);
                    prop_assert_eq!(reached.replace(part.end()).unwrap_or(tick.start()), part.start());
                    prop_assert!(mouse.take_for(part).iter().all(|axis| axis.is_finite()));
                }
                prop_assert_eq!(reached, Some(tick.end()));
            }
            prop_assert!(stepper.game_time_at(time.min(other)) <= stepper.game_time_at(time.max(other)));
            prop_assert!((0.0..=1.0).contains(&stepper.alpha()) && stepper.drawn_time() <= stepper.simulated());
            prop_assert!(stepper.game_time() >= stepper.simulated().max(stepper.owed()));
            _ = (stepper.frozen_for(), stepper.until_next_tick());
            let [earlier, later] = [time.min(other), time.max(other)].map(|at| stepper.real_time_at(at));
            prop_assert!(later.is_none() || earlier.is_some());
            prop_assert!(time.max(other) > stepper.game_time() || (earlier.is_some() && earlier <= later));
        }
    }
}

#[test]
fn any_timer_or_gun_in_any_tick_is_within_it() {
    for (tick_rate, rate) in pairs(&rates()) {
        assert!(rate.as_hz() > 0.0 && rate.as_ratio().0 > 0);
        let (stepper, mut gun) = (started(variable().rate(tick_rate)), Cooldown::new(rate));
        let longest = started(variable()).preview(Duration::MAX).next_tick();
        for tick in TICK_NUMBERS
            .map(|number| stepper.tick_at(number))
            .into_iter()
            .chain([longest])
            .flatten()
        {
            for (first, at) in pairs(&TIMES) {
                let alarm = Alarm::at(first).fire(tick);
                assert!(alarm.is_none_or(|due| due.at() == first && due.age() >= 0.0));
                let timers = [Timer::every(rate).starting_at(first)];
                for due in
                    timers.iter().flat_map(|timer| timer.due(tick).take(2)).chain(gun.fire(tick))
                {
                    assert!(
                        due.at() <= tick.end()
                            && due.at().saturating_add(us(1)) >= tick.start()
                            && due.age() >= 0.0
                    );
                }
                let longest_wait = first.saturating_add(rate.period() + ns(1));
                assert!(
                    timers
                        .iter()
                        .flat_map(|timer| timer.remaining(at))
                        .all(|left| left <= longest_wait)
                );
                assert!(gun.remaining(at) <= gun.remaining(ns(0)));
            }
        }
    }
}

#[test]
fn any_speed_in_any_tick_gives_a_sound_local_tick_or_an_error() {
    let fixed_ticks = rates()
        .into_iter()
        .flat_map(|rate| TICK_NUMBERS.map(|number| started(variable().rate(rate)).tick_at(number)));
    let variable_ticks = TIMES.map(|length| started(variable()).preview(length).next_tick());
    let (mut clock, mut gun) = (LocalClock::new(), Cooldown::new(hz(1)));
    for tick in fixed_ticks.chain(variable_ticks).flatten() {
        for speed in NUMBERS.into_iter().chain([1e-15, 1e4]) {
            let before = clock;
            let result = clock.advance(tick, speed);
            assert_eq!(result.is_ok(), (0.0..=1e4).contains(&speed));
            let Ok(Some(local)) = result else {
                assert_eq!(clock, before);
                continue;
            };
            assert_sound(local);
            pairs(&TIMES).flat_map(|(start, end)| local.part(start..end)).for_each(assert_sound);
            assert_eq!((local.start(), local.end()), (before.now(), clock.now()));
            let dues = Timer::every(hz(1)).due(local).take(2).chain(gun.fire(local));
            assert!(dues.into_iter().all(|due| due.at() <= local.end() && due.age() >= 0.0));
        }
    }
    assert_eq!(clock.now(), Duration::MAX);
}

#[test]
fn a_gun_goes_from_any_rate_to_any_other_at_any_time() {
    let longest = tick_of(variable(), Duration::MAX);
    for ((from, to), (ready, at)) in
        pairs(&rates()).flat_map(|rates| pairs(&TIMES).map(move |times| (rates, times)))
    {
        let mut gun = Cooldown::new(from);
        gun.set_ready(ready);
        gun.set_rate(to, at);
        let wait = ready.saturating_sub(at).as_secs_f64() * from.as_hz() / to.as_hz();
        let expected = wait.min((Duration::MAX - at).as_secs_f64());
        let left = gun.remaining(at).as_secs_f64();
        approx::assert_relative_eq!(left, expected, epsilon = 1e-9, max_relative = 1e-12);

        assert!(gun.fire(longest).is_none_or(|shot| shot.number() == 0 && shot.age() >= 0.0));
        gun.set_rate(from, at);
        assert!(gun.remaining(at) <= gun.remaining(ns(0)));
    }
}

#[test]
fn damping_is_always_from_zero_to_one() {
    assert!(pairs(&NUMBERS).all(|(half_life, dt)| (0.0..=1.0).contains(&damping(half_life, dt))));
}

#[test]
fn any_spin_or_clearance_gives_a_limit_or_an_error() {
    for ((speed, clearance), (spin, reach)) in
        pairs(&NUMBERS).flat_map(|a| pairs(&NUMBERS).map(move |b| (a, b)))
    {
        let body = Motion::from_speed(speed, 1.0).with_spin(spin, reach).with_clearance(clearance);
        let is_broken = speed < 0.0
            || reach < 0.0
            || clearance.is_nan()
            || [speed, spin, reach].iter().any(|value| !value.is_finite());
        match Movement::default().limit([body]) {
            Ok(limit) => assert!(limit >= 0.0 && !is_broken, "{body:?}"),
            Err(error) => assert!(error.to_string().contains("body 0")),
        }
    }
}

#[test]
fn a_follower_and_a_history_take_any_times() {
    for mut follower in TIMES
        .into_iter()
        .flat_map(|margin| [Follower::behind(margin), Follower::ahead(margin), Follower::level()])
    {
        let mut history = History::<f64, 3>::new();
        for (local, remote) in pairs(&TIMES).chain(pairs(&TIMES).map(|(a, b)| (b, a))) {
            follower.observe(local, remote);
            history.insert(local, remote.as_secs_f64());
            history.teleport(remote, local.as_secs_f64());
            assert!(
                TIMES.iter().all(|&at| follower.time_at(at).is_some()
                    && history.at(at).is_some_and(f64::is_finite))
            );
        }
    }
}

#[test]
fn a_pacer_goes_from_any_rate_to_any_other() {
    for (from, to) in pairs(&rates()) {
        let mut pacer = Pacer::new(from).with_clock(ManualClock::new());
        pacer.wait();
        pacer.set_rate(to);
        pacer.wait();
        assert!(pacer.clock_mut().now() <= to.period() + ns(1));
    }
}
