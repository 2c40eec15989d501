//! What the user is told when cargo accepts a solver, and rustc rejects its bundle.

use crate::bundle::Bundle;
use crate::cargo::graph::Graph;
use crate::cargo::offers::{Offer, difference};
use crate::judges::Edition;
use crate::settings::Settings;
use crate::source::text::{Columns, Location};
use crate::submission::Executable;

const MOST_ERRORS: usize = 5;

/// rustc's errors, with the places and line numbers of the user's files.
pub fn errors(executable: &Executable) -> String {
    let errors = executable.compilation.diagnostics.iter().filter(|message| message.is_error());
    let rendered = errors.filter_map(|error| error.rendered.as_deref()).take(MOST_ERRORS);
    let errors: String = rendered.map(|error| renumbered(executable, error)).collect();
    if errors.is_empty() { format!("rustc: {}", executable.compilation.stderr) } else { errors }
}

/// rustc starts each line of a quotation with a margin that is as wide as its longest number.
///
/// ```text
/// before:   --> submission.rs:57:9      after:  --> kit/src/lib.rs:3:5
///         57 |     let x = y;                  3 |     let x = y;
/// ```
fn renumbered(executable: &Executable, error: &str) -> String {
    let is_place = |line: &str| matches!(line.trim_start().get(..4), Some("--> " | "::: "));
    let first_place = error.lines().find(|line| is_place(line)).unwrap_or_default();
    let old_width = first_place.len() - first_place.trim_start().len();

    let mut lines = Vec::new();
    // Quotations from std keep their numbers.
    let mut is_in_bundle = false;
    for line in error.lines() {
        if is_place(line) {
            is_in_bundle = executable.find_location(line, Columns::OfErrors).is_some();
        }
        let (margin, rest) = line.split_at_checked(old_width).unwrap_or(("?", line));
        lines.push(match (margin.trim(), margin.trim().parse()) {
            ("", _) => (Some(String::new()), rest),
            (_, Ok(number)) => {
                let own = if is_in_bundle { own_location(executable, number) } else { None };
                (Some(own.map_or(number, |place| place.line).to_string()), rest)
            }
            _ => (None, line),
        });
    }
    let width =
        lines.iter().filter_map(|(number, _)| Some(number.as_ref()?.len())).max().unwrap_or(0);
    let text = |(number, rest): &(Option<String>, &str)| match number {
        Some(number) => {
            format!("{number:>width$}{}\n", executable.relocate(rest, Columns::OfErrors))
        }
        None => format!("{}\n", executable.relocate(rest, Columns::OfErrors)),
    };
    lines.iter().map(text).collect()
}

/// Where the code of one line of the bundle came from.
fn own_location(executable: &Executable, line: usize) -> Option<Location> {
    let start = executable.text.offset(line, 1, Columns::OfErrors)?;
    let rest = &executable.text.as_str()[start..];
    executable.text.location(start + rest.len() - rest.trim_start_matches([' ', '\t']).len())
}

/// Says why `bundle` has its edition, and that it compiles as `working`.
pub fn edition_advice(bundle: &Bundle, working: Edition, settings: &Settings) -> String {
    let (edition, crates) = (bundle.edition, &bundle.crate_editions);
    let is_newest = crates.keys().next_back() == Some(&edition);
    let cause = match crates.get(&edition) {
        _ if settings.edition.is_some() => "the setting `edition` asks for that".into(),
        Some(name) if is_newest => format!("that is the edition of `{name}`"),
        _ => format!("that is the nearest edition that {} is known to take", settings.facts().name),
    };
    let remedy = if settings.facts().may_take(working) {
        let setting = settings.how_to_set(&[&format!("edition = \"{working}\"")]);
        format!("The bundle compiles as Rust {working}. If the judge takes that, {setting}")
    } else {
        format!("Write this code as Rust {edition} needs it")
    };
    let name = &crates[&working];
    format!(
        "The bundle is Rust {edition} because {cause}, but `{name}` is Rust {working}.\n{remedy}"
    )
}

/// A line for each way in which the judge's crates may have caused the errors.
pub fn crate_advice(
    failed: &Executable,
    bundle: &Bundle,
    graph: &Graph,
    settings: &Settings,
) -> String {
    let mut advice = String::new();
    for name in settings.provided().iter().map(Offer::crate_name) {
        let clash = format!("`{name}` is ambiguous");
        if failed.compilation.diagnostics.iter().any(|error| error.message.starts_with(&clash)) {
            advice += &format!(
                "The judge has a crate `{name}` too. For your own module, write `self::{name}`.\n"
            );
        }
    }
    for krate in bundle.provided.iter().map(|&id| &graph.crates[id]) {
        if let Some((difference, version)) = difference(krate).zip(krate.judges_version.as_ref()) {
            let name = &krate.package.name;
            advice += &format!(
                "Of `{name}`, {difference}. To work with the judge's, ask for \"={version}\".\n"
            );
        }
    }
    advice
}
