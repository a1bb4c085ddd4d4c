//! The manual's loops, line for line, on a made-up machine with stalls and commands.

mod machine;

mod as_printed;
mod emulator;
mod idle;
mod pictures;
mod server;
mod terminal;
mod threads;
mod window;
