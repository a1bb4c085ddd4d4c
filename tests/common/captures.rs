//! Real frame times, from a folder outside the repository.

#[path = "../../examples/timeline/capture/mod.rs"]
mod capture;

pub struct Capture {
    pub name: String,
    pub rows: Vec<capture::Row>,
}

pub fn all() -> Vec<Capture> {
    let folder = std::env::var_os("STEADYSTEP_CAPTURES").expect("STEADYSTEP_CAPTURES is not set");
    let mut paths: Vec<_> =
        std::fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "csv"));
    paths.sort();
    assert!(!paths.is_empty(), "the folder has no CSV file");
    let read = |path: std::path::PathBuf| {
        let mut rows = Vec::new();
        capture::read_file(&path, None, |row| rows.push(row)).unwrap();
        Capture { name: path.file_stem().unwrap().to_string_lossy().into_owned(), rows }
    };
    paths.into_iter().map(read).collect()
}
