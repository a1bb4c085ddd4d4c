//! "A terminal or grid game".

use std::time::Duration;

use steadystep::{Error, Rate};

use super::machine::Event::{Pause, Resume, Stall};
use super::machine::*;
use crate::common::{hz, ms, secs};

#[derive(Default)]
struct Log {
    moves: Vec<Duration>,
    keys_read: Vec<Duration>,
}

fn play(rate: Rate, presses: &[Duration], mut script: Script) -> Result<Log, Error> {
    let (mut is_running, mut log) = (run_for(secs(5) + ms(1)), Log::default());
    let mut presses = presses.iter().copied().peekable();
    let mut wait_for_key = |limit| {
        let press = presses.next_if(|&at| at <= now() + limit);
        thread::sleep(press.map_or(limit, |at| at.saturating_sub(now())));
        press
    };

    let mut stepper = Stepper::builder().rate(rate).max_lag(Duration::ZERO).build()?;
    let mut key = None;
    while is_running() {
        stepper.begin_frame();
        if let Some(key) = key {
            log.keys_read.push(now() - key);
        }
        if stepper.next_tick().is_some() {
            log.moves.push(now());
        }
        script.apply(&mut stepper);
        key = wait_for_key(stepper.time_to_sleep());
    }
    Ok(log)
}

fn presses_every(gap: Duration) -> Vec<Duration> {
    (1..).map(|n| gap * n).take_while(|&at| at < secs(5)).collect()
}

#[test]
fn it_moves_one_cell_after_a_stall_and_then_keeps_its_pace() {
    for (rate, stall) in [(20, ms(500)), (20, ms(130)), (8, ms(900)), (60, ms(2_500))] {
        for presses in [vec![], presses_every(ms(33))] {
            let log = play(hz(rate), &presses, Script(&[(secs(1), Stall(stall))])).unwrap();
            assert!(gaps(&log.moves).all(|gap| gap > hz(rate).period() - ms(1)), "{stall:?}");
            assert!(count_within(&log.moves, secs(4)..secs(5)).abs_diff(rate as usize) <= 1);
        }
    }
}

#[test]
fn no_stall_brings_two_moves_within_half_a_tick() {
    for stall in (0..150).step_by(7).map(ms) {
        let log = play(hz(20), &[], Script(&[(secs(1), Stall(stall))])).unwrap();
        assert!(gaps(&log.moves).all(|gap| gap >= ms(25)), "{stall:?}");
    }
}

#[test]
fn keys_are_read_at_once_and_bring_no_extra_move() {
    for gap in [ms(3), ms(33), ms(410)] {
        let presses = presses_every(gap);
        let log = play(hz(20), &presses, Script(&[])).unwrap();
        assert_eq!((log.moves.len(), log.keys_read.len()), (100, presses.len()));
        assert!(log.keys_read.iter().all(|&delay| delay < ms(1)));
    }
}

#[test]
fn it_stands_in_a_pause_and_does_not_hurry_afterwards() {
    let log = play(hz(20), &[], Script(&[(secs(1), Pause), (secs(3), Resume)])).unwrap();
    assert_eq!(count_within(&log.moves, ms(1_010)..secs(3)), 0);
    assert!(log.moves.len().abs_diff(60) <= 1);
    assert!(gaps(&log.moves).all(|gap| gap > ms(49)));
}
