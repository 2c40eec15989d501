//! The smallest solver on the macros.

use textcore::*;

pub fn main() {
    read! { n: usize }
    for _ in 0..n {
        read! { a: i64, b: i64 }
        outln!(a + b);
    }
}
