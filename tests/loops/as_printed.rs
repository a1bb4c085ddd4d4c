//! The loops in this folder are the ones that the manual prints.

const PAGE: &str = include_str!("../../docs/choosing-a-loop.md");

/// The lines that a reader sees, in each block of code under a heading.
fn printed_blocks(heading: &str) -> Vec<Vec<&'static str>> {
    let section = PAGE.split("\n##").find(|section| section.lines().next() == Some(heading));
    let blocks = section.expect(heading).split("```").skip(1).step_by(2);
    blocks
        .map(|code| code.lines().skip(1).filter(|line| !line.starts_with('#')).collect())
        .collect()
}

/// Leaves out what rustfmt may change.
fn unformatted(code: &str) -> String {
    code.chars().filter(|&c| !c.is_whitespace() && c != ';').collect()
}

/// A test chooses its own rate, and puts its own code where the manual has a comment.
fn fixed_parts(line: &str) -> impl Iterator<Item = &str> {
    let code = if line.starts_with("let rate =") { "" } else { line.split("//").next().unwrap() };
    code.split("/*").map(|part| part.rsplit("*/").next().unwrap())
}

#[test]
fn each_loop_has_at_most_15_lines_and_is_tested_as_printed() {
    for (heading, test) in [
        (" A window", include_str!("window.rs")),
        (" A server", include_str!("server.rs")),
        (" A terminal or grid game", include_str!("terminal.rs")),
        (" Two threads", include_str!("threads.rs")),
        (" An emulator", include_str!("emulator.rs")),
        (" An idle or tycoon game", include_str!("idle.rs")),
    ] {
        let lines = printed_blocks(heading).concat();
        assert!((5..=15).contains(&lines.len()), "{heading} has {} lines", lines.len());

        let test = unformatted(test);
        let mut rest = test.as_str();
        for part in lines.into_iter().flat_map(fixed_parts) {
            let found = rest.split_once(&unformatted(part));
            rest = found.unwrap_or_else(|| panic!("{heading}: its test lacks `{part}`")).1;
        }
    }
}
