//! A solver for each everyday shape of input. The argument names one, and the function of that
//! name in `idiomatic.rs` gives the same answer on std alone.

use textcore::{Decimals, Input, Output, Result, Text};

fn grid(input: &mut Input, output: &mut Output) -> Result {
    let (rows, columns) = input.read()?;
    let grid: Vec<Vec<char>> = input.read_grid(rows, columns)?;
    output.println_each(grid.iter().rev().map(|row| Text(row)))
}

fn queries(input: &mut Input, output: &mut Output) -> Result {
    for _ in 0..input.read::<usize>()? {
        let (kind, number): (char, u32) = input.read()?;
        output.println(if (kind == '+') == (number < 500_000_000) { "YES" } else { "NO" })?;
    }
    Ok(())
}

fn floats(input: &mut Input, output: &mut Output) -> Result {
    for _ in 0..input.read::<usize>()? {
        let (a, b): (f64, f64) = input.read()?;
        output.println(Decimals(a + b, 9))?;
    }
    Ok(())
}

fn times(input: &mut Input, output: &mut Output) -> Result {
    for _ in 0..input.read::<usize>()? {
        let (hours, minutes, seconds): (u32, u32, u32) = input.scan("{}:{}:{}")?;
        output.println(3600 * hours + 60 * minutes + seconds)?;
    }
    Ok(())
}

fn commas(input: &mut Input, output: &mut Output) -> Result {
    for _ in 0..input.read::<usize>()? {
        output.println(input.read_separated::<i64>(",")?.iter().sum::<i64>())?;
    }
    Ok(())
}

fn words(input: &mut Input, output: &mut Output) -> Result {
    let count = input.read()?;
    let words: Vec<String> = input.read_vec(count)?;
    output.println_each(words.iter().rev())
}

fn unsigned(input: &mut Input, output: &mut Output) -> Result {
    for _ in 0..input.read::<usize>()? {
        let (a, b): (u64, u64) = input.read()?;
        output.println(a ^ b)?;
    }
    Ok(())
}

fn wide(input: &mut Input, output: &mut Output) -> Result {
    for _ in 0..input.read::<usize>()? {
        let (a, b): (i128, i128) = input.read()?;
        output.println(a + b)?;
    }
    Ok(())
}

fn list(input: &mut Input, output: &mut Output) -> Result {
    let count = input.read()?;
    let mut numbers: Vec<u32> = input.read_vec(count)?;
    numbers.reverse();
    output.println(numbers)
}

fn main() {
    textcore::run(match std::env::args().nth(1).as_deref() {
        Some("grid") => grid,
        Some("queries") => queries,
        Some("floats") => floats,
        Some("times") => times,
        Some("commas") => commas,
        Some("words") => words,
        Some("unsigned") => unsigned,
        Some("wide") => wide,
        Some("list") => list,
        _ => |_: &mut Input, _: &mut Output| Err("the argument must name a shape".into()),
    });
}
