//! Starts a solver's generator and reference.
//!
//! They are examples, so that `cargo run -p` still has one binary to pick, and they carry the
//! solver's name, by which `judge stress` finds them.

use crate::error::{Result, shown};
use crate::files;
use crate::solver::{Solver, chosen_in_table, stress_program};

const GENERATOR: &str = r#"//! Prints one random input for the seed in its argument. Small inputs make short failures.

fn main() {
    let seed = std::env::args().nth(1).and_then(|seed| seed.parse().ok()).unwrap_or(1);
    let mut random = Random(seed);

    let n = random.between(1, 5);
    println!("{}", n);
    let numbers: Vec<String> = (0..n).map(|_| random.between(-9, 9).to_string()).collect();
    println!("{}", numbers.join(" "));
}

/// SplitMix64, which gives unrelated numbers even for seeds that follow each other.
struct Random(u64);

impl Random {
    /// A number from `low` through `high`.
    fn between(&mut self, low: i64, high: i64) -> i64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = self.0;
        bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        let count = i128::from(high) - i128::from(low) + 1;
        (i128::from(low) + i128::from(bits ^ bits >> 31) % count) as i64
    }
}
"#;

const REFERENCE: &str = r#"//! Solves the problem in a way that is too plain to be wrong. It may be slow.

use std::io::Read;

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let mut numbers = text.split_whitespace().map(|token| token.parse::<i64>().unwrap());

    let n = numbers.next().unwrap();
    todo!("print the answer for n = {}", n);
}
"#;

/// Adds whichever of the two the solver lacks, and returns a line about each.
pub fn add_stress_programs(solver: &Solver) -> Result<Vec<String>> {
    let mut roles = vec![("generator", GENERATOR)];
    // An interactor decides by itself.
    if solver.settings.interactor.is_none() {
        roles.push(("reference", REFERENCE));
    }
    let mut lines = Vec::new();
    for (role, source) in roles {
        if let Some(name) = chosen_in_table(solver.program, role) {
            lines.push(format!("The table already names the {role} {name}"));
            continue;
        }
        let name = stress_program(solver.program.name(), role);
        let path = solver.program.package.folder().join("examples").join(format!("{name}.rs"));
        if !files::is_taken(&path) {
            files::create(&path, source.as_bytes())?;
        }
        lines.push(format!("Write the {role} in {}", shown(&path)));
    }
    Ok(lines)
}
