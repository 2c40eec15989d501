//! Receives problems from the Competitive Companion browser extension.

mod http;
mod problem;
mod server;

pub use problem::Problem;
pub use server::Server;
