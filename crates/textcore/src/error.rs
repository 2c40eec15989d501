//! What can go wrong.

use std::{error, fmt, io, panic::Location, result};

/// Any error, of this library's or of the solver's own.
pub type AnyError = Box<dyn error::Error + Send + Sync>;

/// A place in the solver's source.
pub type Caller = &'static Location<'static>;

/// A value or a failure. `?` accepts any error, and `.into()` makes one from a message.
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
pub type Result<T = (), E = AnyError> = result::Result<T, E>;

/// A failure of this library. A [`Result`] holds it in a box, and `downcast_ref` gets it out.
///
/// For a value that is missing or malformed, `{:#}` adds the place in the solver that read it.
/// That is how [`run`](crate::run) prints it.
///
/// ```
/// use textcore::{Error, Input};
///
/// let error = Input::new(&b"1\nx"[..]).read::<(u8, u8)>().unwrap_err();
/// assert!(matches!(error.downcast_ref(), Some(Error::BadToken { line: Some(2), .. })));
/// assert_eq!(error.to_string(), "expected type u8, found \"x\" on line 2");
/// assert!(format!("{:#}", error).contains("on line 2, read at "));
/// assert!(error.source().unwrap().is::<std::num::ParseIntError>());
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The source failed.
    Read(io::Error),
    /// The sink failed. As from any writer, this comes inside an [`io::Error`] of the same kind.
    Write(io::Error),
    /// The input starts with the byte-order mark of UTF-16, but is something else.
    InvalidUtf16,
    /// The input ended before a value.
    #[non_exhaustive]
    UnexpectedEnd {
        /// The name of the value's type.
        expected: &'static str,
        /// The solver's call that asked for it.
        caller: Caller,
    },
    /// A token is no value of the type that was asked for.
    #[non_exhaustive]
    BadToken {
        /// The name of the type.
        expected: &'static str,
        /// The start of the token in quotes, or what is wrong with a count in `read!`.
        found: String,
        /// Its line, counted from 1. Rewriters do not count lines, so after one it is unknown.
        line: Option<u64>,
        /// Why the type refused it. `read` knows this, while `int` and `parse` do not.
        cause: Option<AnyError>,
        /// The solver's call that asked for the value.
        caller: Caller,
    },
    /// A line or a token is too long to be held whole.
    #[non_exhaustive]
    TooLong {
        /// Its start, in quotes.
        found: String,
    },
    /// An argument is outside its limits, which the text states.
    InvalidArgument(&'static str),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let read_at = |caller| match f.alternate() {
            true => format!(", read at {}", caller),
            false => String::new(),
        };
        let message = match self {
            Error::Read(cause) => format!("cannot read the input: {}", cause),
            Error::Write(cause) => format!("cannot write the output: {}", cause),
            Error::InvalidUtf16 => "the input is not valid UTF-16".into(),
            Error::UnexpectedEnd { expected, caller } => {
                format!("expected type {}, found the end of the input", expected) + &read_at(caller)
            }
            Error::BadToken { expected, found, line, caller, .. } => {
                let line = line.map_or(String::new(), |line| format!(" on line {}", line));
                format!("expected type {}, found {}{}{}", expected, found, line, read_at(caller))
            }
            Error::TooLong { found } => format!("{} is longer than 64 MiB", found),
            Error::InvalidArgument(limits) => limits.to_string(),
        };
        f.write_str(&message)
    }
}

impl error::Error for Error {
    fn source(&self) -> Option<&(dyn error::Error + 'static)> {
        match self {
            Error::Read(cause) | Error::Write(cause) => Some(cause),
            Error::BadToken { cause: Some(cause), .. } => Some(cause.as_ref()),
            _ => None,
        }
    }
}

/// The most bytes of the input that a message shows.
pub const LONGEST_QUOTE: usize = 48;

/// The start of `text` in quotes, on one line.
pub fn quote(text: &[u8]) -> String {
    let start = String::from_utf8_lossy(&text[..text.len().min(LONGEST_QUOTE)]);
    format!("{:?}{}", start, if text.len() > LONGEST_QUOTE { "..." } else { "" })
}
