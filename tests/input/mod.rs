//! Giving each input to the game once, at its own moment.

mod air_hockey;
mod breaks;
mod changing_flow;
mod cutting_at_events;
mod edges_of_pauses;
mod latches;
mod mouse;
mod no_leap;
mod one_hand;
mod parts;
mod queue;
mod real_moments;
mod recipes;
mod rough_play;
mod sounds;
mod waiting_movement;
mod whole_ticks;

use std::time::Duration;

use crate::common::secs;
use steadystep::{ButtonLatch, ButtonState, EventQueue, Stepper, Tick};

/// Plays the manual's loop for `length` of real time, with one button whose events are in order.
/// Each event is pushed just before the first frame that comes after it.
fn play<C>(
    mut stepper: Stepper<C>,
    (fps, length): (u32, Duration),
    hand: &[(Duration, bool)],
    mut simulate: impl FnMut(ButtonState, Tick),
) {
    let (mut events, mut button) = (EventQueue::<bool>::new(), ButtonLatch::new());
    let mut hand = hand.iter().peekable();
    let frames = (0..).map(|frame| secs(frame) / fps).take_while(|&now| now < length);
    for now in frames.chain([length]) {
        while let Some(&(at, down)) = hand.next_if(|&&(at, _)| at <= now) {
            events.push(at, down).unwrap();
        }
        stepper.begin_frame_at(now);
        while let Some(tick) = stepper.next_tick() {
            while let Some(part) = events.next_part(tick, &stepper, |down| button.set(down)) {
                simulate(button.take(), part);
            }
        }
    }
}
