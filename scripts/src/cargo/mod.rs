//! What cargo says, as types.

pub mod build;
mod command;
pub mod graph;
pub mod inputs;
pub mod judges_crates;
pub mod manifest;
pub mod metadata;
pub mod offers;
mod origin;
