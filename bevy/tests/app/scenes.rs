//! A component that holds the main crate's timers can derive `Reflect`, and survives a scene.

use bevy::prelude::*;
use bevy_steadystep::prelude::*;
use bevy_steadystep::steadystep::{Alarm, Cooldown, LocalClock, Timer};

use crate::common::*;

#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component)]
struct Turret {
    gun: Cooldown,
    beep: Option<Timer>,
    fuses: [Alarm; 2],
    clock: LocalClock,
    upgrades: Vec<Rate>,
}

#[test]
fn timers_come_back_exactly_as_they_were() {
    let mut app = game();
    app.register_type::<Turret>();
    app.add_systems(FixedUpdate, |tick: Res<CurrentTick>, mut turret: Single<&mut Turret>| {
        let local = turret.clock.advance(**tick, 1.0 / 3.0).unwrap().unwrap();
        turret.gun.fire(local);
        turret.fuses.iter_mut().for_each(|fuse| _ = fuse.fire(local));
    });
    let rate = Rate::hz(7).unwrap();
    let fuses = [ms(20), ms(9_000)].map(Alarm::at);
    let beep = Some(Timer::every(rate).starting_at(ms(5)));
    let new =
        Turret { gun: Cooldown::new(rate), beep, fuses, clock: default(), upgrades: vec![rate] };
    let entity = app.world_mut().spawn(new.clone()).id();
    (0..5).for_each(|_| _ = app.frame(ms(110)));

    let played = app.world().get::<Turret>(entity).unwrap().clone();
    let loaded = through_a_scene_file(app.world(), &*played.to_dynamic().unwrap());
    assert_ne!(played, new);
    assert_eq!(app.world_mut().spawn_empty().insert_reflect(loaded).get(), Some(&played));
}
