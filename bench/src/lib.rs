//! Inputs, baselines and measuring, for the benchmarks and the report.

mod cases;
mod dictionaries;
mod idiomatic;
mod inputs;
mod library;
mod process;
mod races;
mod shapes;
mod tokenizers;

/// These are only compiled here to be checked. `races` builds them as programs.
#[expect(dead_code)]
mod programs {
    mod floor;
    mod macro_sums;
    mod plain_sums;
    pub mod shapes_on_std;
    #[cfg(unix)]
    mod tuned;
}

pub use cases::{Case, Contender, cases};
pub use dictionaries::{DictionaryTask, dictionary_tasks};
use inputs::Random;
pub use process::Usage;
pub use races::{Race, Track, races};
pub use shapes::{SHAPES, Shape};
use std::path::Path;
use std::time::Duration;
pub use tokenizers::{TOKENIZERS, tokenizer_tasks};

/// The root of the workspace.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("a package within the workspace")
}

/// The median time of each of `count` contenders. They take turns, shuffled in each round, so
/// that neither the machine's noise nor the one that ran before favours any.
pub fn medians(
    count: usize,
    rounds: usize,
    mut time: impl FnMut(usize) -> Duration,
) -> Vec<Duration> {
    let mut times = vec![Vec::new(); count];
    let (mut random, mut order) = (Random(1), Vec::from_iter(0..count));
    for _ in 0..rounds {
        for last in 1..count {
            order.swap(last, random.within(0..=last));
        }
        for &contender in &order {
            times[contender].push(time(contender));
        }
    }
    times.iter_mut().map(|times| *times.select_nth_unstable(rounds / 2).1).collect()
}
