//! A test or a bot that writes the input and runs the ticks itself loses none of it.

use bevy::app::FixedMain;
use bevy::input::mouse::AccumulatedMouseMotion;
use bevy::prelude::*;

use crate::common::keys::*;
use crate::common::*;

const WAYS_TO_TICK: [fn(&mut World); 2] = [|world| world.run_schedule(FixedMain), tick_by_hand];

/// Five presses and five equal mouse moves, with one tick for each and none in between.
fn press_five_times(world: &mut World, tick: fn(&mut World)) {
    for _ in 0..5 {
        world.resource_mut::<Keys>().press(KeyCode::Space);
        world.resource_mut::<AccumulatedMouseMotion>().delta.x = 3.0;
        tick(world);
        world.resource_mut::<Keys>().reset_all();
        world.resource_mut::<AccumulatedMouseMotion>().delta.x = 0.0;
    }
}

fn watching(app: App) -> App {
    let mut app = watching_space(app);
    app.note(FixedUpdate, |motion: Res<AccumulatedMouseMotion>| motion.delta.x);
    app
}

#[test]
fn ticks_that_are_run_with_no_frame_see_every_press() {
    for tick in WAYS_TO_TICK {
        for mut app in [plain(), game()].map(watching) {
            press_five_times(app.world_mut(), tick);
            assert_eq!(app.noted::<String>(), ["v#"; 5]);
            assert_eq!(app.noted::<f32>(), [3.0; 5]);
            assert_eq!(play(&mut app, &[(&[DOWN], 10)]), ["v#"], "and so does the next frame");
        }
    }
}

#[test]
fn ticks_that_a_bot_runs_inside_a_frame_see_every_press() {
    for tick in WAYS_TO_TICK {
        let mut app = watching(game());
        app.add_systems(Update, move |world: &mut World| press_five_times(world, tick));
        assert_eq!(play(&mut app, &[(&[], 1), (&[], 1)]), ["v#"; 10]);
        assert_eq!(app.noted::<f32>(), [3.0; 10]);
    }
}

#[test]
fn a_frame_that_is_run_a_schedule_at_a_time_loses_no_press() {
    let mut app = watching(game());
    app.insert_resource(bevy::time::TimeUpdateStrategy::ManualDuration(ms(4)));
    for frame in 0..25 {
        match frame % 5 {
            0 => space(&mut app, DOWN),
            1 => space(&mut app, UP),
            _ => {}
        }
        let world = app.world_mut();
        world.run_schedule(First);
        world.run_schedule(PreUpdate);
        world.run_schedule(RunFixedMainLoop);
    }
    assert_eq!(app.noted::<String>(), ["v^", ""].repeat(5));
}
