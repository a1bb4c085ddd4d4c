//! Pool on `Hits`, beside shorter steps and beside rapier2d with its continuous detection on.
//!
//! rapier2d is a whole physics engine and does far more in a step. Its table has the same balls and
//! bounces, but no pockets and no friction. All play at 60 Hz.

use rapier2d::prelude::*;
use scenes::random::Random;
use scenes::table::{self, BREAK, Ball, RADIUS, SIZE, Table};
use steadystep::{Error, Rate, Stepper, Tick};
use steadystep_peers::race::Races;

/// Most of a break's hits come within this many ticks.
const BREAK_TICKS: usize = 180;

/// The first length unit gives rapier2d truer cuts, and the second gives it a truer break.
const RAPIERS: [(&str, f64); 2] = [
    ("rapier2d, with a ball as its unit", 2.0 * RADIUS),
    ("rapier2d, with a metre as its unit", 1.0),
];

type Play<const BALLS: usize> = fn(&mut Table<BALLS>, Tick) -> Result<u32, Error>;

fn ticks() -> impl Iterator<Item = Tick> {
    let stepper = Stepper::fixed(Rate::HZ_60);
    (0..).map_while(move |number| stepper.tick_at(number))
}

struct RapierTable {
    world: PhysicsWorld,
    balls: Vec<RigidBodyHandle>,
}

impl RapierTable {
    /// rapier2d's tolerances are fractions of `length_unit`, the size of a typical body.
    fn new(balls: &[Ball], length_unit: f64) -> Self {
        let vector = |parts: [f64; 2]| Vector::from_array(parts.map(|part| part as f32));
        let mut world = PhysicsWorld::new();
        world.gravity = Vector::ZERO;
        world.integration_parameters.length_unit = length_unit as f32;
        // Finding each contact afresh keeps its overlaps shallower.
        world.integration_parameters.contact_recycling = false;

        let [length, width] = SIZE;
        for centre in [[-0.5, 0.5], [1.5, 0.5], [0.5, -0.5], [0.5, 1.5]] {
            let cushion = ColliderBuilder::cuboid(length as f32 / 2.0, width as f32 / 2.0)
                .restitution(0.8)
                .restitution_combine_rule(CoefficientCombineRule::Min);
            let place = vector([centre[0] * length, centre[1] * width]);
            world.insert(RigidBodyBuilder::fixed().translation(place), cushion.friction(0.0));
        }
        let add = |ball: &Ball| {
            // It never sweeps two such bodies against each other, so only the cue ball asks for it.
            let is_cue_ball = ball.velocity != [0.0; 2];
            let body = RigidBodyBuilder::dynamic().ccd_enabled(is_cue_ball).lock_rotations();
            let body = body.translation(vector(ball.position)).linvel(vector(ball.velocity));
            world
                .insert(body, ColliderBuilder::ball(RADIUS as f32).restitution(0.95).friction(0.0))
                .0
        };
        let balls = balls.iter().map(add).collect();
        Self { world, balls }
    }

    fn velocity(&self, ball: usize) -> [f64; 2] {
        self.world.bodies[self.balls[ball]].linvel().to_array().map(f64::from)
    }
}

/// 2,000 shots at 1.5 to 6 m/s with cuts of up to 70°. Each should send the second ball along x.
fn cuts() -> Vec<Table<2>> {
    let mut random = Random(1);
    let cut = |_| {
        let (sin, cos) = random.between(-70.0, 70.0).to_radians().sin_cos();
        let (run, speed) = (random.between(0.1, 0.4), random.between(1.5, 6.0));
        let position = [1.2 - 2.0 * RADIUS - run * cos, 0.63 - run * sin];
        let cue = Ball { velocity: [speed * cos, speed * sin], ..Ball::at(position) };
        Table::with([cue, Ball::at([1.2, 0.63])])
    };
    (0..2_000).map(cut).collect()
}

/// The second ball's velocity once it is struck, or `None` if the cue ball misses.
fn our_cut(mut table: Table<2>, play: Play<2>) -> Option<[f64; 2]> {
    let mut ticks = ticks().take(20);
    while table.hits == 0 {
        play(&mut table, ticks.next()?).unwrap();
    }
    Some(table.balls[1].velocity)
}

fn rapier_cut(table: &Table<2>, length_unit: f64) -> Option<[f64; 2]> {
    let mut table = RapierTable::new(&table.balls, length_unit);
    (0..20).find(|_| {
        table.world.step();
        table.velocity(1) != [0.0; 2]
    })?;
    // It may finish a bounce in the next tick.
    table.world.step();
    Some(table.velocity(1))
}

