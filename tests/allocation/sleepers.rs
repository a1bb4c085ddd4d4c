use crate::common::*;
use steadystep::{Alarm, History};

#[test]
fn alarms_long_ticks_and_rollbacks_do_not_allocate() {
    let mut ahead = started(fixed(60)).preview(secs(10));
    let (mut alarm, mut past, mut fired) = (Alarm::at(ms(0)), History::<f64, 16>::new(), 0);

    let counts = allocation_counter::measure(|| {
        while let Some(tick) = ahead.next_tick() {
            let long = tick.since(tick.start() / 2).unwrap();
            if let Some(due) = alarm.fire(long) {
                (alarm, fired) = (Alarm::at(due.at() + ms(100)), fired + 1);
            }
            past.insert(tick.start(), long.dt());
            past.insert(tick.end(), alarm.remaining(tick.end()).unwrap().as_secs_f64());
            past.forget_after(tick.start());
        }
    });
    assert_eq!((counts.count_total, fired), (0, 100));
}
