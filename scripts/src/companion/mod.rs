//! Talks to two browser extensions: Competitive Companion sends problems, and cph-submit fetches a
//! submission.

mod http;
mod loopback;
mod parcel;
mod problem;
mod server;

pub use parcel::Destination;
pub use problem::Problem;
pub use server::Server;
