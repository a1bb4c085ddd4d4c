//! A winit loop that sleeps until the next tick. Space pauses, and Escape quits.
//!
//! Ticks run when an alarm rings, not when the window redraws, so they go on while it is hidden.

mod alarm;

use std::error::Error;
use std::num::NonZeroU32;
use std::rc::Rc;
use std::time::Duration;

use alarm::Alarm;
use softbuffer::{Context, Surface};
use steadystep::{Rate, Stepper};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::NamedKey;
use winit::window::{Window, WindowId};

type Canvas = Surface<Rc<Window>, Rc<Window>>;

struct App {
    stepper: Stepper,
    alarm: Alarm,
    canvas: Option<Canvas>,
    occluded: bool,
    /// How far across the window the marker is, from 0 to 1.
    marker: f64,
    draws: u64,
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.canvas = Some(open(event_loop).expect("a window should open"));
    }

    fn user_event(&mut self, _: &ActiveEventLoop, (): ()) {
        self.run_ticks();
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::RedrawRequested => self.draw().expect("the window should be drawable"),
            WindowEvent::CloseRequested => event_loop.exit(),
            WindowEvent::Occluded(occluded) => {
                self.occluded = occluded;
                self.report(if occluded { "hidden" } else { "shown" });
            }
            WindowEvent::KeyboardInput { event, .. }
                if event.state.is_pressed() && !event.repeat =>
            {
                if event.logical_key == NamedKey::Space {
                    self.toggle_pause();
                } else if event.logical_key == NamedKey::Escape {
                    event_loop.exit();
                }
            }
            _ => {}
        }
    }
}

impl App {
    fn run_ticks(&mut self) {
        self.stepper.begin_frame();
        while let Some(tick) = self.stepper.next_tick() {
            self.marker = (self.marker + tick.dt() / 4.0) % 1.0;
            if let Some(canvas) = self.canvas.as_ref().filter(|_| !self.occluded) {
                canvas.window().request_redraw();
            }
        }
        self.alarm.ring_after(self.stepper.time_to_sleep());
    }

    fn toggle_pause(&mut self) {
        // Beginning a frame first keeps the time before this key apart from the time after it.
        self.stepper.begin_frame();
        if self.stepper.is_paused() {
            self.stepper.resume();
            self.report("resumed");
        } else {
            self.stepper.pause();
            self.report("paused");
        }
    }

    fn draw(&mut self) -> Result<(), softbuffer::SoftBufferError> {
        let Some(canvas) = &mut self.canvas else { return Ok(()) };
        let size = canvas.window().inner_size();
        let Some((width, height)) = NonZeroU32::new(size.width).zip(NonZeroU32::new(size.height))
        else {
            return Ok(());
        };
        canvas.resize(width, height)?;
        let mut pixels = canvas.buffer_mut()?;
        for row in pixels.chunks_mut(size.width as usize) {
            let (behind, ahead) = row.split_at_mut((self.marker * f64::from(size.width)) as usize);
            behind.fill(0x4f8ff7);
            ahead.fill(0x1b1f26);
        }
        self.draws += 1;
        pixels.present()
    }

    fn report(&self, event: &str) {
        let (ticks, dropped) = (self.stepper.ticks(), self.stepper.dropped().as_millis());
        println!("{event}: ticks={ticks} draws={} dropped_ms={dropped}", self.draws);
    }
}

fn open(event_loop: &ActiveEventLoop) -> Result<Canvas, Box<dyn Error>> {
    let attributes = Window::default_attributes().with_title("steadystep on winit");
    let window =
        Rc::new(event_loop.create_window(attributes.with_inner_size(LogicalSize::new(320, 60)))?);
    Ok(Surface::new(&Context::new(window.clone())?, window)?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let event_loop =
        EventLoop::new().map_err(|_| "no display was found, and this example needs one")?;
    let alarm = Alarm::start(event_loop.create_proxy());
    alarm.ring_after(Duration::ZERO);
    Ok(event_loop.run_app(&mut App {
        // No smoothing: the stepper sets the deadlines, so it must see real time as it is.
        stepper: Stepper::fixed(Rate::HZ_30),
        alarm,
        canvas: None,
        occluded: false,
        marker: 0.0,
        draws: 0,
    })?)
}
