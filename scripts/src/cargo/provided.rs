//! The crates that a judge has. They stay out of the bundle, which is linked with cargo's build of
//! them.

use crate::cargo::build::{self, Artifact};
use crate::cargo::graph::{Crate, Graph, series};
use crate::cargo::metadata::Package;
use crate::error::{Result, bail};
use crate::files;
use crate::rustc::{Compiler, Libraries};
use crate::source::tokens::{CrateId, PROGRAM};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;

/// An entry of the setting `provided`.
pub struct Offer {
    name: String,
    /// Without one, the user vouches for whichever crate has the name.
    version: Option<String>,
}

impl Offer {
    /// Takes `name` or `name@version`.
    pub fn parse(entry: &str) -> Offer {
        let (name, version) = entry.split_once('@').unzip();
        Offer { name: name.unwrap_or(entry).into(), version: version.map(String::from) }
    }

    fn has_name_of(&self, package: &Package) -> bool {
        self.name.replace('_', "-") == package.name.replace('_', "-")
    }

    fn is(&self, package: &Package) -> bool {
        let is_compatible = |version: &String| {
            package.is_published() && series(version) == series(&package.version)
        };
        self.has_name_of(package) && self.version.as_ref().is_none_or(is_compatible)
    }
}

/// Turns each dependency that the judge has into one that is provided.
pub fn mark(graph: &mut Graph, offers: &[Offer]) {
    let is_offered = |krate: &Crate| offers.iter().any(|offer| offer.is(&krate.package));
    let offered = graph.crates.iter().filter(|(_, krate)| is_offered(krate));
    let offered: BTreeSet<_> = offered.map(|(id, _)| id).collect();
    for id in graph.crates.ids_from(PROGRAM) {
        let krate = &mut graph.crates[id];
        let all = std::mem::take(&mut krate.dependencies).into_iter();
        (krate.provided, krate.dependencies) = all.partition(|(_, id)| offered.contains(id));
    }
}

/// A note on a package that has been bundled although the judge has one of that name.
pub fn why_inlined(package: &Package, offers: &[Offer]) -> Option<String> {
    let Offer { name, version } = offers.iter().find(|offer| offer.has_name_of(package))?;
    let yours = match package.is_published() {
        true => format!("is version {}", package.version),
        false => "comes from a path or a repository".into(),
    };
    let version = version.as_ref()?;
    Some(format!(
        "note: `{name}` is in the bundle, because the judge has {version} and yours {yours}"
    ))
}

/// The provided crates that the bundle may name, by the names that they have at the judge.
fn in_reach(graph: &Graph) -> BTreeMap<String, CrateId> {
    let bundled = graph.with_dependencies([PROGRAM]);
    let provided = bundled.into_iter().flat_map(|id| graph.crates[id].provided.values());
    provided.map(|&id| (graph.crates[id].target.crate_name(), id)).collect()
}

/// Has cargo build the provided crates with `compiler`, unless it already has.
pub fn libraries(graph: &Graph, compiler: &Compiler) -> Result<Libraries> {
    let wanted = in_reach(graph);
    if wanted.is_empty() {
        return Ok(Libraries::default());
    }
    // A published crate never changes, so only this can make cargo's answer another one.
    let published = graph.crates.values().filter(|krate| krate.package.source.is_some());
    let versions: Vec<_> = published.map(|krate| (&krate.package.id, &krate.features)).collect();
    let key = format!("{} {:?} {versions:?}", compiler.version(), wanted.keys());
    let built = graph.with_dependencies(wanted.values().copied());
    let may_change = built.iter().any(|&id| graph.crates[id].package.source.is_none());
    let record = compiler.cache().join(format!("provided by {}", compiler.version()));
    if let Ok(json) = fs::read(&record)
        && let Ok((old_key, libraries)) = serde_json::from_slice::<(String, Libraries)>(&json)
        && old_key == key
        && libraries.exist()
        && !may_change
    {
        return Ok(libraries);
    }
    let libraries = build_all(graph, compiler, wanted)?;
    // Without the record, the next run is only slower.
    let _ = files::replace(&record, &serde_json::to_vec(&(key, &libraries))?);
    Ok(libraries)
}

fn build_all(
    graph: &Graph,
    compiler: &Compiler,
    wanted: BTreeMap<String, CrateId>,
) -> Result<Libraries> {
    let report = build::dependencies(graph.program, graph.features(), compiler.path())?;
    let mut libraries = Libraries::default();
    for file in report.artifacts.iter().filter_map(Artifact::library) {
        libraries.folders.insert(file.with_file_name(""));
    }
    for (name, id) in wanted {
        let Crate { package, targets, .. } = &graph.crates[id];
        // A crate that a proc macro uses is also built for that, without optimisation.
        let builds = report.artifacts.iter().filter(|it| it.package_id == package.id);
        let builds = builds.filter(|build| build.library().is_some());
        match builds.max_by_key(|build| build.is_optimised()).and_then(Artifact::library) {
            Some(file) => libraries.files.push((name, file.into())),
            // It is for another system.
            None if !targets.is_empty() => {}
            None => {
                bail!("`{}` does not build\n{}", package.name, report.failure.unwrap_or_default())
            }
        }
    }
    Ok(libraries)
}
