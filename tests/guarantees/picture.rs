//! The picture never goes back, unless the game seeks, restores or sets what is owed, or `follow`
//! jumps. The picture from `partial_tick` may also jump at a change of rate.

use std::time::Duration;

use super::check::{Verdict, check};
use super::game::{Event, Phase, Subject, partial_picture, play};
use super::program::{Call, Program};
use crate::common::{drain, fixed, frame, hz, ms, started};

struct Picture {
    read: fn(&Subject) -> Duration,
    may_go_back: fn(&Event) -> bool,
}

const INTERPOLATED: Picture = Picture {
    read: Subject::drawn_time,
    may_go_back: |event| event.is_jump() || matches!(event.call, Call::SetOwed(_)),
};

const PARTIAL: Picture = Picture {
    read: partial_picture,
    may_go_back: |event| {
        (INTERPOLATED.may_go_back)(event) || matches!(event.call, Call::SetRate(_))
    },
};

/// When the game draws, once it has left the loop over the ticks.
#[derive(Clone, Copy, PartialEq)]
enum Draws {
    LastInTheFrame,
    AfterEveryCall,
}

/// A stepper can't see a `break`, so a game that breaks is told to make its calls before it draws.
fn is_as_if_in_a_tick(event: &Event) -> bool {
    event.phase == Phase::AfterBreak && event.call != Call::Break
}

impl Picture {
    fn never_goes_back(&self, program: &Program, draws: Draws) -> Verdict {
        let events = play(program);
        let mut shown = Duration::ZERO;
        for (index, event) in events.iter().enumerate() {
            if (self.may_go_back)(event)
                || (draws == Draws::AfterEveryCall && is_as_if_in_a_tick(event))
            {
                shown = Duration::ZERO;
            }
            let ends_frame =
                events.get(index + 1).is_none_or(|next| matches!(next.call, Call::Begin(_)));
            let has_ticked = matches!(event.phase, Phase::AfterTicks | Phase::AfterBreak);
            if has_ticked && (ends_frame || draws == Draws::AfterEveryCall) {
                let picture = (self.read)(&event.after);
                ensure!(picture >= shown, "the picture went from {shown:?} to {picture:?}");
                shown = picture;
            }
        }
        Ok(())
    }
}

#[test]
fn drawn_time_never_goes_back_from_frame_to_frame() {
    check(|_| (), |program| INTERPOLATED.never_goes_back(program, Draws::LastInTheFrame));
}

#[test]
fn drawn_time_never_goes_back_at_a_call_after_the_ticks() {
    check(|_| (), |program| INTERPOLATED.never_goes_back(program, Draws::AfterEveryCall));
}

#[test]
fn a_partial_tick_never_goes_back_from_frame_to_frame() {
    check(|_| (), |program| PARTIAL.never_goes_back(program, Draws::LastInTheFrame));
}

#[test]
fn a_partial_tick_never_goes_back_at_a_call_after_the_ticks() {
    check(|_| (), |program| PARTIAL.never_goes_back(program, Draws::AfterEveryCall));
}

#[test]
fn a_new_rate_and_then_a_slower_frame_keep_the_picture() {
    let mut stepper = started(fixed(60));
    frame(&mut stepper, ms(28));
    let shown = stepper.drawn_time();
    stepper.begin_frame_with(ms(4));
    stepper.set_rate(hz(240));
    stepper.chase(ms(4), 3.0).unwrap();
    drain(&mut stepper);
    assert!(stepper.drawn_time() >= shown, "from {shown:?} to {:?}", stepper.drawn_time());
}

#[test]
fn a_resync_after_drawing_keeps_the_partial_tick() {
    let mut stepper = started(fixed(100).max_ticks_per_frame(1).keep_backlog(true));
    stepper.begin_frame_with(ms(25));
    stepper.chase(ms(25), 3.0).unwrap();
    drain(&mut stepper);
    stepper.set_max_lag(Duration::ZERO).unwrap();
    let shown = partial_picture(&stepper);
    stepper.resync();
    assert_eq!([shown, partial_picture(&stepper)], [ms(20); 2]);
}

#[test]
fn the_partial_tick_is_kept_once_a_hold_has_taken_a_backlog_away() {
    let mut stepper = started(fixed(100).max_ticks_per_frame(1).keep_backlog(true));
    frame(&mut stepper, ms(160));
    [1, 9].into_iter().for_each(|tick| stepper.hold_at(tick));
    let shown = partial_picture(&stepper);
    _ = (stepper.pause(), stepper.tick_once(), stepper.resume());
    assert_eq!([shown, partial_picture(&stepper)], [ms(20); 2]);
}
