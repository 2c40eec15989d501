//! The tool and the solvers, run as a user runs them.

mod bundle;
mod fixtures;
mod new;
mod project;
mod solvers;
mod verdicts;
