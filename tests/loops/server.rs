//! "A server", and its two ways of never losing time.

use std::time::Duration;

use steadystep::{Error, Rate, Tick};

use super::common::{hz, ms, secs};
use super::machine::Event::{Pause, Resume, Scale, Stall};
use super::machine::*;

type Recipe = fn(&mut Server) -> Result<(), Error>;

#[derive(Default)]
struct Log {
    wakes: Vec<Duration>,
    ticks: Vec<Duration>,
    ticks_sent: usize,
    most_ticks_at_once: usize,
    dropped: Duration,
}

impl Log {
    fn end_pass(&mut self) {
        self.most_ticks_at_once = self.most_ticks_at_once.max(self.ticks.len() - self.ticks_sent);
        self.ticks_sent = self.ticks.len();
    }
}

pub struct Server<'a> {
    run: Run,
    rate: Rate,
    tick_cost: Duration,
    script: Script<'a>,
    log: Log,
}

#[allow(dead_code, reason = "the manual calls these")]
impl Server<'_> {
    pub fn tick_rate(&self) -> Rate {
        self.rate
    }

    pub fn is_running(&mut self) -> bool {
        self.run.goes_on()
    }

    pub fn read_commands(&mut self, stepper: &mut steadystep::Stepper<SharedClock>) {
        self.log.wakes.push(now());
        self.script.apply(stepper);
    }

    pub fn simulate(&mut self, tick: Tick) {
        assert_eq!(tick.number(), self.log.ticks.len() as u64);
        self.log.ticks.push(now());
        work(self.tick_cost);
    }

    pub fn send_snapshots(&mut self) {
        self.log.end_pass();
    }
}

fn serve(recipe: Recipe, rate: Rate, length: Duration, tick_cost: Duration, script: Script) -> Log {
    let mut server =
        Server { run: Run::lasting(length), rate, tick_cost, script, log: Log::default() };
    recipe(&mut server).unwrap();
    server.log
}

/// Serves until just after `length`, with no limits. Tick 40 takes as long as `stall`.
fn serve_losing_nothing(
    rate: Rate,
    catch_up_rate: Option<Rate>,
    length: Duration,
    stall: Duration,
) -> Log {
    let (mut run, mut log) = (Run::lasting(length + ms(5)), Log::default());
    let builder = Stepper::builder().rate(rate).budget(rate.period());
    let builder = builder.max_lag(None).skip_frames_over(None);
    let mut stepper = builder.max_ticks_per_frame(catch_up_rate.map(|_| 1)).build().unwrap();
    let mut pacer = catch_up_rate.map(|rate| Pacer::new(rate).without_spinning());
    while run.goes_on() {
        pacer.iter_mut().for_each(|pacer| pacer.wait());
        stepper.begin_frame();
        while let Some(tick) = stepper.next_tick() {
            log.ticks.push(now());
            work(if tick.number() == 40 { stall } else { ms(2) });
        }
        log.end_pass();
        thread::sleep(stepper.time_to_sleep());
    }
    Log { dropped: stepper.dropped(), ..log }
}

#[allow(dead_code, reason = "the manual calls it")]
pub fn check(recipe: Recipe) {
    it_wakes_once_a_tick(recipe);
    on_a_coarse_timer_it_keeps_its_rate_but_ticks_unevenly(recipe);
    it_reads_commands_once_a_tick_while_time_stands(recipe);
    a_new_scale_does_not_apply_to_the_time_already_slept(recipe);
    an_overloaded_server_still_sends_after_each_tick(recipe);
}

fn it_wakes_once_a_tick(recipe: Recipe) {
    for rate in [1, 20, 64, 128] {
        let log = serve(recipe, hz(rate), secs(10) + ms(1), ms(3), Script(&[]));
        assert_eq!(log.ticks.len(), 10 * rate as usize);
        assert_eq!(log.wakes[1..], log.ticks);
    }
}

fn on_a_coarse_timer_it_keeps_its_rate_but_ticks_unevenly(recipe: Recipe) {
    let usual_step = TIMER_STEP.replace(15_625_000);
    for rate in [20, 60, 128] {
        let log = serve(recipe, hz(rate), secs(61), ms(1), Script(&[]));
        assert!(count_within(&log.ticks, secs(1)..secs(61)).abs_diff(60 * rate as usize) <= 1);
        assert!(gaps(&log.ticks).any(|gap| gap > hz(rate).period() + ms(5)));
    }
    TIMER_STEP.set(usual_step);
}

fn it_reads_commands_once_a_tick_while_time_stands(recipe: Recipe) {
    for rate in [20, 60] {
        for (stop, go) in [(Pause, Resume), (Scale(0.0), Scale(1.0)), (Scale(1e-3), Scale(1.0))] {
            let script = [(ms(800), stop), (ms(2_100), go)];
            let log = serve(recipe, hz(rate), secs(4), ms(1), Script(&script));
            let is_about_rate = |count: usize| count.abs_diff(rate as usize) <= 1;
            assert!(is_about_rate(count_within(&log.wakes, secs(1)..secs(2))), "{stop:?}");
            assert_eq!(count_within(&log.ticks, secs(1)..secs(2)), 0);
            assert!(is_about_rate(count_within(&log.ticks, secs(3)..secs(4))));
            assert_eq!(log.most_ticks_at_once, 1);
        }
    }
}

fn a_new_scale_does_not_apply_to_the_time_already_slept(recipe: Recipe) {
    // The stall stands for a server that blocks on its socket while nobody is playing.
    for (slept, scale) in [(ms(1_500), 4.0), (ms(200), 10.0), (Duration::ZERO, 4.0)] {
        let script = [(ms(0), Scale(0.0)), (ms(500), Stall(slept)), (ms(600), Scale(scale))];
        let log = serve(recipe, hz(20), secs(4), ms(1), Script(&script));
        let asked = log.wakes.iter().find(|&&wake| wake >= ms(600)).unwrap();
        assert!(log.ticks[0] >= *asked + ms(50).div_f64(scale), "{slept:?}");
        let in_last_second = count_within(&log.ticks, secs(3)..secs(4));
        assert!(in_last_second.abs_diff(20 * scale as usize) <= 1);
    }
}

fn an_overloaded_server_still_sends_after_each_tick(recipe: Recipe) {
    let log = serve(recipe, hz(20), secs(10), ms(80), Script(&[]));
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
