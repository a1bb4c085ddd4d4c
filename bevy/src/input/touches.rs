//! Touches, which wait for a tick as buttons do: each finger is a button.

use std::hash::{Hash, Hasher};
use std::mem;
use std::time::Duration;

use bevy_ecs::prelude::*;
use bevy_input::ButtonInput;
use bevy_input::touch::{Touch, TouchInput, TouchPhase, Touches, touch_screen_input_system};

use super::buttons::WaitingButtons;
use super::waiting::{Turn, Waiting};
use crate::time::TickKind;

/// Compared by the touch's id alone, so each press and release carries its own position.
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

impl Hash for Finger {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.touch.id().hash(state);
    }
}

#[derive(Default)]
pub(super) struct WaitingTouches {
    fingers: WaitingButtons<Finger>,
    /// Spare storage for a `Touches` in the form of buttons.
    buttons: ButtonInput<Finger>,
    /// The frame's touches while a tick has its own, and otherwise spare storage.
    other: Touches,
    is_lent: bool,
    /// Spare storage for the frame's fingers, while what a tick consumed is taken out of them.
    edited: Vec<Finger>,
    /// The touches that the last new tick saw down, which a tick's `delta` is measured from.
    last_seen: Vec<Touch>,
    writer: Option<TouchWriter>,
}

impl Waiting for WaitingTouches {
    type Input = Touches;

    fn begin_frame(&mut self, frame: &Touches) {
        self.fingers.begin_frame(as_buttons(frame, &mut self.buttons));
    }

    fn forget_seen(&mut self) {
        self.fingers.forget_seen();
    }

    fn lend(&mut self, input: &mut Touches, turn: Turn) -> bool {
        let has_edges = self.fingers.lend(as_buttons(input, &mut self.buttons), turn);
        let is_new = turn.kind == TickKind::New;
        self.other.reset_all();
        if has_edges || input.iter().next().is_some() {
            let last_seen = if is_new { &self.last_seen[..] } else { &[] };
            let writer = self.writer.get_or_insert_with(TouchWriter::new);
            writer.write(&mut self.other, &self.buttons, input, last_seen);
        }
        if is_new {
            self.last_seen.clear();
            self.last_seen.extend(self.other.iter());
        }
        mem::swap(input, &mut self.other);
        self.is_lent = true;
        has_edges || input.iter().any(|touch| touch.position() != touch.previous_position())
    }

    fn take_back(&mut self, input: &mut Touches) {
        if !mem::take(&mut self.is_lent) {
            return;
        }
        self.fingers.take_back(as_buttons(input, &mut self.buttons));
        mem::swap(input, &mut self.other);
        self.edited.extend(fingers_of(input));
        for finger in self.edited.drain(..) {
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

    fn discard(&mut self, frame: Option<&Touches>) {
        self.fingers.discard(frame.map(|frame| &*as_buttons(frame, &mut self.buttons)));
        self.last_seen.clear();
    }

    fn end_frame(&mut self, frame: &Touches, now: Duration) {
        self.fingers.end_frame(as_buttons(frame, &mut self.buttons), now);
    }
}

/// Every touch that is down, or has just begun or ended. One may come more than once.
fn fingers_of(touches: &Touches) -> impl Iterator<Item = Finger> {
    let begun = touches.iter().chain(touches.iter_just_pressed());
    begun.map(|&touch| Finger { touch, is_canceled: false }).chain(lifted_fingers_of(touches))
}

fn lifted_fingers_of(touches: &Touches) -> impl Iterator<Item = Finger> {
    let released = touches.iter_just_released().map(|&touch| Finger { touch, is_canceled: false });
    released.chain(touches.iter_just_canceled().map(|&touch| Finger { touch, is_canceled: true }))
}

/// Fills `buttons` with the fingers that are down, just pressed and just lifted in `touches`.
fn as_buttons<'a>(
    touches: &Touches,
    buttons: &'a mut ButtonInput<Finger>,
) -> &'a mut ButtonInput<Finger> {
    // A press adds to `just_pressed` too, unless the finger is there already.
    let press = |buttons: &mut ButtonInput<Finger>, finger: Finger| {
        buttons.press(finger);
        if !touches.just_pressed(finger.touch.id()) {
            buttons.clear_just_pressed(finger);
        }
    };
    buttons.reset_all();
    for &touch in touches.iter_just_pressed() {
        buttons.press(Finger { touch, is_canceled: false });
    }
    buttons.release_all();
    for &touch in touches.iter_just_pressed() {
        buttons.clear_just_released(Finger { touch, is_canceled: false });
    }
    for finger in lifted_fingers_of(touches) {
        press(buttons, finger);
        buttons.release(finger);
    }
    touches.iter().for_each(|&touch| press(buttons, Finger { touch, is_canceled: false }));
    buttons
}

/// Only Bevy's own system can add to a `Touches`, so that system is run in a world of its own.
struct TouchWriter(World);

impl TouchWriter {
    fn new() -> Self {
        let mut world = World::new();
        world.init_resource::<Touches>();
        world.init_resource::<Messages<TouchInput>>();
        Self(world)
    }

    /// Makes the empty `tick` show `buttons`, by playing the moment before the tick and then the tick.
    fn write(
        &mut self,
        tick: &mut Touches,
        buttons: &ButtonInput<Finger>,
        frame: &Touches,
        last_seen: &[Touch],
    ) {
        mem::swap(tick, &mut self.0.resource_mut());
        let was_down = |&&it: &&Finger| buttons.pressed(it) || !buttons.just_pressed(it);
        let lifted_first = || buttons.get_just_released().filter(was_down);
        let held = buttons.get_pressed().filter(|&&finger| !buttons.just_pressed(finger));
        for Finger { touch, .. } in held.chain(lifted_first()) {
            self.start(touch);
            self.send(TouchPhase::Moved, same_touch(touch, last_seen.iter()));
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

/// Finds `touch` as it was at another time, or else gives `touch`. A later touch may reuse its id.
fn same_touch<'a>(touch: &'a Touch, mut others: impl Iterator<Item = &'a Touch>) -> &'a Touch {
    let start = |it: &Touch| (it.id(), it.start_position());
    others.find(|other| start(other) == start(touch)).unwrap_or(touch)
}
