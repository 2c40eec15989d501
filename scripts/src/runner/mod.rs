//! Runs one case, batch or interactive, and reports on it.

mod case;
mod dialogue;
mod report;
mod stderr;

pub use case::{Runner, rule_on_ending};
pub use report::{Detail, debug_again};
pub use stderr::Relocator;
