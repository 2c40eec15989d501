//! Puts a bundle on the clipboard through the system's program, and remembers which it was.

use crate::cargo::metadata::Workspace;
use crate::error::{Result, bail};
use crate::process::{self, signals};
use crate::ui::one_line;
use serde::{Deserialize, Serialize};
use std::fs;
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

/// In the order in which they are tried. WSL finds Windows' program only with its extension.
const PROGRAMS: [(&str, &[&str]); 6] = [
    // Without a type, it asks another program to guess one, and that may hang.
    ("wl-copy", &["--type", "text/plain"]),
    ("xclip", &["-selection", "clipboard"]),
    ("xsel", &["--clipboard", "--input"]),
    ("pbcopy", &[]),
    ("clip", &[]),
    ("clip.exe", &[]),
];

/// How long each program gets.
const DEADLINE: Duration = Duration::from_secs(3);

/// A solver's bundle, as it goes on the clipboard.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Clip {
    pub solver: String,
    pub text: String,
}

/// The file that holds the last clip. The cache's other names are those of packages, which never
/// start with a dot.
fn record(workspace: &Workspace) -> PathBuf {
    workspace.cache().join(".clipboard")
}

/// What any run of the tool copied last in this workspace, if that is known.
pub fn last_copied(workspace: &Workspace) -> Option<Clip> {
    serde_json::from_slice(&fs::read(record(workspace)).ok()?).ok()
}

pub fn copy(workspace: &Workspace, clip: &Clip) -> Result {
    // A copy that fails may leave anything on the clipboard.
    let _ = fs::remove_file(record(workspace));
    let mut failures = Vec::new();
    for (program, arguments) in PROGRAMS {
        signals::check()?;
        match hand_to(program, arguments, &clip.text) {
            Ok(()) => {
                // Without the record, a later status only says less.
                let _ = fs::write(record(workspace), serde_json::to_vec(clip)?);
                return Ok(());
            }
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => failures.push(format!("`{program}` could not copy: {error}")),
        }
    }
    if failures.is_empty() {
        bail!("no clipboard program was found. Install wl-clipboard on Wayland, or xclip on X11");
    }
    bail!("{}", failures.join("\n"))
}

fn hand_to(program: &str, arguments: &[&str], text: &str) -> io::Result<()> {
    let mut command = Command::new(program);
    let mut bytes = text.as_bytes().to_vec();
    if program == "pbcopy" {
        command.env("LC_ALL", "en_US.UTF-8");
    } else if program.starts_with("clip") && !text.is_ascii() {
        // It would read UTF-8 in the console's code page.
        bytes = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    }
    // Pipes could block us: the program may never read, or stay behind with its streams open.
    let (mut stdin, mut stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
    stdin.write_all(&bytes)?;
    stdin.rewind()?;
    command.args(arguments).stdin(stdin).stdout(Stdio::null()).stderr(stderr.try_clone()?);

    let ending = match process::run_detached(&mut command, DEADLINE)? {
        Some(status) if status.success() => return Ok(()),
        Some(status) => status.to_string(),
        None => format!("it did not finish within {DEADLINE:?}"),
    };
    let mut complaint = Vec::new();
    stderr.rewind()?;
    stderr.read_to_end(&mut complaint)?;
    Err(io::Error::other(match one_line(String::from_utf8_lossy(&complaint).trim()) {
        complaint if complaint.is_empty() => ending,
        complaint => format!("{complaint} ({ending})"),
    }))
}
