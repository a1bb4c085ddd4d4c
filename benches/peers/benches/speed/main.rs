//! steadystep beside its peers, in one run. It ends with a table of ratios, and tables of errors.

mod bodies;
mod frames;
mod pool;
mod timers;

fn main() {
    steadystep_peers::race::run_and_compare(|races| {
        frames::run(races);
        timers::run(races);
        bodies::run(races);
        pool::run(races);
    });
    pool::print_errors();
}
