//! Buttons.

use crate::common::*;
use steadystep::ButtonLatch;

#[test]
fn a_tap_in_a_frame_with_no_tick_reaches_exactly_one_tick() {
    let (mut stepper, mut jump) = (started(fixed(50)), ButtonLatch::new());
    jump.set(true);
    jump.set(false);
    let seen = [ms(5), ms(40)].map(|delta| {
        stepper.begin_frame_with(delta);
        std::iter::from_fn(|| stepper.next_tick())
            .map(|_| jump.take().pressed())
            .collect::<Vec<_>>()
    });
    assert_eq!(seen, [vec![], vec![true, false]]);
}

#[test]
fn a_latch_reports_edges_once_and_holding_every_tick() {
    let mut latch = ButtonLatch::default();
    let mut tick = |reports: &[bool]| {
        reports.iter().for_each(|&down| latch.set(down));
        let state = latch.take();
        (state.presses(), state.released(), state.held())
    };
    assert_eq!(tick(&[false]), (0, false, false));
    assert_eq!(tick(&[true, true]), (1, false, true));
    assert_eq!(tick(&[]), (0, false, true));
    assert_eq!(tick(&[true]), (0, false, true));
    assert_eq!(tick(&[false, true]), (1, true, true));
    assert_eq!(tick(&[false, true, false, true, false]), (2, true, false));
}
