//! Tries a property on many programs, and shortens the ones that fail.

use std::cell::Cell;
use std::collections::HashSet;
use std::fmt::Write;
use std::mem::discriminant;

use proptest::prelude::*;
use proptest::test_runner::{Config, TestError, TestRunner};

use super::game::play;
use super::program::{Call, Program};
use super::random::{Random, seed};

/// `Err` says what was expected and what happened.
pub type Verdict = Result<(), String>;

/// A property that checks too few of its programs could pass whatever the crate did.
const LEAST_PERCENT_CHECKED: usize = 75;
const MOST_PERCENT_GIVEN_UP: usize = 5;

#[derive(Clone, Copy, PartialEq)]
enum Reach {
    Nothing,
    Checked,
    GaveUp,
}

thread_local! {
    /// How far the property has got with the present program.
    static REACH: Cell<Reach> = const { Cell::new(Reach::Nothing) };
}

/// `ensure!` calls this.
pub fn note_check() {
    REACH.set(Reach::Checked);
}

/// Ends a property early, at a call whose result the documentation leaves open. This is counted.
pub fn give_up() -> Verdict {
    REACH.set(Reach::GaveUp);
    Ok(())
}

pub fn runs() -> usize {
    std::env::var("STEADYSTEP_GUARANTEE_RUNS").map_or(500, |runs| runs.parse().unwrap())
}

/// Tries `count` cases, and gives those that failed. If none did, most must have been checked.
pub fn failures<T>(count: usize, mut try_one: impl FnMut(&mut Random) -> Option<T>) -> Vec<T> {
    let (mut random, mut failures, mut checked, mut given_up) =
        (Random::seeded(), Vec::new(), 0, 0);
    for _ in 0..count {
        REACH.set(Reach::Nothing);
        failures.extend(try_one(&mut random));
        checked += usize::from(REACH.get() == Reach::Checked);
        given_up += usize::from(REACH.get() == Reach::GaveUp);
    }
    let name = std::thread::current().name().unwrap_or_default().to_owned();
    let summary = format!("of {count}, {checked} were checked and {given_up} given up");
    println!("{name}: {summary}");
    let is_enough = checked * 100 >= count * LEAST_PERCENT_CHECKED
        && given_up * 100 <= count * MOST_PERCENT_GIVEN_UP;
    assert!(is_enough || !failures.is_empty(), "{summary}");
    failures
}

/// `restrict` edits each program so that the property is meant to hold for it.
pub fn check(restrict: impl Fn(&mut Program), property: impl Fn(&Program) -> Verdict) {
    check_those(|_| true, restrict, property);
}

/// Like [`check`], for a property of one call. Every program makes that call.
pub fn check_call(
    is_call: fn(Call) -> bool,
    restrict: impl Fn(&mut Program),
    property: impl Fn(&Program) -> Verdict,
) {
    check_those(|program| program.calls.iter().copied().any(is_call), restrict, property);
}

/// Like [`check`], for the programs that are wanted once they have been restricted.
pub fn check_those(
    is_wanted: impl Fn(&Program) -> bool,
    restrict: impl Fn(&mut Program),
    property: impl Fn(&Program) -> Verdict,
) {
    let mut failures = failures(runs(), |random| {
        let programs = std::iter::repeat_with(|| {
            let mut program = random.program();
            restrict(&mut program);
            program
        });
        let program = programs.take(10_000).find(&is_wanted).expect("some program is wanted");
        property(&program).is_err().then_some(program)
    });
    let mut report = format!("{} of {} programs fail on seed {}\n", failures.len(), runs(), seed());

    failures.sort_by_key(|program| program.calls.len());
    failures.truncate(40);
    failures.iter_mut().for_each(|program| shorten(program, &property));
    // Programs with the same kinds of call most likely show the same fault.
    failures.sort_by_cached_key(|program| play(program).len());
    let mut seen = HashSet::new();
    failures.retain(|program| {
        let calls = program.calls.iter().filter(|call| !call.is_loop());
        seen.insert(calls.map(discriminant).collect::<Vec<_>>())
    });
    for program in failures.iter().take(6) {
        writeln!(report, "\n{}\n{:?}", property(program).unwrap_err(), program.settings).unwrap();
        play(program).iter().for_each(|event| writeln!(report, "    {event}").unwrap());
    }
    assert!(failures.is_empty(), "{report}");
}

/// Has proptest take away settings and calls, for as long as the program still fails.
fn shorten(program: &mut Program, property: impl Fn(&Program) -> Verdict) {
    let config =
        Config { failure_persistence: None, max_shrink_iters: 100_000, ..Config::default() };
    loop {
        // Each flag starts as true, and shrinks to false.
        let kept = prop::bool::weighted(1.0);
        let parts = ([kept; 4], vec![kept; program.calls.len()])
            .prop_map(|(settings, calls)| program.with_only(settings, &calls));
        let run = |part: Program| property(&part).map_err(TestCaseError::fail);
        match TestRunner::new(config.clone()).run(&parts, run) {
            Err(TestError::Fail(_, shorter)) if shorter != *program => *program = shorter,
            _ => return,
        }
    }
}
