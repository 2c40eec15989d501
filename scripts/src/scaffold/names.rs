//! Names for new solvers, and what a problem's URL tells.

use crate::cargo::metadata::Workspace;
use crate::error::{Result, bail};
use crate::judges::Judge;

/// Names that cargo, rustc, Windows or this layout has a use for, beside the keywords.
const RESERVED: [&str; 18] = [
    "alloc",
    "build",
    "core",
    "deps",
    "examples",
    "gen",
    "incremental",
    "proc_macro",
    "samples",
    "src",
    "std",
    "target",
    "test",
    "textcore",
    "aux",
    "con",
    "nul",
    "prn",
];

const LONGEST_SLUG: usize = 48;

/// A problem, as its URL identifies it.
#[derive(Debug, PartialEq)]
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
        let path = Vec::from_iter(segments);
        // The name before the last dot, since the judges have subdomains and mirrors.
        let host = host.replace("codeforc.es", "codeforces.com");
        let site = host.rsplit('.').nth(1).unwrap_or_default();
        let judge = Judge::ALL.into_iter().find(|judge| judge.facts().name == site);
        let id = match (judge, &path[..]) {
            (
                Some(Judge::Codeforces),
                [.., "contest" | "gym", round, "problem", letter]
                | [.., "problemset", "problem" | "gymproblem", round, letter],
            ) => Some(format!("cf{round}{letter}")),
            (Some(Judge::AtCoder), [.., "tasks", id]) => Some(id.to_string()),
            (Some(Judge::Codeforces | Judge::AtCoder), _) => None,
            (Some(_), [.., "problems" | "submit", id] | [.., "problems", id, _]) => {
                Some(id.to_string())
            }

            _ => None,
        };
        Address { judge, id }
    }
}

/// Any text as the lower-case letters and digits in it, joined by hyphens.
pub fn slug(text: &str) -> String {
    let words = text
        .split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty());
    let mut slug = Vec::from_iter(words).join("-").to_lowercase();
    slug.truncate(LONGEST_SLUG);
    slug.trim_end_matches('-').into()
}

/// A name like `wish` that cargo accepts.
pub fn suggestion(wish: &str, judge: Option<Judge>) -> String {
    let slug = slug(wish);
    let looks_like_codeforces =
        slug.starts_with(|c: char| c.is_ascii_digit()) && slug.contains(char::is_alphabetic);
    match judge {
        _ if slug.is_empty() => "problem".into(),
        _ if check_form(&slug).is_ok() => slug,
        Some(Judge::Codeforces) if looks_like_codeforces => format!("cf{slug}"),
        Some(judge) => format!("{}-{slug}", judge.facts().name),
        None => format!("problem-{slug}"),
    }
}

/// The form in which two names must differ, for cargo and for any file system.
pub fn plain(name: &str) -> String {
    name.to_lowercase().replace('-', "_")
}

/// Says why cargo, or some system, would refuse the name.
pub fn check_form(name: &str) -> Result {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    if !name.starts_with(|c: char| c.is_ascii_alphabetic()) || !name.chars().all(is_allowed) {
        bail!(
            "{name:?} is not a valid name: start with a letter, then use letters, digits, - and _"
        );
    }
    let plain = plain(name);
    let is_device = matches!(plain.strip_suffix(|c: char| c.is_ascii_digit()), Some("com" | "lpt"));
    if is_device || RESERVED.contains(&&*plain) || syn::parse_str::<syn::Ident>(&plain).is_err() {
        bail!("`{name}` is reserved");
    }
    Ok(())
}

/// The package or program of the workspace whose name is too like `name`.
pub fn rival<'a>(workspace: &'a Workspace, name: &str) -> Option<&'a String> {
    let programs =
        workspace.members.iter().flat_map(|package| package.programs().map(|target| &target.name));
    let packages = workspace.members.iter().map(|package| &package.name);
    programs.chain(packages).find(|other| plain(other) == plain(name))
}

#[cfg(test)]
mod tests {
    use super::{Address, suggestion};
    use crate::judges::Judge::{AtCoder, CodeChef, Codeforces, Kattis, Spoj};

    #[test]
    fn a_url_gives_the_judge_and_the_problem() {
        for (url, judge, id) in [
            ("https://codeforces.com/contest/1850/problem/A", Some(Codeforces), Some("cf1850a")),
            (
                "http://m1.codeforces.com/problemset/problem/1850/A?locale=en",
                Some(Codeforces),
                Some("cf1850a"),
            ),
            (
                "https://codeforces.com/group/x/contest/7/problem/B2#top",
                Some(Codeforces),
                Some("cf7b2"),
            ),
            ("https://codeforces.com/gym/102503", Some(Codeforces), None),
            (
                "https://open.kattis.com/contests/c/problems/sunnlenska",
                Some(Kattis),
                Some("sunnlenska"),
            ),
            ("https://www.codechef.com/START1/problems/ABC", Some(CodeChef), Some("abc")),
            ("www.spoj.com/problems/EMO/en/", Some(Spoj), Some("emo")),
            ("https://atcoder.jp/contests/abc300/tasks/abc300_f", Some(AtCoder), Some("abc300_f")),
            ("https://kattis.com.example.org/problems/a", None, None),
        ] {
            assert_eq!(Address::of(url), Address { judge, id: id.map(String::from) }, "{url}");
        }
    }

    #[test]
    fn a_suggestion_is_a_valid_name() {
        assert_eq!(suggestion("1850A", Some(Codeforces)), "cf1850a");
        assert_eq!(suggestion("3 Sums", None), "problem-3-sums");
        assert_eq!(suggestion("2048", Some(Kattis)), "kattis-2048");
        assert_eq!(suggestion("TEST", Some(Spoj)), "spoj-test");
        assert_eq!(suggestion("../A. Two Sums!", None), "a-two-sums");
        assert_eq!(suggestion("\u{3b1}", None), "problem");
    }
}
