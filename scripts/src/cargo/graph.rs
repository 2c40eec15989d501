//! The crates of one program, with the features that `cargo build -p` gives them.

use crate::cargo::build::{self, BuildScript, Report};
use crate::cargo::command::ask;
use crate::cargo::metadata::{Dependency, Features, Package, Program, Target};
use crate::cargo::origin::Origin;
use crate::credentials::without_credentials;
use crate::error::{Result, bail};
use crate::ids::List;
use crate::source::cfg::Cfg;
use crate::source::tokens::{CrateId, PROGRAM};
use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};

/// For each crate and dependency of it, the cfg predicates of the entries that ask for it.
type Conditions = BTreeMap<(CrateId, CrateId), Vec<Cfg>>;

pub struct Graph<'a> {
    pub program: Program<'a>,
    pub crates: List<CrateId, Crate>,
    features: Features,
    /// What `cargo check` says. That takes time, and most programs never need it.
    report: OnceCell<Report>,
}

pub struct Crate {
    pub package: Package,
    pub target: Target,
    pub features: BTreeSet<String>,
    /// For a crate from git: the address of the repository, and the commit.
    pub commit: Option<(String, String)>,
    /// By the names that its code knows them by.
    pub dependencies: BTreeMap<String, CrateId>,
    /// The dependencies that the judge has, in the same way. They are not among the others.
    pub provided: BTreeMap<String, CrateId>,
    /// The version of the package of this name that the judge has, if that is known.
    pub judges_version: Option<String>,
    /// The cfg predicates of the targets that need it, or nothing if all do.
    pub targets: BTreeSet<Cfg>,
}

impl Crate {
    /// Those of its features that no other one has turned on. What they stand for may differ in
    /// another version.
    pub fn chosen_features(&self) -> BTreeSet<&str> {
        let lists = self.features.iter().filter_map(|name| self.package.features.get(name));
        // `other/feature` turns on the feature `other` too.
        let implied: Vec<_> = lists.flatten().filter_map(|name| name.split('/').next()).collect();
        self.features.iter().map(String::as_str).filter(|name| !implied.contains(name)).collect()
    }
}

/// One line of `cargo tree`.
struct Line {
    depth: usize,
    /// The name, the version and any source.
    package: String,
    features: BTreeSet<String>,
}

impl Line {
    fn parse(line: &str) -> Option<Line> {
        let line = without_credentials(line);
        let (depth, rest) = line.trim_end_matches(" (*)").split_once('|')?;
        let (package, features) = rest.rsplit_once('|')?;
        let features = features.split_terminator(',').map(String::from).collect();
        Some(Line { depth: depth.parse().ok()?, package: package.into(), features })
    }

    /// A line ends in `(URL?rev=X#COMMIT)`, with the commit in short. The package may know it whole.
    fn commit(&self, package: &Package) -> Option<(String, String)> {
        let source = package.source.as_ref().filter(|_| !package.is_published())?;
        let (url, short) = self.package.trim_end().rsplit_once(" (")?.1.split_once('#')?;
        let short = short.trim_end_matches(')');
        let whole = source.rsplit('#').next().filter(|whole| whole.starts_with(short));
        Some((url.split('?').next()?.into(), whole.unwrap_or(short).into()))
    }

    /// The package that the line means, unless there is none, or several that it cannot tell apart.
    fn find<'a>(&self, packages: &'a [Package]) -> Option<&'a Package> {
        let mut candidates = packages.iter().filter(|package| self.may_mean(package));
        candidates.next().filter(|_| candidates.next().is_none())
    }

    fn may_mean(&self, package: &Package) -> bool {
        let heading = format!("{} v{} ", package.name, package.version);
        let Some(place) = self.package.strip_prefix(&heading) else { return false };
        let place = place.trim_start_matches("(proc-macro)").trim();
        match package.origin() {
            None => names_folder(place, &package.folder().display().to_string()),
            Some(origin) if package.is_published() => {
                if origin.is_default_registry() {
                    place.is_empty()
                } else {
                    place.starts_with("(registry ")
                }
            }
            // The lock file holds one commit for each address and reference.
            Some(origin) => origin == Origin::of(place.trim_start_matches('(')),
        }
    }
}

/// Whether `text` has `folder` in parentheses. On Windows, cargo may change a drive letter's case.
fn names_folder(text: &str, folder: &str) -> bool {
    let drive_len = if folder.get(1..2) == Some(":") { 1 } else { 0 };
    let (drive, rest) = folder.split_at(drive_len);
    [drive.to_uppercase(), drive.to_lowercase()]
        .iter()
        .any(|drive| text.contains(&format!("({drive}{rest})")))
}

/// `cargo metadata` would not do: it merges the features of all members, and of their tests.
fn tree(program: Program, features: &Features, extra: &[&str]) -> Result<Vec<Line>> {
    let edges = if program.target.is("example") { "--edges=normal,dev" } else { "--edges=normal" };
    let choice = program.choice(features);
    let mut arguments = vec![edges, "--prefix=depth", "--format=|{p} |{f}"];
    arguments.extend(choice.iter().map(String::as_str).chain(extra.iter().copied()));
    let text = ask("tree", Some(&program.workspace.manifest()), &arguments)?;
    Ok(text.lines().filter_map(Line::parse).collect())
}

