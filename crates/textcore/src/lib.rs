//! Streaming tokenizers and rewriters for contest input, on bytes and without dependencies.
//!
//! [`run`] hands a solver the standard streams. The solver takes values from its [`Input`] one at
//! a time, or sends the rest of it through a rewriter at close to the speed of a copy:
//! [`Replace`], [`Squeeze`] or [`suffix_tokens`].
//!
//! ```
//! use textcore::{Input, Output, Result};
//!
//! fn solve(input: &mut Input, output: &mut Output) -> Result {
//!     let (a, b): (i64, i64) = (input.int()?, input.int()?);
//!     writeln!(output, "{}", a + b)
//! }
//!
//! assert_eq!(textcore::run_in_memory("40 2\r\n", solve)?, b"42\n");
//! # textcore::Result::Ok(())
//! ```

// With this lint on, old and new compilers agree on where `unsafe` blocks belong.
#![warn(unsafe_op_in_unsafe_fn)]

#[macro_use]
mod simd;

mod bits;
mod clean;
mod decode;
mod input;
mod integer;
mod output;
mod replace;
mod run;
mod sink;
mod squeeze;
mod suffix;
mod tokenize;

pub use self::input::Input;
pub use self::integer::Integer;
pub use self::output::Output;
pub use self::replace::Replace;
pub use self::run::{run, run_in_memory, run_on, warn};
pub use self::simd::Backend;
pub use self::squeeze::{Keep, Squeeze};
pub use self::suffix::suffix_tokens;

/// A value or a failure. `?` accepts any error, and `.into()` makes one from a message.
///
/// ```
/// fn half(n: u32) -> textcore::Result<u32> {
///     if n % 2 == 0 { Ok(n / 2) } else { Err(format!("{} is odd", n).into()) }
/// }
/// assert_eq!(half(7).unwrap_err().to_string(), "7 is odd");
/// ```
pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;
