//! The settings of a solver. Each is a key of `[package.metadata.judge]` and of
//! `[workspace.metadata.judge]`, and all but `title` and `submit` are flags too. Where none of
//! those gives one, the solver's judge does.

use crate::cargo::metadata::{Features, Package, Workspace};
use crate::cargo::offers::Offer;
use crate::error::shown;
use crate::judges::{Address, Edition, Facts, Judge, Layout, Protocol, Stack, UNKNOWN};
use serde::Deserialize;
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Keys and values, as a manifest or the command line gives them.
pub type Table = serde_json::Map<String, Value>;

#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub struct Settings {
    pub judge: Option<Judge>,
    pub url: Option<String>,
    /// `listen` tells problems apart by this, where their URL cannot.
    pub title: Option<String>,
    pub edition: Option<Edition>,
    features: Option<Names>,
    provided: Option<Names>,
    source_limit: Option<SourceLimit>,
    no_default_features: bool,
    pub time_limit: TimeLimit,
    pub memory_limit: Option<MemoryLimit>,
    stack: Option<StackSize>,
    pub input_file: Option<FileName>,
    pub output_file: Option<FileName>,
    interactive: bool,
    compare: Option<Layout>,
    pub ignore_case: bool,
    pub tolerance: Option<Tolerance>,
    pub checker: Option<String>,
    checker_args: Option<Arguments>,
    pub interactor: Option<String>,
    protocol: Option<Protocol>,
    pub generator: Option<String>,
    pub reference: Option<String>,
    /// The client that takes a bundle, and its arguments.
    pub submit: Vec<String>,
    /// The file that holds the table.
    #[serde(skip)]
    pub manifest: PathBuf,
}

/// The keys of `[workspace.metadata.judge]` that are for new solvers, and are no settings.
pub const TEMPLATE_KEYS: [&str; 2] = ["template", "dependencies"];

/// The keys whose values name a program that helps to test a solver.
pub const HELPER_KEYS: [&str; 4] = ["checker", "interactor", "generator", "reference"];

/// The settings under `[workspace.metadata.judge]`, which are every solver's defaults.
pub fn workspace_defaults(workspace: &Workspace) -> Result<Table, String> {
    let mut table = workspace.table().cloned();
    if let Some(Value::Object(keys)) = &mut table {
        keys.retain(|key, _| !TEMPLATE_KEYS.contains(&&**key));
    }
    checked(table.as_ref(), &workspace.manifest(), "workspace")
}

/// The settings under `[package.metadata.judge]`.
pub fn of_package(package: &Package) -> Result<Table, String> {
    checked(package.table(), &package.manifest_path, "package")
}

fn checked(table: Option<&Value>, manifest: &Path, section: &str) -> Result<Table, String> {
    let fault = match table {
        None => return Ok(Table::new()),
        Some(Value::Object(table)) => match Settings::from_table(table) {
            Ok(_) => return Ok(table.clone()),
            Err(error) => error.to_string(),
        },
        Some(_) => "expected a table".into(),
    };
    Err(format!("{}: [{section}.metadata.judge]: {fault}", shown(manifest)))
}

impl Settings {
    pub fn from_table(table: &Table) -> Result<Settings, serde_json::Error> {
        Settings::deserialize(table)
    }

    pub fn facts(&self) -> &'static Facts {
        self.judge.map_or(&UNKNOWN, |judge| judge.facts)
    }

    pub fn stack(&self) -> Stack {
        self.stack.map_or(self.facts().stack, |size| Stack::Bytes(size.bytes))
    }

    /// The most bytes that the judge takes, if that is known.
    pub fn source_limit(&self) -> Option<usize> {
        self.source_limit.map(|limit| limit.0).or(self.judge.map(|judge| judge.facts.source_limit))
    }

    /// The name that the submitted file must have, without `.rs`, if the judge goes by that.
    pub fn file_stem(&self) -> Option<String> {
        let Address { judge, id } = Address::of(self.url.as_deref()?);
        id.filter(|_| judge.is_some_and(|judge| judge.facts.reads_file_name))
    }

    pub fn compare(&self) -> Layout {
        self.compare.unwrap_or(self.facts().layout)
    }

    /// The crates that the judge has.
    pub fn provided(&self) -> Vec<Offer> {
        let of_judge = || self.facts().crates.lines().map(String::from).collect();
        let entries: Vec<String> = self.provided.as_ref().map_or_else(of_judge, Names::to_vec);
        entries.iter().map(|entry| Offer::parse(entry)).collect()
    }

    /// The end of a hint, such as ``put `stack = 256` under [package.metadata.judge] in
    /// a/Cargo.toml``. Hints name keys and not flags, since a running watch cannot take a flag.
    pub fn how_to_set(&self, lines: &[&str]) -> String {
        let (lines, manifest) = (lines.join("` and `"), shown(&self.manifest));
        format!("put `{lines}` under [package.metadata.judge] in {manifest}")
    }

    pub fn is_interactive(&self) -> bool {
        self.interactive || self.interactor.is_some()
    }

    /// Says why the samples cannot be judged, if they are only transcripts.
    pub fn lack_of_interactor(&self) -> Option<String> {
        let remedy = self.how_to_set(&["interactor = \"PROGRAM\""]);
        (self.interactive && self.interactor.is_none()).then(|| {
            format!("the problem is interactive, so it is not tested. To test it, {remedy}")
        })
    }

    pub fn features(&self) -> Features {
        let named = self.features.iter().flat_map(Names::to_vec).collect();
        Features { named, without_default: self.no_default_features }
    }

    pub fn checker_args(&self) -> Vec<&str> {
        match &self.checker_args {
            None => Vec::new(),
            Some(Arguments::Joined(text)) => text.split_whitespace().collect(),
            Some(Arguments::Listed(list)) => list.iter().map(String::as_str).collect(),
        }
    }

    pub fn protocol(&self) -> Protocol {
        self.protocol.unwrap_or(self.facts().protocol)
    }
}

