// "A zone and its flag".

use super::*;

include!("kit.rs");

pub fn run() {
    for (seed, hz) in (1..).zip([RATES; 3].concat()) {
        the_flag_is_right_through_births_deaths_and_teleports(&mut Random(seed), hz);
    }
}

fn newborn(random: &mut Random, born: Duration) -> Object {
    let (layer, radius) =
        if random.one_in(3) { (POOL, random.f32(0.5, 3.0)) } else { (SWIMMER, 0.2) };
    let velocity = if random.one_in(3) { Vec2::ZERO } else { random.point(30.0) };
    Object { layer, at: random.point(5.0), velocity, radius, born, is_dead: false, pools: 0 }
}

/// Now and then, kills or teleports a body.
fn meddle(random: &mut Random, body: &mut Object) {
    body.is_dead |= random.one_in(30);
    if random.one_in(8) {
        body.at = random.point(5.0);
    }
}

fn the_flag_is_right_through_births_deaths_and_teleports(random: &mut Random, hz: u32) {
    let (mut bodies, mut hits) = (Vec::new(), Hits::new());
    let (mut wet, mut dry) = (0, 0);
    for tick in ticks(hz, 100.0 / f64::from(hz)) {
        bodies.iter_mut().for_each(|body| meddle(random, body));
        bodies.retain(|body: &Object| !body.is_dead && body.at.length() < 9.0);
        while bodies.len() < 24 {
            let within = tick.start() + Duration::from_secs_f64(random.between(0.0, tick.dt()));
            let born = [Duration::ZERO, tick.start(), within, tick.end()][bodies.len() % 4];
            bodies.push(newborn(random, born));
        }

        let count = bodies.len();
        let rules = |hit: &mut Hit<Object>| {
            meddle(random, hit.pair()[0]);
            if random.one_in(10) {
                let index = random.between(0.0, count as f64) as usize;
                meddle(random, hit.body(index));
            }
            if random.one_in(30) {
                hit.add(newborn(random, Duration::ZERO));
            }
        };
        simulate(&mut hits, tick, &mut bodies, rules).unwrap();

        let is_there = |body: &&Object| !body.is_dead && body.born < tick.end();
        for swimmer in bodies.iter().filter(|body| body.layer == SWIMMER) {
            let pools = bodies.iter().filter(is_there).filter(|body| body.layer == POOL);
            let around = pools.filter(|pool| is_there(&swimmer) && swimmer.gap(pool) < 0.0);
            assert_eq!(swimmer.pools, around.count() as u32, "tick {} at {hz} Hz", tick.number());
            *(if swimmer.is_wet() { &mut wet } else { &mut dry }) += 1;
        }
    }
    assert!(wet > 100 && dry > 100, "{wet} wet and {dry} dry");
}
