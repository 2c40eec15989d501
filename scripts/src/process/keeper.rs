//! A second copy of this tool, which stands between it and each program that it runs on Unix.
//!
//! It has two reasons. The tool may be killed or stopped without notice, and then the keeper kills
//! or stops the program's process group. And the system counts a program's peak memory from the
//! size of the process that started it, which must therefore be small.
//!
//! The two share a socket. The tool sends a byte now and then to show that it is awake, and closes
//! its side to have the program killed. The keeper sends two [`Report`]s, a line of JSON each.

use libc::{SIGCONT, SIGKILL, SIGSTOP, c_int, pid_t};
use serde::{Deserialize, Serialize};
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::sync::Mutex;
use std::time::Duration;
use std::{env, mem, thread};

/// The variables that make this process a keeper: its socket, and the program's stack in bytes.
pub const SOCKET_VARIABLE: &str = "JUDGE_KEEPER_SOCKET";
pub const STACK_VARIABLE: &str = "JUDGE_KEEPER_STACK";

/// After this long without a sign of life, the tool counts as stopped.
const PATIENCE: Duration = Duration::from_millis(250);

#[derive(Deserialize, Serialize)]
pub enum Report {
    Started { pid: pid_t },
    NotStarted { reason: String },
    Ended { wait_status: c_int, cpu_time: Duration, peak_bytes: u64 },
}

/// The program, until it is reaped. After that its number may belong to another process.
static PROGRAM: Mutex<Option<pid_t>> = Mutex::new(None);

/// If this process was started as a keeper, runs the program in its arguments and exits.
pub fn serve_if_asked() {
    let Some(descriptor) = env::var(SOCKET_VARIABLE).ok().and_then(|number| number.parse().ok())
    else {
        return;
    };
    // SAFETY: the tool has left this descriptor open for us alone. The program must not inherit it.
    let socket = unsafe {
        libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC);
        UnixStream::from_raw_fd(descriptor)
    };
    let last =
        keep(&socket).unwrap_or_else(|error| Report::NotStarted { reason: error.to_string() });
    send(&socket, &last);
    std::process::exit(0);
}

fn send(mut socket: &UnixStream, report: &Report) {
    // If the tool has gone, there is nobody to tell.
    let _ = socket.write_all(format!("{}\n", serde_json::json!(report)).as_bytes());
}

fn keep(socket: &UnixStream) -> io::Result<Report> {
    let (tool, nothing) = (socket.try_clone()?, std::fs::File::open("/dev/null")?);
    tool.set_read_timeout(Some(PATIENCE))?;
    let pid = start()?;
    *PROGRAM.lock().expect("no panic") = Some(pid);
    for stream in 0..3 {
        // SAFETY: this replaces our copies of the program's pipes, which nothing here uses.
        unsafe { libc::dup2(nothing.as_raw_fd(), stream) };
    }
    send(socket, &Report::Started { pid });
    thread::spawn(move || follow(tool));
    Ok(reap(pid))
}

fn start() -> io::Result<pid_t> {
    let mut arguments = env::args_os().skip(1);
    let mut command = Command::new(arguments.next().unwrap_or_default());
    command.args(arguments).env_remove(SOCKET_VARIABLE).env_remove(STACK_VARIABLE);
    let stack: Option<libc::rlim_t> =
        env::var(STACK_VARIABLE).ok().and_then(|bytes| bytes.parse().ok());
    // SAFETY: between fork and exec, this makes only system calls on a local variable.
    unsafe {
        command.pre_exec(move || {
            let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
            if let Some(bytes) = stack
                && libc::getrlimit(libc::RLIMIT_STACK, &mut limit) == 0
            {
                limit.rlim_cur = limit.rlim_max.min(bytes);
                libc::setrlimit(libc::RLIMIT_STACK, &limit);
            }
            // For whoever kills the tool and its keepers at once, by name.
            #[cfg(target_os = "linux")]
            libc::prctl(libc::PR_SET_PDEATHSIG, SIGKILL);
            Ok(())
        });
    }
    Ok(command.process_group(0).spawn()?.id() as pid_t)
}

/// Lets the program share the tool's fate.
fn follow(mut tool: UnixStream) {
    let mut is_stopped = false;
    loop {
        match tool.read(&mut [0; 256]) {
            Ok(1..) if mem::take(&mut is_stopped) => signal_program(SIGCONT),
            Ok(1..) => {}
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) if error.kind() == ErrorKind::WouldBlock => {
                is_stopped = true;
                signal_program(SIGSTOP);
            }
            Ok(0) | Err(_) => return signal_program(SIGKILL),
        }
    }
}

fn signal_program(signal: c_int) {
    if let Some(pid) = *PROGRAM.lock().expect("no panic") {
        // SAFETY: neither call touches memory. The second is for a program that has left its group.
        unsafe {
            libc::killpg(pid, signal);
            libc::kill(pid, signal);
        }
    }
}

/// Waits for the program, and kills what it leaves behind.
fn reap(pid: pid_t) -> Report {
    // SAFETY: zeros are valid for the structures, and each call writes only to what it is given.
    let (wait_status, usage) = unsafe {
        let mut change: libc::siginfo_t = mem::zeroed();
        let options = libc::WEXITED | libc::WNOWAIT;
        // macOS also returns for a program that has only been stopped or continued.
        while libc::waitid(libc::P_PID, pid as libc::id_t, &mut change, options) == 0
            && matches!(change.si_code, libc::CLD_STOPPED | libc::CLD_CONTINUED)
        {
            thread::sleep(PATIENCE / 10);
        }
        signal_program(SIGKILL);
        *PROGRAM.lock().expect("no panic") = None;
        let (mut wait_status, mut usage) = (0, mem::zeroed::<libc::rusage>());
        libc::wait4(pid, &mut wait_status, 0, &mut usage);
        (wait_status, usage)
    };
    let duration =
        |time: libc::timeval| Duration::new(time.tv_sec as u64, 1000 * time.tv_usec as u32);
    // macOS counts the peak in bytes, and the other systems in KiB.
    let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    let cpu_time = duration(usage.ru_utime) + duration(usage.ru_stime);
    Report::Ended { wait_status, cpu_time, peak_bytes: unit * usage.ru_maxrss as u64 }
}
