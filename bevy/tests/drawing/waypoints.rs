//! A tick with waypoints is drawn along them.

use super::*;

/// In the next tick, which is from 20 to 30 ms, the walker goes from 20 to 30 by way of `waypoints`.
fn detour(before: fn(&mut SmoothTransform), waypoints: &'static [(u64, f32)]) -> (App, Entity) {
    let (mut app, walker) = walking();
    let add = move |tick: Res<CurrentTick>, mut smooth: Single<&mut SmoothTransform>| {
        before(&mut smooth);
        waypoints.iter().for_each(|&(at, x)| smooth.add_waypoint(**tick, ms(at), Vec3::X * x));
    };
    app.add_systems(FixedPostUpdate, add.run_if(run_once));
    (app, walker)
}

#[test]
fn waypoints_are_passed_in_the_order_of_time_and_last_for_one_tick() {
    let (mut app, walker) = detour(|_| {}, &[(28, 0.0), (22, 60.0)]);
    assert_eq!(
        xs(&mut app, walker, [5, 1, 1, 3, 3, 1, 6]),
        [20.0, 40.0, 60.0, 30.0, 0.0, 15.0, 35.0]
    );
}

#[test]
fn a_time_outside_the_tick_counts_as_its_nearer_end() {
    let (mut app, walker) = detour(|_| {}, &[(0, 100.0), (1_000, 200.0)]);
    assert_eq!(xs(&mut app, walker, [6, 8, 1]), [110.0, 190.0, 30.0]);
}

#[test]
fn after_a_teleport_the_entity_waits_at_its_first_waypoint() {
    let (mut app, walker) = detour(SmoothTransform::teleport, &[(25, -20.0)]);
    assert_eq!(xs(&mut app, walker, [6, 4, 2]), [-20.0, -20.0, 0.0]);
}

#[test]
fn a_write_from_update_moves_the_waypoints_too() {
    let (mut app, walker) = detour(|_| {}, &[(25, 60.0)]);
    app.frame(ms(6));
    transform(&mut app, walker).translation.x = 300.0;
    assert_eq!(xs(&mut app, walker, [1, 3, 3]), [300.0; 3]);
}

#[test]
fn a_write_to_another_axis_leaves_the_detour_as_it_was() {
    let (mut app, walker) = detour(|_| {}, &[(25, 60.0)]);
    app.frame(ms(6));
    transform(&mut app, walker).translation.y = 300.0;
    assert_eq!(xs(&mut app, walker, [1, 3, 3]), [36.0, 60.0, 42.0]);
}

#[test]
fn a_waypoint_from_outside_a_tick_is_ignored() {
    let (mut app, walker) = walking();
    let tick = **app.world().resource::<CurrentTick>();
    let mut smooth = app.world_mut().get_mut::<SmoothTransform>(walker).unwrap();
    smooth.add_waypoint(tick, ms(17), Vec3::X * 500.0);
    assert_eq!(xs(&mut app, walker, [2]), [17.0]);
}
