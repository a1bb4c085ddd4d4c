//! How punctual and how costly each frame limiter is, on a quiet machine and on a busy one.
//!
//! These are distributions of lateness, not times per call, so criterion is no help here.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use steadystep::{Pacer, Rate};

/// Limiters take turns, so that a change in the machine falls on all of them.
const ROUNDS: usize = 2;
const TURN: Duration = Duration::from_secs(6);
const BUSY_TURN: Duration = Duration::from_secs(2);

/// Waits for a frame, and says how late it came.
type Limiter = Box<dyn FnMut() -> Duration>;
type Start = fn(u32) -> Limiter;

const LIMITERS: [(&str, Start); 4] = [
    ("steadystep", |hz| ours(Pacer::new(Rate::hz(hz).unwrap()), hz)),
    ("steadystep, without spinning", |hz| {
        ours(Pacer::new(Rate::hz(hz).unwrap()).without_spinning(), hz)
    }),
    ("spin_sleep_util", |hz| {
        let mut interval = spin_sleep_util::interval(Duration::from_secs(1) / hz);
        Box::new(move || interval.tick().elapsed())
    }),
    ("thread::sleep", |hz| {
        Box::new(move || {
            let period = Duration::from_secs(1) / hz;
            let due = Instant::now() + period;
            thread::sleep(period);
            due.elapsed()
        })
    }),
];

/// Keeps the schedule that the pacer documents, to hold it to.
fn ours(mut pacer: Pacer, hz: u32) -> Limiter {
    let period = Duration::from_secs(1) / hz;
    // The schedule begins just after `start`, so this errs on the late side. Warm code errs less.
    pacer.clone().wait();
    let (mut start, mut frames) = (Instant::now(), 1);
    pacer.wait();
    Box::new(move || {
        pacer.wait();
        let now = Instant::now();
        let late = now - (start + Duration::from_secs(frames) / hz);
        frames += 1;
        if late > period.max(Duration::from_millis(16)) {
            (start, frames) = (now, 1);
        }
        late
    })
}

#[derive(Default)]
struct Record {
    lateness: Vec<Duration>,
    real: Duration,
    cpu: Duration,
}

impl Record {
    fn take_turn(&mut self, mut wait: Limiter, turn: Duration) {
        self.lateness.reserve(10_000);
        wait();
        let (start, cpu) = (Instant::now(), ThreadTime::now());
        while start.elapsed() < turn {
            self.lateness.push(wait());
        }
        self.real += start.elapsed();
        self.cpu += cpu.elapsed();
    }

    fn print(mut self, name: &str, hz: u32) {
        self.lateness.sort();
        let frames = self.lateness.len();
        let [median, p99] =
            [50, 99].map(|percent| self.lateness[frames * percent / 100].as_secs_f64() * 1e6);
        let cpu = 100.0 * self.cpu.div_duration_f64(self.real);
        let rate = 100.0 * frames as f64 / self.real.as_secs_f64() / f64::from(hz);
        println!("| {hz} | {name} | {median:.1} | {p99:.1} | {cpu:.2}% | {rate:.1}% |");
    }
}

fn compare(title: &str, turn: Duration) {
    println!(
        "\n{title}\n\n| Hz | Limiter | Median late (µs) | p99 (µs) | Of a core | Of the rate |"
    );
    println!("| --- | --- | --- | --- | --- | --- |");
    for hz in [60, 144, 1_000] {
        let mut records = LIMITERS.map(|_| Record::default());
        for _ in 0..ROUNDS {
            for (record, (_, start)) in records.iter_mut().zip(LIMITERS) {
                record.take_turn(start(hz), turn);
            }
        }
        records.into_iter().zip(LIMITERS).for_each(|(record, (name, _))| record.print(name, hz));
    }
}

fn main() {
    compare("A quiet machine", TURN);

    let busy = AtomicBool::new(true);
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while busy.load(Relaxed) {
                    std::hint::black_box(());
                }
            });
        }
        compare("Every core busy", BUSY_TURN);
        busy.store(false, Relaxed);
    });
}
