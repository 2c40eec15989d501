#!/usr/bin/env bash
# Bundles small programs on crates that contestants use, and holds each against cargo's own build.
# Unlike `cargo test`, it downloads packages that are not in the lock file.
set -euo pipefail
cd "$(dirname "$0")/.."

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# check DEPENDENCIES MOST_BYTES [FLAG]...: bundles the program on standard input, which gets "3 1 2"
# to read.
check() {
    local project
    project=$(mktemp -d -p "$work")
    mkdir -p "$project/src" "$project/samples/app"
    printf '[package]\nname = "app"\nedition = "2021"\n[workspace]\n[dependencies]\n%s\n' "$1" \
        >"$project/Cargo.toml"
    cat >"$project/src/main.rs"
    local manifest=(--manifest-path "$project/Cargo.toml") sample=$project/samples/app/1
    echo "3 1 2" >"$sample.in"
    cargo run --quiet "${manifest[@]}" <"$sample.in" >"$sample.ans"
    cargo judge bundle "${manifest[@]}" "${@:3}" -o - >"$project/bundle.rs" 2>"$project/log" ||
        { cat "$project/log" >&2; exit 1; }

    local bytes
    bytes=$(wc -c <"$project/bundle.rs")
    if ((bytes > $2)) || grep -e --no-prune -e "not buffered" "$project/log" >&2; then
        echo "error: $1: $bytes bytes, where $2 should do" >&2
        exit 1
    fi
    echo "ok: $1, $bytes bytes"
}

check 'ac-library-rs = "=0.2.0"' 12000 <<'RUST'
use ac_library::{Max, MfGraph, Segtree};

fn main() {
    let mut graph = MfGraph::<i64>::new(2);
    graph.add_edge(0, 1, Segtree::<Max<i64>>::from(vec![4, 9, 2]).prod(1..));
    println!("{}", graph.flow(0, 1));
}
RUST

check 'itertools = "=0.14.0"' 45000 <<'RUST'
use itertools::Itertools;

fn main() {
    let line = std::io::read_to_string(std::io::stdin()).unwrap();
    for order in line.split_whitespace().sorted().permutations(2) {
        println!("{}", order.iter().join("-"));
    }
}
RUST

check 'proconio = { version = "=0.5.0", features = ["derive"] }' 20000 <<'RUST'
use proconio::{input, marker::Usize1};

fn main() {
    input! { n: usize, pairs: [Usize1; n - 1] }
    println!("{pairs:?}");
}
RUST

check 'rand = "=0.9.2"' 64000 <<'RUST'
use rand::{Rng, SeedableRng, rngs::SmallRng};

fn main() {
    println!("{}", SmallRng::seed_from_u64(1).random_range(0..1000));
}
RUST

check 'proconio = { version = "=0.4.5", features = ["derive"] }' 20000 <<'RUST'
use proconio::{fastout, input};

fn direct() {
    println!("this comes out first");
}

#[fastout]
fn main() {
    input! { numbers: [u8; 3] }
    for number in numbers {
        print!("{number} ");
        if number == 1 {
            println!();
            return direct();
        }
    }
}
RUST

check 'proconio = { version = "=0.5.0", features = ["derive"] }
itertools = "=0.14.0"
ac-library-rs = "=0.2.0"
memoise = "=0.3.2"' 1000 --judge atcoder <<'RUST'
use ac_library::ModInt998244353 as Mint;
use itertools::Itertools;

#[memoise::memoise(n <= 10)]
fn factorial(n: usize) -> Mint {
    if n == 0 { Mint::new(1) } else { factorial(n - 1) * n }
}

#[proconio::fastout]
fn main() {
    proconio::input! { numbers: [usize; 3] }
    println!("{}", numbers.into_iter().map(factorial).join(" "));
}
RUST

check 'petgraph = "0.8"
ordered-float = "5"' 1000 --judge atcoder <<'RUST'
fn main() {
    let graph = petgraph::graph::UnGraph::<(), ()>::from_edges([(0, 1), (2, 3)]);
    let count = petgraph::algo::connected_components(&graph);
    println!("{count} {}", ordered_float::OrderedFloat(0.5));
}
RUST

# This one fits only without the white space of its libraries.
check "ac-library-rs = \"=0.2.0\"
textcore.path = \"$PWD/crates/textcore\"" 47000 --judge codechef <<'RUST'
use ac_library::{ModInt998244353 as Mint, convolution};
use textcore::*;

fn main() {
    read! { n: usize, a: [Mint; n - 1] }
    outln!(convolution(&a, &a));
}
RUST

# Both crates have a `println!` in a comment, which must not turn the buffer off.
check "itertools = \"=0.14.0\"
petgraph = \"0.8\"
textcore.path = \"$PWD/crates/textcore\"" 32000 --judge atcoder <<'RUST'
use itertools::Itertools;
use textcore::*;

fn main() {
    read! { ends: [u32; 3] }
    let edges = ends.into_iter().tuple_windows::<(_, _)>();
    let graph = petgraph::graph::UnGraph::<(), ()>::from_edges(edges);
    outln!(petgraph::algo::connected_components(&graph));
}
RUST

check 'rand = "0.10"' 400000 <<'RUST'
use rand::prelude::*;

fn main() {
    println!("{}", rand::rng().random_range(5..6));
}
RUST
