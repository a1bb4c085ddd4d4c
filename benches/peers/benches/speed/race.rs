//! Criterion groups whose entries are compared with the first.
//!
//! Other programs only ever add time, and do so for seconds on end. So the whole list is run
//! several times over, and each entry is judged by its best median.

use std::hint::black_box;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion};

const ROUNDS: usize = 5;

struct Entry {
    race: String,
    name: String,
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
        self.entries.push(Entry { race: self.name.clone(), name: name.to_owned() });
        self.group.bench_function(name, |timer| timer.iter(|| work(black_box(&mut state))));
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
        read().unwrap_or(f64::INFINITY)
    }
}

pub fn run_and_compare(run: impl Fn(&mut Races)) {
    let (mut entries, mut best) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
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
    let results: Vec<_> = entries.iter().zip(best).filter(|(_, nanos)| nanos.is_finite()).collect();
    for race in results.chunk_by(|a, b| a.0.race == b.0.race) {
        for (entry, nanos) in race {
            println!("| {} | {} | {nanos:.2} | {:.2} |", entry.race, entry.name, nanos / race[0].1);
        }
    }
}

fn folder() -> PathBuf {
    PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("criterion")
}
