//! A paused game that is stepped by hand draws each step.

use bevy::app::FixedMain;

use super::*;

#[test]
fn each_step_is_drawn_and_resuming_does_not_go_back() {
    let steps: [fn(&mut World); 4] = [
        |world| world.resource_mut::<GameStepper>().tick_once(),
        |world| world.resource_mut::<Time<Fixed>>().accumulate_overstep(ms(10)),
        |world| world.run_schedule(FixedMain),
        tick_by_hand,
    ];
    for (way, step) in steps.into_iter().enumerate() {
        let (mut app, walker) = walking();
        app.virt().pause();
        assert_eq!(xs(&mut app, walker, [7]), [15.0]);
        for x in [30.0, 40.0, 50.0] {
            step(app.world_mut());
            assert_eq!(xs(&mut app, walker, [7, 7]), [x; 2], "way {way}");
        }
        app.virt().unpause();
        assert_eq!(xs(&mut app, walker, [1, 6]), [50.0, 52.0], "way {way}");
    }
}

#[test]
fn a_step_from_update_is_drawn_in_that_frame_at_speed_0_too() {
    let (mut app, walker) = walking();
    app.virt().set_relative_speed(0.0);
    app.add_systems(Update, tick_by_hand);
    assert_eq!(xs(&mut app, walker, [7, 7, 7]), [30.0, 40.0, 50.0]);
}

#[test]
fn a_rollback_in_a_pause_leaves_the_picture_between_the_ticks() {
    let (mut app, walker) = walking();
    app.virt().pause();
    app.frame(ms(7));
    transform(&mut app, walker).translation.x = 10.0;
    replay(app.world_mut(), 1);
    assert_eq!(xs(&mut app, walker, [7]), [15.0]);
}
