//! Compiles and runs the code in the manual.
#![cfg(doctest)]

#[doc = include_str!("../README.md")]
struct Readme;
#[doc = include_str!("../docs/choosing-a-loop.md")]
struct ChoosingALoop;
#[doc = include_str!("../docs/recipes.md")]
struct Recipes;
#[doc = include_str!("../docs/fast-bodies.md")]
struct FastBodies;
#[doc = include_str!("../docs/drawing.md")]
struct Drawing;
#[doc = include_str!("../docs/game-time.md")]
struct GameTime;
#[doc = include_str!("../docs/networking.md")]
struct Networking;
#[doc = include_str!("../docs/audio.md")]
struct Audio;
#[doc = include_str!("../tests/released/programs.md")]
struct FirstRelease;
