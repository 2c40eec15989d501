//! Reads the outline of Rust from tokens: where an item ends, and what its header says.
//!
//! A syntax tree would lose the places of tokens that a macro has moved, and would refuse code of
//! older editions. Where the grammar is hard, as for the extent of an expression, `syn` decides.

pub mod extent;
pub mod headers;
pub mod items;
pub mod paths;
