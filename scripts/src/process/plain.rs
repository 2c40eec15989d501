//! Runs the user's own tools, such as cargo, which need a deadline but no other limit.

use crate::credentials::without_credentials;
use crate::error::{Result, bail};
use crate::process::collector::{Collector, Overflow};
use crate::process::system::{detach, kill_detached};
use crate::process::{POLL, signals};
use crate::ui::{Wait, one_line};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Output, Stdio};
use std::time::{Duration, Instant};
use std::{io, thread};

/// How long cargo or rustc may take. A first build of large dependencies needs many minutes.
pub const BUILD_TIME: Duration = Duration::from_secs(30 * 60);

/// Runs a command in our own process group, where it may ask for a password at the terminal.
pub fn run_attached(command: &mut Command) -> Result<Output> {
    let start = Instant::now();
    let mut child =
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let keep_all = Overflow::DropNewest(usize::MAX);
    let stdout = Collector::start(child.stdout.take().ok_or("no pipe")?, keep_all);
    let stderr = Collector::start(child.stderr.take().ok_or("no pipe")?, keep_all);
    let mut wait = Wait::begin();
    while !stdout.closes_within(POLL) && child.try_wait()?.is_none() {
        wait.goes_on(|| doing(command, &stderr.last_line()));
        if signals::check().is_err() || start.elapsed() > BUILD_TIME {
            child.kill()?;
        }
    }
    let status = child.wait()?;
    signals::check()?;
    if status.code().is_none() && start.elapsed() > BUILD_TIME {
        bail!("it did not finish within {BUILD_TIME:?}");
    }
    Ok(Output { status, stdout: stdout.finish(), stderr: stderr.finish() })
}

/// Such as `` `cargo check`: Blocking waiting for file lock on build directory ``.
fn doing(command: &Command, last_line: &str) -> String {
    let program = Path::new(command.get_program()).file_stem().unwrap_or_default().display();
    let subcommand = command.get_args().next().unwrap_or_default().display();
    let colon = if last_line.is_empty() { "" } else { ": " };
    format!("`{program} {subcommand}`{colon}{}", one_line(&without_credentials(last_line)))
}

/// Runs a command whose children may outlive the tool, as those that serve a clipboard must.
/// Returns `None` if it had to be killed, at the deadline or after Ctrl-C.
pub fn run_detached(command: &mut Command, deadline: Duration) -> io::Result<Option<ExitStatus>> {
    wait_or_kill(detach(command).spawn()?, deadline, kill_detached)
}

/// The same for a command that has our streams, and so may talk to the user.
pub fn run_on_terminal(
    command: &mut Command,
    deadline: Duration,
) -> io::Result<Option<ExitStatus>> {
    wait_or_kill(command.spawn()?, deadline, |child| drop(child.kill()))
}

fn wait_or_kill(
    mut child: Child,
    deadline: Duration,
    kill: fn(&mut Child),
) -> io::Result<Option<ExitStatus>> {
    let start = Instant::now();
    while start.elapsed() < deadline && signals::check().is_ok() {
        if let Some(status) = child.try_wait()? {
            return Ok(Some(status));
        }
        thread::sleep(POLL);
    }
    kill(&mut child);
    child.wait().map(|_| None)
}
