//! The game's rules, which know nothing of time or of the terminal.

use std::collections::VecDeque;
use std::fmt;

const WIDTH: i32 = 30;
const HEIGHT: i32 = 12;
/// Enough for a quick U-turn.
const MOST_QUEUED_TURNS: usize = 2;

/// A column and a row, or a step from one cell to the next.
pub type Cell = (i32, i32);

pub struct Snake {
    /// The head comes first.
    body: VecDeque<Cell>,
    heading: Cell,
    turns: VecDeque<Cell>,
    food: Cell,
}

impl Snake {
    pub fn new() -> Self {
        let body = VecDeque::from([(3, 6), (2, 6), (1, 6)]);
        Self { body, heading: (1, 0), turns: VecDeque::new(), food: (20, 3) }
    }

    /// Queues a turn, so that two quick keys in one tick both count.
    pub fn steer(&mut self, to: Cell) {
        let from = *self.turns.back().unwrap_or(&self.heading);
        let is_right_angle = from.0 * to.0 + from.1 * to.1 == 0;
        if is_right_angle && self.turns.len() < MOST_QUEUED_TURNS {
            self.turns.push_back(to);
        }
    }

    /// Moves one cell, wrapping round the edges. A snake that bites itself loses the rest of its tail.
    pub fn advance(&mut self) {
        self.heading = self.turns.pop_front().unwrap_or(self.heading);
        let head = moved(self.body[0], self.heading);
        if head == self.food {
            self.food = moved(self.food, (17, 5));
        } else {
            self.body.pop_back();
        }
        if let Some(bitten) = self.body.iter().position(|&cell| cell == head) {
            self.body.truncate(bitten);
        }
        self.body.push_front(head);
    }

    fn symbol_at(&self, cell: Cell) -> &'static str {
        match self.body.iter().position(|&part| part == cell) {
            Some(0) => "@ ",
            Some(_) => "o ",
            None if cell == self.food => "* ",
            None => ". ",
        }
    }
}

fn moved((x, y): Cell, (by_x, by_y): Cell) -> Cell {
    ((x + by_x).rem_euclid(WIDTH), (y + by_y).rem_euclid(HEIGHT))
}

/// The board, with the line ends that a terminal in raw mode needs.
impl fmt::Display for Snake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for y in 0..HEIGHT {
            (0..WIDTH).try_for_each(|x| f.write_str(self.symbol_at((x, y))))?;
            f.write_str("\r\n")?;
        }
        Ok(())
    }
}
