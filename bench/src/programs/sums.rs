//! Sums of pairs, in each of textcore's styles. The arguments name one, and say whether there are
//! signs, which a submission would know from its statement.

use std::io::{BufWriter, Write, stdout};
use std::ops::Add;
use textcore::{Input, Integer, Output, Printable, Readable, Result};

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

fn int<T: Integer + Add<Output = T>>(input: &mut Input, output: &mut Output) -> Result {
    for _ in 0..input.int::<usize>()? {
        output.write_int(input.int::<T>()? + input.int::<T>()?)?;
        output.write("\n")?;
    }
    Ok(())
}

fn formatted(input: &mut Input, output: &mut Output) -> Result {
    for _ in 0..input.int::<usize>()? {
        writeln!(output, "{}", input.int::<i64>()? + input.int::<i64>()?)?;
    }
    Ok(())
}

fn formatted_by_std(input: &mut Input, _: &mut Output) -> Result {
    let mut output = BufWriter::with_capacity(64 * 1024, stdout().lock());
    for _ in 0..input.int::<usize>()? {
        writeln!(output, "{}", input.int::<i64>()? + input.int::<i64>()?)?;
    }
    Ok(output.flush()?)
}

fn main() {
    let has = |word| std::env::args().any(|argument| argument == word);
    textcore::run(match (has("int"), has("signed")) {
        _ if has("writeln") => formatted,
        _ if has("BufWriter") => formatted_by_std,
        (true, true) => int::<i64>,
        (true, false) => int::<u64>,
        (false, true) => typed::<i64>,
        (false, false) => typed::<u64>,
    });
}
