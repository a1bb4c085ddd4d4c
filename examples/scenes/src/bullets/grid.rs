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
        for (index, position) in (0..).zip(positions) {
            let cell = self.cell(position);
            self.next_in_cell.push(std::mem::replace(&mut self.first_in_cell[cell], index));
        }
    }

    /// Records a move. `from` is the position that the grid was last given for this index.
    #[inline]
    pub fn relocate(&mut self, index: usize, from: [f64; 2], to: [f64; 2]) {
        let (from, to) = (self.cell(from), self.cell(to));
        if from == to {
            return;
        }
        let next = self.next_in_cell[index];
        let mut link = &mut self.first_in_cell[from];
        while *link as usize != index {
            let linked = *link as usize;
            link = &mut self.next_in_cell[linked];
        }
        *link = next;
        self.next_in_cell[index] = std::mem::replace(&mut self.first_in_cell[to], index as u32);
    }

    /// Visits everyone within `reach` of the point, and a few more.
    #[inline]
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

    fn cell(&self, [x, y]: [f64; 2]) -> usize {
        self.line(y) * self.side + self.line(x)
    }

    /// Whatever is off the grid belongs to its edge.
    fn line(&self, coordinate: f64) -> usize {
        ((coordinate / CELL) as u32 as usize).min(self.side - 1)
    }
}
