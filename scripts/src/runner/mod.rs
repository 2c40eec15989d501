//! Runs one case, batch or interactive, and reports on it.

mod case;
mod dialogue;
mod folder;
mod relay;
mod report;
mod stderr;
mod tally;
mod transcript;

pub use case::{Runner, rule_on_ending};
pub use folder::Folder;
pub use report::{Detail, debug_again};
pub use stderr::Relocator;
pub use tally::Tally;
