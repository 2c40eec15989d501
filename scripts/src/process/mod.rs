//! Runs a program within limits, and leaves nothing of it running.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
#[allow(unsafe_code)]
mod family;

use crate::compiler::Executable;
use crate::{Result, at};
use family::Family;
pub use family::interruption;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};
use wait_timeout::ChildExt;

pub const OUTPUT_LIMIT: usize = 256 << 20;
const STDERR_KEPT: usize = 2048;
const POLL: Duration = Duration::from_millis(10);

pub enum Ending {
    Exit(ExitStatus),
    TimeLimit,
    OutputLimit,
}

pub struct Run {
    pub ending: Ending,
    pub time: Duration,
    pub stdout: Vec<u8>,
    pub stderr_end: Vec<u8>,
}

pub fn run(executable: &Executable, input: &Path, time_limit: Duration) -> Result<Run> {
    let mut command = Command::new(&executable.path);
    // A file, unlike a pipe, cannot block us when the program ignores it.
    command
        .stdin(File::open(input).map_err(at(input))?)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    // A backtrace would push the panic's message out of the end that is shown.
    command.env("RUST_BACKTRACE", "0");
    let start = Instant::now();
    let (mut child, family) =
        Family::spawn(&mut command, executable.stack_bytes).map_err(at(&executable.path))?;
    let stdout = Collector::start(child.stdout.take().ok_or("no pipe")?, |bytes| {
        bytes.truncate(OUTPUT_LIMIT + 1)
    });
    let stderr = Collector::start(child.stderr.take().ok_or("no pipe")?, |bytes| {
        bytes.drain(..bytes.len().saturating_sub(STDERR_KEPT));
    });

    let mut status = None;
    while status.is_none()
        && start.elapsed() <= time_limit
        && stdout.len() <= OUTPUT_LIMIT
        && interruption().is_none()
    {
        status = child.wait_timeout(POLL)?;
    }
    let time = start.elapsed();
    drop(family);
    // In case it has left its family.
    let _ = child.kill();
    child.wait()?;
    if interruption().is_some() {
        return Err("interrupted".into());
    }
    let (stdout, stderr_end) = (stdout.finish(), stderr.finish());
    let ending = match status {
        _ if stdout.len() > OUTPUT_LIMIT => Ending::OutputLimit,
        Some(status) if time <= time_limit => Ending::Exit(status),
        _ => Ending::TimeLimit,
    };
    Ok(Run { ending, time, stdout, stderr_end })
}

/// Drains a pipe on a thread of its own.
struct Collector {
    bytes: Arc<Mutex<Vec<u8>>>,
    closed: mpsc::Receiver<()>,
}

impl Collector {
    fn start(mut pipe: impl Read + Send + 'static, trim: fn(&mut Vec<u8>)) -> Collector {
        let (sender, closed) = mpsc::channel();
        let bytes: Arc<Mutex<Vec<u8>>> = Arc::default();
        let shared = bytes.clone();
        std::thread::spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            while let (Ok(len @ 1..), Ok(mut bytes)) = (pipe.read(&mut buffer), shared.lock()) {
                bytes.extend(&buffer[..len]);
                trim(&mut bytes);
            }
            sender.send(())
        });
        Collector { bytes, closed }
    }

    fn len(&self) -> usize {
        self.bytes.lock().map_or(0, |bytes| bytes.len())
    }

    /// A process that escaped its family could hold the pipe open for ever, so the wait is bounded.
    fn finish(self) -> Vec<u8> {
        let _ = self.closed.recv_timeout(Duration::from_secs(2));
        self.bytes.lock().map(|mut bytes| std::mem::take(&mut *bytes)).unwrap_or_default()
    }
}
