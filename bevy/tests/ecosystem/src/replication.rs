//! A bevy_replicon host that draws smoothly sends the simulated positions, by the manual's recipe.

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use bevy_replicon::test_app::ServerTestAppExt;
use bevy_steadystep::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{frame, game, walk};

#[derive(Component, Default, Serialize, Deserialize)]
struct SentX(f32);

fn copy_for_clients(walkers: Query<(&Transform, &mut SentX)>) {
    walkers.into_iter().for_each(|(transform, mut sent)| sent.0 = transform.translation.x);
}

#[test]
fn clients_get_the_simulated_positions_while_the_host_draws_between_them() {
    let [mut host, mut client] = [game(), game()].map(|mut app| {
        app.add_plugins(RepliconPlugins).replicate::<SentX>().finish();
        app
    });
    host.add_systems(FixedUpdate, walk).add_systems(FixedLast, copy_for_clients);
    host.connect_client(&mut client);
    let walker = host.world_mut().spawn((Replicated, SmoothTransform::default(), SentX(0.0))).id();

    let mut received = Vec::new();
    for _ in 0..3 {
        frame(&mut host, 20);
        host.exchange_with_client(&mut client);
        client.update();
        host.exchange_with_client(&mut client);
        let world = client.world_mut();
        received.extend(world.query::<&SentX>().iter(world).map(|sent| sent.0));
        assert_ne!(host.world().get::<Transform>(walker).unwrap().translation.x.fract(), 0.0);
    }
    assert_eq!(received, [1.0, 2.0, 3.0]);
}
