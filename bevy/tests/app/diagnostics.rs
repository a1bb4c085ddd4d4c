//! The statistics are in Bevy's diagnostics.

use crate::common::*;
use approx::assert_relative_eq;
use bevy::diagnostic::{DiagnosticPath, DiagnosticsStore};
use bevy::prelude::*;
use bevy_steadystep::SteadyStepDiagnosticsPlugin as Figures;

fn figure(app: &App, path: DiagnosticPath) -> f64 {
    app.world().resource::<DiagnosticsStore>().get(&path).unwrap().smoothed().unwrap()
}

#[test]
fn they_describe_the_last_two_seconds() {
    let mut app = game();
    app.add_plugins(Figures);
    for millis in [10; 150].into_iter().chain([40, 60]).chain([20; 20]) {
        app.frame(ms(millis));
    }
    assert_relative_eq!(figure(&app, Figures::FPS), 86.0, epsilon = 1e-6);
    assert_relative_eq!(figure(&app, Figures::TICKS_PER_SECOND), 100.0, epsilon = 1e-6);
    assert_relative_eq!(figure(&app, Figures::FRAME_TIME_P99), 40.0, epsilon = 1e-6);
    assert_relative_eq!(figure(&app, Figures::ONE_PERCENT_LOW), 20.0, epsilon = 1e-6);
    assert_eq!([Figures::DROPPED, Figures::RUNNING_SLOWLY].map(|it| figure(&app, it)), [0.0; 2]);

    (0..4).for_each(|_| _ = app.frame(ms(500)));
    assert_relative_eq!(figure(&app, Figures::DROPPED), 1_000.0, epsilon = 1e-6);
    assert_eq!(figure(&app, Figures::RUNNING_SLOWLY), 1.0);
}
