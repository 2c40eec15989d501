//! Whole processes. criterion cannot interleave contenders, so this has a harness of its own.

use bench::{Case, Programs};
use std::collections::HashMap;

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let has = |flag| arguments.iter().any(|argument| argument == flag);
    let filter = arguments.iter().find(|argument| !argument.starts_with('-'));
    let rounds = if has("--bench") && !has("--test") { 301 } else { 1 };

    let mut programs = HashMap::new();
    for case in bench::cases().filter(Case::is_for_processes) {
        let name = format!("process/{}", case.name());
        if has("--list") || filter.is_some_and(|filter| !name.contains(filter)) {
            continue;
        }
        let programs = programs.entry(case.problem.name).or_insert_with_key(|p| Programs::build(p));
        let usages =
            programs.measure(&case, if case.is_headline() { rounds } else { rounds.min(101) });
        println!("{name}");
        for (program, usage) in Programs::NAMES.iter().zip(&usages) {
            let ratio = usage.time.div_duration_f64(usages[0].time);
            let peak = usage.peak_kib.map_or(String::new(), |kib| format!("{kib:>7} KiB at peak"));
            println!("  {program:<10} {:>8.2?} {ratio:>6.2} x the floor {peak}", usage.time);
        }
    }
}
