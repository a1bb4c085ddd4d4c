//! A uniform grid that finds who is near a point.

const CELL: f64 = 1.0;
const NOBODY: u32 = u32::MAX;

/// Each cell is a linked list, so filling it allocates nothing after the first time.
#[derive(Clone)]
pub struct Grid {
    side: usize,
    first_in_cell: Vec<u32>,
    next_in_cell: Vec<u32>,
}

impl Grid {
    pub fn new(width: f64) -> Self {
        let side = (width / CELL).ceil() as usize;
        Self { side, first_in_cell: vec![NOBODY; side * side], next_in_cell: Vec::new() }
    }

    pub fn fill(&mut self, positions: impl Iterator<Item = [f64; 2]>) {
        self.first_in_cell.fill(NOBODY);
        self.next_in_cell.clear();
        for (index, [x, y]) in (0..).zip(positions) {
            let cell = self.line(y) * self.side + self.line(x);
            self.next_in_cell.push(std::mem::replace(&mut self.first_in_cell[cell], index));
        }
    }

    /// Visits everyone within `reach` of the point, and a few more.
    pub fn visit_near(&self, [x, y]: [f64; 2], reach: f64, mut visit: impl FnMut(usize)) {
        let columns = self.line(x - reach)..self.line(x + reach) + 1;
        for row in self.line(y - reach)..self.line(y + reach) + 1 {
            for &first in &self.first_in_cell[row * self.side..][columns.clone()] {
                let mut index = first;
                while index != NOBODY {
                    visit(index as usize);
                    index = self.next_in_cell[index as usize];
                }
            }
        }
    }

    /// Whatever is off the grid belongs to its edge.
    fn line(&self, coordinate: f64) -> usize {
        ((coordinate / CELL) as u32 as usize).min(self.side - 1)
    }
}
