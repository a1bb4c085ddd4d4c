//! The frame cap, on the real clock. A busy machine only lengthens frames, so it can't fail these.

use std::time::{Duration, Instant};

use crate::common::*;
use bevy::prelude::*;
use bevy_steadystep::prelude::*;

fn time_of(frames: u32, cap: Option<f64>, app: &mut App) -> Duration {
    app.insert_resource(FrameCap(cap));
    let start = Instant::now();
    (0..frames).for_each(|_| app.update());
    start.elapsed()
}

#[test]
fn a_cap_holds_frames_back_and_can_be_changed() {
    let mut app = game();
    assert!(time_of(21, Some(200.0), &mut app) >= ms(100));
    assert!(time_of(12, Some(59.94), &mut app) >= ms(150));
    assert_nothing_logged();
}

#[test]
fn there_is_none_by_default_or_once_it_is_lifted() {
    let mut app = game();
    assert_eq!(*app.world().resource::<FrameCap>(), FrameCap(None));
    time_of(1, Some(1.0), &mut app);
    assert!(time_of(100, None, &mut app) < ms(90_000));
}

#[test]
fn a_cap_out_of_range_is_logged_once_and_caps_nothing() {
    for fps in [0.0, -60.0, 0.5, 2e6, f64::NAN, f64::INFINITY] {
        assert!(time_of(50, Some(fps), &mut game()) < ms(90_000));
        assert_logged_once(&[&format!("{fps:?}"), "from 1 to 1,000,000"]);
    }
}
