//! Tries a property on many programs, and shortens the ones that fail.

use std::collections::HashSet;
use std::fmt::Write;
use std::mem::discriminant;

use super::game::play;
use super::program::{Program, Settings};
use super::random::Random;

/// `Err` says what was expected and what happened.
pub type Verdict = Result<(), String>;

pub fn runs() -> usize {
    std::env::var("STEADYSTEP_GUARANTEE_RUNS").map_or(500, |runs| runs.parse().unwrap())
}

/// `restrict` edits each program so that the property is meant to hold for it.
pub fn check(restrict: impl Fn(&mut Program), property: impl Fn(&Program) -> Verdict) {
    let mut random = Random::seeded();
    let mut failures: Vec<Program> = (0..runs())
        .map(|_| {
            let mut program = random.program();
            restrict(&mut program);
            program
        })
        .filter(|program| property(program).is_err())
        .collect();
    let mut report = format!("{} of {} programs fail\n", failures.len(), runs());

    failures.sort_by_key(|program| program.calls.len());
    failures.truncate(40);
    failures.iter_mut().for_each(|it| shorten(it, |program| property(program).is_err()));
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

/// Switches settings off and removes calls, for as long as the program still fails.
fn shorten(program: &mut Program, fails: impl Fn(&Program) -> bool) {
    let switches: [fn(&mut Settings); 4] = [
        |settings| settings.smoothing = false,
        |settings| settings.cap = None,
        |settings| settings.budget = None,
        |settings| settings.follower = None,
    ];
    loop {
        let longer = program.clone();
        let mut attempt = |edit: &dyn Fn(&mut Program)| {
            let mut edited = program.clone();
            edit(&mut edited);
            if fails(&edited) {
                *program = edited;
            }
        };
        for switch in switches {
            attempt(&|program| switch(&mut program.settings));
        }
        for length in [16, 4, 3, 2, 1] {
            for start in (0..longer.calls.len()).rev() {
                attempt(&|program| {
                    if start + length <= program.calls.len() {
                        program.calls.drain(start..start + length);
                    }
                });
            }
        }
        if *program == longer {
            return;
        }
    }
}
