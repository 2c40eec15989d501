//! Names for new solvers.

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

/// Any text as the lower-case letters and digits in it, joined by hyphens.
fn slug(text: &str) -> String {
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
    let is_numbered =
        slug.starts_with(|c: char| c.is_ascii_digit()) && slug.contains(char::is_alphabetic);
    match judge.map(|judge| (judge.facts.name, judge.facts.prefix_of_numbers)) {
        _ if slug.is_empty() => "problem".into(),
        _ if check_form(&slug).is_ok() => slug,
        Some((_, Some(prefix))) if is_numbered => format!("{prefix}{slug}"),
        Some((name, _)) => format!("{name}-{slug}"),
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
    use super::suggestion;

    #[test]
    fn a_suggestion_is_a_valid_name() {
        let judge = |name: &str| name.to_string().try_into().ok();
        assert_eq!(suggestion("1850A", judge("codeforces")), "cf1850a");
        assert_eq!(suggestion("3 Sums", None), "problem-3-sums");
        assert_eq!(suggestion("2048", judge("kattis")), "kattis-2048");
        assert_eq!(suggestion("TEST", judge("spoj")), "spoj-test");
        assert_eq!(suggestion("../A. Two Sums!", None), "a-two-sums");
        assert_eq!(suggestion("\u{3b1}", None), "problem");
    }
}
