//! lightyear's own rollback, on a client that is told that it is connected and has no socket.

use bevy::prelude::*;
use bevy_steadystep::prelude::*;
use lightyear::prelude::client::ClientPlugins;
use lightyear::prelude::*;

use crate::{frame, game, walk};

/// Each fixed update's tick number, whether 32 Hz was due, and the x that it started from.
#[derive(Resource, Default)]
struct Ticks(Vec<(u64, bool, f32)>);

fn note(
    In(is_due): In<bool>,
    tick: Res<CurrentTick>,
    it: Single<&Transform>,
    mut ticks: ResMut<Ticks>,
) {
    ticks.0.push((tick.number(), is_due, it.translation.x));
}

fn predicting_client() -> App {
    let mut app = game();
    app.add_plugins(ClientPlugins { tick_duration: Time::<Fixed>::default().timestep() });
    app.local_rollback::<Transform>();
    app.init_resource::<PredictionManager>().init_resource::<Ticks>();
    app.add_systems(FixedUpdate, (at_rate(Rate::hz(32).unwrap()).pipe(note), walk).chain());
    app.finish();
    app.world_mut().spawn((Client, RemoteId(PeerId::Server), Connected));
    // lightyear takes in the connection over two frames, and resets its clock sync as it does.
    (0..2).for_each(|_| app.update());
    app.world_mut().resource_mut::<LocalTimelineSync>().set_synced(true);
    app.world_mut().spawn((Predicted, SmoothTransform::default()));
    app
}

#[test]
fn a_rollback_replays_the_same_ticks_from_the_same_transforms() {
    // At 250 ms the picture is exactly on a tick, so one tick back is the value being drawn.
    for (millis, count) in [(245, 6), (250, 6), (245, 1), (250, 1)] {
        let mut app = predicting_client();
        frame(&mut app, millis);
        let played = std::mem::take(&mut app.world_mut().resource_mut::<Ticks>().0);

        let present = app.world().resource::<LocalTimeline>().tick();
        let mut rollback = app.world_mut().resource_mut::<StateRollbackMetadata>();
        rollback.request_forced_rollback(present + -(count as i32));
        frame(&mut app, 16);

        let (replayed, new) = app.world().resource::<Ticks>().0.split_at(count);
        assert_eq!(replayed, &played[played.len() - count..], "{count} back at {millis} ms");
        let next = played.len() as u64;
        assert_eq!(new, [(next, next.is_multiple_of(2), next as f32)]);
    }
}
