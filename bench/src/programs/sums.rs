//! Sums of pairs, in each of textcore's styles. The arguments name one, and say whether there are
//! signs, which a submission would know from its statement.

use std::ops::Add;
use textcore::*;

fn typed<T: Readable + Printable + Add<Output = T>>(
    input: &mut Input,
    output: &mut Output,
) -> Result {
    for _ in 0..input.read::<usize>()? {
        let (a, b): (T, T) = input.read()?;
        output.println(a + b)?;
    }
    Ok(())
}

fn macros<T: Readable + Printable + Add<Output = T>>() {
    read! { n: usize }
    for _ in 0..n {
        read! { a: T, b: T }
        outln!(a + b);
    }
}

fn main() {
    let has = |word| std::env::args().any(|argument| argument == word);
    match (has("macros"), has("signed")) {
        (true, true) => macros::<i64>(),
        (true, false) => macros::<u64>(),
        (false, true) => run(typed::<i64>),
        (false, false) => run(typed::<u64>),
    }
}
