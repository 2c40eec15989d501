//! Turns crates into one tree of items, with macro calls expanded. It records facts, and edits
//! nothing.
//!
//! Loading files is part of this, since only an expansion can tell which modules a macro declares.
//! The code for an item does not recurse into the item's contents, but queues them. So each module
//! here imports only from those listed above it.

pub mod facts;
pub mod node;

pub mod config;
mod place;
pub mod provided_macros;
pub mod sources;

pub mod tree;

mod collector;

mod attributes;
mod declare;

mod imports;
mod modules;
mod select;

mod items;

mod code;

mod lists;

mod builtins;

mod calls;
mod crates;

pub use builtins::{BRING_CODE, foreign_call};
pub use calls::{expand, words_reached};
pub use collector::{Collector, Context, Progress};
pub use crates::load_named_crates;
pub use lists::finish_work;
