//! Plays the game through a pseudo-terminal, and reads every screen that it draws.
//!
//! Nothing here depends on how fast the machine is. The one time limit only ends a hung test.
#![cfg(unix)]

use std::io::{BufReader, Read, Write};
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, PtySize, native_pty_system};

const PROGRAM: &str = env!("CARGO_BIN_EXE_terminal");
const UP: &str = "\x1b[A";
const LEFT: &str = "\x1b[D";

struct Screen(String);

impl Screen {
    /// The number before these words, in the status line.
    fn number(&self, words: &str) -> u64 {
        let (before, _) = self.0.split_once(words).unwrap();
        before.split_whitespace().last().unwrap().parse().unwrap()
    }

    fn head(&self) -> (usize, usize) {
        self.0.lines().enumerate().find_map(|(y, row)| Some((row.find('@')? / 2, y))).unwrap()
    }
}

struct Game {
    process: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    screens: Receiver<Screen>,
}

impl Game {
    fn start(moves_a_second: &str) -> Self {
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(PROGRAM);
        command.arg(moves_a_second);
        let process = pty.slave.spawn_command(command).unwrap();

        let output = BufReader::new(pty.master.try_clone_reader().unwrap());
        let (sender, screens) = mpsc::channel();
        thread::spawn(move || {
            let (mut terminal, mut pending) = (vt100::Parser::default(), Vec::new());
            for byte in output.bytes().map_while(Result::ok) {
                pending.push(byte);
                if pending.ends_with(b"Q quits.") {
                    terminal.process(&std::mem::take(&mut pending));
                    sender.send(Screen(terminal.screen().contents())).ok();
                }
            }
        });
        let game = Self { process, keyboard: pty.master.take_writer().unwrap(), screens };
        game.wait_for(|screen| screen.0.contains("playing"));
        game
    }

    fn press(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    fn signal(&self, name: &str) {
        let id = self.process.process_id().unwrap();
        let kill = Command::new("sh").args(["-c", &format!("kill -{name} {id}")]).status();
        assert!(kill.unwrap().success());
    }

    fn wait_for(&self, mut is_wanted: impl FnMut(&Screen) -> bool) -> Screen {
        let deadline = Instant::now() + Duration::from_secs(60);
        loop {
            let left = deadline.checked_duration_since(Instant::now());
            let screen = left.and_then(|left| self.screens.recv_timeout(left).ok());
            let screen = screen.expect("the wanted screen never came");
            if is_wanted(&screen) {
                return screen;
            }
        }
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        if let Ok(None) = self.process.try_wait() {
            self.process.kill().ok();
        }
    }
}

#[test]
fn a_key_wakes_it_long_before_the_next_move() {
    let mut game = Game::start("0.001");
    game.press(" ");
    assert_eq!(game.wait_for(|screen| screen.0.contains("paused")).head(), (3, 6));

    game.press(&format!("{UP}{LEFT}nn"));
    let screen = game.wait_for(|screen| screen.number("moves") == 2);
    println!("{}", screen.0);
    assert_eq!(screen.head(), (2, 5));

    game.press("q");
    assert!(game.process.wait().unwrap().success());
}

#[test]
fn a_stall_is_dropped_and_the_snake_never_jumps() {
    let game = Game::start("20");
    let mut moves = 0;
    let mut moves_one_cell = |screen: &Screen| {
        let before = std::mem::replace(&mut moves, screen.number("moves"));
        assert!(moves <= before + 1, "it jumped:\n{}", screen.0);
        assert_eq!(screen.head(), ((3 + moves as usize) % 30, 6));
        moves
    };
    let dropped = game.wait_for(|screen| moves_one_cell(screen) >= 3).number("ms dropped");

    game.signal("STOP");
    thread::sleep(Duration::from_secs(1));
    game.signal("CONT");

    // A game that caught up by the default `max_lag` would drop at most 750 ms of this.
    let screen = game.wait_for(|screen| {
        moves_one_cell(screen);
        screen.number("ms dropped") >= dropped + 850
    });
    game.wait_for(|later| moves_one_cell(later) >= screen.number("moves") + 3);
}

#[test]
fn it_says_why_it_cannot_start() {
    for (rate, cause) in [("fast", "\"fast\""), ("-3", "-3"), ("10", "needs a terminal")] {
        let output = Command::new(PROGRAM).arg(rate).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && said.contains(cause), "{said}");
    }
}
