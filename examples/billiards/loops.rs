//! Three ways to play a tick. They share the table's physics and its overlap test.

use scenes::table::Table;
use steadystep::{Error, Tick};

#[derive(Clone, Copy)]
pub enum Loop {
    WholeTicks,
    ShortSteps,
    Contacts,
}

impl Loop {
    pub const ALL: [Self; 3] = [Self::WholeTicks, Self::ShortSteps, Self::Contacts];

    pub fn name(self) -> &'static str {
        match self {
            Self::WholeTicks => "once a tick",
            Self::ShortSteps => "every quarter radius",
            Self::Contacts => "at each contact",
        }
    }

    /// Plays one tick, and shows `after_step` the table as each step ends.
    pub fn play<const BALLS: usize>(
        self,
        table: &mut Table<BALLS>,
        tick: Tick,
        mut after_step: impl FnMut(&Table<BALLS>),
    ) -> Result<(), Error> {
        let mut steps = tick.steps();
        while let Some(mut step) = match self {
            Self::ShortSteps => steps.next_for(&table.balls)?,
            Self::WholeTicks | Self::Contacts => steps.next_within(f64::INFINITY)?,
        } {
            if let Self::Contacts = self {
                table.end_at_first_contact(&mut steps, &mut step);
            }
            table.advance(step.dt());
            after_step(table);
        }
        Ok(())
    }
}