#[derive(Clone, Deserialize)]
#[serde(untagged, expecting = "expected a list of names, or names joined by commas")]
enum Names {
    Joined(String),
    Listed(Vec<String>),
}

impl Names {
    fn to_vec(&self) -> Vec<String> {
        match self {
            Names::Joined(names) => {
                names.split_terminator(',').map(|name| name.trim().into()).collect()
            }
            Names::Listed(names) => names.clone(),
        }
    }
}

#[derive(Clone, Deserialize)]
#[serde(
    untagged,
    expecting = "expected a list of strings, such as [\"float_tolerance\", \"1e-6\"]"
)]
enum Arguments {
    Joined(String),
    Listed(Vec<String>),
}

/// The most bytes that a submission may have.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
struct SourceLimit(usize);

impl TryFrom<f64> for SourceLimit {
    type Error = &'static str;

    fn try_from(bytes: f64) -> Result<SourceLimit, &'static str> {
        let is_valid = bytes >= 1.0 && bytes.fract() == 0.0;
        is_valid
            .then_some(SourceLimit(bytes as usize))
            .ok_or("a source limit is a number of bytes, such as 65536")
    }
}

/// CPU time for one case.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
pub struct TimeLimit(pub Duration);

impl Default for TimeLimit {
    fn default() -> TimeLimit {
        TimeLimit(Duration::from_secs(2))
    }
}

impl TryFrom<f64> for TimeLimit {
    type Error = &'static str;

    fn try_from(seconds: f64) -> Result<TimeLimit, &'static str> {
        let duration =
            Duration::try_from_secs_f64(seconds).ok().filter(|duration| !duration.is_zero());
        duration.map(TimeLimit).ok_or("a time limit is a positive number of seconds")
    }
}

/// What the judges call a megabyte.
pub const MB: u64 = 1 << 20;

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
pub struct MemoryLimit {
    pub bytes: u64,
}

impl TryFrom<f64> for MemoryLimit {
    type Error = &'static str;

    fn try_from(megabytes: f64) -> Result<MemoryLimit, &'static str> {
        let bytes = (megabytes * MB as f64) as u64;
        if bytes > 0 {
            Ok(MemoryLimit { bytes })
        } else {
            Err("a memory limit is a positive number of MB")
        }
    }
}

/// A whole number of MB, since linkers want whole pages.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
struct StackSize {
    bytes: u64,
}

impl TryFrom<f64> for StackSize {
    type Error = &'static str;

    fn try_from(megabytes: f64) -> Result<StackSize, &'static str> {
        let bytes = (megabytes.ceil() as u64).checked_mul(MB).filter(|&bytes| bytes > 0);
        bytes.map(|bytes| StackSize { bytes }).ok_or("a stack is a positive number of MB")
    }
}

/// The name of a file in the solver's own folder, which cannot lead out of that.
#[derive(Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct FileName(pub String);

impl TryFrom<String> for FileName {
    type Error = &'static str;

    fn try_from(name: String) -> Result<FileName, &'static str> {
        let is_plain = !matches!(&*name, "" | "." | "..") && !name.contains(['/', '\\', ':', '\0']);
        is_plain
            .then_some(FileName(name))
            .ok_or("expected the name of a file without a folder, such as input.txt")
    }
}

/// How far a number may be off, absolutely or relative to the answer.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(try_from = "f64")]
pub struct Tolerance(pub f64);

impl TryFrom<f64> for Tolerance {
    type Error = &'static str;

    fn try_from(epsilon: f64) -> Result<Tolerance, &'static str> {
        let is_valid = epsilon.is_finite() && epsilon >= 0.0;
        if is_valid {
            Ok(Tolerance(epsilon))
        } else {
            Err("a tolerance is a number from 0 up, such as 1e-6")
        }
    }
}
