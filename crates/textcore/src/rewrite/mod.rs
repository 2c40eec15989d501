//! Rewriters, which send the rest of the input to the output a block at a time.

mod exact;
pub mod replace;
pub mod squeeze;
mod squeeze_blocks;
pub mod suffix;
