//! Copies the README and the manual for rustdoc, where their relative links would lead nowhere. It
//! makes no code.

use std::path::PathBuf;
use std::{env, fs, io};

const STEADYSTEP_MANUAL: &str = "https://docs.rs/steadystep/latest/steadystep/manual";
const PICTURE: &str = "window.png";

fn main() {
    for page in ["README.md", "manual.md"] {
        println!("cargo::rerun-if-changed={page}");
        // Some build systems copy only a crate's code. A game must still build there.
        if let Err(error) = copy(page) {
            println!("cargo::warning={page} could not be copied for rustdoc: {error}");
        }
    }
    println!("cargo::rerun-if-changed={PICTURE}");
}

fn copy(page: &str) -> io::Result<()> {
    let text = fs::read_to_string(page)?;
    let mut parts = text.split("](");
    let mut copy = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (target, rest) = part.split_at(part.find([')', '#']).unwrap_or(0));
        copy += &format!("]({}{rest}", target_in_rustdoc(target)?);
    }
    let copies = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(copies.join(page), copy)
}

fn target_in_rustdoc(target: &str) -> io::Result<String> {
    Ok(match (target, target.strip_suffix(".md")) {
        (PICTURE, _) => {
            let bytes = fs::read(PICTURE)?.into_iter().map(|byte| format!("%{byte:02X}"));
            format!("data:image/png,{}", bytes.collect::<String>())
        }
        ("../bevy/README.md", _) => "crate".to_owned(),
        ("../docs/bevy.md", _) => "crate::manual".to_owned(),
        (_, Some(page)) => format!("{STEADYSTEP_MANUAL}/{}/", page.replace('-', "_")),
        (_, None) => target.to_owned(),
    })
}
