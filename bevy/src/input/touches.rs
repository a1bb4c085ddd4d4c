//! Keeps touches until a tick takes them, by treating each finger as a button.

use std::hash::{Hash, Hasher};
use std::mem;

use bevy_ecs::message::MessageCursor;
use bevy_ecs::prelude::*;
use bevy_input::ButtonInput;
use bevy_input::ButtonState::{Pressed, Released};
use bevy_input::touch::{Touch, TouchInput, TouchPhase, Touches, touch_screen_input_system};

use super::buttons::{self, WaitingButtons};
use super::chords::{Button, Edge, Moment};
use super::waiting::{Phase, Waiting};

/// A touch as a button. Fingers are compared by their id alone, so each press and release can carry
/// its own position.
#[derive(Clone, Copy)]
struct Finger {
    touch: Touch,
    is_canceled: bool,
}

impl PartialEq for Finger {
    fn eq(&self, other: &Self) -> bool {
        self.touch.id() == other.touch.id()
    }
}

impl Eq for Finger {}
impl Button for Finger {}

impl Hash for Finger {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.touch.id().hash(state);
    }
}

type Fingers = ButtonInput<Finger>;

#[derive(Default)]
pub(super) struct WaitingTouches {
    fingers: WaitingButtons<Finger>,
    /// Reused storage for a `Touches` that has been converted to buttons.
    buttons: Fingers,
    /// Holds the frame's touches during a tick. At other times it is only reused storage.
    other: Touches,
    /// The touches that the last new tick saw down. The next tick's `delta` is measured from these.
    last_seen: Vec<Touch>,
    writer: TouchWriter,
    messages: MessageCursor<TouchInput>,
}

impl Waiting for WaitingTouches {
    type Input = Touches;

    fn run(&mut self, phase: Phase, input: &mut Touches, now: Moment) -> bool {
        let was_lent = self.fingers.is_lent;
        let has_edges = self.fingers.run(phase, as_buttons(input, &mut self.buttons), now);
        match phase {
            Phase::Lend(..) => return self.lend(input, has_edges, true),
            Phase::LendToReplay => return self.lend(input, has_edges, false),
            Phase::TakeBack if was_lent => self.take_back(input),
            Phase::Discard(_) => self.last_seen.clear(),
            _ => {}
        }
        false
    }
}

impl WaitingTouches {
    /// `Touches` has only a finger's last tap, so the earlier taps of a frame are read from messages.
    pub(super) fn hear(&mut self, world: &World) -> Option<()> {
        let frame = world.get_resource()?;
        let buttons = as_buttons(frame, &mut self.buttons);
        let messages = self.messages.read(world.get_resource()?);
        for it in messages.filter(|it| it.phase != TouchPhase::Moved) {
            let state = if it.phase == TouchPhase::Started { Pressed } else { Released };
            let heard = Finger { touch: it.into(), is_canceled: it.phase == TouchPhase::Canceled };
            // The message of a lift doesn't say where its touch began.
            let is_same = |last: &Finger| *last == heard && last.touch.position() == it.position;
            let lifted = lifted_fingers_of(frame).find(is_same).filter(|_| state == Released);
            let edge = Edge::new(lifted.unwrap_or(heard), state, Moment::default(), 0);
            self.fingers.hear(edge, buttons);
        }
        Some(())
    }

    fn lend(&mut self, input: &mut Touches, has_edges: bool, is_new: bool) -> bool {
        self.other.reset_all();
        if has_edges || input.iter().next().is_some() {
            let last_seen = if is_new { &self.last_seen[..] } else { &[] };
            self.writer.write(&mut self.other, &self.buttons, input, last_seen);
        }
        if is_new {
            self.last_seen.clear();
            self.last_seen.extend(self.other.iter());
        }
        mem::swap(input, &mut self.other);
        has_edges || input.iter().any(|touch| touch.position() != touch.previous_position())
    }

