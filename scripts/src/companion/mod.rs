//! Receives problems from the Competitive Companion browser extension.

mod http;
mod problem;
mod server;

pub use problem::{Problem, Stream};
pub use server::Server;
