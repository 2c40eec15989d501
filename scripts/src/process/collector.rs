//! Drains a pipe on a thread of its own, so that the program never waits for us.

use std::io::Read;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// What happens to bytes beyond this many.
#[derive(Clone, Copy)]
pub enum Overflow {
    DropNewest(usize),
    DropOldest(usize),
}

pub struct Collector {
    bytes: Arc<Mutex<Vec<u8>>>,
    closed: Receiver<()>,
}

impl Collector {
    pub fn start(mut pipe: impl Read + Send + 'static, overflow: Overflow) -> Collector {
        let (still_open, closed) = mpsc::channel();
        let bytes: Arc<Mutex<Vec<u8>>> = Arc::default();
        let shared = bytes.clone();
        std::thread::spawn(move || {
            let _still_open = still_open;
            let mut buffer = vec![0; 1 << 16];
            while let (Ok(len @ 1..), Ok(mut bytes)) = (pipe.read(&mut buffer), shared.lock()) {
                bytes.extend_from_slice(&buffer[..len]);
                match overflow {
                    Overflow::DropNewest(most) => bytes.truncate(most),
                    // Seldom, since it moves all that stays.
                    Overflow::DropOldest(most) if bytes.len() > 2 * most => {
                        drop(bytes.drain(..most))
                    }
                    Overflow::DropOldest(_) => {}
                }
            }
        });
        Collector { bytes, closed }
    }

    pub fn len(&self) -> usize {
        self.bytes.lock().map_or(0, |bytes| bytes.len())
    }

    /// The last line so far that is not blank.
    pub fn last_line(&self) -> String {
        let Ok(bytes) = self.bytes.lock() else { return String::new() };
        String::from_utf8_lossy(&bytes).trim().lines().last().unwrap_or_default().trim().into()
    }

    /// Whether the pipe closes within `time`.
    pub fn closes_within(&self, time: Duration) -> bool {
        self.closed.recv_timeout(time) != Err(RecvTimeoutError::Timeout)
    }

    /// A process that escaped its group could hold the pipe open for ever, so the wait is bounded.
    pub fn finish(self) -> Vec<u8> {
        self.closes_within(Duration::from_secs(2));
        self.bytes.lock().map(|mut bytes| std::mem::take(&mut *bytes)).unwrap_or_default()
    }
}
