// "Bullets that pierce", against the closed form for two discs at steady speeds.

use steadystep::Rate;

use super::*;

include!("kit.rs");

/// The guns fire for the first half of this time.
const SECS: f64 = 0.2;
const SHOTS_OF_A_GUN: u32 = 25;

pub fn run() {
    every_wound_is_the_one_that_the_closed_form_gives(2_000, 5_000, 30);
    for hz in [10, 60, 240] {
        every_wound_is_the_one_that_the_closed_form_gives(200, 250, hz);
    }
    an_enemy_that_appears_on_a_bullet_is_hit_once();
    every_shot_wounds_an_enemy_at_the_muzzle();
    a_first_shot_into_a_crowd_at_the_muzzle_pierces_only_three();
}

/// Its time, its bullet and its enemy.
type Wound = (f64, usize, usize);

fn enemy(at: DVec2, velocity: DVec2, lives: u32) -> Object {
    Object { layer: ENEMY, at, velocity, radius: 0.4, born: Duration::ZERO, lives }
}

/// When a bullet of the recipe's speed and size first overlaps an enemy.
fn meeting((muzzle, aim): (DVec2, DVec2), fired: f64, enemy: &Object) -> Option<f64> {
    let offset = enemy.at + enemy.velocity * fired - muzzle;
    let velocity = enemy.velocity - aim * 300.0;
    let (a, b, c) =
        (velocity.dot(velocity), offset.dot(velocity), offset.dot(offset) - 0.41 * 0.41);
    let secs = if c < 0.0 { 0.0 } else { (-b - f64::sqrt(b * b - a * c)) / a };
    (secs >= 0.0 && fired + secs < SECS).then_some(fired + secs)
}

fn true_wounds(guns: &[(DVec2, DVec2)], enemies: &[Object]) -> Vec<Wound> {
    let mut meetings = Vec::new();
    for (number, &gun) in guns.iter().enumerate() {
        // No enemy gets 2 m from where it starts.
        let is_in_reach =
            |(_, enemy): &(usize, &Object)| (enemy.at - gun.0).dot(gun.1.perp()).abs() < 2.0;
        for (index, enemy) in enemies.iter().enumerate().filter(is_in_reach) {
            for shot in 0..SHOTS_OF_A_GUN {
                let bullet = number * SHOTS_OF_A_GUN as usize + shot as usize;
                let secs = meeting(gun, f64::from(shot) / 250.0, enemy);
                meetings.extend(secs.map(|secs| (secs, bullet, index)));
            }
        }
    }
    meetings.sort_by(|a, b| a.partial_cmp(b).unwrap());
    let mut bullet_lives = vec![3; guns.len() * SHOTS_OF_A_GUN as usize];
    let mut enemy_lives: Vec<_> = enemies.iter().map(|enemy| enemy.lives).collect();
    meetings.retain(|&(_, bullet, enemy)| {
        let are_alive = bullet_lives[bullet] > 0 && enemy_lives[enemy] > 0;
        bullet_lives[bullet] -= u32::from(are_alive);
        enemy_lives[enemy] -= u32::from(are_alive);
        are_alive
    });
    meetings
}

