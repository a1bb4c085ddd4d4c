//! Copies the parry recipe out of the manual for `tests/parry.rs`, so that the page is its one source.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let page = "../../docs/hit-recipes.md";
    println!("cargo::rerun-if-changed={page}");
    let text = fs::read_to_string(page)?;
    let from_fence = text.lines().skip_while(|&line| line != "```rust,ignore").skip(1);
    let recipe: Vec<_> = from_fence.take_while(|&line| line != "```").collect();
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("recipe.rs"), recipe.join("\n"))?)
}
