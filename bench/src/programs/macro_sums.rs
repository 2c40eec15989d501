//! The smallest solver on the macros.

use textcore::*;

fn solve() {
    read! { n: usize }
    for _ in 0..n {
        read! { a: i64, b: i64 }
        outln!(a + b);
    }
}

pub fn main() {
    start(solve);
}
