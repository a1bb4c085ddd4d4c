//! What `next_to_contact` shows a game.

use steadystep::{Error, LookAhead};

use super::*;
use crate::common::*;

/// A body that needs this many steps a second.
fn needing(steps: f64) -> Motion {
    Motion::from_speed(steps, 4.0)
}

fn begun(bodies: usize) -> BodySteps {
    let mut steps = BodySteps::new();
    steps.begin(one_second(), bodies);
    steps
}

#[test]
fn each_read_looks_over_that_bodys_next_step_and_knows_how_far_the_others_lag() {
    let (mut steps, mut seen) = (begun(2), Vec::new());
    steps.spawn(ms(875));
    let mut look = |ahead: &mut LookAhead| {
        seen.push((ahead.body(), ahead.dt(), [0, 1, 2, 3].map(|index| ahead.lag(index))));
    };
    while steps
        .next_to_contact(|index| needing([4.0, 2.0, 0.0][index]), &mut look)
        .unwrap()
        .is_some()
    {}
    let expected = [
        (0, 0.25, [0.0; 4]),
        (1, 0.5, [0.0; 4]),
        (0, 0.25, [0.0, 0.25, 0.0, 0.0]),
        (0, 0.25, [0.0; 4]),
        (1, 0.5, [0.0; 4]),
        (0, 0.25, [0.0, 0.25, 0.0, 0.0]),
        (2, 0.125, [0.125, 0.375, 0.0, 0.0]),
    ];
    assert_eq!(seen, expected);
}

#[test]
fn a_contact_shortens_only_its_own_bodys_step_and_the_earliest_wins() {
    let mut steps = begun(2);
    let look = |ahead: &mut LookAhead| {
        if ahead.body() == 1 {
            let found = [0.7, 0.2, 0.4].map(|moment| ahead.end_at_contact(|dt| moment - dt));
            assert!(found == [true, true, false] && (ahead.dt() - 0.2).abs() < NANOSECOND);
        }
    };
    let first = steps.next_to_contact(|_| needing(0.0), look).unwrap().unwrap();
    let second = steps.next_for(|_| needing(0.0)).unwrap().unwrap();
    assert_eq!((first.body(), first.end(), second.body(), second.dt()), (1, ms(200), 0, 1.0));
}

#[test]
fn an_interrupted_body_forgets_its_contact_and_looks_again() {
    let mut steps = begun(2);
    let look = |ahead: &mut LookAhead| {
        let moment = [0.2, 0.6][ahead.body()];
        ahead.end_at_contact(|dt| moment - dt);
    };
    steps.next_to_contact(|_| needing(0.0), look).unwrap();
    steps.interrupt(1);
    let mut reads = 0;
    let rest =
        std::iter::from_fn(|| steps.next_to_contact(|_| needing(0.0), |_| reads += 1).unwrap());
    let rest: Vec<_> = rest.map(|step| (step.body(), step.end())).collect();
    assert_eq!((rest, reads), (vec![(1, ms(200)), (0, secs(1)), (1, secs(1))], 2));
}

#[test]
fn a_broken_body_does_not_look_ahead() {
    let mut looked = Vec::new();
    let body = |index| needing([1.0, f64::NAN][index]);
    let result = begun(2).next_to_contact(body, |ahead| looked.push(ahead.body()));
    assert!(matches!(result, Err(Error::Speed { index: 1, .. })));
    assert_eq!(looked, [0]);
}
