//! Which binaries are solvers, and the settings in their manifests.

use crate::compare::Comparison;
use crate::judges::{Edition, Judge, Platform};
use crate::workspace::{Package, Target, Workspace};
use crate::{Result, shown};
use serde::Deserialize;
use std::time::Duration;

/// A binary to submit.
pub struct Solver {
    pub package: Package,
    pub binary: Target,
    pub settings: Settings,
}

/// `[package.metadata.judge]`.
#[derive(Default, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Settings {
    pub judge: Option<Judge>,
    pub url: Option<String>,
    pub time_limit: Option<Seconds>,
    pub compare: Option<Comparison>,
    pub edition: Option<Edition>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
pub struct Seconds(pub Duration);

impl TryFrom<f64> for Seconds {
    type Error = &'static str;

    fn try_from(seconds: f64) -> Result<Seconds, &'static str> {
        let duration = Duration::try_from_secs_f64(seconds).ok().filter(|it| !it.is_zero());
        duration.map(Seconds).ok_or("a time limit is a positive number of seconds")
    }
}

impl Solver {
    fn new(package: &Package, binary: &Target) -> Result<Solver> {
        let settings = package.table().map_or(Ok(Settings::default()), Settings::deserialize);
        let settings = settings.map_err(|error| {
            format!("{}: [package.metadata.judge]: {error}", shown(&package.manifest_path))
        })?;
        Ok(Solver { package: package.clone(), binary: binary.clone(), settings })
    }

    pub fn name(&self) -> &str {
        &self.binary.name
    }

    pub fn platform(&self) -> Platform {
        Platform { judge: self.settings.judge, edition: self.settings.edition }
    }
}

/// The binaries that `names` mean. No names mean those of the packages that have a
/// `[package.metadata.judge]` table or, if none has, all.
pub fn find(workspace: &Workspace, names: &[String]) -> Result<Vec<Solver>> {
    let members = workspace.members.iter();
    let all = Vec::from_iter(members.flat_map(|it| it.binaries().map(move |binary| (it, binary))));
    if all.is_empty() {
        bail!("this workspace has no binary: start one with `judge new NAME`");
    }
    let mut chosen = Vec::new();
    for name in names {
        let binaries = Vec::from_iter(all.iter().filter(|it| it.1.name == *name));
        let packages = Vec::from_iter(all.iter().filter(|it| it.0.name == *name));
        if binaries.is_empty() && packages.is_empty() {
            let known = Vec::from_iter(all.iter().map(|it| &*it.1.name)).join(", ");
            bail!("no binary or package is named `{name}`. Known: {known}");
        }
        chosen.extend(if binaries.len() == 1 || packages.is_empty() { binaries } else { packages });
    }
    if names.is_empty() {
        let any_table = all.iter().any(|it| it.0.table().is_some());
        chosen.extend(all.iter().filter(|it| !any_table || it.0.table().is_some()));
    }
    let mut solvers: Vec<Solver> = Vec::new();
    for &(package, binary) in chosen {
        match solvers.iter().find(|it| it.name() == binary.name) {
            None => solvers.push(Solver::new(package, binary)?),
            Some(other) if other.package.id == package.id => {}
            Some(other) => {
                let (name, a, b) = (&binary.name, &other.package.name, &package.name);
                bail!("both `{a}` and `{b}` have a binary `{name}`: name one package");
            }
        }
    }
    Ok(solvers)
}