    fn take_back(&mut self, input: &mut Touches) {
        mem::swap(input, &mut self.other);
        let shown = self.fingers.shown.iter().map(|edge| &edge.button);
        for &finger in shown.chain(&self.fingers.down_in_tick) {
            let id = finger.touch.id();
            if !self.buttons.pressed(finger) {
                input.release(id);
            }
            if !self.buttons.just_pressed(finger) {
                input.clear_just_pressed(id);
            }
            if !self.buttons.just_released(finger) {
                input.clear_just_released(id);
                input.clear_just_canceled(id);
            }
        }
    }
}

fn lifted_fingers_of(touches: &Touches) -> impl Iterator<Item = Finger> {
    let canceled = touches.iter_just_canceled().map(|&touch| Finger { touch, is_canceled: true });
    touches.iter_just_released().map(finger).chain(canceled)
}

fn finger(&touch: &Touch) -> Finger {
    Finger { touch, is_canceled: false }
}

/// Fills `buttons` with the fingers that are down, just pressed and just lifted in `touches`.
fn as_buttons<'a>(touches: &Touches, buttons: &'a mut Fingers) -> &'a mut Fingers {
    let presses = touches.iter_just_pressed().map(|touch| (finger(touch), Pressed));
    let lifts = lifted_fingers_of(touches).map(|finger| (finger, Released));
    buttons::write(buttons, presses.chain(lifts), touches.iter().map(finger));
    buttons
}

/// Only Bevy's own system can add to a `Touches`, so that system is run in a world of its own.
#[derive(Default)]
struct TouchWriter(World);

impl TouchWriter {
    /// Makes the empty `tick` show `buttons`. Bevy's system runs twice: first to set up the touches
    /// as they were before the tick, and then to apply the tick's changes.
    fn write(&mut self, tick: &mut Touches, buttons: &Fingers, frame: &Touches, seen: &[Touch]) {
        self.0.init_resource::<Messages<TouchInput>>();
        mem::swap(tick, &mut self.0.get_resource_or_init());
        let was_down = |&&it: &&Finger| buttons.pressed(it) || !buttons.just_pressed(it);
        let lifted_first = || buttons.get_just_released().filter(was_down);
        let held = buttons.get_pressed().filter(|&&finger| !buttons.just_pressed(finger));
        for Finger { touch, .. } in held.chain(lifted_first()) {
            self.start(touch);
            self.send(TouchPhase::Moved, same_touch(touch, seen.iter()));
        }
        self.run();

        lifted_first().for_each(|finger| self.lift(finger));
        buttons.get_just_pressed().for_each(|finger| self.start(&finger.touch));
        for Finger { touch, .. } in buttons.get_pressed() {
            self.send(TouchPhase::Moved, same_touch(touch, frame.iter()));
        }
        buttons.get_just_released().filter(|it| !was_down(it)).for_each(|it| self.lift(it));
        self.run();
        mem::swap(tick, &mut self.0.resource_mut());
    }

    fn start(&mut self, touch: &Touch) {
        let (position, force) = (touch.start_position(), touch.start_force());
        self.0.write_message(TouchInput { position, force, ..message(TouchPhase::Started, touch) });
    }

    fn lift(&mut self, Finger { touch, is_canceled }: &Finger) {
        self.send(TouchPhase::Moved, touch);
        self.send(if *is_canceled { TouchPhase::Canceled } else { TouchPhase::Ended }, touch);
    }

    fn send(&mut self, phase: TouchPhase, touch: &Touch) {
        self.0.write_message(message(phase, touch));
    }

    fn run(&mut self) {
        // It can't fail, as this world has both of the resources that the system takes.
        let _ = self.0.run_system_cached(touch_screen_input_system);
        self.0.resource_mut::<Messages<TouchInput>>().clear();
    }
}

fn message(phase: TouchPhase, touch: &Touch) -> TouchInput {
    let (id, position, force) = (touch.id(), touch.position(), touch.force());
    TouchInput { phase, id, position, force, window: Entity::PLACEHOLDER }
}

/// Finds the same touch among `others`, or else returns `touch`. The start position is compared
/// too, because a later touch may reuse the id.
fn same_touch<'a>(touch: &'a Touch, mut others: impl Iterator<Item = &'a Touch>) -> &'a Touch {
    let start = |it: &Touch| (it.id(), it.start_position());
    others.find(|other| start(other) == start(touch)).unwrap_or(touch)
}
