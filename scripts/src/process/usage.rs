//! What a program has used.

use std::time::Duration;

#[derive(Clone, Copy, Default)]
pub struct Usage {
    /// In the program and in the system on its behalf.
    pub cpu_time: Duration,
    pub peak_bytes: u64,
}
