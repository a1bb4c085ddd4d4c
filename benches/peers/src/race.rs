//! Criterion groups whose entries are compared with the first.
//!
//! Other programs only ever add time, and do so for seconds on end. So the whole list is run
//! several times over, and each entry is judged by its best median.

use std::hint::black_box;
use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, SamplingMode};
use steadystep::{Rate, Stepper, Tick};

struct Entry {
    race: String,
    name: String,
    /// How many ticks one timed call plays.
    ticks: u32,
}

/// An entry's best median.
pub struct Timing {
    pub race: String,
    pub name: String,
    pub nanos: f64,
}

pub struct Races {
    criterion: Criterion,
    entries: Vec<Entry>,
}

pub struct Race<'a> {
    name: String,
    group: BenchmarkGroup<'a, WallTime>,
    entries: &'a mut Vec<Entry>,
}

impl Races {
    pub fn start(&mut self, name: &str) -> Race<'_> {
        Race {
            name: name.to_owned(),
            group: self.criterion.benchmark_group(name),
            entries: &mut self.entries,
        }
    }
}

impl Race<'_> {
    /// The state is hidden from the optimiser on every call, as it is inside a game's own struct.
    pub fn run<S, T>(&mut self, name: &str, mut state: S, mut work: impl FnMut(&mut S) -> T) {
        self.entries.push(Entry { race: self.name.clone(), name: name.to_owned(), ticks: 1 });
        self.group.bench_function(name, |timer| timer.iter(|| work(black_box(&mut state))));
    }

    /// Plays a new game for so many ticks at 60 Hz, and gives the mean time of one. Setting the game up
    /// is not timed, and nor are two ticks before those, in which it builds whatever it keeps.
    pub fn run_ticks<S, T>(
        &mut self,
        name: &str,
        ticks: u32,
        new_game: impl Fn() -> S,
        mut play: impl FnMut(&mut S, Tick) -> T,
    ) {
        self.entries.push(Entry { race: self.name.clone(), name: name.to_owned(), ticks });
        let stepper = Stepper::fixed(Rate::HZ_60);
        let all: Vec<_> =
            (0..2 + u64::from(ticks)).map_while(|number| stepper.tick_at(number)).collect();
        let mut time_a_game = || {
            let mut game = new_game();
            let mut play_all = |ticks: &[Tick]| {
                ticks.iter().for_each(|&tick| _ = black_box(play(&mut game, tick)))
            };
            play_all(&all[..2]);
            let began = Instant::now();
            play_all(&all[2..]);
            began.elapsed()
        };
        self.group.sampling_mode(SamplingMode::Flat).sample_size(10);
        self.group.bench_function(name, |timer| {
            timer.iter_custom(|games| (0..games).map(|_| time_a_game()).sum())
        });
    }
}

impl Entry {
    /// Infinite if a filter on the command line has left it out.
    fn median_nanos(&self, since: SystemTime) -> f64 {
        let read = || {
            let file = std::fs::File::open(
                folder().join(&self.race).join(&self.name).join("new/estimates.json"),
            )
            .ok()?;
            file.metadata().ok()?.modified().ok().filter(|&written| written >= since)?;
            serde_json::from_reader::<_, serde_json::Value>(file).ok()?["median"]["point_estimate"]
                .as_f64()
        };
        read().map_or(f64::INFINITY, |nanos| nanos / f64::from(self.ticks))
    }
}

/// Runs the races five times, or `STEADYSTEP_ROUNDS` times, and prints a table.
pub fn run_and_compare(run: impl Fn(&mut Races)) -> Vec<Timing> {
    let rounds =
        std::env::var("STEADYSTEP_ROUNDS").map_or(5, |rounds| rounds.parse().expect("a count"));
    let (mut entries, mut best) = (Vec::new(), Vec::new());
    for _ in 0..rounds {
        let criterion = Criterion::default()
            .warm_up_time(Duration::from_millis(100))
            .measurement_time(Duration::from_millis(300))
            .sample_size(20)
            .nresamples(2_000)
            .output_directory(&folder());
        let began = SystemTime::now();
        let mut races = Races { criterion: criterion.configure_from_args(), entries: Vec::new() };
        run(&mut races);
        entries = races.entries;
        best.resize(entries.len(), f64::INFINITY);
        best.iter_mut()
            .zip(&entries)
            .for_each(|(best, entry)| *best = entry.median_nanos(began).min(*best));
    }

    println!("\n| Work | Entry | ns | Over the first entry |\n| --- | --- | --- | --- |");
    let timings = entries.into_iter().zip(best).map(|(Entry { race, name, .. }, nanos)| Timing {
        race,
        name,
        nanos,
    });
    let timings: Vec<_> = timings.filter(|timing| timing.nanos.is_finite()).collect();
    for race in timings.chunk_by(|a, b| a.race == b.race) {
        for Timing { race: work, name, nanos } in race {
            println!("| {work} | {name} | {nanos:.2} | {:.2} |", nanos / race[0].nanos);
        }
    }
    timings
}

/// Where criterion leaves its results, which is beside the benchmark's own program.
fn folder() -> PathBuf {
    std::env::current_exe().unwrap_or_default().with_file_name("criterion")
}