type Cut = fn(&Table<2>) -> Option<[f64; 2]>;

const CUTTERS: [(&str, Cut); 4] = [
    ("Hits", |table| our_cut(table.clone(), Table::play)),
    ("a quarter radius", |table| our_cut(table.clone(), Table::play_without_contacts)),
    (RAPIERS[0].0, |table| rapier_cut(table, RAPIERS[0].1)),
    (RAPIERS[1].0, |table| rapier_cut(table, RAPIERS[1].1)),
];

pub fn print_errors() {
    println!("\n| 2,000 cuts | Missed | Mean error | Worst error |\n| --- | --- | --- | --- |");
    for (name, cut) in CUTTERS {
        let errors: Vec<_> =
            cuts().iter().filter_map(cut).map(|[x, y]| y.atan2(x).abs().to_degrees()).collect();
        let mean = errors.iter().sum::<f64>() / errors.len() as f64;
        let worst = errors.iter().copied().fold(0.0, f64::max);
        println!("| {name} | {} | {mean:.1e}° | {worst:.1e}° |", 2_000 - errors.len());
    }

    println!("\n| The break | Deepest overlap at a tick's end |\n| --- | --- |");
    let mut ours = Table::breaking();
    print_deepest("Hits", |tick| {
        ours.play(tick).unwrap();
        let on_the_cloth = ours.balls.iter().filter(|ball| ball.place == table::Place::Cloth);
        on_the_cloth.map(|ball| ball.position).collect()
    });
    for (name, length_unit) in RAPIERS {
        let RapierTable { mut world, balls } =
            RapierTable::new(&Table::breaking().balls, length_unit);
        print_deepest(name, |_| {
            world.step();
            let position = |&ball: &RigidBodyHandle| {
                world.bodies[ball].translation().to_array().map(f64::from)
            };
            balls.iter().map(position).collect()
        });
    }
}

/// `play` plays a tick, and returns the balls' positions.
fn print_deepest(name: &str, play: impl FnMut(Tick) -> Vec<[f64; 2]>) {
    let mut deepest = 0.0_f64;
    for positions in ticks().take(BREAK_TICKS).map(play) {
        for (index, &a) in positions.iter().enumerate() {
            let overlaps = positions[..index].iter().map(|&b| 2.0 - table::distance(a, b) / RADIUS);
            deepest = overlaps.fold(deepest, f64::max);
        }
    }
    println!("| {name} | {deepest:.1e} of a radius |");
}

pub fn run(races: &mut Races) {
    // One break is chaotic, so each entry plays the same several.
    let tables = [0.04, -0.03, 0.02, -0.05, 0.06, 0.01, -0.01, 0.08].map(|aim| {
        let mut table = Table::racked();
        table.shoot([BREAK[0], aim]);
        table
    });
    let for_8_secs = |play: Play<16>| {
        move |tables: &mut &[Table; 8]| {
            tables.clone().map(|mut table| {
                ticks().take(480).for_each(|tick| _ = play(&mut table, tick));
                table
            })
        }
    };
    let mut race = races.start("pool, the first 8 s of eight breaks");
    race.run("a quarter radius", &tables, for_8_secs(Table::play_without_contacts));
    race.run("Hits", &tables, for_8_secs(Table::play));
    drop(race);

    let mut race = races.start("pool, eight breaks");
    race.run("a quarter radius", &tables, |tables| {
        tables.clone().map(table::play_out_without_contacts)
    });
    race.run("Hits", &tables, |tables| tables.clone().map(table::play_out));
    race.run("with clearance", &tables, |tables| {
        tables.clone().map(table::play_out_with_clearance)
    });
    drop(race);

    let mut race = races.start("pool, the first 3 s of a break");
    race.run("Hits", Table::breaking(), |table| {
        let mut table = table.clone();
        ticks().take(BREAK_TICKS).for_each(|tick| _ = table.play(tick));
        table
    });
    for (name, length_unit) in RAPIERS {
        race.run(name, Table::breaking(), |table| {
            let mut table = RapierTable::new(&table.balls, length_unit);
            (0..BREAK_TICKS).for_each(|_| table.world.step());
            table.velocity(0)
        });
    }
    drop(race);

    let mut race = races.start("pool, 20 cuts with their setting up");
    for (name, cut) in CUTTERS {
        race.run(name, cuts(), |cuts| cuts[..20].iter().filter_map(cut).count());
    }
}
