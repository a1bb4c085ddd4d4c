//! The scores of some runs, as text.

use std::ops::Range;
use std::time::Duration;

use super::game::Verdict;
use super::link::{HITCH, LONG_ROUTE, Link};
use super::run::{OVERLOAD, Run};
use super::score::{Score, mean};

/// Steady figures leave out this much at the start, and those for a change of route cover it.
pub const SETTLING: Duration = Duration::from_secs(10);

/// Means over runs on one link.
pub struct Report {
    spans: Vec<(&'static str, Range<Duration>, Vec<Score>)>,
    verdicts: Vec<Option<Verdict>>,
}

impl Report {
    pub fn new(link: &Link) -> Self {
        Self::of(match link {
            Link::MadeUp => vec![
                ("steady", SETTLING..LONG_ROUTE.start),
                ("route change", LONG_ROUTE.start..LONG_ROUTE.start + SETTLING),
                ("after the hitch", HITCH.end..link.length()),
            ],
            Link::Recorded(_) => vec![("once settled", SETTLING..link.length())],
        })
    }

    /// For runs on the made-up link with an overloaded server.
    pub fn of_overload() -> Self {
        let settled = OVERLOAD.end + SETTLING;
        Self::of(vec![
            ("overloaded", OVERLOAD),
            ("recovering", OVERLOAD.end..settled),
            ("afterwards", settled..LONG_ROUTE.start),
        ])
    }

    fn of(spans: Vec<(&'static str, Range<Duration>)>) -> Self {
        let spans = spans.into_iter().map(|(name, span)| (name, span, Vec::new())).collect();
        Self { spans, verdicts: Vec::new() }
    }

    /// `None` if the client played for too little of the run to be scored.
    pub fn add(&mut self, run: &Run) -> Option<()> {
        for (_, span, scores) in &mut self.spans {
            scores.push(run.score(span.clone())?);
        }
        self.verdicts.push(run.server.verdict);
        Some(())
    }

    /// One figure's mean for each span.
    pub fn means(&self, figure: fn(&Score) -> f64) -> Vec<f64> {
        self.spans.iter().filter_map(|(_, _, scores)| mean(scores.iter().map(figure))).collect()
    }

    pub fn text(&self) -> String {
        let line = |name: &str, cells: Vec<String>| {
            cells.iter().fold(format!("{name:24}"), |line, cell| format!("{line}{cell:>17}")) + "\n"
        };
        let row = |name, decimals: usize, figure| {
            line(name, self.means(figure).iter().map(|mean| format!("{mean:.decimals$}")).collect())
        };
        let seconds = |span: &Range<Duration>| {
            format!("{} to {} s", span.start.as_secs(), span.end.as_secs())
        };
        [
            line("", self.spans.iter().map(|(name, ..)| name.to_string()).collect()),
            line("", self.spans.iter().map(|(_, span, _)| seconds(span)).collect()),
            "Snapshots\n".into(),
            row("  delay (ms)", 1, |score| score.delay),
            row("  frames starved (%)", 3, |score| score.starved_percent),
            row("  time starved (ms)", 0, |score| score.starved_time),
            "Inputs\n".into(),
            row("  lead (ms)", 1, |score| score.lead),
            row("  late (%)", 3, |score| score.late_percent),
            row("  late", 1, |score| score.late),
            row("  never sent, or lost", 1, |score| score.missing),
            row("  speed's RMS from 1 (%)", 3, |score| score.speed_rms_percent),
            self.shots(),
        ]
        .concat()
    }

    fn shots(&self) -> String {
        let verdicts = || self.verdicts.iter().flatten();
        let hits = verdicts().filter(|verdict| verdict.is_hit()).count();
        let rewound = mean(verdicts().map(|verdict| verdict.rewound));
        match rewound.zip(mean(verdicts().map(|verdict| verdict.not_rewound))) {
            Some((rewound, not_rewound)) => format!(
                "\nShots: {hits} of {} hit, {rewound:.2} m from the centre; without rewinding, {not_rewound:.2} m.\n",
                self.verdicts.len()
            ),
            None => "\nNo shot reached the server in time.\n".into(),
        }
    }
}