impl<'a> Graph<'a> {
    pub fn new(
        program: Program<'a>,
        features: Features,
        crates: List<CrateId, Crate>,
    ) -> Graph<'a> {
        Graph { program, crates, features, report: OnceCell::new() }
    }

    /// Asks cargo for the crates. That downloads no more than `cargo run` would.
    pub fn of(program: Program<'a>, features: Features) -> Result<Graph<'a>> {
        let mut lines = tree(program, &features, &[])?;
        let mut graph = Graph::new(program, features, List::default());
        let packages = graph.packages_of(&lines)?;
        let depends_by_target = |package: &Package| {
            package.dependencies.iter().any(|dependency| dependency.target.is_some())
        };
        // The judge may be another system. What that needs is taken too, if it is on this machine.
        if lines.iter().filter_map(|line| line.find(&packages)).any(depends_by_target)
            && let Ok(mut everywhere) =
                tree(program, &graph.features, &["--target=all", "--offline"])
            && everywhere.iter().all(|line| line.find(&packages).is_some())
        {
            // One file has one set of features, and those of this machine are the ones that were
            // tried.
            for line in &mut everywhere {
                if let Some(here) = lines.iter().find(|here| here.package == line.package) {
                    line.features = here.features.clone();
                }
            }
            lines = everywhere;
        }
        graph.add_crates(&lines, &packages)?;
        Ok(graph)
    }

    /// Some crates and all that they depend on, but not through a crate that is provided.
    pub fn with_dependencies(
        &self,
        crates: impl IntoIterator<Item = CrateId>,
    ) -> BTreeSet<CrateId> {
        self.reached(crates, |id| self.crates[id].dependencies.values().copied())
    }

    /// Some crates, and all that any number of `steps` lead to.
    pub fn reached<I: Iterator<Item = CrateId>>(
        &self,
        crates: impl IntoIterator<Item = CrateId>,
        steps: impl Fn(CrateId) -> I,
    ) -> BTreeSet<CrateId> {
        let (mut all, mut pending) = (BTreeSet::new(), Vec::from_iter(crates));
        while let Some(krate) = pending.pop() {
            if all.insert(krate) {
                pending.extend(steps(krate));
            }
        }
        all
    }

    /// What `cargo check` says of the program.
    pub fn report(&self) -> Result<&Report> {
        if self.report.get().is_none() {
            let _ = self.report.set(build::check(self.program, &self.features)?);
        }
        Ok(self.report.get().expect("just set"))
    }

    /// The same, if something has already needed it.
    pub fn known_report(&self) -> Option<&Report> {
        self.report.get()
    }

    /// What the build script of a crate has asked for, which is nothing if it has none.
    pub fn build_script(&self, id: CrateId) -> Result<BuildScript> {
        let Crate { package, targets, .. } = &self.crates[id];
        if package.build_script().is_none() {
            return Ok(BuildScript::default());
        }
        let report = self.report()?;
        match (report.build_script(&package.id), &report.failure) {
            (Some(script), _) => Ok(script.clone()),
            (None, Some(failure)) if targets.is_empty() => {
                bail!("the build script of `{}` did not run\n{failure}", package.name)
            }
            // The crate is for another system.
            (None, _) => Ok(BuildScript::default()),
        }
    }

    /// Packages among which are all that the `lines` name, found in the cheapest way that works.
    fn packages_of(&self, lines: &[Line]) -> Result<Vec<Package>> {
        let has_all = |packages: &[Package]| lines.iter().all(|line| line.find(packages).is_some());
        let mut packages = self.program.workspace.members.clone();
        if !has_all(&packages) {
            packages = self.program.workspace.downloaded_packages().unwrap_or(packages);
        }
        if !has_all(&packages) {
            // Cargo names another registry only by its alias, so only a build tells two apart.
            let artifacts = &self.report()?.artifacts;
            let is_built =
                |package: &Package| artifacts.iter().any(|it| it.package_id == package.id);
            let unclear =
                Vec::from_iter(lines.iter().filter(|line| line.find(&packages).is_none()));
            packages.retain(|it| is_built(it) || !unclear.iter().any(|line| line.may_mean(it)));
            for artifact in artifacts {
                if packages.iter().all(|package| package.id != artifact.package_id) {
                    packages.push(Package::load(&artifact.manifest_path, &artifact.package_id)?);
                }
            }
        }
        Ok(packages)
    }

    fn add(&mut self, package: &Package, target: &Target, line: &Line) -> CrateId {
        self.crates.push(Crate {
            package: package.clone(),
            target: target.clone(),
            features: line.features.clone(),
            commit: line.commit(package),
            dependencies: BTreeMap::new(),
            provided: BTreeMap::new(),
            judges_version: None,
            targets: BTreeSet::new(),
        })
    }

    fn add_crates(&mut self, lines: &[Line], packages: &[Package]) -> Result {
        let Program { package: own, target, .. } = self.program;
        let root = lines.first().ok_or("`cargo tree` printed nothing")?;
        self.add(own, target, root);
        let library = own.library().map(|library| self.add(own, library, root));
        let mut edges = Vec::new();
        // The crates from the root down to the current line.
        let mut path = vec![library.unwrap_or(PROGRAM)];
        for line in &lines[1..] {
            path.truncate(line.depth);
            let Some(package) = line.find(packages) else {
                let failure = self.report()?.failure.clone();
                let package = line.package.trim_end();
                bail!("{}", failure.unwrap_or(format!("cannot tell which package {package} is")));
            };
            let Some(target) = package.library().filter(|_| path.len() == line.depth) else {
                continue;
            };
            let known =
                self.crates.iter().skip(1).find(|(_, krate)| krate.package.id == package.id);
            let id = known.map(|(id, _)| id).unwrap_or_else(|| self.add(package, target, line));
            // A proc macro's own dependencies are built apart, and may have other features.
            if path.iter().all(|&above| !self.crates[above].target.is("proc-macro")) {
                self.crates[id].features = line.features.clone();
            }
            edges.push((path[line.depth - 1], id));
            if line.depth == 1 {
                edges.push((PROGRAM, id));
            }
            path.push(id);
        }
        if let Some(library) = library {
            let name = self.crates[library].target.crate_name();
            self.crates[PROGRAM].dependencies.insert(name, library);
        }
        let conditions = self.connect(&edges);
        self.note_targets(&conditions);
        Ok(())
    }

    /// Names each dependency, and returns the conditions under which it is asked for.
    fn connect(&mut self, edges: &[(CrateId, CrateId)]) -> Conditions {
        let mut conditions = Conditions::new();
        for &(from, to) in edges {
            let siblings =
                edges.iter().filter(|edge| edge.0 == from).map(|edge| &self.crates[edge.1].package);
            for entry in
                entries_for(&self.crates[from], &self.crates[to].package, &Vec::from_iter(siblings))
            {
                let name =
                    entry.rename.as_ref().unwrap_or(&self.crates[to].target.name).replace('-', "_");
                self.crates[from].dependencies.insert(name, to);
                conditions.entry((from, to)).or_default().push(entry.condition());
            }
        }
        conditions
    }

    /// A crate that is not needed everywhere is needed under the condition of the last step on the
    /// way to it that has one.
    fn note_targets(&mut self, conditions: &Conditions) {
        let everywhere = self.reached([PROGRAM], |from| {
            let is_plain = move |&to: &CrateId| {
                conditions.get(&(from, to)).is_none_or(|all| all.contains(&Cfg::TRUE))
            };
            self.crates[from].dependencies.values().copied().filter(is_plain)
        });
        // Each round passes the conditions down by at least one step.
        for _ in 0..self.crates.len() {
            for (&(from, to), all) in
                conditions.iter().filter(|((_, to), _)| !everywhere.contains(to))
            {
                for condition in all {
                    let inherited = self.crates[from].targets.clone();
                    let own = if *condition == Cfg::TRUE {
                        inherited
                    } else {
                        [condition.clone()].into()
                    };
                    self.crates[to].targets.extend(own);
                }
            }
        }
    }
}

