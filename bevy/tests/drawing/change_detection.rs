//! Ticks see a smooth `Transform` as changed when it was moved, and frames when it is drawn anew.

use bevy::ecs::schedule::ScheduleLabel;

use super::*;

/// Moves an entity in tick 5 only.
fn moving_once() -> (App, Entity) {
    let mut app = game();
    app.add_plugins((TaskPoolPlugin::default(), TransformPlugin));
    app.add_systems(FixedUpdate, |tick: Res<CurrentTick>, mut it: Single<&mut Transform>| {
        if tick.number() == 5 {
            it.translation.x = 10.0;
        }
    });
    let entity = app.world_mut().spawn(SmoothTransform::default()).id();
    (app, entity)
}

fn ticks_that_see_a_change<C: Component>(mut app: App, fps: u32) -> Vec<u64> {
    app.note(FixedPostUpdate, |tick: Res<CurrentTick>, changed: Query<(), Changed<C>>| {
        (!changed.is_empty()).then(|| tick.number())
    });
    (0..fps / 5).for_each(|frame| _ = app.frame(frame_at(fps, frame)));
    app.noted::<Option<u64>>().into_iter().flatten().collect()
}

#[test]
fn ticks_see_one_change_for_one_move_at_any_frame_rate() {
    for fps in [30, 60, 100, 144, 500] {
        assert_eq!(ticks_that_see_a_change::<Transform>(moving_once().0, fps), [0, 5]);
        // As in plain Bevy, the first frame's `PostUpdate` marks a new entity too.
        let mut ticks = ticks_that_see_a_change::<GlobalTransform>(moving_once().0, fps);
        ticks.retain(|&tick| tick > 3);
        assert_eq!(ticks, [6], "at {fps} fps");
    }
}

#[test]
fn a_write_from_update_is_one_change_for_the_ticks() {
    let (mut app, entity) = moving_once();
    app.note(FixedFirst, |it: Single<Ref<Transform>>| it.is_changed());
    app.frame(ms(71));
    app.noted::<bool>();
    transform(&mut app, entity).translation.y = 1.0;
    (0..10).for_each(|_| _ = app.frame(ms(3)));
    assert_eq!(app.noted::<bool>(), [true, false, false]);
}

/// A system that mirrors what has changed, as a renderer or a spatial index does.
#[test]
fn a_system_that_runs_in_few_frames_misses_no_drawn_value() {
    for (every, millis) in (1..8).flat_map(|every| [(every, 3), (every, 10), (every, 25)]) {
        let (mut app, _) = moving_once();
        let mirror = move |it: Single<(Ref<Transform>, Ref<GlobalTransform>)>,
                           mut seen: Local<(Transform, GlobalTransform)>| {
            assert!(it.0.is_changed() || *it.0 == seen.0);
            assert!(it.1.is_changed() || *it.1 == seen.1);
            assert_eq!(it.0.translation, it.1.translation());
            *seen = (*it.0, *it.1);
        };
        let is_due = move |mut frames: Local<u32>| {
            *frames += 1;
            frames.is_multiple_of(every)
        };
        app.add_systems(Update, mirror.run_if(is_due));
        (0..40).for_each(|_| _ = app.frame(ms(millis)));
    }
}

/// Plays 200 ms with `edit` in each tick. Checks the last x that `Changed` reports of a smooth entity's
/// `Transform` and `GlobalTransform`, at each frame rate and in each kind of schedule.
fn assert_last_reported(
    x: f32,
    set_up: fn(&mut EntityWorldMut),
    edit: fn(u64, &mut EntityWorldMut),
) {
    let schedules = [FixedLast.intern(), Update.intern(), Last.intern()];
    for (fps, schedule) in [30, 60, 144].into_iter().flat_map(|fps| schedules.map(|it| (fps, it))) {
        let mut app = game();
        app.fixed().set_timestep_hz(64.0);
        app.add_plugins((TaskPoolPlugin::default(), TransformPlugin));
        let entity = app.world_mut().spawn(SmoothTransform::default()).id();
        set_up(&mut app.world_mut().entity_mut(entity));
        app.add_systems(FixedUpdate, move |world: &mut World| {
            edit(world.resource::<CurrentTick>().number(), &mut world.entity_mut(entity));
        });
        app.note(schedule, move |all: Query<(Ref<Transform>, Ref<GlobalTransform>)>| {
            let (local, global) = all.get(entity).unwrap();
            [
                local.is_changed().then_some(local.translation.x),
                global.is_changed().then(|| global.translation().x),
            ]
        });
        (0..fps / 5).for_each(|frame| _ = app.frame(frame_at(fps, frame)));
        let reports = app.noted::<[Option<f32>; 2]>();
        let last = [0, 1].map(|kind| reports.iter().filter_map(|it| it[kind]).next_back());
        assert_eq!(last, [Some(x); 2], "at {fps} fps in {schedule:?}");
    }
}

#[test]
fn leaving_a_parent_is_reported() {
    let board = |child: &mut EntityWorldMut| {
        let parent =
            child.world_scope(|world| world.spawn(Transform::from_xyz(100.0, 0.0, 0.0)).id());
        child.insert((ChildOf(parent), Transform::from_xyz(1.0, 0.0, 0.0)));
    };
    let leave =
        |tick, child: &mut EntityWorldMut| _ = (tick == 5).then(|| child.remove::<ChildOf>());
    assert_last_reported(1.0, board, leave);
}

#[test]
fn a_move_is_reported_even_if_the_next_tick_replaces_or_removes_the_component() {
    fn jump(tick: u64, entity: &mut EntityWorldMut, then: fn(&mut EntityWorldMut)) {
        match tick {
            5 => entity.get_mut::<Transform>().unwrap().translation.x = 10.0,
            6 => then(entity),
            _ => {}
        }
    }
    let edits: [fn(u64, &mut EntityWorldMut); 3] = [
        |tick, it| jump(tick, it, |it| _ = it.insert(SmoothTransform::default())),
        |tick, it| jump(tick, it, |it| *it.get_mut().unwrap() = SmoothTransform::default()),
        |tick, it| jump(tick, it, |it| _ = it.remove::<SmoothTransform>()),
    ];
    for edit in edits {
        assert_last_reported(10.0, |_| {}, edit);
    }
}
