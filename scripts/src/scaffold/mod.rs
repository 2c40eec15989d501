//! Adds solvers to a workspace: all that were asked for, or nothing.

mod advice;
mod names;
mod origin;
mod stress;
mod template;
mod transaction;

pub use advice::open_workspace;
pub use names::{check_form, suggestion};
pub use stress::add_stress_programs;
pub use template::is_template;
pub use transaction::{LockedWorkspace, NewSolver};
