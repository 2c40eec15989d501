//! Rewriters, which send the rest of the input to the output.

mod automaton;
pub mod dictionary;
mod endings;
mod line_ends;
pub mod replace;
pub mod squeeze;
mod squeeze_blocks;
pub mod suffix;

use super::{input::buffer::Reader, simd::Cpu};

/// None of the solver's code runs within a rewriter, so that can always buffer the streams.
#[cfg(not(textcore_reads_ahead))]
fn buffer(output: &super::Output) -> Option<super::Buffered> {
    output.0.is_shared().then(super::buffered)
}

/// In such a bundle, the bundler has decided that for the whole program.
#[cfg(textcore_reads_ahead)]
fn buffer(_: &super::Output) {}

/// Readies `reader` for a rewriter, and returns the CPU to run that on.
fn begin(reader: &mut Reader) -> Cpu {
    // Counting lines is nothing beside parsing, but would be a tenth of a rewriter's work.
    reader.line = None;
    Cpu::detect_if(!reader.avoids_avx2)
}
