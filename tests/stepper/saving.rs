use crate::common::*;
use steadystep::{ManualClock, Stats, Stepper};

/// All that a game can see of the next second.
fn future(stepper: &mut Stepper<ManualClock>) -> Vec<String> {
    let mut seen = Vec::new();
    for _ in 0..140 {
        stepper.begin_frame_with(us(7_001));
        let ticks: Vec<_> = std::iter::from_fn(|| stepper.next_tick()).collect();
        seen.push(format!(
            "{ticks:?} {} {:?} {:?}",
            stepper.alpha(),
            stepper.drawn_time(),
            stepper.dropped()
        ));
        stepper.resume();
    }
    seen
}

#[test]
fn a_restored_game_goes_on_as_if_it_had_never_been_saved() {
    let states: [fn(&mut Stepper<ManualClock>); 6] = [
        |_| {},
        |stepper| stepper.set_time_scale(0.37).unwrap(),
        |stepper| stepper.set_rate(hz(144)),
        |stepper| stepper.hold_at(stepper.ticks() + 9),
        |stepper| [ms(0), ms(600)].into_iter().for_each(|at| stepper.freeze(at, ms(80))),
        |stepper| _ = (stepper.pause(), stepper.tick_once()),
    ];
    for (builder, change) in
        [fixed(60), variable()].iter().flat_map(|builder| states.map(|change| (builder, change)))
    {
        let mut playing = started(builder.clone());
        frames(&mut playing, 3, ms(7));
        frame(&mut playing, ms(400));
        change(&mut playing);

        let mut loaded = started(fixed(30));
        frame(&mut loaded, ms(99));
        loaded.restore(&playing.save());
        assert_eq!(loaded.begin_frame_with(secs(1)).real_delta(), ns(0));
        assert_eq!(loaded.save(), playing.save());
        assert_eq!(future(&mut loaded), future(&mut playing));
    }
}

#[test]
fn a_restore_keeps_the_programs_settings_and_statistics() {
    let mut old = started(fixed(100));
    frames(&mut old, 9, secs(1));
    let (mut stepper, mut stats) = (started(fixed(60).max_ticks_per_frame(2)), Stats::new());
    for _ in 0..2 {
        let frame = stepper.begin_frame_with(ms(20));
        drain(&mut stepper);
        stats.record(frame, &stepper);
        stepper.restore(&old.save());
    }
    assert_eq!((stats.dropped(), stats.ticks_per_second()), (ns(0), 50.0));
    assert_eq!([(); 2].map(|()| frame(&mut stepper, ms(50))), [0, 2]);
}

#[test]
fn max_lag_limits_what_a_save_says_is_owed_wherever_it_is_restored() {
    for (owed, is_paused) in [(secs(1), false), (secs(100_000_000_000), false), (secs(999), true)] {
        let mut edited = started(fixed(100));
        edited.set_owed(owed);
        is_paused.then(|| edited.pause());

        let mut stepper = started(fixed(100));
        stepper.begin_frame_with(ms(10));
        stepper.restore(&edited.save());
        assert_eq!(stepper.save(), edited.save());
        let before_resuming = std::iter::from_fn(|| stepper.next_tick()).take(99).count();
        stepper.resume();
        assert_eq!(
            before_resuming + std::iter::from_fn(|| stepper.next_tick()).take(99).count(),
            25
        );
    }
}

#[test]
fn each_restore_in_one_frame_brings_its_due_ticks_again() {
    let mut stepper = started(fixed(60));
    stepper.begin_frame_with(ms(100));
    let saved = stepper.save();
    for _ in 0..10 {
        stepper.restore(&saved);
        assert_eq!((drain(&mut stepper), stepper.dropped()), (6, ns(0)));
    }
}

#[test]
fn a_restore_drops_none_of_the_ticks_that_it_keeps_back() {
    let mut behind = started(fixed(100));
    behind.set_owed(ms(400));
    let mut stepper = started(fixed(100));
    stepper.restore(&behind.save());
    assert_eq!((drain(&mut stepper), stepper.owed(), stepper.dropped()), (25, ms(150), ns(0)));
}

#[test]
fn a_variable_game_restored_into_one_that_never_catches_up_has_the_default_limit() {
    let mut stepper = started(fixed(60).max_lag(ns(0)));
    stepper.restore(&started(variable()).save());
    stepper.begin_frame_with(ns(0));
    assert_eq!(stepper.begin_frame_with(ms(1_900)).game_delta(), ms(250));
}

#[test]
fn a_game_that_never_catches_up_is_restored_as_if_it_had_been_resynced() {
    let mut playing = started(fixed(20).max_lag(ns(0)));
    frame(&mut playing, ms(95));
    let (mut resynced, mut restored) = (playing.clone(), playing.clone());
    resynced.resync();
    restored.restore(&playing.save());
    let ticks = [playing, resynced, restored].map(|mut stepper| {
        [0, 10, 20].map(|delta| (frame(&mut stepper, ms(delta)), stepper.ticks()).1)
    });
    // Only the game that played on knows that its last tick was under half a tick ago.
    assert_eq!(ticks, [[1, 1, 2], [1, 2, 2], [1, 2, 2]]);
}
