//! The comment at the top of a bundle: the problem, and credit for other people's code.

use crate::bundle::collect::tree::Tree;
use crate::cargo::graph::Crate;
use crate::cargo::metadata::Package;
use crate::credentials::without_credentials;
use crate::judges::Edition;
use crate::source::files::Files;
use crate::source::tokens::CrateId;
use crate::ui::one_line;

/// Licences that ask for no notice in a copy of the source.
const FREE_OF_NOTICE: [&str; 5] = ["CC0-1.0", "Unlicense", "0BSD", "MIT-0", "WTFPL"];

pub fn header(tree: &Tree, libraries: &[CrateId], url: Option<&str>, edition: Edition) -> String {
    let graph = tree.graph;
    let url = url.map_or(String::new(), |url| format!(": {url}"));
    let mut lines = vec![format!("{}{url} (Rust {edition})", graph.program.label())];
    let is_outside = |Crate { package, .. }: &&Crate| {
        graph.program.workspace.members.iter().all(|member| member.id != package.id)
    };
    let mut notices = Vec::new();
    let crates = libraries.iter().map(|&krate| &graph.crates[krate]);
    for Crate { package, commit, .. } in crates.filter(is_outside) {
        lines.push(credit(package));
        lines.extend(commit.iter().map(|(url, commit)| format!("  From {url}, commit {commit}")));
        let notice = notice(tree.sources.files, package);
        if notices.contains(&notice) && !notice.is_empty() {
            lines.push("  With the same notice as above".into());
        } else {
            lines.extend(notice.trim().lines().map(|line| format!("  {line}")));
            notices.push(notice);
        }
    }
    let comment = |line: &String| format!("// {}", one_line(line)).trim_end().to_string() + "\n";
    without_credentials(&String::from_iter(lines.iter().map(comment))) + "\n"
}

/// A package's name and version, and whatever its manifest says of its origin and its licence.
fn credit(package: &Package) -> String {
    let mut line = format!("Includes {} {}", package.name, package.version);
    if let Some(repository) = &package.repository {
        line += &format!(" from {repository}");
    }
    match (&package.license, &package.license_file) {
        (Some(license), _) => line + ", licence " + license,
        (None, Some(_)) => line + ", licence as below",
        (None, None) => line,
    }
}

/// The name of the solver, if `source` starts as a bundle does.
pub fn name_in_header(source: &str) -> Option<&str> {
    let (subject, edition) = source.lines().next()?.strip_prefix("// ")?.rsplit_once(" (Rust ")?;
    Edition::try_from(serde_json::Value::from(edition.strip_suffix(')')?)).ok()?;
    subject.split(": ").next()
}

/// The shortest text that satisfies the package's licence.
fn notice(files: &dyn Files, package: &Package) -> String {
    let license = package.license.as_deref().unwrap_or_default();
    let offers = |name: &str| {
        !license.contains(" AND ")
            && license.split([' ', '/', '(', ')']).any(|choice| choice == name)
    };
    if FREE_OF_NOTICE.into_iter().any(offers) {
        return String::new();
    }
    let mut texts = license_texts(files, package);
    if let Some(mit) =
        texts.iter().find(|text| offers("MIT") && text.contains("Permission is hereby granted"))
    {
        return mit.clone();
    }
    // Its full text would take a fifth of a submission, and its own short notice is a link.
    for apache in texts
        .iter_mut()
        .filter(|text| text.contains("TERMS AND CONDITIONS") && text.contains("Apache License"))
    {
        *apache = "Full text: https://www.apache.org/licenses/LICENSE-2.0".into();
    }
    if texts.is_empty() && !license.is_empty() && !package.authors.is_empty() {
        texts.push(format!("By {}", package.authors.join(", ")));
    }
    texts.join("\n")
}

fn license_texts(files: &dyn Files, package: &Package) -> Vec<String> {
    let mut paths = files.list(package.folder());
    paths.retain(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
        ["LICENSE", "LICENCE", "COPYING", "NOTICE"].iter().any(|start| name.starts_with(start))
    });
    paths.extend(package.license_file.iter().map(|file| package.folder().join(file)));
    paths.sort();
    paths.dedup();
    paths.iter().filter_map(|file| String::from_utf8(files.read(file).ok()?).ok()).collect()
}
