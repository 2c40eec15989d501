//! Puts a bundle on the clipboard through the system's program, and remembers whose it is.

use crate::cargo::metadata::Workspace;
use crate::error::{Result, bail};
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};

/// In the order in which they are tried. WSL finds Windows' program only with its extension.
const PROGRAMS: [(&str, &[&str]); 6] = [
    ("wl-copy", &[]),
    ("xclip", &["-selection", "clipboard"]),
    ("xsel", &["--clipboard", "--input"]),
    ("pbcopy", &[]),
    ("clip", &[]),
    ("clip.exe", &[]),
];

/// The file that names the solver that was copied last.
fn record(workspace: &Workspace) -> PathBuf {
    workspace.cache().join("clipboard")
}

pub fn copy(workspace: &Workspace, solver: &str, text: &str) -> Result {
    let mut failure = None;
    for (program, arguments) in PROGRAMS {
        match pipe_to(program, arguments, text) {
            Ok(()) => {
                // Without the record, a later line only says less.
                let _ = fs::write(record(workspace), solver);
                return Ok(());
            }
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => {
                failure = failure.or(Some(format!("`{program}` could not copy: {error}")))
            }
        }
    }
    match failure {
        Some(failure) => bail!("{failure}"),
        None => {
            bail!("no program can copy: install wl-clipboard for Wayland, or xclip or xsel for X11")
        }
    }
}

/// The line that says what the clipboard holds, after an attempt to put `solver` there.
pub fn status(workspace: &Workspace, solver: &str, is_copied: bool) -> String {
    match fs::read_to_string(record(workspace)) {
        _ if is_copied => format!("Clipboard: {solver}, the latest save"),
        Ok(last) if last == solver => {
            format!("Clipboard: still an earlier {solver}, NOT the latest save")
        }
        Ok(last) => format!("Clipboard: still {last}, NOT the latest save of {solver}"),
        Err(_) => format!("Clipboard: no solver yet, NOT the latest save of {solver}"),
    }
}

fn pipe_to(program: &str, arguments: &[&str], text: &str) -> io::Result<()> {
    let mut command = Command::new(program);
    // On X11 and Wayland the program stays behind to serve the text, so it gets none of our
    // streams, and a group that Ctrl-C does not reach.
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let mut bytes = text.as_bytes().to_vec();
    if program == "pbcopy" {
        command.env("LC_ALL", "en_US.UTF-8");
    } else if program.starts_with("clip") && !text.is_ascii() {
        // It would read UTF-8 in the console's code page.
        bytes = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    }
    let mut child = command.spawn()?;
    let written = child.stdin.take().expect("a pipe").write_all(&bytes);
    let status = child.wait()?;
    if status.success() { written } else { Err(io::Error::other(status.to_string())) }
}
