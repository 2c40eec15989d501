//! Whole processes from file to file, which is what a judge times.

use crate::{Case, medians, root};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// What one program took.
pub struct Usage {
    /// The median wall time, from start to exit.
    pub time: Duration,
    /// The peak resident memory, on Linux.
    pub peak_kib: Option<u64>,
}

/// The floor, a solver's bundle and its idiomatic program, each built with plain `rustc -O`.
pub struct Programs {
    folder: TempDir,
    paths: [PathBuf; 3],
}

impl Programs {
    /// The order of the programs.
    pub const NAMES: [&str; 3] = ["floor", "bundle", "idiomatic"];

    /// Builds the programs of one problem.
    pub fn build(problem: &str) -> Programs {
        let mut bundler = Command::new(env!("CARGO"));
        bundler.args(["judge", "bundle", problem, "-o", "-"]).current_dir(root());
        let bundle = bundler.output().expect("cargo runs");
        assert!(bundle.status.success(), "{}", String::from_utf8_lossy(&bundle.stderr));
        let idiomatic = format!(
            "{}fn main() -> std::io::Result<()> {{
                let answer = {problem}(&std::io::read_to_string(std::io::stdin())?);
                std::io::Write::write_all(&mut std::io::stdout(), answer.as_bytes())
            }}",
            include_str!("idiomatic.rs")
        );

        let folder = TempDir::new().unwrap();
        let paths = Self::NAMES.map(|name| folder.path().join(name));
        let sources = [include_bytes!("floor.rs"), &bundle.stdout[..], idiomatic.as_bytes()];
        for (path, source) in paths.iter().zip(sources) {
            fs::write(path.with_extension("rs"), source).unwrap();
            let mut rustc = Command::new("rustc");
            rustc.args(["-O", "--edition=2021", "--out-dir"]).arg(folder.path());
            assert!(rustc.arg(path.with_extension("rs")).status().expect("rustc runs").success());
        }
        Programs { folder, paths }
    }

    /// Checks the programs' answers, then times them in turns.
    pub fn measure(&self, case: &Case, rounds: usize) -> [Usage; 3] {
        let (input, output) = (self.folder.path().join("in"), self.folder.path().join("out"));
        fs::write(&input, &case.input).unwrap();
        let time = |program: usize| {
            // A new file, since some file systems write a truncated one to disk when it closes.
            let _ = fs::remove_file(&output);
            let mut command = Command::new(&self.paths[program]);
            // cargo's search path would slow every start alike, and so flatter the ratios.
            command.env_remove("LD_LIBRARY_PATH");
            command.stdin(File::open(&input).unwrap()).stdout(File::create(&output).unwrap());
            let start = Instant::now();
            assert!(command.status().unwrap().success());
            start.elapsed()
        };
        let answers = [case.input.as_bytes(), &case.expected, &case.expected];
        for (program, answer) in answers.into_iter().enumerate() {
            time(program);
            let name = Self::NAMES[program];
            assert!(fs::read(&output).unwrap() == answer, "{name} is wrong on {}", case.name());
        }
        let times = medians(self.paths.len(), rounds, time);
        std::array::from_fn(|i| Usage {
            time: times[i],
            peak_kib: peak_kib(&self.paths[i], &input),
        })
    }
}

/// The high-water mark of `program`, read while it waits to write the end of its answer. The mark
/// that `wait4` gives would not do: it starts from the size of this process.
fn peak_kib(program: &Path, input: &Path) -> Option<u64> {
    let mut command = Command::new(program);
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
