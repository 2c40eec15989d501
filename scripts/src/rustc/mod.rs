//! Runs rustc on one file, and reads what it says.

mod cache;
mod compiler;
mod diagnostic;
mod libraries;

pub use cache::{Slot, make_room};
pub use compiler::{Compilation, Compiler, Job, Product};
pub use diagnostic::{Diagnostic, Suggestion};
pub use libraries::Libraries;
