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

mod bits;
mod clean;
mod decode;
mod input;
mod integer;
mod output;
mod replace;
mod run;
mod simd;
mod sink;
mod squeeze;
mod suffix;
mod tokenize;

use self::{bits::*, clean::*, decode::*, sink::*};
use std::io::{self, Read, Write};
use std::{cell::RefCell, convert::TryInto, rc::Rc};

pub use self::{input::Input, integer::Integer, output::Output, replace::Replace, simd::Backend};
pub use self::{run::*, squeeze::*, suffix::*};

/// The size of a read, and of a full write. Small buffers cost few page faults, and a file system
/// is faster with whole, aligned pages.
const CHUNK: usize = 32 * 1024;

/// A value or a failure. `?` accepts any error, and `.into()` makes one from a message.
///
/// ```
/// fn half(n: u32) -> textcore::Result<u32> {
///     if n % 2 == 0 { Ok(n / 2) } else { Err(format!("{} is odd", n).into()) }
/// }
/// assert_eq!(half(7).unwrap_err().to_string(), "7 is odd");
/// ```
pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;
