//! The settings of a solver. Each is a key of `[package.metadata.judge]`, and a flag.

use crate::cargo::metadata::Features;
use crate::error::shown;
use crate::judges::{Edition, Facts, Judge, Stack, UNKNOWN};
use serde::Deserialize;
use std::path::PathBuf;
use std::time::Duration;

/// Keys and values, as a manifest or the command line gives them.
pub type Table = serde_json::Map<String, serde_json::Value>;

#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub struct Settings {
    pub judge: Option<Judge>,
    pub url: Option<String>,
    /// `listen` tells problems apart by this, where their URL cannot.
    pub title: Option<String>,
    pub edition: Option<Edition>,
    features: FeatureList,
    no_default_features: bool,
    pub time_limit: TimeLimit,
    pub memory_limit: Option<MemoryLimit>,
    stack: Option<StackSize>,
    pub input_file: Option<FileName>,
    pub output_file: Option<FileName>,
    interactive: bool,
    pub compare: Layout,
    pub ignore_case: bool,
    pub tolerance: Option<Tolerance>,
    pub checker: Option<String>,
    pub interactor: Option<String>,
    protocol: Option<Protocol>,
    pub generator: Option<String>,
    pub reference: Option<String>,
    /// The file that holds the table.
    #[serde(skip)]
    pub manifest: PathBuf,
}

/// The keys whose values name a program that helps to test a solver.
pub const HELPER_KEYS: [&str; 4] = ["checker", "interactor", "generator", "reference"];

impl Settings {
    pub fn from_table(table: &Table) -> Result<Settings, serde_json::Error> {
        Settings::deserialize(table)
    }

    pub fn facts(&self) -> &'static Facts {
        self.judge.map_or(&UNKNOWN, Judge::facts)
    }

    pub fn stack(&self) -> Stack {
        self.stack.map_or(self.facts().stack, |size| Stack::Bytes(size.bytes))
    }

    /// The most bytes that the judge takes, if that is known.
    pub fn source_limit(&self) -> Option<usize> {
        self.judge.map(|judge| judge.facts().source_limit)
    }

    /// The end of a hint, such as ``put `stack = 256` under [package.metadata.judge] in
    /// a/Cargo.toml``. Hints name keys and not flags, since a running watch cannot take a flag.
    pub fn how_to_set(&self, lines: &[&str]) -> String {
        let (lines, manifest) = (lines.join("` and `"), shown(&self.manifest));
        format!("put `{lines}` under [package.metadata.judge] in {manifest}")
    }

    /// Says why the samples cannot be judged, if they are only transcripts.
    pub fn lack_of_interactor(&self) -> Option<String> {
        let remedy = self.how_to_set(&["interactor = \"PROGRAM\""]);
        (self.interactive && self.interactor.is_none()).then(|| {
            format!("the problem is interactive, so it is not tested. To test it, {remedy}")
        })
    }

    pub fn features(&self) -> Features {
        let named = match &self.features {
            FeatureList::Joined(names) => vec![names.clone()],
            FeatureList::Listed(names) => names.clone(),
        };
        Features { named, without_default: self.no_default_features }
    }

    pub fn protocol(&self) -> Protocol {
        let usual =
            if self.judge == Some(Judge::Kattis) { Protocol::Kattis } else { Protocol::Testlib };
        self.protocol.unwrap_or(usual)
    }
}

#[derive(Clone, Deserialize)]
#[serde(untagged, expecting = "features are a list of names, or names joined by commas")]
enum FeatureList {
    Joined(String),
    Listed(Vec<String>),
}

impl Default for FeatureList {
    fn default() -> FeatureList {
        FeatureList::Listed(Vec::new())
    }
}

/// How much of the spacing of an output counts, if the output counts at all.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    #[default]
    Exact,
    Lines,
    Tokens,
    /// Every output is accepted, since the problem has several right answers.
    Any,
}

/// How a checker or an interactor is called, and what its exit status means.
#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    Testlib,
    Kattis,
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
            .ok_or("a file is a name such as input.txt, with no folder")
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
