//! A program and its descendants, as a process group that a keeper looks after.

use crate::judges::Stack;
use crate::process::keeper::{Report, SOCKET_VARIABLE, STACK_VARIABLE};
use crate::process::usage::Usage;
use std::ffi::OsStr;
use std::io::{self, BufRead, BufReader, ErrorKind, Write};
use std::net::Shutdown;
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

/// A command for [`Process::spawn`]. Its arguments, variables and streams become the program's.
pub fn command(program: impl AsRef<OsStr>, stack: Stack) -> Command {
    // On Linux this name holds even if cargo has replaced the file meanwhile.
    let this_tool = match std::env::current_exe() {
        Ok(path) if path.is_file() => path,
        _ => "/proc/self/exe".into(),
    };
    let mut command = Command::new(this_tool);
    command.arg(program);
    match stack {
        Stack::SystemDefault => &mut command,
        Stack::Bytes(bytes) => command.env(STACK_VARIABLE, bytes.to_string()),
        Stack::Unlimited => command.env(STACK_VARIABLE, libc::RLIM_INFINITY.to_string()),
    };
    command
}

/// Kills all its processes when it is dropped.
pub struct Process {
    /// It has the program's pipes.
    pub child: Child,
    socket: BufReader<UnixStream>,
    /// The part of a report that has come so far.
    line: String,
    pid: libc::pid_t,
}

impl Process {
    pub fn spawn(mut command: Command) -> io::Result<Process> {
        let (ours, theirs) = UnixStream::pair()?;
        let descriptor = theirs.as_raw_fd();
        // SAFETY: between fork and exec, this makes one system call, which keeps the socket open.
        unsafe {
            command.pre_exec(move || {
                libc::fcntl(descriptor, libc::F_SETFD, 0);
                Ok(())
            });
        }
        // In a group of its own, the keeper is out of reach of the terminal's signals.
        let child =
            command.env(SOCKET_VARIABLE, descriptor.to_string()).process_group(0).spawn()?;
        drop(theirs);
        let mut process =
            Process { child, socket: BufReader::new(ours), line: String::new(), pid: 0 };
        match process.receive(None)? {
            Some(Report::Started { pid }) => process.pid = pid,
            Some(Report::NotStarted { reason }) => return Err(io::Error::other(reason)),
            _ => {
                return Err(io::Error::other(
                    "the process that watches it sent an unexpected report",
                ));
            }
        }
        Ok(process)
    }

    fn receive(&mut self, time: Option<Duration>) -> io::Result<Option<Report>> {
        // macOS refuses this once the keeper has gone, and then the read cannot block.
        let _ = self.socket.get_ref().set_read_timeout(time);
        match self.socket.read_line(&mut self.line) {
            Ok(0) => Err(io::Error::other("the process that watches it was killed")),
            Ok(_) => Ok(Some(serde_json::from_str(&std::mem::take(&mut self.line))?)),
            Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// How the program has ended, if it does within `time`. It runs only while this is called
    /// several times a second.
    pub fn wait(&mut self, time: Duration) -> io::Result<Option<(ExitStatus, Usage)>> {
        // A keeper that has just finished does not listen any more.
        let _ = self.socket.get_ref().write(&[0]);
        Ok(match self.receive(Some(time))? {
            Some(Report::Ended { wait_status, cpu_time, peak_bytes }) => {
                Some((ExitStatus::from_raw(wait_status), Usage { cpu_time, peak_bytes }))
            }
            _ => None,
        })
    }

    pub fn kill(&mut self) {
        let _ = self.socket.get_ref().shutdown(Shutdown::Write);
    }

    /// What the running program has used so far, if the system tells.
    pub fn usage(&self) -> Option<Usage> {
        usage_of(self.pid)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
        let _ = self.child.wait();
    }
}

/// Gives a plain command a process group of its own, which Ctrl-C does not reach.
pub fn detach(command: &mut Command) -> &mut Command {
    command.process_group(0)
}

/// Kills a detached program that has not been waited for, and all that it has started.
pub fn kill_detached(child: &mut Child) {
    // SAFETY: this touches no memory. The program is not reaped, so the number is still its own.
    unsafe { libc::killpg(child.id() as libc::pid_t, libc::SIGKILL) };
    let _ = child.kill();
}

fn system_value(name: libc::c_int) -> u64 {
    // SAFETY: this touches no memory.
    unsafe { libc::sysconf(name) }.max(1) as u64
}

/// The size of this machine's memory.
pub fn physical_bytes() -> u64 {
    system_value(libc::_SC_PHYS_PAGES) * system_value(libc::_SC_PAGESIZE)
}

#[cfg(not(target_os = "macos"))]
fn usage_of(pid: libc::pid_t) -> Option<Usage> {
    // As proc(5) numbers the fields. The second is the name, which may hold spaces.
    const FIRST_AFTER_NAME: usize = 3;
    const CPU_TIMES: [usize; 4] = [14, 15, 16, 17];
    const RESIDENT_PAGES: usize = 24;
    let text = std::fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
    let fields: Vec<_> = text.rsplit_once(") ")?.1.split(' ').collect();
    let field = |number: usize| fields.get(number - FIRST_AFTER_NAME)?.parse::<u64>().ok();
    let ticks: u64 = CPU_TIMES.into_iter().map(field).sum::<Option<_>>()?;
    Some(Usage {
        cpu_time: Duration::from_millis(1000 * ticks / system_value(libc::_SC_CLK_TCK)),
        peak_bytes: field(RESIDENT_PAGES)? * system_value(libc::_SC_PAGESIZE),
    })
}

#[cfg(target_os = "macos")]
#[allow(deprecated, reason = "libc points to another crate for the time base")]
fn usage_of(pid: libc::pid_t) -> Option<Usage> {
    // SAFETY: zeros are valid for both structures, and each call fills the one of its kind.
    let (usage, base) = unsafe {
        let (mut usage, mut base): (libc::rusage_info_v0, libc::mach_timebase_info) =
            std::mem::zeroed();
        let failed = libc::proc_pid_rusage(pid, libc::RUSAGE_INFO_V0, (&raw mut usage).cast()) != 0;
        if failed || libc::mach_timebase_info(&mut base) != 0 {
            return None;
        }
        (usage, base)
    };
    let nanoseconds =
        (usage.ri_user_time + usage.ri_system_time) * u64::from(base.numer) / u64::from(base.denom);
    Some(Usage { cpu_time: Duration::from_nanos(nanoseconds), peak_bytes: usage.ri_phys_footprint })
}
