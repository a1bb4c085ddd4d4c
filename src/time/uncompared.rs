//! A field that `==` passes over.

/// Equal to any other, so that ticks and steps compare by what they do and not by where they are.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Uncompared<T>(pub(crate) T);

impl<T> PartialEq for Uncompared<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
