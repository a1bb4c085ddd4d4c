mod common;

use std::fmt::Write;

use common::displays::{Fault, measure, vsync};
use common::*;
use steadystep::{ButtonLatch, EventQueue, Interpolated, Motion, Pacer, Rate, Stats, Stepper};

#[test]
fn nothing_allocates_with_everything_on() {
    let frames = measure(vsync(60.0, 1_000).chain([3_000.0, 400.0]), Fault::Drops(0.1, 2.0), 1);
    let mut title = String::with_capacity(200);
    let mut steps_taken = 0;

    let counts = allocation_counter::measure(|| {
        let mut stepper = started(fixed(60).smoothing(true).budget(ms(5)).max_ticks_per_frame(4));
        let mut on_the_real_clock = Stepper::fixed(Rate::HZ_60);
        let mut pacer = Pacer::new(Rate::HZ_60).with_clock(steadystep::ManualClock::new());
        let (mut stats, mut events) = (Stats::new(), EventQueue::<bool>::new());
        let (mut button, mut x) = (ButtonLatch::new(), Interpolated::new(0.0));
        for &(delta, _) in &frames {
            pacer.wait();
            on_the_real_clock.begin_frame();
            stepper.clock_mut().advance(delta);
            events.push(stepper.ticked_until(), true).unwrap();
            let frame = stepper.begin_frame();
            while let Some(tick) = stepper.next_tick() {
                std::iter::from_fn(|| events.pop_until(stepper.ticked_until()))
                    .for_each(|down| button.set(down));
                let mut steps = tick.steps();
                while steps.next_for([Motion::new(1e4, 1.0); 9]).unwrap().is_some() {
                    steps_taken += 1;
                }
                tick.steps().next_for_columns([&[1.0_f32; 9]], &[1.0; 9]).unwrap();
                x.push(x.at(stepper.alpha()) + f64::from(button.take().presses()));
            }
            stats.record(frame, &stepper);
            title.clear();
            write!(title, "{stats}").unwrap();
            drain(&mut stepper.preview(ms(50)));
        }
    });
    assert_eq!(counts.count_total, 0);
    assert!(steps_taken > 7_000);
    assert_eq!(
        allocation_counter::measure(|| drop(std::hint::black_box(title.clone()))).count_total,
        1
    );
}
