//! Builds the crates that the judge has, for a bundle to be linked with.
//!
//! They are the dependencies of a small package that the tool writes in the target directory. So
//! the user's versions, profiles, `rust-version` and other dependencies do not reach them.

use crate::cargo::build::{self, Artifact, Report};
use crate::cargo::graph::{Crate, Graph, series};
use crate::cargo::manifest::{pair, quoted};
use crate::cargo::metadata::Workspace;
use crate::error::{Result, at, bail};
use crate::rustc::{Compiler, Libraries, Slot};
use crate::source::cfg::Cfg;
use crate::source::tokens::CrateId;
use crate::{files, ui};
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::time::{Duration, SystemTime};

/// After a failure to get the judge's versions, they are not asked for again for so long.
const RETRY_PERIOD: Duration = Duration::from_secs(30 * 60);

#[derive(Clone, Copy, PartialEq)]
enum Versions {
    Judges,
    Users,
}

/// The last build for one solver and compiler.
#[derive(Deserialize, Serialize)]
struct Record {
    manifest: String,
    libraries: Libraries,
    /// Why the user's versions were built in place of the judge's, and when.
    failure: Option<(String, SystemTime)>,
}

/// The `wanted` crates as `compiler` builds them, for a judge that has Rust 1.`judges_minor`.
pub fn libraries(
    graph: &Graph,
    wanted: &BTreeSet<CrateId>,
    compiler: &Compiler,
    judges_minor: Option<u32>,
) -> Result<Libraries> {
    if wanted.is_empty() {
        return Ok(Libraries::default());
    }
    let crates = wanted.iter().map(|&id| &graph.crates[id]).collect();
    let minor = judges_minor.into_iter().chain(compiler.minor_version()).min();
    let package = Package { crates, minor, compiler };
    let path = compiler.cache().join(format!("provided by {}", compiler.version()));
    let record = match package.recall(&path) {
        Some(record) => record,
        None => {
            let record = package.build(graph.program.workspace)?;
            // Without the record, the next run is only slower.
            let _ = files::replace(&path, &serde_json::to_vec(&record)?);
            record
        }
    };
    if let Some((failure, _)) = &record.failure {
        let missed = record.libraries.missed.join(" or ");
        ui::note_once(format!(
            "note: not checked with {missed}, which the judge has. \
             Your version is used, because cargo says: {failure}"
        ));
    }
    Ok(record.libraries)
}

struct Package<'a> {
    crates: Vec<&'a Crate>,
    /// Cargo picks indirect dependencies that this Rust can build.
    minor: Option<u32>,
    compiler: &'a Compiler,
}

impl Package<'_> {
    /// A published crate never changes, so for those the manifest says all.
    fn recall(&self, path: &Path) -> Option<Record> {
        let record: Record = serde_json::from_slice(&fs::read(path).ok()?).ok()?;
        let is_recent =
            |(_, time): &(_, SystemTime)| time.elapsed().is_ok_and(|it| it < RETRY_PERIOD);
        let is_valid = record.manifest == self.manifest(Versions::Judges)
            && self.crates.iter().all(|krate| krate.package.source.is_some())
            && record.libraries.exist()
            && record.failure.as_ref().is_none_or(is_recent);
        is_valid.then_some(record)
    }

    fn manifest(&self, versions: Versions) -> String {
        let mut text = "[package]\nname = \"judge-crates\"\nversion = \"0.0.0\"\n".to_string();
        text.extend(self.minor.map(|minor| format!("rust-version = \"1.{minor}\"\n")));
        text += "edition = \"2021\"\n[lib]\npath = \"lib.rs\"\n[workspace]\n[target]\n";
        for krate in &self.crates {
            let Crate { package, judges_version, targets, .. } = krate;
            let mut features = krate.chosen_features();
            let mut entry = json!({ "default-features": features.remove("default") });
            entry["features"] = json!(features);
            match judges_version.as_ref().filter(|_| versions == Versions::Judges) {
                Some(version) => entry["version"] = format!("={version}").into(),
                None if package.is_published() => {
                    entry["version"] = format!("={}", package.version).into()
                }
                None => entry["path"] = json!(package.folder()),
            }
            let systems = if targets.is_empty() { Cfg::TRUE } else { Cfg::any(targets.clone()) };
            let table = quoted(&format!("cfg({systems})"));
            text += &format!("{table}.dependencies.{}\n", pair(&package.name, &entry));
        }
        text
    }

    /// Tries what is on this machine before the network, and the user's versions last.
    fn build(&self, workspace: &Workspace) -> Result<Record> {
        let folder = workspace.target_directory.join("judge-crates").join(self.compiler.version());
        let _slot = Slot::open(folder.clone())?;
        let attempt = |versions, is_offline| -> Result<Report> {
            let manifest = folder.join("Cargo.toml");
            fs::write(&manifest, self.manifest(versions)).map_err(at(&manifest))?;
            fs::write(folder.join("lib.rs"), "")?;
            // An old lock file would hold on to what an attempt without the network has picked.
            let lock_file = folder.join("Cargo.lock");
            let _ = fs::remove_file(&lock_file);
            if versions == Versions::Users {
                // With this, cargo also takes a version that has been yanked.
                let _ = fs::copy(workspace.root.join("Cargo.lock"), lock_file);
            }
            build::dependencies(&manifest, self.compiler, is_offline)
        };
        let mut report = attempt(Versions::Judges, true)?;
        if report.failure.is_some() {
            report = attempt(Versions::Judges, false)?;
        }
        let (missed, mut failure) = (self.other_versions(), None);
        if let Some(complaint) = &report.failure {
            let headline = complaint.lines().next().unwrap_or_default().into();
            failure = (!missed.is_empty()).then(|| (headline, SystemTime::now()));
            report = attempt(Versions::Users, true)?;
        }
        if let Some(complaint) = &report.failure {
            bail!("the crates that the judge has do not build\n\n{complaint}");
        }
        let mut libraries = self.libraries_in(&report);
        libraries.missed = if failure.is_some() { missed } else { Vec::new() };
        Ok(Record { manifest: self.manifest(Versions::Judges), libraries, failure })
    }

    /// Those of the judge's that are not the user's too, such as `petgraph 0.8.2`.
    fn other_versions(&self) -> Vec<String> {
        let other = |Crate { package, judges_version, .. }: &&Crate| {
            let version = judges_version.as_ref().filter(|&version| *version != package.version)?;
            Some(format!("{} {version}", package.name))
        };
        self.crates.iter().filter_map(other).collect()
    }

    /// A crate for another system has not been built, and is left out.
    fn libraries_in(&self, report: &Report) -> Libraries {
        let mut libraries = Libraries::default();
        let files = report.artifacts.iter().flat_map(Artifact::library_files);
        libraries.folders = files.map(|file| file.with_file_name("")).collect();
        for Crate { package, target, .. } in &self.crates {
            let is_it = |build: &&Artifact| {
                build.target.crate_name() == target.crate_name()
                    && series(build.version()) == series(&package.version)
            };
            // A crate that a proc macro uses is also built for that, without optimisation.
            let build = report.artifacts.iter().filter(is_it).max_by_key(|it| it.is_optimised());
            let files = build.into_iter().flat_map(Artifact::library_files);
            libraries.files.extend(files.map(|file| (target.crate_name(), file.into())));
        }
        libraries
    }
}