fn every_wound_is_the_one_that_the_closed_form_gives(enemies: usize, bullets: u32, hz: u32) {
    let mut random = Random(hz.into());
    let mut point =
        |reach: f64| DVec2::new(random.between(-reach, reach), random.between(-reach, reach));
    let reach = (enemies as f64).sqrt();
    // Half of the enemies die on the way.
    let enemies: Vec<_> =
        (0..enemies).map(|index| enemy(point(reach), point(4.0), [5, 999][index % 2])).collect();
    let guns: Vec<_> = (0..bullets / SHOTS_OF_A_GUN)
        .map(|_| (point(0.7 * reach), point(1.0).normalize_or_zero()))
        .collect();

    // A body's velocity never changes, so it tells which gun or enemy the body is.
    let key = |velocity: DVec2| velocity.x.to_bits();
    let velocities = guns.iter().map(|gun| gun.1 * 300.0).enumerate();
    let velocities = velocities.chain(enemies.iter().map(|enemy| enemy.velocity).enumerate());
    let numbers: std::collections::HashMap<_, _> =
        velocities.map(|(number, velocity)| (key(velocity), number)).collect();

    let mut cooldowns = vec![Cooldown::new(Rate::hz(250).unwrap()); guns.len()];
    let (mut bodies, mut hits, mut found) = (enemies.clone(), Hits::new(), Vec::<Wound>::new());
    for tick in ticks(hz, SECS) {
        if tick.start() < Duration::from_millis(100) {
            for (cooldown, &(muzzle, aim)) in cooldowns.iter_mut().zip(&guns) {
                shoot(cooldown, tick, muzzle, aim, &mut bodies);
            }
        }
        let wound = |bullet: &Object, enemy: &Object, at: Duration| {
            let first_shot = numbers[&key(bullet.velocity)] * SHOTS_OF_A_GUN as usize;
            let shot = first_shot + bullet.born.as_millis() as usize / 4;
            found.push((at.as_secs_f64(), shot, numbers[&key(enemy.velocity)]));
        };
        fly(&mut hits, tick, &mut bodies, wound).unwrap();
    }

    let mut truly = true_wounds(&guns, &enemies);
    assert!(truly.len() > bullets as usize, "only {} wounds", truly.len());
    for wounds in [&mut found, &mut truly] {
        wounds.sort_by_key(|&(_, bullet, enemy)| (bullet, enemy));
    }
    for (found, truly) in found.iter().zip(&truly) {
        let is_same = (found.1, found.2) == (truly.1, truly.2) && (found.0 - truly.0).abs() < 2e-9;
        assert!(is_same, "{found:?}, not {truly:?}, at {hz} Hz");
    }
    assert_eq!(found.len(), truly.len(), "at {hz} Hz");
}

fn an_enemy_that_appears_on_a_bullet_is_hit_once() {
    let still = enemy(DVec2::ZERO, DVec2::ZERO, 9);
    let (mut bodies, mut hits) = (vec![Object { layer: BULLET, ..still }], Hits::new());
    let mut times = Vec::new();
    for tick in ticks(10, 1.0) {
        if tick.number() == 3 {
            bodies.push(Object { born: tick.start(), ..still });
        }
        fly(&mut hits, tick, &mut bodies, |_, _, at| times.push(at)).unwrap();
    }
    assert_eq!(times, [Duration::from_millis(300)]);
}

fn every_shot_wounds_an_enemy_at_the_muzzle() {
    // These shots come just before, on, and just after the starts of ticks.
    for nanos in [19_999_990, 20_000_000, 20_000_010] {
        let mut gun = Cooldown::new(Rate::from_period(Duration::from_nanos(nanos)).unwrap());
        let (mut bodies, mut hits) = (vec![enemy(DVec2::ZERO, DVec2::ZERO, 99)], Hits::new());
        for tick in ticks(50, 1.0) {
            shoot(&mut gun, tick, DVec2::ZERO, DVec2::X, &mut bodies);
            fly(&mut hits, tick, &mut bodies, |_, _, _| {}).unwrap();
        }
        assert_eq!(bodies[0].lives, 99 - 50, "with a shot every {nanos} ns");
    }
}

fn a_first_shot_into_a_crowd_at_the_muzzle_pierces_only_three() {
    let (tick, mut bodies) = (ticks(60, 1.0).next().unwrap(), Vec::new());
    shoot(&mut Cooldown::new(Rate::HZ_60), tick, DVec2::ZERO, DVec2::X, &mut bodies);
    bodies.extend([enemy(DVec2::ZERO, DVec2::ZERO, 1); 5]);
    fly(&mut Hits::new(), tick, &mut bodies, |_, _, _| {}).unwrap();
    assert_eq!(bodies.len(), 2);
}
