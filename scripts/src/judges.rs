//! What is known, or reported, about the judges. To add one, add its facts to `JUDGES`.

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

/// How a checker or an interactor is called, and what its exit status means.
#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    Testlib,
    Kattis,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub struct Judge {
    pub facts: &'static Facts,
}

pub struct Facts {
    /// It is also the part of its hosts before the last dot.
    pub name: &'static str,
    /// The hosts that do not have its name.
    mirrors: &'static [&'static str],
    pub page: &'static str,
    /// The id of a problem, from the segments of the path of any of its pages.
    problem_id: fn(&[&str]) -> Option<String>,
    /// What its ids start with, where a problem is known by a number and a letter.
    pub prefix_of_numbers: Option<&'static str>,
    /// Whether its client takes the problem's id from the name of the submitted file.
    pub reads_file_name: bool,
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
    pub protocol: Protocol,
    /// Its number for each edition, if the cph-submit extension can submit to it.
    pub extension_languages: &'static [(Edition, u32)],
}

/// What is assumed where nothing is known.
pub const UNKNOWN: Facts = Facts {
    name: "",
    mirrors: &[],
    page: "",
    problem_id: |path| match path {
        [.., "problems" | "submit", id] | [.., "problems", id, _] => Some(id.to_string()),
        _ => None,
    },
    prefix_of_numbers: None,
    reads_file_name: false,
    source_limit: 50_000,
    output_limit: None,
    editions: &[],
    rust_minor: None,
    flags: &["-O"],
    stack: Stack::SystemDefault,
    crates: "",
    layout: Layout::Exact,
    comparison: &["compare = \"lines\""],
    protocol: Protocol::Testlib,
    extension_languages: &[],
};

pub const JUDGES: &[Facts] = &[
    Facts {
        name: "codeforces",
        mirrors: &["codeforc.es"],
        page: "https://codeforces.com/problemset/submit",
        problem_id: |path| match path {
            [.., "contest" | "gym", round, "problem", letter]
            | [.., "problemset", "problem" | "gymproblem", round, letter] => {
                Some(format!("cf{round}{letter}"))
            }
            _ => None,
        },
        prefix_of_numbers: Some("cf"),
        source_limit: 64 << 10,
        editions: &[Edition::E2021, Edition::E2024],
        rust_minor: Some(89),
        flags: &["-O", "--cfg", "ONLINE_JUDGE"],
        stack: Stack::Bytes(256 << 20),
        extension_languages: &[(Edition::E2021, 75), (Edition::E2024, 98)],
        comparison: &["compare = \"tokens\""],
        ..UNKNOWN
    },
    Facts {
        name: "kattis",
        page: "https://open.kattis.com/submit",
        reads_file_name: true,
        source_limit: 128 << 10,
        output_limit: Some(8 << 20),
        editions: &[Edition::E2021],
        rust_minor: Some(85),
        flags: &["-C", "opt-level=3", "-C", "target-cpu=native"],
        stack: Stack::Unlimited,
        comparison: &["compare = \"tokens\"", "ignore-case = true"],
        protocol: Protocol::Kattis,
        ..UNKNOWN
    },
    Facts {
        name: "codechef",
        page: "https://www.codechef.com/",
        problem_id: |path| match path {
            [.., "problems-old", id] => Some(id.to_string()),
            _ => (UNKNOWN.problem_id)(path),
        },
        editions: &[Edition::E2024],
        ..UNKNOWN
    },
    Facts {
        name: "spoj",
        page: "https://www.spoj.com/submit/",
        // Its edition is unknown, and a bare `rustc` means 2015.
        editions: &[Edition::E2015],
        rust_minor: Some(56),
        comparison: &["compare = \"tokens\""],
        ..UNKNOWN
    },
    Facts {
        name: "atcoder",
        page: "https://atcoder.jp/contests/",
        problem_id: |path| if let [.., "tasks", id] = path { Some(id.to_string()) } else { None },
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
];

/// The names of all judges, joined by commas.
pub fn names() -> String {
    Vec::from_iter(JUDGES.iter().map(|facts| facts.name)).join(", ")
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
        let facts = JUDGES.iter().find(|facts| facts.name.eq_ignore_ascii_case(&name));
        facts
            .map(|facts| Judge { facts })
            .ok_or(format!("unknown judge `{name}`, expected one of {}", names()))
    }
}

/// A problem, as its URL identifies it.
pub struct Address {
    pub judge: Option<Judge>,
    /// The same for all of the problem's pages, if the site is known.
    pub id: Option<String>,
}

impl Address {
    pub fn of(url: &str) -> Address {
        let url = url.to_lowercase();
        let url = url.split_once("://").map_or(&*url, |(_, rest)| rest);
        let mut segments = url.split(['?', '#']).next().unwrap_or_default().split_terminator('/');
        let host = segments.next().unwrap_or_default().split(':').next().unwrap_or_default();
        let facts = JUDGES.iter().find(|facts| {
            host.rsplit('.').nth(1) == Some(facts.name)
                || facts.mirrors.iter().any(|mirror| host.ends_with(mirror))
        });
        let id = facts.and_then(|facts| (facts.problem_id)(&Vec::from_iter(segments)));
        Address { judge: facts.map(|facts| Judge { facts }), id }
    }

    /// The judge's name and the problem's id, if both are known.
    pub fn key(&self) -> Option<(&str, &str)> {
        Some((self.judge?.facts.name, self.id.as_deref()?))
    }
}

#[cfg(test)]
mod tests {
    use super::Address;

    #[test]
    fn a_url_gives_the_judge_and_the_problem() {
        for (url, judge, id) in [
            ("https://codeforces.com/contest/1850/problem/A", "codeforces", "cf1850a"),
            (
                "http://m1.codeforces.com/problemset/problem/1850/A?locale=en",
                "codeforces",
                "cf1850a",
            ),
            ("https://codeforc.es/group/x/contest/7/problem/B2#top", "codeforces", "cf7b2"),
            ("https://codeforces.com/gym/102503", "codeforces", ""),
            ("https://open.kattis.com/contests/c/problems/sunnlenska", "kattis", "sunnlenska"),
            ("https://www.codechef.com/START1/problems/ABC", "codechef", "abc"),
            ("https://www.codechef.com/START1/problems-old/ABC", "codechef", "abc"),
            ("www.spoj.com/problems/EMO/en/", "spoj", "emo"),
            ("https://atcoder.jp/contests/abc300/tasks/abc300_f", "atcoder", "abc300_f"),
            ("https://kattis.com.example.org/problems/a", "", ""),
        ] {
            let address = Address::of(url);
            assert_eq!(address.judge.map_or("", |judge| judge.facts.name), judge, "{url}");
            assert_eq!(address.id.unwrap_or_default(), id, "{url}");
        }
    }
}
