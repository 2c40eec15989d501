//! Reading and printing for programming contests: fast, checked, and without dependencies.
//!
// Only rustdoc reads the manual, so a copy of this folder builds without it. `cargo package` takes
// the page in, and then gives its new path.
#![cfg_attr(doc, doc = include_str!(concat!("../", env!("CARGO_PKG_README"))))]

mod backend;
#[cfg(not(textcore_reads_ahead))]
mod by_line;
mod handle;
#[doc(hidden)]
pub mod hooks;
mod input;
mod output;
mod rewrite;
mod run;
mod simd;
mod standard;

pub use self::backend::{Backend, run_in_memory, run_on};
pub use self::input::wrappers::{Index1, Line, Rest};
pub use self::input::{Input, field::Field, fields::Fields, read::Readable};
pub use self::output::{Output, decimals::Decimals, joined::Joined, print::Printable, text::Text};
pub use self::rewrite::squeeze::{Keep, Squeeze};
pub use self::rewrite::{dictionary::Dictionary, replace::Replace, suffix::suffix_tokens};
pub use self::run::{run, run_deep, start};
pub use self::standard::{Buffered, buffered, input, warn};

/// What the expansions of the macros call.
#[doc(hidden)]
pub mod hidden {
    pub use super::input::plain::{character, characters, float, integer, string};
    pub use super::input::{declare::Declared, lists::EmptyLists};
    pub use super::output::arguments::Argument;
    pub use super::standard::{or_exit, print_values};

    /// The traits without their names, which might hide those of the solver's own types.
    pub mod methods {
        pub use crate::input::declare::{Parsed as _, Variable as _};
        pub use crate::output::arguments::{
            Borrow as _, Collect as _, Peel as _, Refuse as _, ToPrintable as _,
        };
    }
}

/// A value or a failure. An error is a message: `?` accepts any error, and `.into()` makes one
/// from a string.
///
/// An expression infers the parameters that it does not name. So where nothing else tells the
/// type of the error, as at the end of a closure, write `Result::<()>::Ok(())`.
///
/// ```
/// use textcore::Result;
///
/// fn half(n: u32) -> Result<u32> {
///     if n % 2 == 0 { Ok(n / 2) } else { Err(format!("{} is odd", n).into()) }
/// }
/// assert_eq!(half(7).unwrap_err().to_string(), "7 is odd");
///
/// // With two parameters, it is std's.
/// let place: Result<usize, usize> = [1, 3].binary_search(&2);
/// assert_eq!(place, Err(1));
/// ```
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

type Error = Box<dyn std::error::Error + Send + Sync>;
