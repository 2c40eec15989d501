//! Runs any command within limits, and leaves nothing of it running.

mod collector;
#[cfg(unix)]
#[allow(unsafe_code)]
mod keeper;
mod plain;
#[allow(unsafe_code)]
pub mod signals;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
#[allow(unsafe_code)]
mod system;
#[allow(unsafe_code)]
pub mod terminal;
mod usage;
mod watch;

#[cfg(unix)]
pub use keeper::serve_if_asked;
pub use plain::{BUILD_TIME, run_attached, run_detached, run_on_terminal};
pub use system::{Process, command};
pub use usage::Usage;
pub use watch::{Ending, Finished, Limits, OUTPUT_LIMIT, POLL, Watch, run};
