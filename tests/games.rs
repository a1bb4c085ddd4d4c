//! The tests that play whole games from `examples/scenes`. They are a program of their own because
//! that crate isn't published, so the packaged crate has to leave them out.

mod common;

mod games {
    mod bullets;
    mod capture_files;
    mod captures;
    mod determinism;
    mod drawing;
    mod exact_pool;
    mod flipper;
    mod netplay;
    mod preview;
    mod real_frame_times;
    mod song;
    mod tunnelling;
}
