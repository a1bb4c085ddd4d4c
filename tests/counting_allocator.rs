//! What allocates. These tests replace the allocator, so they need a process of their own.

mod common;

mod allocation {
    mod body_steps;
    mod frames;
    mod hits;
    mod real_moments;
    mod sleepers;
}
