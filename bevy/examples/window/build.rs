//! Copies the breakout out of the manual, so that the window plays the code that readers are given.

use std::path::Path;
use std::{env, fs};

const MANUAL: &str = "../../../docs/bevy.md";

fn main() {
    println!("cargo::rerun-if-changed={MANUAL}");
    let manual = fs::read_to_string(MANUAL).expect("the manual is in the checkout");
    let section = manual.lines().skip_while(|&line| line != "### A breakout");
    let block =
        section.skip_while(|&line| line != "```rust").skip(1).take_while(|&line| line != "```");
    let shown: Vec<_> = block.filter(|line| !line.starts_with("# ")).collect();
    assert!(!shown.is_empty(), "{MANUAL} has no Rust block under \"### A breakout\"");
    let folder = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&folder).join("breakout.rs"), shown.join("\n"))
        .expect("OUT_DIR is writable");
}
