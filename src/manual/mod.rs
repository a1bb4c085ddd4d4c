//! The manual: how to use steadystep in a game, page by page. Start with [`choosing_a_loop`].
//!
#![doc = include_str!("../../docs/frame-tick-step.svg")]

// Readers get a page with `links.md` in front, so that its links work in rustdoc. Doctests come from
// the page alone, so that a failure names the file to edit. They need `serde`, which is always on
// for tests in the repository, but not in the published package.
macro_rules! pages {
    ($($(#[$attribute:meta])* $module:ident: $file:literal $(and $picture:literal)?,)*) => {$(
        $(#[$attribute])*
        #[cfg_attr(not(doctest), doc = include_str!("links.md"))]
        #[cfg_attr(
            any(not(doctest), feature = "serde"),
            doc = include_str!(concat!("../../", $file))
        )]
        // rustdoc has no files beside its pages, so a picture is put into the page itself.
        $(#[doc = ""] #[doc = include_str!(concat!("../../", $picture))])?
        pub mod $module {}
    )*};
}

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
    hit_recipes: "docs/hit-recipes.md",
    hits: "docs/hits.md",
    input: "docs/input.md",
    integrations: "docs/integrations.md",
    networking: "docs/networking.md",
    performance: "docs/performance.md" and "docs/hits-speed.svg",
    #[cfg(doctest)]
    readme: "README.md",
    recipes: "docs/recipes.md",
    scheduling: "docs/scheduling.md",
}
