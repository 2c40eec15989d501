//! A program and its descendants, as a job object. The system ends the job if the tool is killed.

use crate::judges::Stack;
use crate::process::usage::Usage;
use std::ffi::OsStr;
use std::io;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::process::{Child, Command, ExitStatus};
use std::ptr::null;
use std::time::Duration;
use windows_sys::Win32::Foundation::FILETIME;
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION as JobLimits, JobObjectExtendedLimitInformation,
    SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::SystemInformation::{GlobalMemoryStatusEx, MEMORYSTATUSEX};
use windows_sys::Win32::System::Threading::{GetProcessTimes, WaitForSingleObject};

/// A command for [`Process::spawn`]. The linker has set the size of the stack.
pub fn command(program: impl AsRef<OsStr>, _stack: Stack) -> Command {
    Command::new(program)
}

/// Kills all its processes when it is dropped.
pub struct Process {
    /// It has the program's pipes.
    pub child: Child,
    job: OwnedHandle,
}

impl Process {
    pub fn spawn(mut command: Command) -> io::Result<Process> {
        // SAFETY: both arguments may be null, and the handle is new or null.
        let job = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(null(), null())) };
        let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
        let mut limits = JobLimits::default();
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
        // SAFETY: the handle is open, and `limits` is the structure of that class.
        if unsafe {
            SetInformationJobObject(job.as_raw_handle(), class, (&raw const limits).cast(), size)
        } == 0
        {
            return Err(io::Error::last_os_error());
        }
        let child = command.spawn()?;
        // SAFETY: both handles are open. It fails for a program that has already ended: no matter.
        unsafe { AssignProcessToJobObject(job.as_raw_handle(), child.as_raw_handle()) };
        Ok(Process { child, job })
    }

    /// How the program has ended, if it does within `time`.
    pub fn wait(&mut self, time: Duration) -> io::Result<Option<(ExitStatus, Usage)>> {
        // SAFETY: the handle is open.
        unsafe { WaitForSingleObject(self.child.as_raw_handle(), time.as_millis() as u32) };
        let Some(status) = self.child.try_wait()? else { return Ok(None) };
        self.kill();
        Ok(Some((status, self.usage().unwrap_or_default())))
    }

    pub fn kill(&mut self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) };
        let _ = self.child.kill();
    }

    /// What the program has used so far, if the system tells.
    pub fn usage(&self) -> Option<Usage> {
        let [mut created, mut ended, mut kernel, mut user] = [FILETIME::default(); 4];
        let mut memory = PROCESS_MEMORY_COUNTERS::default();
        let (handle, size) = (self.child.as_raw_handle(), size_of_val(&memory) as u32);
        // SAFETY: the handle is open, and each call writes only to what it is given.
        let succeeded = unsafe {
            GetProcessTimes(handle, &mut created, &mut ended, &mut kernel, &mut user) != 0
                && K32GetProcessMemoryInfo(handle, &mut memory, size) != 0
        };
        let nanoseconds = |time: FILETIME| {
            100 * (u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime))
        };
        let cpu_time = Duration::from_nanos(nanoseconds(kernel) + nanoseconds(user));
        succeeded.then_some(Usage { cpu_time, peak_bytes: memory.PeakWorkingSetSize as u64 })
    }
}

/// The clipboard of Windows needs no program to stay behind, so there is nothing to do.
pub fn detach(command: &mut Command) -> &mut Command {
    command
}

pub fn kill_detached(child: &mut Child) {
    let _ = child.kill();
}

/// The size of this machine's memory.
pub fn physical_bytes() -> u64 {
    let mut status =
        MEMORYSTATUSEX { dwLength: size_of::<MEMORYSTATUSEX>() as u32, ..Default::default() };
    // SAFETY: the structure states its own size.
    if unsafe { GlobalMemoryStatusEx(&mut status) } == 0 { u64::MAX } else { status.ullTotalPhys }
}
