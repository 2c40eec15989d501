//! Adds solvers to a workspace: all that were asked for, or nothing.

mod names;
mod origin;
mod repair;
mod stress;
mod template;
mod transaction;

pub use names::{check_form, suggestion};
pub use stress::add_stress_programs;
pub use template::is_template;
pub use transaction::{LockedWorkspace, NewSolver, open_workspace};
