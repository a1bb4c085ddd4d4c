//! Runs each [`Phase`] on the waiting input of every device.

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::message::MessageCursor;
use bevy_ecs::prelude::*;
use bevy_input::ButtonInput;
use bevy_input::gamepad::{Gamepad, GamepadButton, GamepadButtonStateChangedEvent};
use bevy_input::keyboard::{Key, KeyCode, KeyboardInput};
use bevy_input::mouse::{
    AccumulatedMouseMotion, AccumulatedMouseScroll, MouseButton, MouseButtonInput,
};

use super::buttons::WaitingButtons;
use super::chords::{Button, Chord, Edge, Modifiers, Moment};
use super::mouse::WaitingMovement;
use super::touches::WaitingTouches;
use super::waiting::{Phase, Waiting};

impl Button for Key {}
impl Button for MouseButton {}
impl Button for GamepadButton {}

/// The input of every device that no tick has had yet.
#[derive(Default)]
pub(super) struct Devices {
    key_codes: WaitingButtons<KeyCode>,
    keys: WaitingButtons<Key>,
    mouse_buttons: WaitingButtons<MouseButton>,
    motion: WaitingMovement<AccumulatedMouseMotion, true>,
    scroll: WaitingMovement<AccumulatedMouseScroll, false>,
    touches: WaitingTouches,
    gamepad_buttons: EntityHashMap<WaitingButtons<GamepadButton>>,
    gamepads: Option<QueryState<(Entity, &'static mut Gamepad)>>,
    key_messages: MessageCursor<KeyboardInput>,
    mouse_messages: MessageCursor<MouseButtonInput>,
    gamepad_messages: MessageCursor<GamepadButtonStateChangedEvent>,
    /// The order of the latest edge.
    order: u64,
    /// Reused storage for the edges of the keyboard and the mouse together, because a key can
    /// modify a click.
    at_desk: Vec<Edge<(Option<KeyCode>, Option<MouseButton>)>>,
}

impl Devices {
    pub(super) fn run(&mut self, phase: Phase, world: &mut World) {
        match phase {
            Phase::BeginFrame => _ = (self.hear(world), self.touches.hear(world)),
            Phase::Lend(..) => self.run(Phase::Look, world),
            _ => {}
        }
        self.order += 1;
        let keys = world.get_resource().into_iter().flat_map(ButtonInput::get_pressed);
        let now = Moment { order: self.order, held: modifiers(keys) };
        let at_desk = with_chord(phase, || self.chord_at_desk());
        run_on(at_desk, &mut self.key_codes, world.get_resource_mut(), now);
        run_on(at_desk, &mut self.keys, world.get_resource_mut(), now);
        run_on(at_desk, &mut self.mouse_buttons, world.get_resource_mut(), now);
        run_on(phase, &mut self.motion, world.get_resource_mut(), now);
        run_on(phase, &mut self.scroll, world.get_resource_mut(), now);
        run_on(phase, &mut self.touches, world.get_resource_mut(), now);

        self.gamepad_buttons.retain(|&entity, _| world.get::<Gamepad>(entity).is_some());
        for (entity, pad) in self.gamepads.get_or_insert_with(|| world.query()).iter_mut(world) {
            let (frame, now) = (pad.map_unchanged(Gamepad::digital_mut), Moment { held: 0, ..now });
            let buttons = self.gamepad_buttons.entry(entity).or_default();
            run_on(with_chord(phase, || Chord::of(&buttons.waiting)), buttons, Some(frame), now);
        }
    }

    /// Reads this frame's messages from the keyboard, the mouse and the gamepads.
    ///
    /// Bevy doesn't record the order between keys and clicks. A frame's clicks count as made just
    /// after its last press of a modifier, so that a Ctrl+click never arrives as a plain click.
    fn hear(&mut self, world: &World) -> Option<()> {
        let (codes, keys) = (world.get_resource()?, world.get_resource()?);
        let mouse = world.get_resource()?;
        let clicks = self.mouse_messages.read(world.get_resource()?);
        // Each key leaves room in the order for all of the clicks.
        let stride = clicks.len() as u64 + 1;
        let held = modifiers(&self.key_codes.down_in_frame);
        let mut click = Moment { order: self.order, held };
        for it in self.key_messages.read(world.get_resource()?) {
            self.order += stride;
            let at = Moment { order: self.order, held: modifiers(&self.key_codes.down_in_frame) };
            let modifier = it.key_code.as_modifier();
            self.key_codes.hear(Edge::new(it.key_code, it.state, at, modifier), codes);
            self.keys.hear(Edge::new(it.logical_key.clone(), it.state, at, modifier), keys);
            if modifier != 0 && it.state.is_pressed() {
                click = Moment { held: at.held | modifier, ..at };
            }
        }
        self.order += stride;
        for it in clicks {
            click.order += 1;
            self.mouse_buttons.hear(Edge::new(it.button, it.state, click, 0), mouse);
        }
        for it in self.gamepad_messages.read(world.get_resource()?) {
            let Some(pad) = world.get::<Gamepad>(it.entity) else { continue };
            self.order += 1;
            let edge = Edge::new(it.button, it.state, Moment { order: self.order, held: 0 }, 0);
            self.gamepad_buttons.entry(it.entity).or_default().hear(edge, pad.digital());
        }
        Some(())
    }

    fn chord_at_desk(&mut self) -> Chord {
        let (keys, clicks) = (self.key_codes.waiting.iter(), self.mouse_buttons.waiting.iter());
        self.at_desk.clear();
        self.at_desk.extend(keys.map(|it| it.with_button((Some(it.button), None))));
        self.at_desk.extend(clicks.map(|it| it.with_button((None, Some(it.button)))));
        self.at_desk.sort_unstable_by_key(|edge| edge.at.order);
        Chord::of(&self.at_desk)
    }
}

fn modifiers<'a>(keys: impl IntoIterator<Item = &'a KeyCode>) -> Modifiers {
    keys.into_iter().fold(0, |all, key| all | key.as_modifier())
}

fn with_chord(phase: Phase, chord: impl FnOnce() -> Chord) -> Phase {
    if let Phase::Lend(_, on_time) = phase { Phase::Lend(chord(), on_time) } else { phase }
}

fn run_on<W: Waiting>(phase: Phase, waiting: &mut W, input: Option<Mut<W::Input>>, now: Moment) {
    let Some(mut input) = input else { return };
    let is_skipped = matches!(phase, Phase::ForgetSeen(since, until)
        if !input.last_changed().is_newer_than(since, until));
    if !is_skipped && waiting.run(phase, input.bypass_change_detection(), now) {
        input.set_changed();
    }
}
