//! A uniform grid, as a game would write for itself.

/// The bodies of each row of cells lie side by side, so a query reads one slice for each row.
#[derive(Clone)]
pub struct Grid {
    cells_per_unit: f64,
    side: usize,
    starts: Vec<u32>,
    bodies: Vec<u32>,
}

impl Grid {
    /// It covers the square from the origin to `width`. Whatever is outside belongs to its edge.
    pub fn new(width: f64, cell: f64) -> Self {
        let side = (width / cell).ceil() as usize;
        Self {
            cells_per_unit: 1.0 / cell,
            side,
            starts: vec![0; side * side + 1],
            bodies: Vec::new(),
        }
    }

    pub fn fill(&mut self, places: impl ExactSizeIterator<Item = [f64; 2]> + Clone) {
        self.starts.fill(0);
        self.bodies.resize(places.len(), 0);
        for place in places.clone() {
            let cell = self.cell(place);
            self.starts[cell] += 1;
        }
        for cell in 1..self.starts.len() {
            self.starts[cell] += self.starts[cell - 1];
        }
        for (index, place) in (0..).zip(places) {
            let cell = self.cell(place);
            self.starts[cell] -= 1;
            self.bodies[self.starts[cell] as usize] = index;
        }
    }

    /// Visits every body within `reach` of a point, and a few more.
    #[inline]
    pub fn visit_near(&self, [x, y]: [f64; 2], reach: f64, mut visit: impl FnMut(usize)) {
        let (left, right) = (self.line(x - reach), self.line(x + reach) + 1);
        for row in self.line(y - reach)..self.line(y + reach) + 1 {
            let [from, to] =
                [left, right].map(|column| self.starts[row * self.side + column] as usize);
            self.bodies[from..to].iter().for_each(|&body| visit(body as usize));
        }
    }

    fn cell(&self, [x, y]: [f64; 2]) -> usize {
        self.line(y) * self.side + self.line(x)
    }

    fn line(&self, coordinate: f64) -> usize {
        ((coordinate * self.cells_per_unit) as u32 as usize).min(self.side - 1)
    }
}
