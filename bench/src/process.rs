//! Whole processes from file to file, which is what a judge times.

use crate::{medians, root};
use std::cell::RefCell;
use std::collections::HashMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// What one program took.
pub struct Usage {
    /// The name of the program.
    pub name: &'static str,
    /// The median wall time, from start to exit.
    pub time: Duration,
    /// The peak resident memory, on Linux.
    pub peak_kib: Option<u64>,
}

/// Where the text of a program comes from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Source {
    Text(&'static str),
    /// The bundle of this binary.
    Bundle(&'static str),
    /// Cargo's own release build of this package.
    Cargo(&'static str),
    /// This function of `idiomatic`, with one read and one write.
    Idiomatic(&'static str),
}

/// One contender among whole processes.
pub struct Program<'a> {
    pub name: &'static str,
    pub source: Source,
    pub arguments: Vec<&'static str>,
    pub answer: &'a [u8],
}

/// Builds each source once, and times programs.
pub struct Workshop {
    folder: TempDir,
    built: RefCell<HashMap<Source, PathBuf>>,
}

impl Source {
    /// Builds the program in `folder`, and returns its path.
    fn build(self, folder: &Path) -> PathBuf {
        let text = match self {
            Source::Text(text) => text.into(),
            Source::Bundle(binary) => cargo(&["judge", "bundle", binary, "-o", "-"]),
            Source::Cargo(package) => {
                let target = folder.to_str().expect("a path in UTF-8");
                cargo(&["build", "--release", "--package", package, "--target-dir", target]);
                return folder.join("release").join(package);
            }
            Source::Idiomatic(function) => format!(
                "{}fn main() -> std::io::Result<()> {{
                    let answer = {function}(&std::io::read_to_string(std::io::stdin())?);
                    std::io::Write::write_all(&mut std::io::stdout(), answer.as_bytes())
                }}",
                include_str!("idiomatic.rs")
            ),
        };
        fs::create_dir(folder).unwrap();
        fs::write(folder.join("program.rs"), text).unwrap();
        let mut rustc = Command::new("rustc");
        rustc.args(["-O", "--edition=2021", "-Adead_code", "--out-dir"]).arg(folder);
        assert!(rustc.arg(folder.join("program.rs")).status().expect("rustc runs").success());
        folder.join("program")
    }
}

/// What cargo prints when it is run in the workspace.
fn cargo(arguments: &[&str]) -> String {
    let output = Command::new(env!("CARGO")).args(arguments).current_dir(root()).output();
    let output = output.expect("cargo runs");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).expect("Rust is UTF-8")
}

impl Workshop {
    pub fn new() -> Workshop {
        Workshop { folder: TempDir::new().unwrap(), built: RefCell::default() }
    }

    fn command(&self, program: &Program) -> Command {
        let mut built = self.built.borrow_mut();
        let folder = self.folder.path().join(built.len().to_string());
        let path = built.entry(program.source).or_insert_with(|| program.source.build(&folder));
        let mut command = Command::new(path);
        // cargo's search path would slow every start alike, and so flatter the ratios.
        command.args(&program.arguments).env_remove("LD_LIBRARY_PATH");
        command
    }

    /// Checks the programs' answers, then times them in turns.
    pub fn measure(&self, programs: &[Program], text: &str, rounds: usize) -> Vec<Usage> {
        let (input, output) = (self.folder.path().join("in"), self.folder.path().join("out"));
        fs::write(&input, text).unwrap();
        let time = |program: &Program| {
            // A new file, since some file systems write a truncated one to disk when it closes.
            let _ = fs::remove_file(&output);
            let mut command = self.command(program);
            command.stdin(File::open(&input).unwrap()).stdout(File::create(&output).unwrap());
            let start = Instant::now();
            assert!(command.status().unwrap().success());
            start.elapsed()
        };
        for program in programs {
            time(program);
            assert!(fs::read(&output).unwrap() == program.answer, "{} is wrong", program.name);
        }
        let times = medians(programs.len(), rounds, |i| time(&programs[i]));
        let usage = |(program, time): (&Program, Duration)| Usage {
            name: program.name,
            time,
            peak_kib: peak_kib(self.command(program), &input),
        };
        programs.iter().zip(times).map(usage).collect()
    }
}

/// The high-water mark of a program, read while it waits to write the end of its answer. The mark
/// that `wait4` gives would not do: it starts from the size of this process.
fn peak_kib(mut command: Command, input: &Path) -> Option<u64> {
    let mut child = command.stdin(File::open(input).ok()?).stdout(Stdio::piped()).spawn().ok()?;
    let mut stdout = child.stdout.take().expect("a pipe");
    let mut peak = None;
    while std::io::Read::read_exact(&mut stdout, &mut [0; 4096]).is_ok() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let mark = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        peak = peak.max(mark.and_then(|mark| mark.trim_end_matches("kB").trim().parse().ok()));
    }
    child.wait().ok().and(peak)
}
