use std::time::Duration;

use super::captures;
use crate::common::*;
use scenes::table::{Table, Way};
use steadystep::{ManualClock, Movement, Stepper, Tick};

#[test]
fn a_preview_keeps_the_rate_and_step_settings_and_nothing_else() {
    let builder =
        fixed(100).max_ticks_per_frame(2).max_movement(Movement::Distance(3.0)).even_steps(true);
    let mut stepper = started(builder.max_step(ms(4)));
    frame(&mut stepper, ms(57));
    stepper.set_time_scale(0.5).unwrap();
    stepper.pause();

    let mut ahead = stepper.preview(ms(10_005));
    assert_eq!((ahead.owed(), ahead.simulated(), ahead.dropped()), (ms(10_005), ms(20), ms(0)));
    let first = ahead.next_tick().unwrap();
    assert_eq!((first.number(), drain(&mut ahead), ahead.alpha()), (2, 999, 0.5));
    assert_eq!(frame(&mut ahead, secs(0)) + frame(&mut ahead, secs(60)), 6_000);

    stepper.tick_once();
    assert_eq!(stepper.next_tick(), Some(first));
}

#[test]
fn a_variable_preview_is_one_tick_of_its_span() {
    let stepper = Stepper::variable();
    let mut ahead = stepper.preview(secs(90));
    assert_eq!(ahead.next_tick().unwrap().dt(), 90.0);
    assert_eq!((ahead.next_tick(), stepper.preview(secs(0)).next_tick()), (None, None));
}

fn assert_break_ends_as_previewed(mut stepper: Stepper<ManualClock>, deltas: &[Duration]) {
    let mut table = Table::breaking();
    let preview = table.previewed(&stepper).unwrap();
    for &delta in deltas.iter().cycle() {
        stepper.begin_frame_with(delta);
        while let Some(tick) = stepper.next_tick() {
            table.play(tick).unwrap();
        }
        if table.is_at_rest() {
            break;
        }
    }
    assert_eq!(table.checksum(), preview.checksum());
    assert!(table.hits > 15 && table.lost_balls() == 0);
}

#[test]
fn the_break_ends_as_previewed_at_any_frame_rate_and_speed() {
    let hitchy = [16, 3, 48, 0, 2_500, 17, 400].map(ms);
    for (deltas, scale) in
        [(&[FRAME][..], 1.0), (&[us(6_944)], 0.25), (&[ms(33)], 7.0), (&hitchy, 1.0)]
    {
        let mut stepper = started(fixed(60));
        stepper.set_time_scale(scale).unwrap();
        assert_break_ends_as_previewed(stepper, deltas);
    }
}

#[test]
fn a_partial_tick_has_the_same_hits_as_the_whole_tick_up_to_its_end() {
    let hits_in = |table: &mut Table, tick: Tick| {
        let mut seen = Vec::new();
        table
            .play_and_watch(Way::Hits, tick, |at, index, ball| seen.push((at, index, ball)))
            .unwrap();
        // The last that it shows are the balls at the tick's end.
        seen.truncate(seen.len() - table.balls.len());
        seen
    };
    for gap in [0.000_2, 0.0] {
        let (mut stepper, mut table) = (started(fixed(30)), Table::racked_with_gaps(gap));
        table.shoot([8.0, 0.04]);
        let (mut foreseen, mut compared) = (Vec::<(Duration, Vec<_>)>::new(), 0);
        while stepper.ticks() < 45 {
            stepper.begin_frame_with(us(4_321));
            while let Some(tick) = stepper.next_tick() {
                let whole = hits_in(&mut table, tick);
                for (end, partial) in foreseen.drain(..) {
                    let so_far: Vec<_> = whole.iter().copied().filter(|hit| hit.0 <= end).collect();
                    assert_eq!(so_far, partial);
                    compared += so_far.len();
                }
            }
            foreseen.extend(
                stepper.partial_tick().map(|tick| (tick.end(), hits_in(&mut table.clone(), tick))),
            );
        }
        assert!(compared > 100, "{compared}");
    }
}

#[test]
#[ignore = "needs a folder of frame_ms captures, named by STEADYSTEP_CAPTURES"]
fn the_break_ends_as_previewed_on_real_frame_times() {
    let captures = captures::all();
    for capture in &captures {
        let deltas: Vec<_> = capture.rows.iter().map(|row| row.frame).collect();
        assert_break_ends_as_previewed(started(fixed(60)), &deltas);
        println!("{}: the same bits", capture.name);
    }
}

#[test]
fn a_preview_of_so_many_periods_has_so_many_ticks() {
    for rate in [30, 60, 120, 144, 165, 240] {
        let stepper = started(fixed(rate));
        for count in [1, 10, 30_000] {
            assert_eq!(drain(&mut stepper.preview(hz(rate).period() * count)), u64::from(count));
        }
        assert_eq!(drain(&mut stepper.preview(secs(1) - ns(2))), u64::from(rate) - 1);
    }
    // Its period rounds to a microsecond, but a second is not a million of its ticks.
    assert_eq!(started(fixed(999_999)).preview(secs(1)).owed(), secs(1));
}
