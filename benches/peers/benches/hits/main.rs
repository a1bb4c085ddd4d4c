//! `Hits` beside a physics engine, and beside code that is written for one game. Every time is for one
//! tick at 60 Hz, on one thread, with the bodies in a shuffled order.

mod breakout;
mod discs;
mod grid;
mod layouts;
mod plot;
mod rapier;
mod shards;
mod storm;
mod walkers;

use std::path::Path;

use scenes::bullets::World;
use steadystep::{Hits, Rate, Stepper};
use steadystep_peers::race::{self, Race, Races, Timing};

use breakout::Breakout;
use discs::{Discs, Number, Piece};
use rapier::Settings;
use shards::Shards;
use storm::Storm;
use walkers::SharedSteps;

const COUNTS: [usize; 5] = [10, 100, 1_000, 10_000, 100_000];
const LINES: [&str; 3] = ["Hits", "rapier2d", "all pairs, with end_at_contact"];

fn main() {
    let timings = race::run_and_compare(|races| {
        gases(races);
        games(races);
        other_layouts(races);
        hard_ticks(races);
    });
    print_what_else_differs();
    draw(&timings);
}

/// rapier2d's discs slow down as they lose energy, so every entry plays the same first half second.
fn ours<T: Number, const AXES: usize>(race: &mut Race, name: &str, discs: &Discs<T, AXES>) {
    race.run_ticks(name, 30, || discs.clone(), Discs::play);
}

fn theirs(race: &mut Race, discs: &Discs, settings: &[(&str, Settings)]) {
    for &(name, settings) in settings {
        race.run_ticks(
            name,
            30,
            || rapier::world(&discs.pieces, settings),
            |world, _| world.step(),
        );
    }
}

fn gases(races: &mut Races) {
    for count in COUNTS {
        let (discs, mut race) = (layouts::gas(count, 10.0), races.start(&format!("{count} discs")));
        ours(&mut race, LINES[0], &discs);
        theirs(&mut race, &discs, &Settings::ALL[..if count == 10_000 { 3 } else { 1 }]);
        if count <= 1_000 {
            // With a thousand discs, one such tick takes long enough to time.
            let ticks = if count < 1_000 { 30 } else { 1 };
            race.run_ticks(LINES[2], ticks, || discs.clone(), Discs::play_all_pairs);
        }
        if count == 10_000 {
            ours(&mut race, "Hits, in f32", &layouts::gas::<f32>(count, 10.0));
            ours(&mut race, "Hits, spheres", &layouts::spheres(count));
            let reorder = |discs: &mut Discs, tick| {
                discs.pieces.rotate_left(1);
                discs.play(tick)
            };
            race.run_ticks("Hits, reordered in every tick", 30, || discs.clone(), reorder);
        }
    }
    let (discs, mut race) = (layouts::gas(10_000, 60.0), races.start("10000 fast discs"));
    ours(&mut race, "Hits", &discs);
    theirs(&mut race, &discs, &Settings::ALL);
}

fn games(races: &mut Races) {
    let (world, mut race) = (World::new(1, 10_000), races.start("ten bullets among 10000 walkers"));
    race.run_ticks("Hits", 120, || world.clone(), |world, tick| world.play(tick).unwrap());
    race.run_ticks("quarter-radius steps", 120, || SharedSteps::new(&world), SharedSteps::play);
    drop(race);

    let mut race = races.start("2000 enemies and 5000 bullets");
    race.run_ticks("Hits", 300, Storm::new, Storm::play);
    race.run_ticks("a sweep on a grid", 300, Storm::new, Storm::sweep_on_a_grid);
    drop(race);

    let mut race = races.start("breakout");
    race.run_ticks("Hits", 3_000, Breakout::new, Breakout::play);
    race.run_ticks("only reading and moving", 3_000, Breakout::new, Breakout::only_read_and_move);
    drop(race);

    let mut race = races.start("adding to 10000 walkers");
    race.run_ticks("1000 in each tick", 10, || Shards::new(1_000), Shards::play);
    race.run_ticks("none", 10, || Shards::new(0), Shards::play);
}

fn other_layouts(races: &mut Races) {
    let scenes = [
        ("sizes from 1 to 1000", layouts::mixed_sizes(10_000)),
        ("a long thin level", layouts::long_and_thin(10_000)),
        ("one clump", layouts::one_clump(10_000)),
        ("twenty long walls", layouts::long_walls(10_000)),
        ("10000 still tiles", layouts::still_tiles(10_000)),
        ("1000 hits on one floor", layouts::one_floor(1_000)),
    ];
    for (name, discs) in scenes {
        let mut race = races.start(name);
        ours(&mut race, "Hits", &discs);
        theirs(&mut race, &discs, &Settings::ALL[..1]);
    }
}

fn hard_ticks(races: &mut Races) {
    let mut race = races.start("hard ticks");
    race.run_ticks("a heavy ball among 400", 2, layouts::plough, Discs::play);
    let crowd = || (Hits::new(), vec![Piece::<f64>::ball([0.0; 2], [1.0, 0.0], 1.0); 2_000]);
    race.run_ticks("refusing 2000 on one spot", 1, crowd, |(hits, pieces), tick| {
        hits.play(tick, pieces, |_| ()).unwrap_err()
    });
}

/// Times alone would hide whether the entries play the same game.
fn print_what_else_differs() {
    let stepper = Stepper::fixed(Rate::HZ_60);
    let one_second = || (0..60).map_while(|number| stepper.tick_at(number));
    println!("\n| 10,000 discs | Radii a second | Energy after 1 s |\n| --- | --- | --- |");
    for speed in [10.0, 60.0] {
        let print = |name: &str, energy: f64| {
            println!("| {name} | {speed} | {:.1}% |", 100.0 * energy / (10_000.0 * speed * speed));
        };
        let mut discs = layouts::gas::<f64>(10_000, speed);
        for (name, settings) in Settings::ALL {
            let mut world = rapier::world(&discs.pieces, settings);
            one_second().for_each(|_| world.step());
            print(name, rapier::energy(&world));
        }
        one_second().for_each(|tick| _ = discs.play(tick));
        print(
            "Hits",
            discs.pieces.iter().flat_map(|disc| disc.velocity).map(|part| part * part).sum(),
        );
    }

    let (mut with_hits, mut on_a_grid) = (Storm::new(), Storm::new());
    one_second().for_each(|tick| with_hits.play(tick));
    one_second().for_each(|tick| on_a_grid.sweep_on_a_grid(tick));
    assert_eq!(with_hits.wounds, on_a_grid.wounds, "both ways must wound the same enemies");
}

fn draw(timings: &[Timing]) {
    let lines = LINES.map(|name| {
        let point = |count: usize| {
            let is_it =
                |timing: &&Timing| timing.race == format!("{count} discs") && timing.name == name;
            timings.iter().find(is_it).map(|timing| (count as f64, timing.nanos / 1e6))
        };
        (name, COUNTS.into_iter().filter_map(point).collect::<Vec<_>>())
    });
    if lines.iter().all(|(_, points)| points.len() > 1) {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("hits-speed.svg");
        plot::draw(&lines, &path).unwrap();
        println!("\nThe plot is in {}", path.display());
    }
}
