//! Which column holds what.

use csv::StringRecord;

/// In order of preference. PresentMon 2.0 has only the last, which is part of a frame.
const FRAME_NAMES: [&str; 5] =
    ["framems", "msbetweenpresents", "frametime", "frametimems", "cpubusy"];
/// A column called just `ms` holds frame times if it stands beside one of these.
const COUNTER_NAMES: [&str; 7] =
    ["frame", "frames", "frameindex", "frameno", "framenumber", "index", "n"];

/// The columns' plain names. A bare list has none.
#[derive(Default)]
pub struct Header {
    pub names: Vec<String>,
    /// The column of frame times.
    pub frame: usize,
    /// One column, under a heading like `frame,ms`. So `1,16` might be two cells.
    pub comma_is_ambiguous: bool,
}

impl Header {
    /// `None` unless the row names a column of frame times.
    pub fn new(cells: &StringRecord) -> Option<Self> {
        let names = Vec::from_iter(cells.iter().map(plain_name));
        let column = |wanted: &str| names.iter().position(|name| name == wanted);
        let beside_counter = || COUNTER_NAMES.into_iter().find_map(column).and(column("ms"));
        let frame = FRAME_NAMES.into_iter().find_map(column).or_else(beside_counter)?;
        // Alone, `frametime` says nothing of its unit, and is a bare list's title.
        let is_usable =
            names != ["frametime"] && (names[frame] != "cpubusy" || column("cpuwait").is_some());
        let comma_is_ambiguous = names.len() == 1 && cells[0].contains(',');
        is_usable.then_some(Self { names, frame, comma_is_ambiguous })
    }

    /// Whether the row's cells may be one heading that a comma has split, as in `Frame, ms`.
    pub fn may_be_one_heading(cells: &StringRecord) -> bool {
        cells.iter().filter(|cell| !plain_name(cell).is_empty()).count() > 1
            && FRAME_NAMES.contains(&plain_name(cells.as_slice()).as_str())
    }

    pub fn has(&self, wanted: &str) -> bool {
        self.names.iter().any(|name| name == wanted)
    }

    /// Empty if the header or the row lacks that column.
    pub fn cell<'a>(&self, cells: &[&'a str], wanted: &str) -> &'a str {
        self.names.iter().zip(cells).find(|(name, _)| *name == wanted).map_or("", |(_, cell)| cell)
    }

    pub fn frame_name(&self) -> &str {
        self.names.get(self.frame).map_or("", String::as_str)
    }

    pub fn is_mangohud(&self) -> bool {
        self.has("frametime") && self.has("fps") && self.has("elapsed")
    }

    /// Whether the column's name, or the tool that wrote it, tells the unit.
    pub fn unit_is_known(&self) -> bool {
        let is_from_a_tool = self.has("swapchainaddress") || self.has("displayedtime");
        !matches!(self.frame_name(), "" | "frametime") || is_from_a_tool || self.is_mangohud()
    }

    /// Refuses a row with more cells than the header accounts for.
    pub fn check_width(&self, cells: &[&str]) -> Result<(), String> {
        let (found, named) = (cells.len(), self.names.len());
        // OCAT adds cells to its first row for each further GPU.
        let may_be_longer = || self.has("motherboard") || self.has("gpumemorymb");
        if named == 0 && (found > 1 || cells[0].contains(['\t', '|'])) {
            Err("the row has several cells, but no header names a column of frame times".into())
        } else if found > named.max(1) && !may_be_longer() {
            Err(format!("the row has {found} cells, not {named}; quote decimal commas"))
        } else if self.comma_is_ambiguous && cells[0].trim_matches(',').contains(',') {
            Err("the comma may be a decimal mark or part two columns; name the column of frame times frame_ms".into())
        } else {
            Ok(())
        }
    }
}

/// `Frame (ms)`, `FRAME_MS` and `frame_ms` are one name.
pub fn plain_name(cell: &str) -> String {
    cell.replace(|letter: char| !letter.is_ascii_alphanumeric(), "").to_ascii_lowercase()
}
