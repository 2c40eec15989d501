//! Seeded workspaces, whose bundles must print what cargo's builds print.
//!
//! `JUDGE_SEEDS=100..600 cargo test generated` tries those seeds in place of the usual few.

mod items;
mod workspace;

use crate::project::Project;
use std::ops::Range;
pub use workspace::Random;

pub fn seeds() -> Range<u64> {
    let seeds = std::env::var("JUDGE_SEEDS").unwrap_or("0..4".into());
    let (first, end) = seeds.split_once("..").expect("a range");
    first.parse().unwrap()..end.parse().unwrap()
}

#[test]
fn bundles_print_what_cargo_prints() {
    for seed in seeds() {
        let text = workspace::generate(seed);
        let (project, context) = (Project::new(&text), format!("seed {seed}:\n{text}"));
        let by_cargo = project.output_by_cargo();
        project.sample("1", "", &by_cargo);
        let bundled = project.judge("bundle app -o -");
        // A warning or the whole library would hide a fault.
        assert!(
            bundled.code == Some(0) && !bundled.stderr.contains("warning"),
            "{context}\n{}",
            bundled.stderr
        );
        assert!(!bundled.stdout.contains("never_called"), "{context}\n{}", bundled.stdout);
        assert_eq!(project.output_of(&bundled.stdout, &[]), by_cargo, "{context}");
    }
}
