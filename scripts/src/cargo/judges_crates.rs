//! Builds the crates that the judge has, for a bundle to be linked with.
//!
//! They are the dependencies of a small package that the tool writes in the target directory. That
//! package gets from the user all that says where a crate comes from: registries, source
//! replacement and `[patch]`. It gets nothing that says how or where to build.

use crate::cargo::build::{self, Artifact, Report};
use crate::cargo::graph::{Crate, Graph, series};
use crate::cargo::manifest::{pair, quoted};
use crate::cargo::metadata::Package;
use crate::cargo::origin::Origin;
use crate::credentials::without_credentials;
use crate::error::{Result, at, bail};
use crate::inputs::Stamp;
use crate::rustc::{Compiler, Libraries, Slot};
use crate::source::cfg::Cfg;
use crate::source::tokens::CrateId;
use crate::{files, ui};
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// After a failure to get the judge's versions, they are not asked for again for so long.
const RETRY_PERIOD: Duration = Duration::from_secs(30 * 60);

#[derive(Clone, Copy, PartialEq)]
enum Versions {
    Judges,
    Users,
}

/// What has been built in the package of one compiler.
#[derive(Default, Deserialize, Serialize)]
struct Cache {
    /// Each library as cargo left it.
    stamps: BTreeMap<PathBuf, Option<Stamp>>,
    builds: BTreeMap<String, Build>,
}

#[derive(Clone, Deserialize, Serialize)]
struct Build {
    libraries: Libraries,
    /// Why the user's versions were built in place of the judge's, and when.
    failure: Option<(String, SystemTime)>,
}

impl Cache {
    /// Cargo would take a damaged library for fresh, but it builds a missing one again.
    fn without_damage(mut self) -> Cache {
        for (path, _) in self.stamps.iter().filter(|(path, stamp)| Stamp::of(path) != **stamp) {
            let _ = fs::remove_file(path);
            self.builds.clear();
        }
        self.stamps.retain(|path, _| path.exists());
        self
    }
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
    let builder = Builder { graph, crates, minor, compiler };
    let target = &graph.program.workspace.target_directory;
    let folder = target.join("judge-crates").join(compiler.version());
    let (_slot, path) = (Slot::open(folder.clone())?, folder.join("built.json"));
    let cache = serde_json::from_slice(&fs::read(&path).unwrap_or_default());
    let mut cache = Cache::without_damage(cache.unwrap_or_default());

    // A crate from a registry or from git never changes, so its id says all.
    let below = graph.reached(wanted.iter().copied(), |id| {
        let Crate { dependencies, provided, .. } = &graph.crates[id];
        dependencies.values().chain(provided.values()).copied()
    });
    let below = Vec::from_iter(below.into_iter().map(|id| &graph.crates[id].package));
    let ids = Vec::from_iter(below.iter().map(|package| (&package.id, &package.source)));
    let key = without_credentials(&format!("{}{ids:?}", builder.manifest(Versions::Judges)));
    let is_recent = |(_, time): &(_, SystemTime)| time.elapsed().is_ok_and(|it| it < RETRY_PERIOD);
    let may_reuse = |build: &Build| {
        below.iter().all(|it| it.source.is_some()) && build.failure.as_ref().is_none_or(is_recent)
    };
    let build = match cache.builds.get(&key).cloned().filter(may_reuse) {
        Some(build) => build,
        None => {
            let build = builder.build(&folder, &mut cache)?;
            cache.builds.insert(key, build.clone());
            files::replace(&path, &serde_json::to_vec(&cache)?)?;
            build
        }
    };
    if let Some((failure, _)) = &build.failure {
        let missed = build.libraries.missed.join(" or ");
        ui::note_once(format!(
            "note: not checked with {missed}, which the judge has. \
             Your version is used, because cargo says: {failure}"
        ));
    }
    Ok(build.libraries)
}

struct Builder<'a> {
    graph: &'a Graph<'a>,
    crates: Vec<&'a Crate>,
    /// Cargo picks indirect dependencies that this Rust can build.
    minor: Option<u32>,
    compiler: &'a Compiler,
}

