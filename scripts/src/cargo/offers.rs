//! Which of a program's crates the judge has. Those stay out of the bundle.

use crate::cargo::graph::{Crate, Graph, series};
use crate::cargo::metadata::Package;
use crate::source::tokens::PROGRAM;
use std::collections::BTreeSet;

/// A crate that the judge offers, as one entry of the setting `provided` names it.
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

    /// What code calls it. That is the name of its package, but for one of AtCoder's.
    pub fn crate_name(&self) -> String {
        self.name.replace('-', "_").replace("ac_library_rs", "ac_library")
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
        let namesakes = offers.iter().filter(|offer| offer.has_name_of(&krate.package));
        let nearest = namesakes.max_by_key(|offer| offer.is(&krate.package));
        krate.judges_version = nearest.and_then(|offer| offer.version.clone());
    }
}

/// Such as `the judge has 0.5.0 and yours is version 0.3.6`, unless the two are the same.
pub fn difference(Crate { package, judges_version, .. }: &Crate) -> Option<String> {
    let version = judges_version.as_ref()?;
    let yours = match package.is_published() {
        true if *version == package.version => return None,
        true => format!("is version {}", package.version),
        false => "comes from a path or a repository".into(),
    };
    Some(format!("the judge has {version} and yours {yours}"))
}
