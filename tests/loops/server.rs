//! "A server", and its two ways of never losing time.

use std::time::Duration;

use steadystep::{Error, Rate};

use super::machine::Event::{Pause, Resume, Scale, Stall};
use super::machine::*;
use crate::common::{hz, ms, secs};

#[derive(Default)]
struct Log {
    wakes: Vec<Duration>,
    ticks: Vec<Duration>,
    most_ticks_at_once: usize,
    dropped: Duration,
}

impl Log {
    fn end_pass(&mut self, ticks_before: usize) {
        self.most_ticks_at_once = self.most_ticks_at_once.max(self.ticks.len() - ticks_before);
    }
}

fn serve(rate: Rate, length: Duration, cost: Duration, mut script: Script) -> Result<Log, Error> {
    let (mut is_running, mut log) = (run_for(length), Log::default());
    let mut stepper = Stepper::builder().rate(rate).budget(rate.period()).build()?;
    while is_running() {
        stepper.begin_frame();
        log.wakes.push(now());
        script.apply(&mut stepper);
        let ticks_before = log.ticks.len();
        while let Some(tick) = stepper.next_tick() {
            assert_eq!(tick.number(), log.ticks.len() as u64);
            log.ticks.push(now());
            work(cost);
        }
        log.end_pass(ticks_before);
        thread::sleep(stepper.time_to_sleep());
    }
    Ok(log)
}

/// Serves until just after `length`, with no limits. Tick 40 takes as long as `stall`.
fn serve_losing_nothing(
    rate: Rate,
    catch_up_rate: Option<Rate>,
    length: Duration,
    stall: Duration,
) -> Log {
    let (mut is_running, mut log) = (run_for(length + ms(5)), Log::default());
    let builder = Stepper::builder().rate(rate).budget(rate.period());
    let builder = builder.max_lag(None).skip_frames_over(None);
    let mut stepper = builder.max_ticks_per_frame(catch_up_rate.map(|_| 1)).build().unwrap();
    let mut pacer = catch_up_rate.map(|rate| Pacer::new(rate).without_spinning());
    while is_running() {
        pacer.iter_mut().for_each(|pacer| pacer.wait());
        stepper.begin_frame();
        let ticks_before = log.ticks.len();
        while let Some(tick) = stepper.next_tick() {
            log.ticks.push(now());
            work(if tick.number() == 40 { stall } else { ms(2) });
        }
        log.end_pass(ticks_before);
        thread::sleep(stepper.time_to_sleep());
    }
    Log { dropped: stepper.dropped(), ..log }
}

#[test]
fn it_wakes_once_a_tick() {
    for rate in [1, 20, 64, 128] {
        let log = serve(hz(rate), secs(10) + ms(1), ms(3), Script(&[])).unwrap();
        assert_eq!(log.ticks.len(), 10 * rate as usize);
        assert_eq!(log.wakes[1..], log.ticks);
    }
}

#[test]
fn it_reads_commands_once_a_tick_while_time_stands() {
    for rate in [20, 60] {
        for (stop, go) in [(Pause, Resume), (Scale(0.0), Scale(1.0)), (Scale(1e-3), Scale(1.0))] {
            let script = [(ms(800), stop), (ms(2_100), go)];
            let log = serve(hz(rate), secs(4), ms(1), Script(&script)).unwrap();
            let is_about_rate = |count: usize| count.abs_diff(rate as usize) <= 1;
            assert!(is_about_rate(count_within(&log.wakes, secs(1)..secs(2))), "{stop:?}");
            assert_eq!(count_within(&log.ticks, secs(1)..secs(2)), 0);
            assert!(is_about_rate(count_within(&log.ticks, secs(3)..secs(4))));
            assert_eq!(log.most_ticks_at_once, 1);
        }
    }
}

#[test]
fn a_new_scale_does_not_apply_to_the_time_already_slept() {
    // The stall stands for a server that blocks on its socket while nobody is playing.
    for (slept, scale) in [(ms(1_500), 4.0), (ms(200), 10.0), (Duration::ZERO, 4.0)] {
        let script = [(ms(0), Scale(0.0)), (ms(500), Stall(slept)), (ms(600), Scale(scale))];
        let log = serve(hz(20), secs(4), ms(1), Script(&script)).unwrap();
        let asked = log.wakes.iter().find(|&&wake| wake >= ms(600)).unwrap();
        assert!(log.ticks[0] >= *asked + ms(50).div_f64(scale), "{slept:?}");
        let in_last_second = count_within(&log.ticks, secs(3)..secs(4));
        assert!(in_last_second.abs_diff(20 * scale as usize) <= 1);
    }
}

#[test]
fn an_overloaded_server_still_sends_after_each_tick() {
    let log = serve(hz(20), secs(10), ms(80), Script(&[])).unwrap();
    assert_eq!(log.most_ticks_at_once, 1);
    assert!(gaps(&log.wakes).all(|gap| gap < ms(81)));
}

#[test]
fn with_no_limits_it_loses_no_tick() {
    for (rate, stall) in [(20, secs(5)), (20, ms(300)), (20, secs(40)), (60, secs(5))] {
        let log = serve_losing_nothing(hz(rate), None, secs(60), stall);
        assert_eq!((log.ticks.len(), log.dropped), (60 * rate as usize, Duration::ZERO));
    }
}

#[test]
fn with_a_pacer_it_catches_up_no_faster_than_that() {
    for (rate, most, stall) in [(20, 25, ms(1_500)), (20, 25, secs(5)), (30, 60, secs(3))] {
        let log = serve_losing_nothing(hz(rate), Some(hz(most)), secs(30), stall);
        assert_eq!((log.ticks.len(), log.most_ticks_at_once), (30 * rate as usize, 1));
        let in_second_from = |&at: &Duration| count_within(&log.ticks, at..at + ms(999));
        assert_eq!(log.ticks.iter().map(in_second_from).max(), Some(most as usize));
    }
}
