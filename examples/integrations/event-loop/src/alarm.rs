//! Waking the event loop from another thread.
//!
//! While a window is dragged or resized, Windows runs a message loop of its own. winit then ignores
//! `ControlFlow::WaitUntil` and never calls `about_to_wait`, but user events still arrive.
//!
//! The thread waits with `thread::sleep`, which uses a high-resolution timer on Windows 10 (1803)
//! and later. std's other timed waits, such as `recv_timeout`, `park_timeout` and a `Condvar`'s,
//! follow Windows' 15.6 ms timer. With those, ticks at 120 Hz would come in pairs.

use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use winit::event_loop::EventLoopProxy;

pub struct Alarm(Sender<Duration>);

impl Alarm {
    /// Starts the thread, which ends after the alarm is dropped.
    pub fn start(event_loop: EventLoopProxy<()>) -> Self {
        let (sender, waits) = mpsc::channel();
        thread::spawn(move || {
            for wait in waits {
                thread::sleep(wait);
                // This fails only if the event loop has ended.
                event_loop.send_event(()).ok();
            }
        });
        Self(sender)
    }

    /// Sends one user event after `wait`. Call it once to start, and then once for each event.
    pub fn ring_after(&self, wait: Duration) {
        // The thread runs for as long as the alarm exists, so this can't fail.
        self.0.send(wait).ok();
    }
}
