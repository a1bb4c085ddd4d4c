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
use std::time::Instant;

use winit::event_loop::EventLoopProxy;

pub struct Alarm(Sender<Instant>);

impl Alarm {
    /// Starts the thread, which ends after the alarm is dropped.
    pub fn start(event_loop: EventLoopProxy<()>) -> Self {
        let (sender, deadlines) = mpsc::channel::<Instant>();
        thread::spawn(move || {
            while let Ok(first) = deadlines.recv() {
                let mut next = Some(first);
                while let Some(deadline) = next {
                    thread::sleep(deadline.saturating_duration_since(Instant::now()));
                    next = deadlines.try_iter().last();
                }
                // This fails only if the event loop has ended.
                event_loop.send_event(()).ok();
            }
        });
        Self(sender)
    }

    /// Sends one user event at `deadline`, in place of any that was still to come. A sleep can't be
    /// interrupted, so the event never comes before the deadline that it replaces.
    pub fn set(&self, deadline: Instant) {
        // The thread runs for as long as the alarm exists, so this can't fail.
        self.0.send(deadline).ok();
    }
}
