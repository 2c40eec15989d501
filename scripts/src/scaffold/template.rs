//! What a new solver starts with: its source, and its manifest.

use crate::cargo::manifest::{Manifest, pair, quoted};
use crate::cargo::metadata::{Dependency, Program, Workspace};
use crate::credentials::without_credentials;
use crate::error::{Result, at, shown};
use crate::judges::Edition;
use crate::scaffold::origin;
use crate::settings::{self, Table};
use serde::Deserialize;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

const WITH_TEXTCORE: &str = "\
//! A solver. `cargo doc --package textcore --open` lists the ways to read and print.

use textcore::*;

fn main() {
    read! { n: usize, edges: [(Index1, Index1); n - 1] }
    outln!(n, edges.len());
}
";

/// The macros know only the standard streams, so a problem with files needs the handles.
/// `with_files` replaces its two streams.
const WITH_FILES: &str = "\
//! A solver. `cargo doc --package textcore --open` lists the ways to read and print.

use textcore::*;

fn solve(input: &mut Input, output: &mut Output) -> Result {
    read! { from input, n: usize, edges: [(Index1, Index1); n - 1] }
    output.println((n, edges.len()))
}

fn main() -> Result {
    let source = io::stdin();
    let sink = io::stdout();
    run_on(Backend::detect(), source, sink, solve)
}
";

const WITH_STD: &str = r#"//! A solver.

use std::io::{self, BufWriter, Read, Write};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text)?;
    let mut tokens = text.split_ascii_whitespace();
    let mut next = || tokens.next().ok_or("the input ends too early");
    let mut output = BufWriter::new(io::stdout());

    let n: i64 = next()?.parse()?;
    writeln!(output, "{}", n)?;
    Ok(output.flush()?)
}
"#;

/// One of our templates for a problem that may name its files in its `settings`.
fn with_files(template: &str, settings: &Table) -> String {
    let file =
        |key, verb| Some(format!("std::fs::File::{verb}({:?})?", settings.get(key)?.as_str()?));
    let (source, sink) = match (file("input-file", "open"), file("output-file", "create")) {
        (None, None) => return template.into(),
        (source, sink) => (
            source.unwrap_or("std::io::stdin()".into()),
            sink.unwrap_or("std::io::stdout()".into()),
        ),
    };
    let template = if template == WITH_TEXTCORE { WITH_FILES } else { template };
    template.replace("{self, ", "{").replace("io::stdin()", &source).replace("io::stdout()", &sink)
}

const HOW_TO_ADD_TEXTCORE: &str = "textcore was not found, so the solver uses only std. \
    For textcore, put `textcore = { git = \"URL\" }` under [workspace.dependencies]";

/// The keys of `[workspace.metadata.judge]` that are no settings.
#[derive(Default, Deserialize)]
#[serde(default)]
struct OwnTemplate {
    template: Option<PathBuf>,
    dependencies: Option<Table>,
}

pub struct Template {
    source: Vec<u8>,
    /// A `path` among them is absolute.
    dependencies: Table,
    /// The keys of `[workspace.package]`.
    shared_keys: Vec<String>,
    has_shared_lints: bool,
    /// The new text of the workspace's manifest, if that is to name textcore for all solvers.
    pub root_manifest: Option<String>,
    /// What the user should know.
    pub advice: Option<&'static str>,
}

impl Template {
    pub fn of(workspace: &Workspace, root_manifest: &Manifest) -> Result<Template> {
        let own = workspace.table().map_or(Ok(OwnTemplate::default()), OwnTemplate::deserialize);
        let own = own.map_err(|error| {
            format!("{}: [workspace.metadata.judge]: {error}", shown(&workspace.manifest()))
        })?;
        let textcore = textcore(workspace, root_manifest);
        let (source, advice) =
            match (own.template.as_ref().map(|path| workspace.root.join(path)), &textcore) {
                (Some(path), _) => (std::fs::read(&path).map_err(at(&path))?, None),
                (None, Some(_)) => (WITH_TEXTCORE.into(), None),
                (None, None) => (WITH_STD.into(), Some(HOW_TO_ADD_TEXTCORE)),
            };

        let mut dependencies = own.dependencies.unwrap_or_default();
        for path in dependencies.values_mut().filter_map(|dependency| dependency.get_mut("path")) {
            *path = json!(workspace.root.join(path.as_str().unwrap_or_default()));
        }
        let mut new_root_manifest = None;
        if let Some(mut textcore) = textcore
            && String::from_utf8_lossy(&source).contains("textcore")
            && !dependencies.contains_key("textcore")
        {
            // A repository is named once, so that one edit takes all solvers to a newer commit.
            if let Some(keys) = textcore.as_object().filter(|keys| keys.contains_key("git")) {
                new_root_manifest = root_manifest.with_shared_dependency("textcore", keys);
            }
            if new_root_manifest.is_some() {
                textcore = json!({ "workspace": true });
            }
            dependencies.insert("textcore".into(), textcore);
        }
        let shared_keys =
            root_manifest.keys(&["workspace", "package"]).into_iter().map(String::from).collect();
        let has_shared_lints = root_manifest.keys(&["workspace"]).contains(&"lints");
        Ok(Template {
            source,
            dependencies,
            shared_keys,
            has_shared_lints,
            root_manifest: new_root_manifest,
            advice,
        })
    }

