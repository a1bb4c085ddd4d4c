//! What allocates. These tests replace the allocator, so they need a process of their own.

mod common;

mod allocation {
    mod contacts;
    mod frames;
    mod hits;
    mod real_moments;
    mod sleepers;
}
