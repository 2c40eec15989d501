//! One file for each command. Each returns whether all went well, or else an error.

pub mod bundle;
pub mod listen;
pub mod new;
pub mod run;
pub mod selection;
pub mod stress;
pub mod submit;
pub mod test;
mod trial;
pub mod watch;
