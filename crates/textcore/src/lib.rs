//! Reading and printing for programming contests: fast, checked, and without dependencies.
//!
//! [`run`] hands a solver the standard streams, and [`run_deep`] a large stack as well.
//!
//! ```
//! use textcore::{Input, Output, Result};
//!
//! fn solve(input: &mut Input, output: &mut Output) -> Result {
//!     let n: usize = input.read()?;
//!     let mut numbers: Vec<i64> = input.read_vec(n)?;
//!     numbers.sort();
//!     output.println(&numbers)
//! }
//!
//! assert_eq!(textcore::run_in_memory("3\r\n5 -2 7\r\n", solve)?, b"-2 5 7\n");
//! # Result::<()>::Ok(())
//! ```
//!
//! # Reading
//!
//! | To read | Such as | Write |
//! |---|---|---|
//! | A number | `-2.5` | `let x: f64 = input.read()?;` |
//! | Several values | `3 Ada` | `let x: (usize, String) = input.read()?;` |
//! | A fixed number of them | `1 2 3` | `let x: [u64; 3] = input.read()?;` |
//! | n of them | `1 2↵3 4` | `let x: Vec<(u32, u32)> = input.read_vec(n)?;` |
//! | All up to the end | `1 2↵3` | `let x: Vec<i32> = input.read_all()?;` |
//! | An index that counts from 1 | `1` | `let Index1(x) = input.read()?;` |
//! | One character | `+` | `let x: char = input.read()?;` |
//! | A token's bytes | `ab` | `let x: Vec<u8> = input.read()?;` |
//! | A token's characters | `þú` | `let x: Vec<char> = input.read()?;` |
//! | A grid of numbers | `1 2 3↵4 5 6` | `let x: Vec<Vec<i32>> = input.read_grid(n, 3)?;` |
//! | A grid of bytes | `#.↵.#` | `let x: Vec<Vec<u8>> = input.read_vec(n)?;` |
//! | A line with its spaces | `a  b` | `let Line(x) = input.read()?;` |
//! | All lines, with their indentation | `a↵↵  b` | `let x: Vec<Line> = input.read_all()?;` |
//! | A time of day | `04:57:18` | `let x: (u32, u32, u32) = input.scan("{}:{}:{}")?;` |
//! | Any pattern | `p = (-3, 0.5)` | `let x: (String, i32, f64) = input.scan("{} = ({}, {})")?;` |
//! | A list with commas | `1, -2,3` | `let x: Vec<i32> = input.read_separated(",")?;` |
//! | Fields that hold spaces | `Ada King;Bo` | `let x: Vec<String> = input.read_separated(";")?;` |
//! | All the numbers of a line | `1 2↵3` | `let x: Vec<i32> = input.read_separated(" ")?;` |
//!
//! `int` and `write_int` are older spellings of `read` and `print`; `parse` is for other `FromStr`
//! types.
//!
//! # Printing
//!
//! | To print | Such as | Write |
//! |---|---|---|
//! | Values, joined by spaces | `2 apples↵` | `output.println((n, "apples"))?;` |
//! | A list | `1 2↵` | `output.println(&list)?;` |
//! | Any iterator, with a separator | `0+1↵` | `output.println_joined(0..n, "+")?;` |
//! | One value a line, or a grid | `1 2↵3 4↵` | `output.println_each(&grid)?;` |
//! | Bytes or characters as a word | `ab↵` | `output.println(Text(&bytes))?;` |
//! | A float with three decimals | `0.500↵` | `output.println(Decimals(0.5, 3))?;` |
//! | An index that counts from 1 | `3↵` | `output.println(Index1(n))?;` |
//! | Any format | `Case #2:↵` | `writeln!(output, "Case #{}:", n)?;` |
//!
//! A type of your own joins in through [`Readable`], [`Field`] and [`Printable`].
//!
//! # What bites
//!
//! - A token that was read as `Vec<u8>` prints as a list of numbers, `97 98`. Print
//!   `Text(&bytes)` for `ab`.
//! - `println!` goes around the buffer, so its text comes out of order. Print through `output`
//!   only, and debug with `eprintln!`.
//! - `process::exit` loses what is in the buffer. Return from the solver, or call
//!   [`Output::flush`] first.
//! - [`Input::at_end`] skips blanks, so `while !input.at_end()? { input.line()?; }` loses a grid's
//!   indentation. Write `while let Some(line) = input.line()?`, or read all [`Line`]s.
//!
//! Interactive problems need nothing special: the output is flushed before a read that may wait.
//!
//! # Rewriting
//!
//! These send the rest of the input to the output, changed by their rules, in constant memory.
//!
//! | To rewrite | From | To | Write |
//! |---|---|---|---|
//! | By pairs from the input | `a cat` | `a dog↵` | `Dictionary::new(&pairs).run(input, output)?;` |
//! | By a few fixed pairs, faster | `1<2` | `1 lt 2↵` | `Replace::from_strs([("<", " lt ")]).run(input, output)?;` |
//! | With one space between tokens | `a   b` | `a b↵` | `Squeeze::blanks().run(input, output)?;` |
//! | With a suffix for each of n tokens | `a b c` | `a!b!` | `suffix_tokens(input, output, b"!", n)?;` |

mod backend;
mod error;
mod input;
mod integer;
mod output;
mod rewrite;
mod run;
mod simd;

pub use self::backend::Backend;
pub use self::error::{AnyError, Error, Result};
pub use self::input::Input;
pub use self::input::field::Field;
pub use self::input::read::Readable;
pub use self::input::wrappers::{Index1, Line};
pub use self::integer::Integer;
pub use self::output::Output;
pub use self::output::print::{Decimals, Printable, Text};
pub use self::rewrite::dictionary::Dictionary;
pub use self::rewrite::replace::Replace;
pub use self::rewrite::squeeze::{Keep, Squeeze};
pub use self::rewrite::suffix::suffix_tokens;
pub use self::run::{run, run_deep, run_in_memory, run_on, warn};
