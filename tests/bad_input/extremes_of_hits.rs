//! Bodies with extreme values, in ticks of extreme lengths. CI runs this in debug and in release.

use steadystep::Hits;

use crate::common::extremes::{NUMBERS, TIMES, pairs, ticks};
use crate::common::ns;
use crate::common::things::{Shape, Thing, bouncing};

const SETTERS: [fn(&mut Thing, f64, f64); 5] = [
    |ball, at, speed| (ball.at[1], ball.velocity[1]) = (at, -speed),
    |ball, radius, speed| (ball.shape, ball.velocity[1]) = (Shape::Disc(radius), -speed),
    |ball, gravity, drag| (ball.gravity, ball.drag) = (gravity, drag),
    |ball, life, speed| (ball.life, ball.velocity[0]) = (life, speed),
    |ball, width, height| ball.shape = Shape::Block([width, height]),
];

#[test]
fn any_body_gives_an_error_or_hits_that_are_in_order_and_within_the_tick() {
    let (mut hits, mut played, mut refused) = (Hits::new(), 0, 0);
    for (tick, set) in ticks().flat_map(|tick| SETTERS.map(|set| (tick, set))) {
        for (case, (a, b)) in pairs(&NUMBERS).enumerate() {
            let mut ball = Thing::ball(0.5, [0.0, 1.0], [0.0, -60.0]);
            ball.starts_at = [ns(0), tick.start(), tick.end(), TIMES[5], ns(0)][case % 5];
            set(&mut ball, a, b);
            let mut things = vec![ball, Thing::floor(f64::INFINITY), Thing::zone(1.0, [0.0; 2])];
            let mut latest = tick.start();
            let result = hits.play(tick, &mut things, |hit| {
                assert!((latest..=tick.end()).contains(&hit.at()), "{a} {b}");
                latest = hit.at();
                bouncing(0.5)(hit);
            });
            *(if result.is_ok() { &mut played } else { &mut refused }) += 1;
        }
    }
    assert!(played > 2_000 && refused > 500);
}
