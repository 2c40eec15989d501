//! Runs rustc on one file, and reads what it says.

mod cache;
mod compiler;
mod diagnostic;

pub use cache::make_room;
pub use compiler::{Compiler, Job, Outcome, Product};
pub use diagnostic::{Diagnostic, Suggestion};
