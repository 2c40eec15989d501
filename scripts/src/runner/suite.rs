//! Samples, with all that is needed to run them.

use crate::error::Result;
use crate::runner::case::Runner;
use crate::samples::{Case, Samples};
use crate::solver::Solver;

pub struct Suite<'a> {
    pub runner: Runner<'a>,
    pub cases: Vec<Case>,
    /// A complaint for each file that seems meant for a case, but is part of none.
    pub strays: Vec<String>,
}

impl<'a> Suite<'a> {
    pub fn new(solver: &'a Solver, samples: Samples) -> Result<Suite<'a>> {
        let Samples { cases, strays, .. } = samples;
        let runner = if cases.is_empty() { Runner::idle(solver) } else { Runner::new(solver)? };
        Ok(Suite { runner, cases, strays })
    }

    pub fn empty(solver: &'a Solver) -> Suite<'a> {
        Suite { runner: Runner::idle(solver), cases: Vec::new(), strays: Vec::new() }
    }
}
