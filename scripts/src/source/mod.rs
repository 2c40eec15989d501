//! Source code as text that remembers where it came from, and as tokens.

pub mod cfg;
pub mod files;
pub mod text;
pub mod tokens;
