//! Reports the stepper's statistics as Bevy diagnostics.

use bevy_app::{App, Plugin, Update};
use bevy_diagnostic::{Diagnostic, DiagnosticPath, Diagnostics, RegisterDiagnostic};
use bevy_ecs::prelude::*;
use steadystep::Stats;

use crate::time::GameStepper;

/// Adds the frame rate, the tick rate and other [`Stats`] to Bevy's diagnostics.
///
/// Each figure covers the last two seconds, and is updated once a frame. The constants below are
/// the paths for looking the figures up in Bevy's `DiagnosticsStore`.
#[derive(Clone, Copy, Debug, Default)]
pub struct SteadyStepDiagnosticsPlugin;

impl SteadyStepDiagnosticsPlugin {
    /// Frames per real second.
    pub const FPS: DiagnosticPath = DiagnosticPath::const_new("steadystep/fps");
    /// Fixed updates per real second.
    pub const TICKS_PER_SECOND: DiagnosticPath =
        DiagnosticPath::const_new("steadystep/ticks_per_second");
    /// The 99th percentile of the frame time, in milliseconds. Only 1% of frames took longer.
    pub const FRAME_TIME_P99: DiagnosticPath =
        DiagnosticPath::const_new("steadystep/frame_time_p99");
    /// Frames per second over the slowest 1% of frames.
    pub const ONE_PERCENT_LOW: DiagnosticPath =
        DiagnosticPath::const_new("steadystep/one_percent_low");
    /// The game time that was dropped instead of being simulated, in milliseconds.
    pub const DROPPED: DiagnosticPath = DiagnosticPath::const_new("steadystep/dropped");
    /// This is 1 while the game keeps dropping time because it can't keep up, and 0 otherwise.
    pub const RUNNING_SLOWLY: DiagnosticPath =
        DiagnosticPath::const_new("steadystep/running_slowly");
}

/// A figure's path, its unit, and how to read it.
type Figure = (DiagnosticPath, &'static str, fn(&Stats) -> f64);

static FIGURES: [Figure; 6] = {
    type Paths = SteadyStepDiagnosticsPlugin;
    [
        (Paths::FPS, "", Stats::frames_per_second),
        (Paths::TICKS_PER_SECOND, "", Stats::ticks_per_second),
        (Paths::FRAME_TIME_P99, "ms", |stats| {
            stats.frame_time_percentile(99.0).unwrap_or_default().as_secs_f64() * 1e3
        }),
        (Paths::ONE_PERCENT_LOW, "", Stats::one_percent_low),
        (Paths::DROPPED, "ms", |stats| stats.dropped().as_secs_f64() * 1e3),
        (Paths::RUNNING_SLOWLY, "", |stats| stats.is_running_slowly().into()),
    ]
};

impl Plugin for SteadyStepDiagnosticsPlugin {
    fn build(&self, app: &mut App) {
        for (path, unit, _) in &FIGURES {
            // Each figure already covers two seconds, so Bevy should not average it again.
            let diagnostic = Diagnostic::new(path.clone()).with_suffix(*unit);
            app.register_diagnostic(diagnostic.with_smoothing_factor(0.0));
        }
        app.add_systems(Update, measure.ambiguous_with_all());
    }
}

fn measure(game: If<Res<GameStepper>>, mut diagnostics: If<Diagnostics>, mut stats: Local<Stats>) {
    let Some(frame) = game.frame else { return };
    stats.record(frame, &game);
    for (path, _, read) in &FIGURES {
        diagnostics.add_measurement(path, || read(&stats));
    }
}
