//! A snake that never hurries after a stall, and wakes on a key.
//!
//! The one argument is the moves a second, which is 10 by default.

mod snake;

use std::error::Error;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::time::Duration;

use crossterm::event::{self, KeyCode, KeyEvent, KeyModifiers};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, queue};
use snake::Snake;
use steadystep::{Rate, Stepper};

fn play(mut stepper: Stepper) -> io::Result<()> {
    let mut snake = Snake::new();
    let mut key: Option<KeyEvent> = None;
    loop {
        stepper.begin_frame();
        match key.map(|key| (key.code, key.modifiers)) {
            Some((KeyCode::Left, _)) => snake.steer((-1, 0)),
            Some((KeyCode::Right, _)) => snake.steer((1, 0)),
            Some((KeyCode::Up, _)) => snake.steer((0, -1)),
            Some((KeyCode::Down, _)) => snake.steer((0, 1)),
            Some((KeyCode::Char(' '), _)) if stepper.is_paused() => stepper.resume(),
            Some((KeyCode::Char(' '), _)) => stepper.pause(),
            Some((KeyCode::Char('n'), _)) => stepper.tick_once(),
            Some((KeyCode::Char('q'), _) | (KeyCode::Char('c'), KeyModifiers::CONTROL)) => {
                return Ok(());
            }
            _ => {}
        }
        if stepper.next_tick().is_some() {
            snake.advance();
        }
        draw(&snake, &stepper)?;
        key = wait_for_key(stepper.time_to_sleep())?;
    }
}

fn wait_for_key(limit: Duration) -> io::Result<Option<KeyEvent>> {
    Ok(if event::poll(limit)? { event::read()?.as_key_press_event() } else { None })
}

fn draw(snake: &Snake, stepper: &Stepper) -> io::Result<()> {
    let state = if stepper.is_paused() { "paused" } else { "playing" };
    let (moves, dropped) = (stepper.ticks(), stepper.dropped().as_millis());
    let mut screen = io::BufWriter::new(io::stdout());
    queue!(screen, cursor::MoveTo(0, 0))?;
    write!(screen, "{snake}{state}, {moves} moves, {dropped} ms dropped")?;
    queue!(screen, Clear(ClearType::UntilNewLine))?;
    write!(screen, "\r\nArrows steer. Space pauses, then N moves once. Q quits.")?;
    screen.flush()
}

fn run() -> Result<(), Box<dyn Error>> {
    let hz = std::env::args().nth(1).unwrap_or_else(|| "10".into());
    let hz = hz.parse().map_err(|_| format!("the moves a second must be a number, not {hz:?}"))?;
    let stepper = Stepper::builder().rate(Rate::from_hz(hz)?).max_lag(Duration::ZERO).build()?;
    if !io::stdout().is_terminal() {
        return Err("this example needs a terminal".into());
    }

    terminal::enable_raw_mode()?;
    let played =
        execute!(io::stdout(), EnterAlternateScreen, cursor::Hide).and_then(|()| play(stepper));
    terminal::disable_raw_mode()?;
    execute!(io::stdout(), cursor::Show, LeaveAlternateScreen)?;
    Ok(played?)
}

fn main() -> ExitCode {
    run()
        .inspect_err(|error| eprintln!("{error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
