//! Inputs, baselines and measuring, for the benchmarks and the report.

mod cases;
// Only compiled here to be checked: `process` builds it as a program.
#[expect(dead_code)]
mod floor;
mod idiomatic;
mod inputs;
mod library;
mod process;
mod tokenizers;

pub use cases::{Case, Contender, cases};
pub use process::{Programs, Usage};
use std::path::Path;
use std::time::Duration;
pub use tokenizers::{TOKENIZERS, tokenizer_tasks};

/// The root of the workspace.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("a package within the workspace")
}

/// The median time of each of `count` contenders. They take turns, in an order that rotates, so
/// that the machine's noise falls on all alike.
pub fn medians(
    count: usize,
    rounds: usize,
    mut time: impl FnMut(usize) -> Duration,
) -> Vec<Duration> {
    let mut times = vec![Vec::new(); count];
    for round in 0..rounds {
        for contender in (0..count).map(|turn| (round + turn) % count) {
            times[contender].push(time(contender));
        }
    }
    times.iter_mut().map(|times| *times.select_nth_unstable(rounds / 2).1).collect()
}
