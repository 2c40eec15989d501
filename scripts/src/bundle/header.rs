//! The comment at the top of a bundle: the problem, and credit for other people's code.

use super::{Program, tokens::among};
use crate::judges::Edition;
use crate::solver::Solver;
use crate::workspace::Package;
use std::fs;

/// Licences that ask for no notice in a copy of the source.
const FREE_OF_NOTICE: &str = "CC0-1.0 Unlicense 0BSD MIT-0 WTFPL";

pub fn header(program: &Program, solver: &Solver, edition: Edition) -> String {
    let url = solver.settings.url.iter().map(|url| format!(": {url}"));
    let mut lines = vec![format!("{}{} (Rust {edition})", solver.name(), String::from_iter(url))];
    for krate in program.libraries().map(|it| &program.crates[it]).filter(|it| it.third_party) {
        let Package { name, version, license, license_file, .. } = &krate.package;
        let unnamed = if license_file.is_some() { "as below" } else { "not stated" };
        lines.push(format!(
            "Includes {name} {version}, licence {}",
            license.as_deref().unwrap_or(unnamed)
        ));
        lines.extend(notice(&krate.package).trim().lines().map(|line| format!("  {line}")));
    }
    // A line break or a change of text direction could turn a comment into code.
    let unsafe_in_comment =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let comment = |line: &String| {
        format!("// {}", line.replace(unsafe_in_comment, " ")).trim_end().to_string() + "\n"
    };
    lines.iter().map(comment).collect::<String>() + "\n"
}

/// Whether `source` starts as a bundle does.
pub fn has_header(source: &str) -> bool {
    source.lines().next().is_some_and(|line| line.starts_with("// ") && line.contains(" (Rust 20"))
}

/// The shortest text that satisfies the package's licence.
fn notice(package: &Package) -> String {
    let license = package.license.as_deref().unwrap_or_default();
    let is_choice = !license.contains(" AND ");
    let offers =
        |names| is_choice && license.split([' ', '/', '(', ')']).any(|it| among(it, names));
    if offers(FREE_OF_NOTICE) {
        return String::new();
    }
    let entries = fs::read_dir(package.folder()).into_iter().flatten().flatten();
    let mut files: Vec<_> = entries.map(|entry| entry.path()).collect();
    files.retain(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
        ["LICENSE", "LICENCE", "COPYING", "NOTICE"].iter().any(|start| name.starts_with(start))
    });
    files.extend(package.license_file.iter().map(|file| package.folder().join(file)));
    files.sort();
    files.dedup();
    let mut texts: Vec<String> =
        files.iter().filter_map(|file| fs::read_to_string(file).ok()).collect();
    if let Some(mit) =
        texts.iter().find(|text| offers("MIT") && text.contains("Permission is hereby granted"))
    {
        return mit.clone();
    }
    // Its full text would take a fifth of a submission, and its own short notice is a link.
    for text in texts
        .iter_mut()
        .filter(|text| text.contains("TERMS AND CONDITIONS") && text.contains("Apache License"))
    {
        *text = "Full text: https://www.apache.org/licenses/LICENSE-2.0".into();
    }
    if texts.is_empty() && !license.is_empty() && !package.authors.is_empty() {
        texts.push(format!("By {}", package.authors.join(", ")));
    }
    texts.join("\n")
}
