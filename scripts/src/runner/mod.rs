//! Runs one case, batch or interactive, and reports on it.

mod case;
mod checks;
mod dialogue;
mod folder;
mod relay;
mod report;
mod stderr;
mod suite;
mod tally;
mod transcript;

pub use case::{CaseOutcome, Runner, Words, rule_on_ending};
pub use checks::{Checks, Panics};
pub use folder::Folder;
pub use report::{Detail, debug_again, is_worth_debugging, show_debugged};
pub use stderr::Relocator;
pub use suite::Suite;
pub use tally::Tally;
