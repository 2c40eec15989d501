//! Adds solvers to a workspace: all that were asked for, or nothing.

mod names;
mod template;
mod transaction;

pub use names::{Address, check_form, slug, suggestion};
pub use transaction::{NewSolver, Site};
