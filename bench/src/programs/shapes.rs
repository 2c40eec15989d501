//! A solver for each type and call of the library's page. The argument names one, and the function
//! of that name in `shapes_on_std.rs` gives the same answer on std alone.

use std::collections::VecDeque;
use std::fmt::{self, Display};
use std::{num::ParseIntError, str::FromStr};
use textcore::*;

/// A type of the solver's own, as a modint is.
struct Residue(u64);

impl FromStr for Residue {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Residue, ParseIntError> {
        Ok(Residue(text.parse::<u64>()? % 998_244_353))
    }
}

impl Display for Residue {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

struct Point(i64, i64);

impl Readable for Point {
    fn read_from(input: &mut Input) -> Result<Point> {
        Ok(Point(input.read()?, input.read()?))
    }
}

impl Printable for Point {
    fn print_to(&self, output: &mut Output) -> Result {
        output.print((self.1, self.0))
    }
}

/// Reads a count, and takes that many steps.
fn repeat(mut step: impl FnMut()) {
    for _ in 0..read!(usize) {
        step();
    }
}

/// The same for a step on the handles.
fn repeat_on_handles(mut step: impl FnMut(&mut Input, &mut Output) -> Result) {
    run(|input, output| (0..input.read::<usize>()?).try_for_each(|_| step(input, output)));
}

/// Prints the sum of `measure` over all the records, which leaves little but the reading to time.
fn total(mut measure: impl FnMut(&mut Input) -> Result<usize>) {
    let (mut input, mut sum) = (input(), 0usize);
    read! { count: usize, _: Rest }
    for _ in 0..count {
        sum = sum.wrapping_add(measure(&mut input).unwrap());
    }
    outln!(sum);
}

macro_rules! shapes {
    ($(fn $name:ident() $body:block)*) => {
        $(fn $name() $body)*

        fn main() {
            match std::env::args().nth(1).as_deref() {
                $(Some(stringify!($name)) => $name(),)*
                _ => panic!("the argument must name a shape"),
            }
        }
    };
}

shapes! {
    fn cases() {
        repeat(|| {
            read! { n: usize, k: i64, values: [i64; n] }
            outln!(if values.iter().any(|&value| value < k) { "YES" } else { "NO" });
        })
    }
    fn wide() {
        repeat(|| outln!(read!(i128) * read!(i128)))
    }
    fn floats() {
        repeat(|| outln!(read!(f64) + read!(f64)))
    }
    fn decimals() {
        repeat(|| outln!(Decimals(read!(f64) + read!(f64), 9)))
    }
    fn queries() {
        repeat(|| {
            read! { kind: char, number: u64 }
            outln!((kind < 'n') == number.is_multiple_of(2));
        })
    }
    fn strings() {
        outln!(Joined(read!([String]).iter().rev(), "\n"));
    }
    fn bytes() {
        repeat(|| outln!(Text(&read!(Vec<u8>)[1..])))
    }
    fn characters() {
        repeat(|| outln!(Text(&read!(Vec<char>)[1..])))
    }
    fn grid() {
        read! { n: usize, top: Vec<char>, grid: [[char; top.len()]; n - 1] }
        grid.iter().rev().for_each(|row| outln!(Text(row)));
    }
    fn matrix() {
        outln!(Joined(read!([[i64; 4]]).iter().rev(), "\n"));
    }
    fn lines() {
        repeat(|| outln!(read!(Line).len()))
    }
    fn commands() {
        repeat(|| {
            read! { command: String, argument: Rest }
            outln!(argument, command);
        })
    }
    fn edges() {
        read! { edges: [(Index1, Index1)] }
        edges.iter().rev().for_each(|&(from, to)| outln!(Index1(to), from));
    }
    fn list() {
        read! { mut numbers: [i64] }
        numbers.reverse();
        outln!(numbers);
    }
    fn iterator() {
        outln!(read!([i64]).iter().map(|number| number / 2));
    }
    fn collection() {
        outln!(VecDeque::from(read!([i64])));
    }
    fn residues() {
        repeat(|| outln!(read!(Residue)))
    }
    fn points() {
        repeat(|| outln!(read!(Point)))
    }
    fn formatted() {
        repeat(|| println!("Case #{}: {}", read!(u64), read!(i64)))
    }
    fn scan_integers() {
        repeat_on_handles(|input, output| {
            let (a, b, c): (u64, u64, u64) = input.scan("{}:{}:{}")?;
            output.println(a + b + c)
        })
    }
    fn scan_floats() {
        total(|input| input.scan("({},{})").map(|(x, y): (f64, f64)| usize::from(x < y)))
    }
    fn scan_words() {
        total(|input| input.scan("{}={}").map(|(key, value): (String, usize)| key.len() + value))
    }
    fn separated_numbers() {
        total(|input| Ok(input.read_separated::<usize>(",")?.iter().sum()))
    }
    fn separated_words() {
        total(|input| Ok(input.read_separated::<String>(";")?[1].len()))
    }
    fn rest_of_line() {
        total(|input| {
            let label: String = input.scan("{}:")?;
            Ok(label.len() + input.read_rest_of_line::<usize>(" ")?.iter().sum::<usize>())
        })
    }
    fn array() {
        total(|input| Ok(input.read::<[usize; 3]>()?.iter().sum()))
    }
    fn parse() {
        total(|input| Ok(input.parse::<Residue>()?.0 as usize))
    }
    fn line() {
        total(|input| Ok(input.line()?.map_or(0, <[u8]>::len)))
    }
    fn token() {
        total(|input| Ok(input.token()?.map_or(0, <[u8]>::len)))
    }
    fn runs() {
        total(|input| {
            let letters = input.read_while(|byte| byte.is_ascii_lowercase())?.len();
            let sign = input.peek_byte()?.map_or(0, usize::from);
            Ok(letters + sign + usize::from(input.read_bytes(3)?[1]))
        })
    }
    fn read_vec() {
        run(|input, output| {
            let count = input.read()?;
            output.println_joined(input.read_vec::<i64>(count)?.iter().rev(), " ")
        })
    }
    fn read_grid() {
        run(|input, output| {
            let count = input.read()?;
            output.println_each(input.read_grid::<i64>(count, 4)?.iter().rev())
        })
    }
    fn read_all() {
        run(|input, output| writeln!(output, "{:?}", input.read_all::<i64>()?.iter().max()))
    }
}
