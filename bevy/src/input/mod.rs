//! Giving each press, release and mouse movement to exactly one fixed update.
//!
//! Bevy's input resources say what happened since the last frame. For the length of a fixed update
//! they are swapped for ones that say what happened since the last tick.

mod buttons;
mod mouse;

use bevy_ecs::component::Mutable;
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_input::ButtonInput;
use bevy_input::gamepad::{Gamepad, GamepadButton};
use bevy_input::keyboard::{Key, KeyCode};
use bevy_input::mouse::{AccumulatedMouseMotion, AccumulatedMouseScroll, MouseButton};

use buttons::WaitingButtons;
use mouse::WaitingMovement;

/// What has happened to one kind of input since the last tick.
trait Waiting: Default {
    type Input;

    /// Takes in a frame's input. Gives whether its ticks need any other.
    fn collect(&mut self, frame: &Self::Input, is_paused: bool) -> bool;

    /// Swaps the frame's input for a tick's. Gives whether anything happened in that.
    fn lend(&mut self, input: &mut Self::Input) -> bool;

    fn take_back(&mut self, input: &mut Self::Input);
}

#[derive(Clone, Copy)]
enum Phase {
    Collect { is_paused: bool },
    Lend,
    TakeBack,
}

impl Phase {
    /// Gives whether this frame's ticks need input of their own.
    #[inline]
    fn run<W: Waiting>(self, waiting: &mut W, mut input: Mut<W::Input>) -> bool {
        match self {
            Self::Collect { is_paused } => return waiting.collect(&input, is_paused),
            Self::Lend if waiting.lend(input.bypass_change_detection()) => input.set_changed(),
            Self::Lend => {}
            Self::TakeBack => waiting.take_back(input.bypass_change_detection()),
        }
        true
    }

    #[inline]
    fn run_on_resource<W>(self, waiting: &mut W, world: &mut World) -> bool
    where
        W: Waiting<Input: Resource<Mutability = Mutable>>,
    {
        world.get_resource_mut().is_some_and(|input| self.run(waiting, input))
    }
}

/// All the input that no tick has had yet.
pub(crate) struct WaitingInput {
    key_codes: WaitingButtons<KeyCode>,
    keys: WaitingButtons<Key>,
    mouse_buttons: WaitingButtons<MouseButton>,
    motion: WaitingMovement<AccumulatedMouseMotion>,
    scroll: WaitingMovement<AccumulatedMouseScroll>,
    gamepad_buttons: EntityHashMap<WaitingButtons<GamepadButton>>,
    gamepads: QueryState<(Entity, &'static mut Gamepad)>,
    is_needed: bool,
}

impl FromWorld for WaitingInput {
    fn from_world(world: &mut World) -> Self {
        Self {
            key_codes: WaitingButtons::default(),
            keys: WaitingButtons::default(),
            mouse_buttons: WaitingButtons::default(),
            motion: WaitingMovement::default(),
            scroll: WaitingMovement::default(),
            gamepad_buttons: EntityHashMap::new(),
            gamepads: world.query(),
            is_needed: false,
        }
    }
}

impl WaitingInput {
    /// Takes in this frame's input. What begins in a pause is for the menu, and is not kept.
    pub(crate) fn collect(&mut self, world: &mut World, is_paused: bool) {
        if !self.gamepad_buttons.is_empty() {
            self.gamepad_buttons.retain(|&entity, _| world.get::<Gamepad>(entity).is_some());
        }
        self.is_needed = self.run(world, Phase::Collect { is_paused });
    }

    /// Runs `tick` with the input that is next in line.
    pub(crate) fn lend_to(&mut self, world: &mut World, tick: impl FnOnce(&mut World)) {
        if self.is_needed {
            self.run(world, Phase::Lend);
            tick(world);
            self.run(world, Phase::TakeBack);
        } else {
            tick(world);
        }
    }

    fn run(&mut self, world: &mut World, phase: Phase) -> bool {
        let mut is_needed = phase.run_on_resource(&mut self.key_codes, world)
            | phase.run_on_resource(&mut self.keys, world)
            | phase.run_on_resource(&mut self.mouse_buttons, world)
            | phase.run_on_resource(&mut self.motion, world)
            | phase.run_on_resource(&mut self.scroll, world);
        for (entity, gamepad) in self.gamepads.iter_mut(world) {
            let buttons: Mut<ButtonInput<_>> = gamepad.map_unchanged(Gamepad::digital_mut);
            is_needed |= phase.run(self.gamepad_buttons.entry(entity).or_default(), buttons);
        }
        is_needed
    }
}
