//! A refused call changes nothing, at once or later.

use super::check::{Verdict, check_call};
use super::game::{play, readings};
use super::program::{Call, Program};

fn runs_as_without_bad_calls(program: &Program) -> Verdict {
    let mut clean = program.clone();
    clean.keep(|call| call != Call::BadCalls);
    let events = play(program).into_iter().filter(|event| event.call != Call::BadCalls);
    for (event, expected) in events.zip(play(&clean)) {
        let [actual, expected] = [event, expected].map(|it| (it.outcome, readings(&it.after)));
        ensure!(actual == expected, "{actual:?} should be {expected:?}");
    }
    Ok(())
}

#[test]
fn a_refused_call_changes_nothing() {
    check_call(|call| call == Call::BadCalls, |_| (), runs_as_without_bad_calls);
}
