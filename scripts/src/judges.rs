//! What is known, or reported, about the judges.

use serde::Deserialize;
use std::fmt;

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(try_from = "serde_json::Value")]
pub enum Edition {
    E2015 = 2015,
    E2018 = 2018,
    E2021 = 2021,
    E2024 = 2024,
}

impl Edition {
    /// The minor version of the first Rust that has it: 85 for 1.85.
    pub fn first_minor(self) -> u32 {
        match self {
            Edition::E2015 => 0,
            Edition::E2018 => 31,
            Edition::E2021 => 56,
            Edition::E2024 => 85,
        }
    }
}

impl TryFrom<serde_json::Value> for Edition {
    type Error = String;

    /// The year, with or without quotes.
    fn try_from(year: serde_json::Value) -> Result<Edition, String> {
        let all = [Edition::E2015, Edition::E2018, Edition::E2021, Edition::E2024];
        let edition =
            all.into_iter().find(|&edition| year == edition.to_string() || year == edition as u16);
        edition.ok_or(format!("unknown edition {year}, expected 2015, 2018, 2021 or 2024"))
    }
}

impl fmt::Display for Edition {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}", *self as u16)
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

/// The stack that a program gets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stack {
    SystemDefault,
    Bytes(u64),
    Unlimited,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(try_from = "String")]
pub enum Judge {
    Codeforces,
    Kattis,
    CodeChef,
    Spoj,
    AtCoder,
}

pub struct Facts {
    pub name: &'static str,
    pub page: &'static str,
    pub source_limit: usize,
    pub output_limit: Option<usize>,
    /// Those that it offers, oldest first; none where that is unknown.
    editions: &'static [Edition],
    /// The minor version of the Rust that it is reported to have: 56 for 1.56.
    pub rust_minor: Option<u32>,
    pub flags: &'static [&'static str],
    pub stack: Stack,
    /// The crates that it has, as `name@version`, one on each line.
    pub crates: &'static str,
    /// How outputs are compared where a table does not say.
    pub layout: Layout,
    /// The lines that a new solver's table gets, to compare outputs as most of its problems do.
    pub comparison: &'static [&'static str],
}

/// What is assumed where nothing is known.
pub const UNKNOWN: Facts = Facts {
    name: "",
    page: "",
    source_limit: 50_000,
    output_limit: None,
    editions: &[],
    rust_minor: None,
    flags: &["-O"],
    stack: Stack::SystemDefault,
    crates: "",
    layout: Layout::Exact,
    comparison: &["compare = \"lines\""],
};

impl Judge {
    pub const ALL: [Judge; 5] =
        [Judge::Codeforces, Judge::Kattis, Judge::CodeChef, Judge::Spoj, Judge::AtCoder];

    pub fn facts(self) -> &'static Facts {
        match self {
            Judge::Codeforces => &Facts {
                name: "codeforces",
                page: "https://codeforces.com/problemset/submit",
                source_limit: 64 << 10,
                editions: &[Edition::E2021, Edition::E2024],
                rust_minor: Some(89),
                flags: &["-O", "--cfg", "ONLINE_JUDGE"],
                stack: Stack::Bytes(256 << 20),
                comparison: &["compare = \"tokens\""],
                ..UNKNOWN
            },
            Judge::Kattis => &Facts {
                name: "kattis",
                page: "https://open.kattis.com/submit",
                source_limit: 128 << 10,
                output_limit: Some(8 << 20),
                editions: &[Edition::E2021],
                rust_minor: Some(85),
                flags: &["-C", "opt-level=3", "-C", "target-cpu=native"],
                stack: Stack::Unlimited,
                comparison: &["compare = \"tokens\"", "ignore-case = true"],
                ..UNKNOWN
            },
            Judge::CodeChef => {
                &Facts { name: "codechef", page: "https://www.codechef.com/", ..UNKNOWN }
            }
            Judge::AtCoder => &Facts {
                name: "atcoder",
                page: "https://atcoder.jp/contests/",
                source_limit: 512 << 10,
                editions: &[Edition::E2024],
                rust_minor: Some(89),
                flags: &["-C", "opt-level=3", "--cfg", "atcoder"],
                stack: Stack::Bytes(1 << 30),
                crates: include_str!("atcoder-crates.txt"),
                layout: Layout::Tokens,
                comparison: &[],
                ..UNKNOWN
            },
            Judge::Spoj => &Facts {
                name: "spoj",
                page: "https://www.spoj.com/submit/",
                // Its edition is unknown, and a bare `rustc` means 2015.
                editions: &[Edition::E2015],
                rust_minor: Some(56),
                comparison: &["compare = \"tokens\""],
                ..UNKNOWN
            },
        }
    }
}

impl Facts {
    /// Whether a contestant has no edition to pick, since the judge has just this one.
    pub fn offers_only(&self, edition: Edition) -> bool {
        self.editions == [edition]
    }

    /// Whether it is not known to lack the edition. Rust 2015 alone is only our guess.
    pub fn may_take(&self, edition: Edition) -> bool {
        match self.editions {
            [] | [Edition::E2015] => self.rust_minor.is_none_or(|it| it >= edition.first_minor()),
            known => known.contains(&edition),
        }
    }

    /// The edition for a bundle whose newest crate has `newest`.
    pub fn nearest_edition(&self, newest: Edition) -> Edition {
        let nearest = self.editions.iter().find(|&&edition| edition >= newest);
        nearest.or(self.editions.last()).copied().unwrap_or(newest)
    }
}

impl TryFrom<String> for Judge {
    type Error = String;

    fn try_from(name: String) -> Result<Judge, String> {
        let judge =
            Judge::ALL.into_iter().find(|judge| judge.facts().name.eq_ignore_ascii_case(&name));
        let known = Judge::ALL.map(|judge| judge.facts().name).join(", ");
        judge.ok_or(format!("unknown judge `{name}`, expected one of {known}"))
    }
}
