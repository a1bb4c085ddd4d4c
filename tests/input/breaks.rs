//! An event keeps its moment when the flow of time breaks before the event's tick has run.

use std::time::Duration;

use steadystep::{EventQueue, Stepper};

use crate::common::{hz, ms};

/// The game times of events at 10 Hz. Frames come every 10 ms, and `before_frame` may change the
/// stepper, or leave the frame out by returning `false`.
fn moments(stamps: &[u64], before_frame: impl Fn(&mut Stepper, u64) -> bool) -> Vec<Duration> {
    let (mut stepper, mut events) = (Stepper::fixed(hz(10)), EventQueue::<()>::new());
    stamps.iter().for_each(|&stamp| events.push(ms(stamp), ()).unwrap());
    let mut moments = Vec::new();
    for now in (0..4_000).step_by(10) {
        if !before_frame(&mut stepper, now) {
            continue;
        }
        stepper.begin_frame_at(ms(now));
        while let Some(tick) = stepper.next_tick() {
            let mut applied = moments.len();
            while let Some(part) = events.next_part(tick, &stepper, |()| applied += 1) {
                moments.resize(applied, part.start());
            }
        }
    }
    moments
}

fn pause_during(stepper: &mut Stepper, is_paused: bool) -> bool {
    if is_paused {
        stepper.pause()
    } else {
        stepper.resume()
    }
    true
}

#[test]
fn events_before_and_after_a_pause_keep_their_moments() {
    // The frames from 150 to 490 ms add nothing, so game time stands at 140 ms for 350 ms.
    let moments = moments(&[105, 140, 300, 503, 655], |stepper, now| {
        pause_during(stepper, (150..500).contains(&now))
    });
    assert_eq!(moments, [105, 140, 140, 153, 305].map(ms));
}

#[test]
fn every_pause_keeps_the_moment_before_it() {
    let moments = moments(&[105, 1_012], |stepper, now| {
        pause_during(stepper, (150..500).contains(&now) || (1_030..2_000).contains(&now))
    });
    assert_eq!(moments, [105, 1_012 - 350].map(ms));
}

#[test]
fn an_event_before_a_change_of_scale_is_placed_at_the_old_scale() {
    for (scale, after) in [(0.5, 145), (4.0, 180)] {
        let moments = moments(&[105, 150], |stepper, now| {
            stepper.set_time_scale(if now < 150 { 1.0 } else { scale }).is_ok()
        });
        assert_eq!(moments, [105, after].map(ms));
    }
}

#[test]
fn an_event_before_a_hitch_a_hold_or_a_freeze_keeps_its_moment() {
    for end in [900, 3_000] {
        assert_eq!(moments(&[105], |_, now| !(150..end).contains(&now)), [ms(105)]);
    }
    let held = moments(&[105], |stepper, now| {
        stepper.hold_at((now < 900).then_some(1));
        true
    });
    let frozen = moments(&[105], |stepper, now| {
        if now == 0 {
            stepper.freeze(ms(40), ms(300));
        }
        true
    });
    assert_eq!([held, frozen], [[ms(105)]; 2]);
}

#[test]
fn an_event_keeps_its_moment_when_a_frame_is_skipped_on_the_way_to_a_hold() {
    let moments = moments(&[105], |stepper, now| {
        stepper.hold_at((now <= 3_000).then_some(1));
        !(150..3_000).contains(&now)
    });
    assert_eq!(moments, [ms(105)]);
}

#[test]
fn an_event_from_before_a_seek_back_comes_in_the_next_tick() {
    let moments = moments(&[325], |stepper, now| {
        if now == 500 {
            stepper.seek(0).unwrap();
        }
        pause_during(stepper, (350..500).contains(&now))
    });
    assert_eq!(moments, [Duration::ZERO]);
}

#[test]
fn a_pause_at_its_keys_timestamps_gives_the_same_moments_at_any_frame_rate() {
    for frame_length in [10, 20, 50] {
        let moments = moments(&[105, 655], |stepper, now| {
            let is_frame = now % frame_length == 0;
            for (key, is_paused) in [(123, true), (456, false)] {
                if is_frame && (key..key + frame_length).contains(&now) {
                    stepper.begin_frame_at(ms(key));
                    pause_during(stepper, is_paused);
                }
            }
            is_frame
        });
        assert_eq!(moments, [105, 655 - (456 - 123)].map(ms));
    }
}