    /// The source of a solver with these settings. A workspace's own template stays as it is.
    pub fn source(&self, settings: &Table) -> Vec<u8> {
        match str::from_utf8(&self.source) {
            Ok(ours @ (WITH_TEXTCORE | WITH_STD)) => with_files(ours, settings).into(),
            _ => self.source.clone(),
        }
    }

    /// The manifest of a package in `folder` whose `[package.metadata.judge]` has these lines.
    pub fn manifest(
        &self,
        name: &str,
        edition: Edition,
        table: &str,
        root: &Path,
        folder: &Path,
    ) -> String {
        let mut lines = vec!["[package]".into(), format!("name = {}", quoted(name))];
        for (key, value) in [("version", "0.1.0"), ("edition", &edition.to_string())] {
            if self.shared_keys.iter().all(|shared| shared != key) {
                lines.push(format!("{key} = {}", quoted(value)));
            }
        }
        lines.extend(self.shared_keys.iter().map(|key| format!("{key}.workspace = true")));
        lines.push(format!("\n[package.metadata.judge]\n{table}\n[dependencies]"));
        for (name, mut dependency) in self.dependencies.clone() {
            // A path within the workspace must hold wherever that is moved.
            if let Some(path) = dependency.get_mut("path")
                && let Ok(inside) = Path::new(path.as_str().unwrap_or_default()).strip_prefix(root)
            {
                let up =
                    "../".repeat(folder.strip_prefix(root).map_or(0, |down| down.iter().count()));
                *path = format!("{up}{}", inside.display()).replace('\\', "/").into();
            }
            lines.push(pair(&name, &dependency));
        }
        if self.has_shared_lints {
            lines.push("\n[lints]\nworkspace = true".into());
        }
        without_credentials(&lines.join("\n")) + "\n"
    }
}

/// Whether the source of a program is still a template, apart from its white space.
pub fn is_template(program: Program) -> bool {
    let Program { workspace, package, target } = program;
    let Ok(text) = std::fs::read_to_string(&target.src_path) else { return false };
    let own = workspace.table().and_then(|table| table.get("template")?.as_str());
    let own = own.and_then(|path| std::fs::read_to_string(workspace.root.join(path)).ok());
    let mut settings = settings::workspace_defaults(workspace).unwrap_or_default();
    settings.extend(settings::of_package(package).unwrap_or_default());
    let ours = [WITH_TEXTCORE, WITH_STD].map(|plain| [plain.into(), with_files(plain, &settings)]);
    let mut templates = ours.into_iter().flatten().chain(own);
    templates.any(|template| template.split_whitespace().eq(text.split_whitespace()))
}

/// The best way to depend on textcore: the workspace's, a member's, or this tool's own.
fn textcore(workspace: &Workspace, root_manifest: &Manifest) -> Option<Value> {
    if root_manifest.keys(&["workspace", "dependencies"]).contains(&"textcore") {
        return Some(json!({ "workspace": true }));
    }
    if let Some(member) = workspace.members.iter().find(|member| member.name == "textcore") {
        return Some(json!({ "path": member.folder() }));
    }
    let mut used = workspace.members.iter().flat_map(|member| &member.dependencies);
    let will_last = |path: &Path| !origin::is_in_cargos_checkout(path);
    let lasting = used.find(|it| it.name == "textcore" && it.path.as_deref().is_none_or(will_last));
    lasting.map(like).or_else(|| origin::textcore().map(Value::from))
}

/// An entry for the same source as that of `dependency`.
fn like(dependency: &Dependency) -> Value {
    let source = without_credentials(dependency.source.as_deref().unwrap_or_default());
    let Some(url) = source.strip_prefix("git+") else {
        return dependency
            .path
            .as_ref()
            .map_or(json!(dependency.req), |path| json!({ "path": path }));
    };
    match url.split_once('?').and_then(|(url, pin)| Some((url, pin.split_once('=')?))) {
        Some((url, (key, value))) => json!({ "git": url, key: value.replace("%2F", "/") }),
        None => json!({ "git": url }),
    }
}

#[cfg(test)]
mod tests {
    use super::{WITH_STD, with_files};
    use crate::settings::Table;

    #[test]
    fn the_template_on_std_uses_the_problems_files_too() {
        let settings = Table::from_iter([("input-file".into(), "a.in".into())]);
        let source = with_files(WITH_STD, &settings);
        for line in [
            "use std::io::{BufWriter, Read, Write};",
            "std::fs::File::open(\"a.in\")?.read_to_string(&mut text)?;",
            "BufWriter::new(std::io::stdout());",
        ] {
            assert!(source.contains(line), "{source}");
        }
    }
}