/// The entries of the manifest of `krate` that `other` fulfils, which is one of its `dependencies`.
fn entries_for(krate: &Crate, other: &Package, dependencies: &[&Package]) -> Vec<Dependency> {
    let applies =
        |kind: Option<&str>| kind.is_none() || kind == Some("dev") && krate.target.is("example");
    // Under a `[patch]`, an entry gets a package from another place than it asks for.
    let likeness = |entry: &Dependency, package: &Package| {
        let is_from_there = match &entry.path {
            Some(path) => path == package.folder(),
            None => entry.source.as_deref().map(Origin::of) == package.origin(),
        };
        let has_version = entry.req == "*" || series(&entry.req) == series(&package.version);
        (has_version, is_from_there)
    };
    let is_best = |entry: &Dependency| {
        let mut namesakes = dependencies.iter().filter(|package| package.name == entry.name);
        namesakes.all(|package| likeness(entry, package) <= likeness(entry, other))
    };
    let entries = krate.package.dependencies.iter();
    entries
        .filter(|it| applies(it.kind.as_deref()) && it.name == other.name && is_best(it))
        .cloned()
        .collect()
}

/// The first number of a version that is not 0, and its position. Two versions of a package in one
/// build differ in that.
pub fn series(version: &str) -> Option<(usize, &str)> {
    let numbers = version.trim_start_matches(|c: char| !c.is_ascii_digit()).split(['.', ',', '-']);
    numbers.enumerate().find(|&(_, number)| number != "0")
}

#[cfg(test)]
mod tests {
    use super::names_folder;

    #[test]
    fn only_the_case_of_a_drive_letter_is_ignored() {
        assert!(names_folder(r"kit v0.1.0 (C:\ws\kit) ", r"c:\ws\kit"));
        assert!(names_folder("kit v0.1.0 (/ws/kit) ", "/ws/kit"));
        assert!(!names_folder("kit v0.1.0 (/ws/Kit) ", "/ws/kit"));
    }
}
