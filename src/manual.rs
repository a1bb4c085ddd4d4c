//! The manual: how to use steadystep in a game, page by page.
//!
#![cfg_attr(not(doctest), doc = include_str!(concat!(env!("OUT_DIR"), "/README.md")))]
#![cfg_attr(all(doctest, feature = "serde"), doc = include_str!("../README.md"))]

// Readers get the build script's copy of a page, whose links work in rustdoc. Doctests come from
// the page itself, so that a failure names the file to edit. They need `serde`, which is always on
// for tests in the repository, but not in the published package.
macro_rules! pages {
    ($($(#[$attribute:meta])* $module:ident: $file:literal,)*) => {$(
        $(#[$attribute])*
        #[cfg_attr(not(doctest), doc = include_str!(concat!(env!("OUT_DIR"), "/", $file)))]
        #[cfg_attr(all(doctest, feature = "serde"), doc = include_str!(concat!("../", $file)))]
        pub mod $module {}
    )*};
}

// A module is named after its file, which is how `docs/copy_for_rustdoc.rs` finds it.
pages! {
    audio: "docs/audio.md",
    // The Bevy crate runs this page's code.
    #[cfg(not(doctest))]
    bevy: "docs/bevy.md",
    changelog: "CHANGELOG.md",
    choosing_a_loop: "docs/choosing-a-loop.md",
    contributing: "docs/contributing.md",
    design: "docs/design.md",
    drawing: "docs/drawing.md",
    fast_bodies: "docs/fast-bodies.md",
    game_time: "docs/game-time.md",
    guarantees: "docs/guarantees.md",
    integrations: "docs/integrations.md",
    networking: "docs/networking.md",
    performance: "docs/performance.md",
    recipes: "docs/recipes.md",
}

#[cfg(doctest)]
#[doc = include_str!("../tests/released/programs.md")]
struct FirstRelease;
