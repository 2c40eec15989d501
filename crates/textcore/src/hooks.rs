//! All that `judge` knows of textcore. No solver needs any of it.
//!
//! A bundle is the whole program, so the bundler can see whether anything else uses the standard
//! streams. It then allows textcore what is safe:
//!
//! | If the program | The bundler |
//! |---|---|
//! | Starts no thread of its own | Sets the cfg `textcore_single_thread`, which leaves out the locks |
//! | Reads only through textcore | Sets the cfg `textcore_reads_ahead`, which reads in whole chunks |
//! | Also prints and exits only in ways that can be sent here | Sends them here, and calls [`buffered`](crate::buffered) at the start of `main` |
//!
//! A bundler that does none of this costs speed, and cannot cost an answer.
//!
//! For `--debug`, the tool also turns the call `set_limit(CHUNK)` in `standard.rs` into
//! `set_limit(1)`, so that a program that is killed has lost no output.

use super::standard::{or_exit, output};
use ::std::fmt::Arguments;

/// What takes the place of each call of std's macro.
pub use crate::{__std_print as print, __std_println as println};

/// The bundler knows this module by this name, whatever the package is called.
pub const TEXTCORE_HOOKS: () = ();

/// The bundler learns what a program does from whether it can reach the items of these modules.
pub mod signs {
    /// It uses the standard streams through textcore.
    pub mod streams {
        pub use crate::standard::output;
    }

    /// It prints through textcore.
    pub mod printing {
        pub use crate::{run, run_deep, standard::print_values};
    }

    /// It has a stack for deep recursion.
    pub mod deep_stack {
        pub use crate::start;
    }
}

/// What takes the place of `std` in each path that leads to one of the two functions here.
pub mod std {
    pub use ::std::*;

    /// std's module, with our `stdout`.
    pub mod io {
        pub use ::std::io::*;

        /// Flushes our buffer first. The bundler allows it only in `stdout().flush()`.
        pub fn stdout() -> Stdout {
            crate::standard::or_exit(crate::standard::output().flush());
            ::std::io::stdout()
        }
    }

    /// std's module, with our `exit`.
    pub mod process {
        pub use ::std::process::*;

        /// Ends the buffering first, since the destructor of a thread-local value may still print.
        pub fn exit(status: i32) -> ! {
            crate::standard::set_limit(0);
            ::std::process::exit(status)
        }
    }
}

#[doc(hidden)]
#[macro_export]
macro_rules! __std_print {
    ($($text:tt)*) => {{ $crate::hooks::print_formatted(::std::format_args!($($text)*), ""); }};
}

#[doc(hidden)]
#[macro_export]
macro_rules! __std_println {
    () => { $crate::hooks::print_formatted(::std::format_args!(""), "\n") };
    ($($text:tt)+) => {{ $crate::hooks::print_formatted(::std::format_args!($($text)+), "\n"); }};
}

#[doc(hidden)]
#[inline]
pub fn print_formatted(text: Arguments, end: &str) {
    let mut output = output();
    let _turn = output.0.turn();
    or_exit(output.write_fmt(text).and_then(|()| output.write(end)));
}
