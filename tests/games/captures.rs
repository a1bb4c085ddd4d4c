//! Real frame times, from a folder outside the repository.

use std::path::PathBuf;

use scenes::capture;

pub struct Capture {
    pub name: String,
    pub rows: Vec<capture::Row>,
}

/// Every CSV file in the folder and below it.
pub fn all() -> Vec<Capture> {
    let folder = std::env::var_os("STEADYSTEP_CAPTURES").expect("STEADYSTEP_CAPTURES is not set");
    let mut paths = files_under(folder.into());
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "csv"));
    paths.sort();
    assert!(!paths.is_empty(), "the folder has no CSV file");
    let read = |path: PathBuf| {
        let mut rows = Vec::new();
        capture::read_file(&path, None, |row| rows.push(row))
            .unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        Capture { name: path.file_stem().unwrap().to_string_lossy().into_owned(), rows }
    };
    paths.into_iter().map(read).collect()
}

fn files_under(path: PathBuf) -> Vec<PathBuf> {
    if !path.is_dir() {
        return vec![path];
    }
    path.read_dir().unwrap().flat_map(|entry| files_under(entry.unwrap().path())).collect()
}
