//! Rewriters, which send the rest of the input to the output.

mod automaton;
pub mod dictionary;
mod endings;
mod line_ends;
pub mod replace;
pub mod squeeze;
mod squeeze_blocks;
pub mod suffix;

/// None of the solver's code runs within a rewriter, so that can always buffer the streams. In
/// a bundle that reads ahead, the bundler has decided that for the whole program.
#[cfg(not(textcore_reads_ahead))]
fn buffer(output: &super::Output) -> Option<super::Buffered> {
    output.0.is_shared().then(super::buffered)
}
