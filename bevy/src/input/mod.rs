//! Giving each press, release and mouse movement to exactly one fixed update.
//!
//! Bevy's input resources say what happened since the last frame. For the length of a fixed update
//! they are swapped for ones that say what happened since the last tick.
//!
//! A frame's input stays in Bevy's resources until the frame ends, so a game can consume it there.
//! Only what is left then, and what no tick has seen, waits for a later tick.

mod buttons;
mod mouse;
mod touches;

use bevy_ecs::component::Mutable;
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_input::ButtonInput;
use bevy_input::gamepad::{Gamepad, GamepadButton};
use bevy_input::keyboard::{Key, KeyCode};
use bevy_input::mouse::{AccumulatedMouseMotion, AccumulatedMouseScroll, MouseButton};
use bevy_time::{Time, Virtual};

use crate::time::{GameStepper, TickKind};
use buttons::WaitingButtons;
use mouse::WaitingMovement;
use touches::WaitingTouches;

/// What has happened to one kind of input since the last tick.
trait Waiting: Default {
    type Input;

    /// Notes that Bevy has written a new frame's input.
    fn begin_frame(&mut self, frame: &Self::Input);

    /// Swaps the frame's input for a tick's. Gives whether anything happens in that tick. Nothing
    /// happens in a replay, which would otherwise use up input that is meant for the next new tick.
    fn lend(&mut self, input: &mut Self::Input, kind: TickKind) -> bool;

    /// Swaps the frame's input back in.
    fn take_back(&mut self, input: &mut Self::Input);

    /// Drops what no tick has seen, including what is in this frame's input.
    fn discard(&mut self, frame: &Self::Input);

    /// Keeps what no tick has seen of this frame's input.
    fn end_frame(&mut self, frame: &Self::Input);
}

#[derive(Clone, Copy)]
enum Phase {
    BeginFrame,
    Lend(TickKind),
    TakeBack,
    Discard,
    EndFrame,
}

impl Phase {
    fn run(self, world: &mut World) {
        world.try_resource_scope(|world, mut all: Mut<WaitingInput>| {
            let all = &mut *all;
            self.run_on_resource(&mut all.key_codes, world);
            self.run_on_resource(&mut all.keys, world);
            self.run_on_resource(&mut all.mouse_buttons, world);
            self.run_on_resource(&mut all.motion, world);
            self.run_on_resource(&mut all.scroll, world);
            self.run_on_resource(&mut all.touches, world);
            all.gamepad_buttons.retain(|&entity, _| world.get::<Gamepad>(entity).is_some());
            for (entity, gamepad) in all.gamepads.iter_mut(world) {
                let buttons: Mut<ButtonInput<_>> = gamepad.map_unchanged(Gamepad::digital_mut);
                self.run_on(all.gamepad_buttons.entry(entity).or_default(), buttons);
            }
        });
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
            Self::Lend(kind) => {
                if waiting.lend(input.bypass_change_detection(), kind) {
                    input.set_changed();
                }
            }
            Self::TakeBack => waiting.take_back(input.bypass_change_detection()),
            Self::Discard => waiting.discard(&input),
            Self::EndFrame => waiting.end_frame(&input),
        }
    }
}

/// All the input that no tick has had yet.
#[derive(Resource)]
pub(crate) struct WaitingInput {
    key_codes: WaitingButtons<KeyCode>,
    keys: WaitingButtons<Key>,
    mouse_buttons: WaitingButtons<MouseButton>,
    motion: WaitingMovement<AccumulatedMouseMotion>,
    scroll: WaitingMovement<AccumulatedMouseScroll>,
    touches: WaitingTouches,
    gamepad_buttons: EntityHashMap<WaitingButtons<GamepadButton>>,
    gamepads: QueryState<(Entity, &'static mut Gamepad)>,
}

impl FromWorld for WaitingInput {
    fn from_world(world: &mut World) -> Self {
        Self {
            key_codes: WaitingButtons::default(),
            keys: WaitingButtons::default(),
            mouse_buttons: WaitingButtons::default(),
            motion: WaitingMovement::default(),
            scroll: WaitingMovement::default(),
            touches: WaitingTouches::default(),
            gamepad_buttons: EntityHashMap::new(),
            gamepads: world.query(),
        }
    }
}

pub(crate) fn begin_frame(world: &mut World) {
    Phase::BeginFrame.run(world);
}

pub(crate) fn lend(world: &mut World, kind: TickKind) {
    discard_if_asked(world);
    Phase::Lend(kind).run(world);
}

pub(crate) fn take_back(world: &mut World) {
    Phase::TakeBack.run(world);
}

pub(crate) fn discard_if_asked(world: &mut World) {
    let Some(mut game) = world.get_resource_mut::<GameStepper>() else { return };
    if game.bypass_change_detection().take_request_to_discard_input() {
        Phase::Discard.run(world);
    }
}

/// What is pressed while the game isn't playing is for a menu, so it doesn't wait.
pub(crate) fn end_frame(world: &mut World) {
    let clocks = world.get_resource::<GameStepper>().zip(world.get_resource::<Time<Virtual>>());
    if !clocks.is_some_and(|(game, virt)| game.is_playing(virt)) {
        Phase::Discard.run(world);
    }
    Phase::EndFrame.run(world);
}
