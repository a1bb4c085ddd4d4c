// What the checks of the manual's recipes share. A recipe's doctest includes its check, and that includes this.

use std::time::Duration;

/// A game with Bevy's default 64 Hz ticks, whose clock has started.
fn new_game() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, SteadyStepPlugin::default())).update();
    app
}

/// Plays frames, with a pause and a hitch among them. After each, `look` is given the game time in
/// seconds that is being drawn, which is a tick behind.
fn play_frames(app: &mut App, fps: u32, count: u32, mut look: impl FnMut(&mut World, f32)) {
    for frame in 0..count {
        let mut time = app.world_mut().resource_mut::<Time<Virtual>>();
        if (20..25).contains(&frame) {
            time.pause()
        } else {
            time.unpause()
        }
        let length =
            if frame == 40 { Duration::from_millis(200) } else { Duration::from_secs(1) / fps };
        app.insert_resource(bevy::time::TimeUpdateStrategy::ManualDuration(length)).update();
        let drawn = app.world().resource::<Time<Virtual>>().elapsed_secs() - 1.0 / 64.0;
        look(app.world_mut(), drawn.max(0.0));
    }
}
