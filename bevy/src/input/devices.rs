//! Doing one thing to the waiting input of every device.

use std::time::Duration;

use bevy_ecs::change_detection::Tick as ChangeTick;
use bevy_ecs::component::Mutable;
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_input::ButtonInput;
use bevy_input::gamepad::{Gamepad, GamepadButton};
use bevy_input::keyboard::{Key, KeyCode};
use bevy_input::mouse::{AccumulatedMouseMotion, AccumulatedMouseScroll, MouseButton};

use super::buttons::WaitingButtons;
use super::chords::{AnyButton, Chords};
use super::mouse::WaitingMovement;
use super::touches::WaitingTouches;
use super::waiting::{Turn, Waiting};
use crate::time::TickKind;

#[derive(Clone, Copy)]
pub(super) enum Phase {
    BeginFrame,
    ForgetSeenIfWritten { since: ChangeTick, now: ChangeTick },
    Lend(Turn),
    TakeBack,
    DiscardEarlierFrames,
    Discard,
    EndFrame(Duration),
}

impl Phase {
    /// For a tick, this leaves out the edges that are too new to be shown with the older ones.
    fn keeping(self, chords: &mut Chords, add_edges: impl FnOnce(&mut Chords)) -> Self {
        let Self::Lend(turn @ Turn { kind: TickKind::New, .. }) = self else { return self };
        add_edges(chords);
        Self::Lend(Turn { least_age: chords.take_least_age(), ..turn })
    }

    fn run_on_resource<W>(self, waiting: &mut W, world: &mut World)
    where
        W: Waiting<Input: Resource<Mutability = Mutable>>,
    {
        if let Some(input) = world.get_resource_mut() {
            self.run_on(waiting, input);
        }
    }

    fn run_on<W: Waiting>(self, waiting: &mut W, mut input: Mut<W::Input>) {
        match self {
            Self::BeginFrame => waiting.begin_frame(&input),
            Self::ForgetSeenIfWritten { since, now } => {
                if input.last_changed().is_newer_than(since, now) {
                    waiting.forget_seen();
                }
            }
            Self::Lend(turn) => {
                if waiting.lend(input.bypass_change_detection(), turn) {
                    input.set_changed();
                }
            }
            Self::TakeBack => waiting.take_back(input.bypass_change_detection()),
            Self::DiscardEarlierFrames => waiting.discard(None),
            Self::Discard => waiting.discard(Some(&input)),
            Self::EndFrame(now) => waiting.end_frame(&input, now),
        }
    }
}

/// The input of every device that no tick has had yet.
#[derive(Default)]
pub(super) struct Devices {
    key_codes: WaitingButtons<KeyCode>,
    keys: WaitingButtons<Key>,
    mouse_buttons: WaitingButtons<MouseButton>,
    motion: WaitingMovement<AccumulatedMouseMotion>,
    scroll: WaitingMovement<AccumulatedMouseScroll>,
    touches: WaitingTouches,
    gamepad_buttons: EntityHashMap<WaitingButtons<GamepadButton>>,
    gamepads: Option<QueryState<(Entity, &'static mut Gamepad)>>,
    chords: Chords,
}

impl Devices {
    pub(super) fn run(&mut self, phase: Phase, world: &mut World) {
        let at_desk = phase.keeping(&mut self.chords, |chords| {
            if let Some(frame) = world.get_resource() {
                chords.add(self.key_codes.unseen(frame), AnyButton::Key);
            }
            if let Some(frame) = world.get_resource() {
                chords.add(self.mouse_buttons.unseen(frame), AnyButton::Mouse);
            }
        });
        at_desk.run_on_resource(&mut self.key_codes, world);
        at_desk.run_on_resource(&mut self.keys, world);
        at_desk.run_on_resource(&mut self.mouse_buttons, world);
        phase.run_on_resource(&mut self.motion, world);
        phase.run_on_resource(&mut self.scroll, world);
        phase.run_on_resource(&mut self.touches, world);

        self.gamepad_buttons.retain(|&entity, _| world.get::<Gamepad>(entity).is_some());
        for (entity, gamepad) in self.gamepads.get_or_insert_with(|| world.query()).iter_mut(world)
        {
            let frame: Mut<ButtonInput<_>> = gamepad.map_unchanged(Gamepad::digital_mut);
            let waiting = self.gamepad_buttons.entry(entity).or_default();
            let add_edges =
                |chords: &mut Chords| chords.add(waiting.unseen(&frame), AnyButton::Gamepad);
            phase.keeping(&mut self.chords, add_edges).run_on(waiting, frame);
        }
    }
}
