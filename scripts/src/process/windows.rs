//! A program and its descendants, as a job object.

use std::ffi::c_void;
use std::io;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle, RawHandle};
use std::process::{Child, Command};

#[link(name = "kernel32")]
unsafe extern "system" {
    fn CreateJobObjectW(attributes: *const c_void, name: *const u16) -> HandleOrNull;
    fn SetInformationJobObject(job: RawHandle, class: i32, limits: *const Limits, size: u32)
    -> i32;
    fn AssignProcessToJobObject(job: RawHandle, process: RawHandle) -> i32;
}

/// `JOBOBJECT_EXTENDED_LIMIT_INFORMATION`, of which only the flags matter here.
#[derive(Default)]
#[repr(C)]
struct Limits {
    times: [i64; 2],
    flags: u32,
    process_limits: [usize; 4],
    classes: [u32; 2],
    io_counters: [u64; 6],
    memory_limits: [usize; 4],
}

const EXTENDED_LIMITS: i32 = 9;
const KILL_ON_JOB_CLOSE: u32 = 0x2000;

/// Ctrl-C simply ends this process, which closes the job.
pub fn interruption() -> Option<u8> {
    None
}

/// Kills all its processes when it is dropped.
pub struct Family {
    _job: OwnedHandle,
}

impl Family {
    /// The linker has set the size of the stack.
    pub fn spawn(command: &mut Command, _stack_bytes: Option<u64>) -> io::Result<(Child, Family)> {
        // SAFETY: both arguments may be null.
        let job = unsafe { CreateJobObjectW(std::ptr::null(), std::ptr::null()) };
        let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
        let limits = Limits { flags: KILL_ON_JOB_CLOSE, ..Limits::default() };
        let size = size_of::<Limits>() as u32;
        // SAFETY: the handle is open, and `limits` has the layout and size that the class asks for.
        if unsafe { SetInformationJobObject(job.as_raw_handle(), EXTENDED_LIMITS, &limits, size) }
            == 0
        {
            return Err(io::Error::last_os_error());
        }
        let child = command.spawn()?;
        // SAFETY: both handles are open. It fails for a program that has already ended: no matter.
        unsafe { AssignProcessToJobObject(job.as_raw_handle(), child.as_raw_handle()) };
        Ok((child, Family { _job: job }))
    }
}