impl Builder<'_> {
    fn manifest(&self, versions: Versions) -> String {
        let mut text = "[package]\nname = \"judge-crates\"\nversion = \"0.0.0\"\n".to_string();
        text.extend(self.minor.map(|minor| format!("rust-version = \"1.{minor}\"\n")));
        text += "edition = \"2021\"\n[lib]\npath = \"lib.rs\"\n[workspace]\n[target]\n";
        for krate in &self.crates {
            let Crate { package, judges_version, targets, .. } = krate;
            let mut features = krate.chosen_features();
            let mut entry = json!({ "default-features": features.remove("default") });
            entry["features"] = json!(features);
            match package.source.as_deref().filter(|_| package.is_published()) {
                Some(source) => {
                    let version = judges_version.as_ref().filter(|_| versions == Versions::Judges);
                    entry["version"] = format!("={}", version.unwrap_or(&package.version)).into();
                    entry["registry-index"] = address(source).into();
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
    fn build(&self, folder: &Path, cache: &mut Cache) -> Result<Build> {
        let workspace = self.graph.program.workspace;
        fs::write(folder.join("lib.rs"), "")?;
        let patches = self.patches(folder)?;
        let attempt = |versions, is_offline| -> Result<Report> {
            let manifest = folder.join("Cargo.toml");
            fs::write(&manifest, self.manifest(versions) + &patches).map_err(at(&manifest))?;
            // An old lock file would hold on to what an attempt without the network has picked.
            // With the user's, cargo also takes a version that has been yanked.
            let users = fs::read_to_string(workspace.root.join("Cargo.lock"));
            let lock = users.ok().filter(|_| versions == Versions::Users).unwrap_or_default();
            fs::write(folder.join("Cargo.lock"), without_credentials(&lock))?;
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
        let files = report.artifacts.iter().flat_map(Artifact::library_files);
        cache.stamps.extend(files.map(|file| (file.into(), Stamp::of(file))));
        let mut libraries = self.libraries_in(&report);
        libraries.missed = if failure.is_some() { missed } else { Vec::new() };
        Ok(Build { libraries, failure })
    }

    /// The table `[patch]` of the package in `folder`.
    fn patches(&self, folder: &Path) -> Result<String> {
        // The program's own come first, since another solver may have a namesake from elsewhere.
        let mut packages = Vec::from_iter(self.graph.crates.values().map(|it| it.package.clone()));
        packages.extend(self.graph.program.workspace.downloaded_packages().unwrap_or_default());
        let mut patches = patches(&packages);
        if !patches.is_empty() {
            // Those of cargo's configuration reach any package, and may not be given twice. The lock
            // file of a package without dependencies lists just them.
            let (manifest, lock) = (folder.join("Cargo.toml"), folder.join("Cargo.lock"));
            let bare = Builder { crates: Vec::new(), ..*self };
            fs::write(&manifest, bare.manifest(Versions::Judges)).map_err(at(&manifest))?;
            fs::write(&lock, "")?;
            build::dependencies(&manifest, self.compiler, true)?;
            let lock = fs::read_to_string(&lock)?.replace('\r', "");
            patches.retain(|_, Package { name, version, .. }| {
                !lock.contains(&format!("name = {name:?}\nversion = {version:?}\n"))
            });
        }
        Ok("[patch]\n".to_string() + &String::from_iter(patches.into_keys()))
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
            // A namesake from elsewhere may have been built too. And a crate that a proc macro uses
            // is also built for that, without optimisation.
            let is_from_there = |build: &Artifact| match package.is_published() {
                true => Some(Origin::of(&build.package_id)) == package.origin(),
                false => build.manifest_path == package.manifest_path,
            };
            let builds = report.artifacts.iter().filter(is_it);
            let build = builds.max_by_key(|it| (is_from_there(it), it.is_optimised()));
            let files = build.into_iter().flat_map(Artifact::library_files);
            libraries.files.extend(files.map(|file| (target.crate_name(), file.into())));
        }
        libraries
    }
}

fn address(source: &str) -> String {
    Origin::of(source).address
}

/// The user's `[patch]`, as its effects show it: a package asks for a crate from one place, and
/// cargo has given it one from another. Each line of the table comes with that crate.
fn patches(packages: &[Package]) -> BTreeMap<String, &Package> {
    let mut lines = BTreeMap::new();
    for entry in packages.iter().flat_map(|package| &package.dependencies) {
        let Some(asked) = entry.source.as_deref().map(address) else { continue };
        let mut namesakes = packages.iter().filter(|package| package.name == entry.name);
        let is_as_asked = |it: &Package| it.source.as_deref().map(address).as_ref() == Some(&asked);
        let fits = |it: &&Package| entry.req == "*" || series(&entry.req) == series(&it.version);
        if !namesakes.clone().filter(fits).any(is_as_asked)
            && let Some(given) = namesakes.find(fits)
        {
            let entry = json!({ "package": given.name, "path": given.folder() });
            let key = format!("{}-{}", given.name, given.version).replace(['.', '+'], "-");
            lines.insert(format!("{}.{}\n", quoted(&asked), pair(&key, &entry)), given);
        }
    }
    lines
}
