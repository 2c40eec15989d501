//! What cargo and the file system would have given rustc: files, cfgs and variables.

pub mod config;
pub mod place;
pub mod sources;
