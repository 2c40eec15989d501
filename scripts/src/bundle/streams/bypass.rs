//! The ways in which code can reach the standard streams, or end the process, past textcore.

use crate::source::text::Location;
use std::fmt::{self, Display};

/// What a use may do without textcore's knowledge. Each also counts as those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Reach {
    /// It prints, or ends the process. So the output cannot wait in a buffer.
    Output,
    /// It reads. So the input cannot be read ahead, and a question must go out before that read.
    Input,
    /// It is foreign code, which may also start a thread.
    Anything,
}

/// The items of std that are such a way.
pub const IN_STD: [(&str, Reach); 5] = [
    ("io::stdout", Reach::Output),
    ("process::exit", Reach::Output),
    ("process::abort", Reach::Output),
    ("io::stdin", Reach::Input),
    ("process::Command", Reach::Input),
];

/// The functions that open a stream by its number. They belong to types, so only names tell them.
pub const BY_DESCRIPTOR: [&str; 3] = ["from_raw_fd", "from_raw_handle", "borrow_raw"];

/// The macros that hold machine code.
pub const ASSEMBLY: [&str; 3] = ["asm", "global_asm", "naked_asm"];

/// How the names of the streams start in the file system.
pub const DEVICES: [&str; 6] =
    ["/dev/stdin", "/dev/stdout", "/dev/fd/", "/proc/self/fd/", "CONIN$", "CONOUT$"];

/// The items of `std::thread` that are known to start no thread.
pub const ON_ONE_THREAD: [&str; 3] = ["LocalKey", "panicking", "sleep"];

/// The reach of an item of std that has this name.
pub fn reach_of_word(word: &str) -> Option<Reach> {
    let has_name = |(path, _): &&(&str, Reach)| path.rsplit("::").next() == Some(word);
    match IN_STD.iter().find(has_name) {
        Some(&(_, reach)) => Some(reach),
        None if BY_DESCRIPTOR.contains(&word) => Some(Reach::Input),
        None => ASSEMBLY.contains(&word).then_some(Reach::Anything),
    }
}

/// One use that cannot be sent to textcore.
pub struct Bypass {
    pub reach: Reach,
    /// Such as "`std::io::stdin`".
    pub what: String,
    pub location: Option<Location>,
}

impl Display for Bypass {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}", self.what)?;
        self.location.iter().try_for_each(|location| write!(formatter, " at {location}"))
    }
}
