//! Sums of pairs, printed only with `println!`, which a bundle sends to textcore's buffer.

use textcore::*;

fn main() {
    read! { n: usize }
    for _ in 0..n {
        read! { a: i64, b: i64 }
        println!("{}", a + b);
    }
}
