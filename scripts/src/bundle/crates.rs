//! The crates of one binary, with the features that `cargo build -p` gives them.

use crate::Result;
use crate::judges::Edition;
use crate::solver::Solver;
use crate::workspace::{Package, Target, Workspace};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

/// A position in the list of crates, where the binary is first.
pub type CrateId = usize;
pub const BINARY: CrateId = 0;

/// The crates that come with every compiler.
pub const STD_CRATES: &str = "std core alloc";

pub struct Crate {
    pub package: Package,
    pub target: Target,
    pub features: BTreeSet<String>,
    /// By the names that its code knows them by.
    pub dependencies: BTreeMap<String, CrateId>,
    /// The cfg predicates of the targets that need it, or nothing if all do.
    pub targets: BTreeSet<String>,
    /// What `file!` is relative to: the root of the workspace.
    pub base: PathBuf,
    /// Whether it is outside the workspace.
    pub third_party: bool,
}

impl Crate {
    pub fn name(&self) -> String {
        self.target.name.replace('-', "_")
    }

    pub fn edition(&self) -> Edition {
        self.target.edition
    }

    pub fn has_build_script(&self) -> bool {
        self.package.targets.iter().any(|target| target.is("custom-build"))
    }

    /// Why no part of it can go into a bundle.
    pub fn refusal(&self) -> Option<String> {
        let name = &self.package.name;
        if self.target.is("proc-macro") {
            let advice = "write out the code that it makes, or use `macro_rules!`";
            return Some(format!("`{name}` is a proc macro, which a judge cannot run: {advice}"));
        }
        self.package.links.as_ref().map(|library| self.native_refusal(library))
    }

    pub fn native_refusal(&self, library: &str) -> String {
        let (name, advice) = (&self.package.name, "use plain Rust instead");
        format!("`{name}` links the native library `{library}`, which a judge may lack: {advice}")
    }
}

/// One line of `cargo tree`.
struct Line {
    depth: usize,
    package: String,
    features: BTreeSet<String>,
}

impl Line {
    fn find<'a>(&self, packages: &'a [Package]) -> Option<&'a Package> {
        let named = packages
            .iter()
            .filter(|it| self.package.starts_with(&format!("{} v{} ", it.name, it.version)));
        let folder = |it: &Package| format!("({})", it.folder().display());
        named
            .filter(|it| it.source.is_some() || self.package.contains(&folder(it)))
            .min_by_key(|it| it.source.is_some())
    }
}

/// `cargo metadata` would not do: it merges the features of all members, and of their tests.
fn tree(workspace: &Workspace, solver: &Solver, extra: &[&str]) -> Result<Vec<Line>> {
    let features = solver.binary.required_features.join(",");
    let format = ["--edges=normal", "--no-dedupe", "--prefix=depth", "--format=|{p} |{f}"];
    let chosen = ["--package", &solver.package.id, "--features", &features];
    let text = workspace.cargo("tree", &[&format[..], &chosen, extra].concat())?;
    let line = |line: &str| {
        let (depth, rest) = line.split_once('|')?;
        let (package, features) = rest.rsplit_once('|')?;
        let features = features.split_terminator(',').map(String::from).collect();
        Some(Line { depth: depth.parse().ok()?, package: package.into(), features })
    };
    Ok(text.lines().filter_map(line).collect())
}

/// The solver's tree for all targets, and packages among which are all that it names.
fn packages(workspace: &Workspace, solver: &Solver) -> Result<(Vec<Line>, Vec<Package>)> {
    let mut lines = tree(workspace, solver, &["--target=all"])?;
    let mut packages = workspace.members.clone();
    if lines.iter().any(|line| line.find(&packages).is_none()) {
        packages = workspace.all_packages(!solver.binary.required_features.is_empty())?;
    }
    let by_target = |line: &Line| {
        line.find(&packages).is_some_and(|it| it.dependencies.iter().any(|it| it.target.is_some()))
    };
    if lines.iter().any(by_target) {
        // One file has one set of features, and those of this machine are the ones that were tried.
        for here in tree(workspace, solver, &[])?.iter().rev() {
            let same = lines.iter_mut().filter(|line| line.package == here.package);
            same.for_each(|line| line.features = here.features.clone());
        }
    }
    Ok((lines, packages))
}

pub fn of(workspace: &Workspace, solver: &Solver) -> Result<Vec<Crate>> {
    let (lines, packages) = packages(workspace, solver)?;
    let new = |package: &Package, target: &Target, line: &Line| Crate {
        package: package.clone(),
        target: target.clone(),
        features: line.features.clone(),
        dependencies: BTreeMap::new(),
        targets: BTreeSet::new(),
        base: workspace.root.clone(),
        third_party: workspace.members.iter().all(|member| member.id != package.id),
    };
    let root = lines.first().ok_or("`cargo tree` printed nothing")?;
    let mut crates = vec![new(&solver.package, &solver.binary, root)];
    crates.extend(solver.package.library().map(|library| new(&solver.package, library, root)));
    let own = crates.len() - 1;
    // The crates from the root down to the current line, each with the cfg predicates on the way.
    let mut path: Vec<(CrateId, Vec<String>)> = vec![(own, Vec::new())];
    for line in &lines[1..] {
        path.truncate(line.depth);
        let package = line.find(&packages).ok_or(format!("cannot find {}", line.package))?;
        let (parent, mut conditions) = path[path.len() - 1].clone();
        let library = package.library().filter(|_| !crates[parent].target.is("proc-macro"));
        let Some(library) = library.filter(|_| path.len() == line.depth) else { continue };
        let id = crates.iter().position(|it| it.package.id == package.id).unwrap_or_else(|| {
            crates.push(new(package, library, line));
            crates.len() - 1
        });
        let mut alternatives = Vec::new();
        for dependency in crates[parent].package.dependencies_on(package) {
            let name = dependency.rename.as_ref().unwrap_or(&library.name).replace('-', "_");
            crates[parent].dependencies.insert(name, id);
            alternatives.push(
                dependency.target.as_ref().and_then(|it| it.strip_prefix("cfg").map(String::from)),
            );
        }
        let alternatives: Option<Vec<_>> = alternatives.into_iter().collect();
        conditions.extend(alternatives.map(|it| format!("any(all{})", it.join(", all"))));
        crates[id].targets.insert(format!("all({})", conditions.join(", ")));
        path.push((id, conditions));
    }
    for krate in crates.iter_mut().filter(|krate| krate.targets.contains("all()")) {
        krate.targets.clear();
    }
    if own != BINARY {
        let mut dependencies = crates[own].dependencies.clone();
        dependencies.insert(crates[own].name(), own);
        crates[BINARY].dependencies = dependencies;
    }
    Ok(crates)
}
