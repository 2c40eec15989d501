//! What is known, or reported, about the judges.

use serde::Deserialize;
use std::fmt;

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
pub enum Edition {
    #[serde(rename = "2015")]
    E2015 = 2015,
    #[serde(rename = "2018")]
    E2018 = 2018,
    #[serde(rename = "2021")]
    E2021 = 2021,
    #[serde(rename = "2024")]
    E2024 = 2024,
}

impl fmt::Display for Edition {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}", *self as u16)
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Judge(pub &'static Facts);

#[derive(Debug)]
pub struct Facts {
    pub name: &'static str,
    pub page: &'static str,
    pub source_limit: usize,
    /// Those that it offers, oldest first; none where that is unknown.
    editions: &'static [Edition],
    flags: &'static [&'static str],
    stack_bytes: Option<u64>,
}

const UNKNOWN: Facts = Facts {
    name: "",
    page: "",
    source_limit: 50_000,
    editions: &[],
    flags: &["-O"],
    stack_bytes: None,
};

pub static JUDGES: [Facts; 4] = [
    Facts {
        name: "codeforces",
        page: "https://codeforces.com/problemset/submit",
        source_limit: 64 << 10,
        editions: &[Edition::E2021, Edition::E2024],
        flags: &["-O", "--cfg", "ONLINE_JUDGE"],
        stack_bytes: Some(256 << 20),
    },
    Facts {
        name: "kattis",
        page: "https://open.kattis.com/submit",
        source_limit: 128 << 10,
        editions: &[Edition::E2021],
        flags: &["-C", "opt-level=3", "-C", "target-cpu=native"],
        ..UNKNOWN
    },
    Facts { name: "codechef", page: "https://www.codechef.com/", ..UNKNOWN },
    // Its edition is unknown, and a bare `rustc` means 2015.
    Facts {
        name: "spoj",
        page: "https://www.spoj.com/submit/",
        editions: &[Edition::E2015],
        ..UNKNOWN
    },
];

impl TryFrom<String> for Judge {
    type Error = String;

    fn try_from(name: String) -> Result<Judge, String> {
        let facts = JUDGES.iter().find(|facts| facts.name.eq_ignore_ascii_case(&name));
        let known = || JUDGES.each_ref().map(|facts| facts.name).join(", ");
        facts
            .map(Judge)
            .ok_or_else(|| format!("unknown judge `{name}`, expected one of {}", known()))
    }
}

/// Where a submission will be built and run.
pub struct Platform {
    pub judge: Option<Judge>,
    pub edition: Option<Edition>,
}

impl Platform {
    fn facts(&self) -> &'static Facts {
        self.judge.map_or(&UNKNOWN, |judge| judge.0)
    }

    /// The edition for a bundle whose newest crate has `newest`.
    pub fn edition(&self, newest: Edition) -> Edition {
        let offered = self.facts().editions;
        let closest = offered.iter().find(|&&edition| edition >= newest).or(offered.last());
        self.edition.or(closest.copied()).unwrap_or(newest)
    }

    pub fn flags(&self) -> &'static [&'static str] {
        self.facts().flags
    }

    pub fn stack_bytes(&self) -> Option<u64> {
        self.facts().stack_bytes
    }
}
