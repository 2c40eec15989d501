//! Reading and printing for programming contests: fast, checked, and without dependencies.
//!
// Only rustdoc reads the manual, so a copy of this folder builds without it.
#![cfg_attr(doc, doc = include_str!("../../../docs/library.md"))]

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
#[doc(hidden)]
pub use self::input::declare;
pub use self::input::field::Field;
pub use self::input::read::Readable;
pub use self::input::wrappers::{Index1, Line};
pub use self::integer::Integer;
pub use self::output::Output;
pub use self::output::decimals::Decimals;
pub use self::output::print::{Printable, Text};
pub use self::rewrite::dictionary::Dictionary;
pub use self::rewrite::replace::Replace;
pub use self::rewrite::squeeze::{Keep, Squeeze};
pub use self::rewrite::suffix::suffix_tokens;
pub use self::run::{run, run_deep, run_in_memory, run_on, warn};
