//! Which column holds what.

use super::text::Splitter;

/// Semicolons come first: where they are used, a comma is a decimal mark.
const DELIMITERS: [u8; 4] = *b";\t,|";
/// In order of preference. PresentMon 2.0 has only the last, which is part of a frame.
const FRAME_NAMES: [&str; 5] =
    ["framems", "msbetweenpresents", "frametime", "frametimems", "cpubusy"];

/// The default is that of a bare list.
#[derive(Default)]
pub struct Header {
    pub delimiter: Option<u8>,
    pub last_column: usize,
    /// One column, under a heading like `frame,ms`. So `1,16` might be two cells.
    pub comma_is_ambiguous: bool,
    /// OCAT adds cells to its first row for each further GPU.
    pub rows_may_be_longer: bool,
    pub frame: usize,
    /// PresentMon 2.0's `CPUWait`, which is added to its `CPUBusy`.
    pub rest_of_frame: Option<usize>,
    /// Whether the column's name, or the tool that wrote it, tells the unit.
    pub unit_is_known: bool,
    /// How long the frame before was shown.
    pub display: Option<usize>,
    /// How long this frame was shown.
    pub displayed: Option<usize>,
    pub dropped: Option<usize>,
    pub frame_type: Option<usize>,
    pub present_time: Option<usize>,
    /// The program, the process and the swap chain.
    pub source: [Option<usize>; 3],
    /// MangoHud's `fps` and `elapsed`.
    pub mangohud: Option<(usize, usize)>,
}

impl Header {
    /// `None` unless the line names a column of frame times.
    pub fn parse(line: &str) -> Option<Self> {
        // Setting up a splitter is slow, so most lines are ruled out without one.
        let letters = plain_name(line);
        FRAME_NAMES.iter().find(|name| letters.contains(*name))?;
        let splits = DELIMITERS.into_iter().rev().filter_map(|by| Self::split(line, by));
        splits.max_by_key(|header| header.last_column)
    }

    fn split(line: &str, delimiter: u8) -> Option<Self> {
        let names: Vec<_> = Splitter::new(delimiter).split(line)?.iter().map(plain_name).collect();
        let column = |wanted: &str| names.iter().position(|name| name == wanted);
        // Alone, `frametime` says nothing of its unit, and is a bare list's title.
        let usable = |&name: &&str| name != "frametime" || names.len() > 1;
        let frame = FRAME_NAMES.into_iter().filter(usable).find_map(column)?;
        let any_of = |wanted: &[&str]| wanted.iter().any(|name| column(name).is_some());
        let mangohud = column("frametime").and(column("fps")).zip(column("elapsed"));
        Some(Self {
            delimiter: Some(delimiter),
            last_column: names.len().checked_sub(1)?,
            comma_is_ambiguous: names.len() == 1 && line.contains(',') && !line.contains('"'),
            rows_may_be_longer: any_of(&["motherboard", "gpumemorymb"]),
            frame,
            rest_of_frame: if names[frame] == "cpubusy" { Some(column("cpuwait")?) } else { None },
            unit_is_known: names[frame] != "frametime"
                || mangohud.is_some()
                || any_of(&["swapchainaddress", "displayedtime"]),
            display: column("displayms").or(column("msbetweendisplaychange")),
            displayed: column("displayedtime"),
            dropped: column("dropped"),
            frame_type: column("frametype"),
            present_time: names.iter().position(|name| name.starts_with("timein")),
            source: ["application", "processid", "swapchainaddress"].map(column),
            mangohud,
        })
    }

    /// A title in prose has a space after each comma.
    pub fn of_list_under(title: &str) -> Self {
        let title = title.trim_end_matches([',', ' ']).replace(", ", "");
        Self { comma_is_ambiguous: title.contains(','), ..Self::default() }
    }

    pub fn splitter(&self) -> Splitter {
        Splitter::new(self.delimiter.unwrap_or(DELIMITERS[0]))
    }
}

/// `Frame (ms)`, `FRAME_MS` and `frame_ms` are one name.
pub fn plain_name(cell: &str) -> String {
    cell.replace(|letter: char| !letter.is_ascii_alphanumeric(), "").to_ascii_lowercase()
}
