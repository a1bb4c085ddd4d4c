//! The build script. It copies the manual's pages for `src/manual.rs`, with links that work in
//! rustdoc, and makes no code.
//!
//! The pages link to each other and to their pictures by relative paths, which work in the
//! repository. Rustdoc names its pages differently, and copies no other files.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

const PAGES_AT_THE_ROOT: [&str; 2] = ["README.md", "CHANGELOG.md"];

fn main() {
    for path in PAGES_AT_THE_ROOT.into_iter().chain(["docs"]) {
        println!("cargo::rerun-if-changed={path}");
    }
    // Some build systems copy only a crate's code. A game must still build there.
    if let Err(error) = copy_pages() {
        println!("cargo::warning=the manual's pages could not be copied for rustdoc: {error}");
    }
}

fn copy_pages() -> io::Result<()> {
    let copies = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::create_dir_all(copies.join("docs"))?;
    let mut files = PAGES_AT_THE_ROOT.map(PathBuf::from).to_vec();
    for entry in fs::read_dir("docs")? {
        files.push(entry?.path());
    }
    for page in files.iter().filter(|file| module_of(file).is_some()) {
        let mut copy = Vec::new();
        for (index, part) in fs::read_to_string(page)?.split("```").enumerate() {
            let is_code = index % 2 == 1;
            copy.push(if is_code { part.to_owned() } else { rewrite_links(part, page)? });
        }
        fs::write(copies.join(page), copy.join("```"))?;
    }
    Ok(())
}

/// Rewrites each `[label](target)` in a piece of a page's prose.
fn rewrite_links(mut prose: &str, page: &Path) -> io::Result<String> {
    let mut done = String::new();
    while let Some((before, rest)) = prose.split_once("](") {
        let (Some((text, label)), Some((target, after))) =
            (before.rsplit_once('['), rest.split_once(')'))
        else {
            break;
        };
        done += text;
        let is_code = done.matches('`').count() % 2 == 1;
        done += &if is_code || target.starts_with('#') || target.contains("://") {
            format!("[{label}]({target})")
        } else {
            link_to_file(label, target, page)?
        };
        prose = after;
    }
    Ok(done + prose)
}

fn link_to_file(label: &str, target: &str, page: &Path) -> io::Result<String> {
    let (path, heading) = target.split_at(target.find('#').unwrap_or(target.len()));
    let file = path.strip_prefix("../").map_or_else(|| page.with_file_name(path), PathBuf::from);
    if let Some(module) = module_of(&file) {
        return Ok(format!("[{label}]({module}{heading})"));
    }
    if let Some(kind) = media_type_of_picture(&file) {
        let bytes: String = fs::read(&file)?.iter().map(|byte| format!("%{byte:02X}")).collect();
        return Ok(format!("[{label}](data:{kind},{bytes})"));
    }
    // Rustdoc has no page for any other file, so say where the file is.
    let place = format!("`{}`", file.display());
    let label_is_part_of_path = label.starts_with('`') && place.contains(label.trim_matches('`'));
    Ok(if label_is_part_of_path { place } else { format!("{label} (in {place})") })
}

/// The module that shows `file`, if the file is a page of the manual.
fn module_of(file: &Path) -> Option<String> {
    let name = file.strip_prefix("docs").unwrap_or(file).to_str()?.strip_suffix(".md")?;
    match name {
        "README" => Some("crate::manual".to_owned()),
        _ if name.contains(['/', '.']) => None,
        _ => Some(format!("crate::manual::{}", name.to_lowercase().replace('-', "_"))),
    }
}

fn media_type_of_picture(file: &Path) -> Option<&'static str> {
    match file.extension()?.to_str()? {
        "png" => Some("image/png"),
        "svg" => Some("image/svg+xml"),
        _ => None,
    }
}
