//! Runs every stage but the editions on files in memory.

mod layout;
mod names;
mod pruning;
mod rewriting;
mod streams;

use crate::bundle::{Pruning, bundle};
use crate::cargo::graph::{Crate, Graph};
use crate::cargo::metadata::{Features, Program, Workspace};
use crate::cargo::offers::{self, Offer};
use crate::error::Result;
use crate::ids::Id;
use crate::settings::Settings;
use crate::source::files::{Disk, Files};
use crate::source::tokens::CrateId;
use serde_json::json;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

/// Files in memory. Only textcore, whose path is absolute, comes from the disk.
struct Memory(BTreeMap<PathBuf, String>);

impl Files for Memory {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        if path.is_absolute() {
            return Disk.read(path);
        }
        Ok(self.0.get(path).ok_or(io::ErrorKind::NotFound)?.clone().into())
    }

    fn find(&self, path: &Path) -> Option<PathBuf> {
        if path.is_absolute() {
            Disk.find(path)
        } else {
            self.0.contains_key(path).then(|| path.into())
        }
    }

    /// Only the provided crate is ever searched.
    fn list(&self, _folder: &Path) -> Vec<PathBuf> {
        vec!["base.rs".into()]
    }
}

/// A program and its libraries. Each crate depends on those after it, and has the feature `on`.
struct Case<'a> {
    /// The root of `app`.
    app: &'a str,
    /// The root of `kit`. Each `//- PATH` in it starts another file, such as `base.rs`.
    kit: &'a str,
    /// The edition of the crates, and that of the bundle.
    editions: [u16; 2],
    pruning: Pruning,
    /// Whether the judge has `base`.
    is_base_provided: bool,
    /// The crates that are copies of the real textcore, in place of their own text.
    textcores: &'a [&'a str],
    /// The name of the package of `kit`.
    kit_package: &'a str,
}

fn case<'a>(app: &'a str, kit: &'a str) -> Case<'a> {
    Case {
        app,
        kit,
        editions: [2021; 2],
        pruning: Pruning::On,
        is_base_provided: false,
        textcores: &[],
        kit_package: "kit",
    }
}

impl Case<'_> {
    /// The bundle without its header, after its warnings.
    fn bundle(&self) -> Result<String> {
        let text = format!("app.rs\n{}//- kit.rs\n{}", self.app, self.kit);
        let sections = text.split("//- ").filter_map(|section| section.split_once('\n'));
        let files = Memory(sections.map(|(path, text)| (path.into(), text.into())).collect());
        let names = ["app", "kit", "base", "derive"];
        let package = |name: &str| {
            let kind = match name {
                "app" => "bin",
                "derive" => "proc-macro",
                _ => "lib",
            };
            let root = match self.textcores.contains(&name) {
                true => {
                    concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/textcore/src/lib.rs").into()
                }
                false => format!("{name}.rs"),
            };
            let target = json!({
                "name": name, "kind": [kind], "src_path": root, "edition": self.editions[0],
            });
            let package = if name == "kit" { self.kit_package } else { name };
            json!({
                "id": name, "name": package, "version": "1.0.0", "manifest_path": "", "metadata": null,
                "targets": [target], "dependencies": [], "authors": [],
            })
        };
        let workspace: Workspace = serde_json::from_value(json!({
            "workspace_root": "", "target_directory": "", "packages": names.map(package), "metadata": null,
        }))?;
        let crates = workspace.members.iter().enumerate().map(|(id, package)| Crate {
            package: package.clone(),
            target: package.targets[0].clone(),
            features: ["on".into()].into(),
            dependencies: (id + 1..names.len())
                .filter(|_| !self.textcores.contains(&names[id]))
                .map(|later| (names[later].into(), CrateId::at(later)))
                .collect(),
            commit: None,
            provided: [].into(),
            judges_version: None,
            targets: [].into(),
        });
        let program = Program::all_in(&workspace).next().ok_or("no program")?;
        let mut graph = Graph::new(program, Features::default(), crates.collect());
        if self.is_base_provided {
            offers::mark(&mut graph, &[Offer::parse("base")]);
        }

        let mut settings = Settings::default();
        settings.edition = Some(json!(self.editions[1]).try_into()?);
        let bundle = bundle(&graph, &files, &settings, self.pruning)?.finish()?;
        let warnings = [bundle.warnings, Vec::from_iter(bundle.conduct.unbuffered)].concat();
        Ok(warnings.join("\n") + &bundle.text.as_str()[bundle.header_len..])
    }

    /// Asserts that all of `kept` is in the bundle, white space aside, and nothing of `removed`.
    #[track_caller]
    fn check(&self, kept: &[&str], removed: &[&str]) {
        let bundle = self.bundle().unwrap();
        let dense = |text: &str| text.replace(char::is_whitespace, "");
        for text in kept {
            assert!(dense(&bundle).contains(&dense(text)), "no {text:?} in\n{bundle}");
        }
        for text in removed {
            assert!(!dense(&bundle).contains(&dense(text)), "{text:?} is in\n{bundle}");
        }
    }

    #[track_caller]
    fn is_refused(&self, reason: &str) {
        let error = self.bundle().unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
}
