//! `judge new`: adds a solver to the workspace, or changes nothing.

use crate::judges::Judge;
use crate::workspace::Workspace;
use crate::{Result, at, say, shown};
use std::fs;
use std::path::{Path, PathBuf};

const MAIN: &str = r#"//! Solves NAME.

use textcore::{Input, Output, Result};

fn solve(input: &mut Input, output: &mut Output) -> Result {
    let n: i64 = input.int()?;
    writeln!(output, "{}", n)
}

fn main() {
    textcore::run(solve);
}
"#;

/// Names that cargo, rustc, Windows or this layout has a use for.
const RESERVED: &str = "alloc build core deps examples gen incremental proc_macro samples src std \
    target test textcore aux con nul prn";

pub fn create(
    workspace: &Workspace,
    name: &str,
    judge: Option<Judge>,
    url: Option<&str>,
) -> Result {
    let (folder, samples) = (parent_folder(workspace).join(name), workspace.samples(name));
    check_name(workspace, name)?;
    if folder.symlink_metadata().is_ok() {
        bail!("`{name}` is taken: {} exists", shown(&folder));
    }
    let outermost_new = |path: &Path| {
        path.ancestors().take_while(|it| it.symlink_metadata().is_err()).last().map(PathBuf::from)
    };
    let created = [outermost_new(&folder), outermost_new(&samples)];
    let saved = [workspace.manifest(), workspace.root.join("Cargo.lock")]
        .map(|it| (fs::read(&it).ok(), it));

    let mut table = String::from("[package.metadata.judge]\n");
    table.extend(judge.map(|judge| format!("judge = {}\n", quoted(judge.0.name))));
    table.extend(url.map(|url| format!("url = {}\n", quoted(url))));
    let result = add_package(workspace, name, &folder, &table);
    if let Err(error) =
        result.and_then(|()| Ok(fs::create_dir_all(&samples).map_err(at(&samples))?))
    {
        // The first error is the one to report.
        created.iter().flatten().for_each(|it| drop(fs::remove_dir_all(it)));
        for (contents, path) in
            saved.into_iter().filter(|(contents, path)| fs::read(path).ok() != *contents)
        {
            let _ = contents.map_or_else(|| fs::remove_file(&path), |it| fs::write(&path, it));
        }
        return Err(error);
    }
    say(format!("Write the solver in {}", shown(&folder.join("src").join("main.rs"))));
    say(format!("Put its samples in {} as 1.in and 1.ans, and so on", shown(&samples)));
    Ok(())
}

fn check_name(workspace: &Workspace, name: &str) -> Result {
    let plain = |name: &str| name.to_lowercase().replace('-', "_");
    let is_device = plain(name)
        .strip_suffix(|c: char| c.is_ascii_digit())
        .is_some_and(|it| it == "com" || it == "lpt");
    let mut taken =
        workspace.members.iter().flat_map(|it| it.binaries().map(|it| &it.name).chain([&it.name]));
    if !name.starts_with(|c: char| c.is_ascii_alphabetic())
        || name.contains(|c: char| !c.is_ascii_alphanumeric() && c != '-' && c != '_')
    {
        bail!(
            "{name:?} is not a valid name: start with a letter, then use letters, digits, - and _"
        );
    } else if let Some(other) = taken.find(|other| plain(other) == plain(name)) {
        bail!("`{name}` is taken: the workspace has `{other}`");
    } else if is_device
        || RESERVED.split(' ').any(|it| it == plain(name))
        || syn::parse_str::<syn::Ident>(&plain(name)).is_err()
    {
        bail!("`{name}` is reserved: choose another name");
    }
    Ok(())
}

/// Beside the other solvers, or failing that the other members.
fn parent_folder(workspace: &Workspace) -> &Path {
    let inner = workspace.members.iter().filter(|it| it.folder() != workspace.root);
    let model = inner.min_by_key(|it| (it.table().is_none(), it.binaries().next().is_none()));
    model
        .and_then(|it| it.folder().parent())
        .filter(|it| it.starts_with(&workspace.root))
        .unwrap_or(&workspace.root)
}

fn add_package(workspace: &Workspace, name: &str, folder: &Path, table: &str) -> Result {
    let root_manifest = fs::read_to_string(workspace.manifest())?;
    if !root_manifest.lines().any(|line| line.trim_start().starts_with("[workspace")) {
        fs::write(workspace.manifest(), format!("{root_manifest}\n[workspace]\n"))?;
    }
    // cargo lists the member, and passes on the workspace's shared fields and lints.
    let path = folder.to_str().ok_or("the path is not UTF-8")?;
    crate::workspace::cargo("new", None, &["--vcs=none", "--edition=2021", path])?;
    fs::write(folder.join("src").join("main.rs"), MAIN.replace("NAME", name))?;

    let manifest = folder.join("Cargo.toml");
    let bare = fs::read_to_string(&manifest)?;
    let mut result =
        Err("cannot find textcore: add it under [workspace.dependencies], by its git URL".into());
    for dependency in textcore_dependencies(workspace, folder) {
        fs::write(
            &manifest,
            bare.replacen("[dependencies]", &format!("{table}\n[dependencies]\n{dependency}"), 1),
        )?;
        if Workspace::load(Some(&manifest)).is_ok() {
            // This brings Cargo.lock up to date.
            result = workspace.cargo("tree", &["--depth=0", "--workspace"]).map(drop);
            break;
        }
    }
    result
}

/// Ways to depend on textcore, best first: the workspace's, a member's, and this tool's own copy.
fn textcore_dependencies(workspace: &Workspace, folder: &Path) -> Vec<String> {
    let by_path = |path: &Path| {
        let up =
            "../".repeat(folder.strip_prefix(&workspace.root).map_or(0, |it| it.iter().count()));
        let inside = path.strip_prefix(&workspace.root).map(|it| format!("{up}{}", it.display()));
        format!("textcore = {{ path = {} }}", quoted(&inside.unwrap_or(path.display().to_string())))
    };
    let mut ways = vec!["textcore.workspace = true".to_string()];
    ways.extend(
        workspace.members.iter().filter(|it| it.name == "textcore").map(|it| by_path(it.folder())),
    );
    for used in
        workspace.members.iter().flat_map(|it| &it.dependencies).filter(|it| it.name == "textcore")
    {
        ways.push(
            match (&used.path, used.source.as_deref().and_then(|it| it.strip_prefix("git+"))) {
                (Some(path), _) => by_path(path),
                (_, Some(url)) => {
                    let (url, pin) = url.split_once('?').unwrap_or((url, ""));
                    let pin = pin.split_once('=').map(|(key, value)| {
                        format!(", {key} = {}", quoted(&value.replace("%2F", "/")))
                    });
                    format!("textcore = {{ git = {}{} }}", quoted(url), pin.unwrap_or_default())
                }
                _ => format!("textcore = {}", quoted(&used.req)),
            },
        );
    }
    let own = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("crates").join("textcore");
    ways.extend(own.is_dir().then(|| by_path(&own)));
    ways
}

/// A TOML string. Its escapes are JSON's, and one more.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\u{7f}', "\\u007f")
}
