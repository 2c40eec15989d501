//! Builds one tree of all items, with the macro calls expanded and the imports resolved.
//!
//! Loading is part of this, since only an expansion can tell which modules a macro declares.

mod attributes;
mod builder;
mod builtins;
mod calls;
mod code;
mod imports;
mod items;
mod macro_names;
mod modules;
pub mod names;
pub mod node;
pub mod tree;

pub use builder::build;
