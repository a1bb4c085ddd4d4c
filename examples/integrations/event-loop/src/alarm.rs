//! Waking the event loop from another thread.
//!
//! While a window is dragged or resized, Windows runs a message loop of its own. winit then ignores
//! `ControlFlow::WaitUntil` and never calls `about_to_wait`, but user events still arrive.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Instant;

use winit::event_loop::EventLoopProxy;

pub struct Alarm(Sender<Instant>);

impl Alarm {
    /// Its thread ends when the alarm is dropped.
    pub fn start(event_loop: EventLoopProxy<()>) -> Self {
        let (sender, deadlines) = mpsc::channel::<Instant>();
        thread::spawn(move || {
            let mut next = deadlines.recv().ok();
            while let Some(deadline) = next {
                let wait = deadline.saturating_duration_since(Instant::now());
                next = match deadlines.recv_timeout(wait) {
                    Err(RecvTimeoutError::Timeout) => {
                        event_loop.send_event(()).ok().and_then(|()| deadlines.recv().ok())
                    }
                    replaced => replaced.ok(),
                };
            }
        });
        Self(sender)
    }

    /// Sends one user event at `deadline`, in place of any that was still to come.
    pub fn set(&self, deadline: Instant) {
        // The thread is gone only once the event loop is.
        self.0.send(deadline).ok();
    }
}
