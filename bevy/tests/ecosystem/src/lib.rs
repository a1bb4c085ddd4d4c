//! Other crates that meet the fixed updates, run headless under the plug-in.
#![cfg(test)]

mod actions;
mod replication;
mod rollback;
mod scenes;

use std::time::Duration;

use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy::time::TimeUpdateStrategy;
use bevy_steadystep::prelude::*;

/// A headless app with the plug-in, at Bevy's 64 Hz.
fn game() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, StatesPlugin, SteadyStepPlugin::default()));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
    app
}

fn frame(app: &mut App, millis: u64) {
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(millis))).update();
}

fn walk(walkers: Query<&mut Transform, With<SmoothTransform>>) {
    walkers.into_iter().for_each(|mut walker| walker.translation.x += 1.0);
}
