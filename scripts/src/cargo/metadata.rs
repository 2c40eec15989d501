//! Workspaces and packages.

use crate::cargo::command::ask;
use crate::cargo::origin::Origin;
use crate::error::Result;
use crate::judges::Edition;
use crate::source::cfg::Cfg;
use serde::Deserialize;
use serde_json::Value;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

#[derive(Deserialize)]
pub struct Workspace {
    #[serde(rename = "workspace_root")]
    pub root: PathBuf,
    pub target_directory: PathBuf,
    #[serde(rename = "packages")]
    pub members: Vec<Package>,
    metadata: Value,
}

#[derive(Clone, Deserialize)]
pub struct Package {
    pub id: String,
    pub name: String,
    pub version: String,
    /// A registry or a git repository. A package that is given by its path has none.
    pub source: Option<String>,
    pub manifest_path: PathBuf,
    pub targets: Vec<Target>,
    pub dependencies: Vec<Dependency>,
    /// Each with those that it turns on.
    #[serde(default)]
    pub features: BTreeMap<String, Vec<String>>,
    pub repository: Option<String>,
    pub license: Option<String>,
    pub license_file: Option<String>,
    pub authors: Vec<String>,
    metadata: Value,
    description: Option<String>,
    homepage: Option<String>,
    readme: Option<String>,
    rust_version: Option<String>,
}

#[derive(Clone, Deserialize)]
pub struct Target {
    pub name: String,
    kind: Vec<String>,
    pub src_path: PathBuf,
    pub edition: Edition,
    #[serde(default, rename = "required-features")]
    pub required_features: Vec<String>,
}

#[derive(Clone, Deserialize)]
pub struct Dependency {
    pub name: String,
    pub rename: Option<String>,
    /// `dev`, `build`, or none for an ordinary one.
    pub kind: Option<String>,
    pub req: String,
    /// A `cfg(..)` or the name of a target.
    pub target: Option<String>,
    pub source: Option<String>,
    pub path: Option<PathBuf>,
}

impl Workspace {
    /// The folder for what the tool remembers between runs.
    pub fn cache(&self) -> PathBuf {
        self.target_directory.join("judge-cache")
    }

    /// The workspace of `manifest`, or else of the current folder.
    pub fn load(manifest: Option<&Path>) -> Result<Workspace> {
        let json = ask("metadata", manifest, &["--format-version=1", "--no-deps"]);
        Ok(serde_json::from_str(&json?)?)
    }

    pub fn manifest(&self) -> PathBuf {
        self.root.join("Cargo.toml")
    }

    /// The members and all that they may depend on, or else all that they do on this system. It
    /// fails if any of that is not on this machine.
    pub fn downloaded_packages(&self) -> Result<Vec<Package>> {
        let ask_with = |extra: &[&str]| {
            ask(
                "metadata",
                Some(&self.manifest()),
                &[&["--format-version=1", "--offline"], extra].concat(),
            )
        };
        let json = ask_with(&[]).or_else(|_| ask_with(&["--filter-platform=host-tuple"]))?;
        Ok(serde_json::from_str::<Workspace>(&json)?.members)
    }

    /// Brings `Cargo.lock` up to date, and changes no version in it.
    pub fn update_lock_file(&self) -> Result {
        let update = |flags| ask("update", Some(&self.manifest()), flags);
        update(&["--workspace", "--offline"]).or_else(|_| update(&["--workspace"])).map(drop)
    }

    pub fn samples(&self, name: &str) -> PathBuf {
        self.root.join("samples").join(name)
    }

    /// The innermost member whose folder holds `path`.
    pub fn package_around(&self, path: &Path) -> Option<&Package> {
        let path = fs::canonicalize(path).ok()?;
        let holds_it = |package: &&Package| {
            fs::canonicalize(package.folder()).is_ok_and(|folder| path.starts_with(folder))
        };
        self.members
            .iter()
            .filter(holds_it)
            .max_by_key(|package| package.folder().components().count())
    }

    /// `[workspace.metadata.judge]`.
    pub fn table(&self) -> Option<&Value> {
        self.metadata.get("judge")
    }
}

impl Package {
    /// The package of `manifest`, under the id that a build gave it, which tells where it came
    /// from.
    pub fn load(manifest: &Path, id: &str) -> Result<Package> {
        let mut members = Workspace::load(Some(manifest))?.members.into_iter();
        let package =
            members.find(|member| member.manifest_path == manifest).ok_or("not a package")?;
        Ok(Package {
            id: id.into(),
            source: (!id.contains("path+file:")).then(|| id.into()),
            ..package
        })
    }

    /// Whether it was described by a cargo older than 1.77, whose ids read `a 0.1.0 (SOURCE)`.
    pub fn has_old_id(&self) -> bool {
        self.id.starts_with(&format!("{} ", self.name))
    }

    /// What `--package` takes for it.
    fn specification(&self) -> String {
        if self.has_old_id() { format!("{}:{}", self.name, self.version) } else { self.id.clone() }
    }

    /// Whether it comes from a registry, and so is what its name and version say.
    pub fn is_published(&self) -> bool {
        self.source.as_ref().is_some_and(|source| !source.starts_with("git+"))
    }

    /// A package that is given by its path has none.
    pub fn origin(&self) -> Option<Origin> {
        self.source.as_deref().map(Origin::of)
    }

    pub fn folder(&self) -> &Path {
        self.manifest_path.parent().unwrap_or(&self.manifest_path)
    }

    /// The binaries and the examples.
    pub fn programs(&self) -> impl Iterator<Item = &Target> {
        self.targets.iter().filter(|target| target.is("bin") || target.is("example"))
    }

    pub fn library(&self) -> Option<&Target> {
        let kinds = ["lib", "rlib", "dylib", "proc-macro"];
        self.targets.iter().find(|target| kinds.iter().any(|kind| target.is(kind)))
    }

    pub fn build_script(&self) -> Option<&Target> {
        self.targets.iter().find(|target| target.is("custom-build"))
    }

    /// `[package.metadata.judge]`.
    pub fn table(&self) -> Option<&Value> {
        self.metadata.get("judge")
    }

    /// An environment variable that cargo sets while it compiles this package.
    pub fn variable(&self, name: &str) -> Option<String> {
        let version = self.version.split('+').next()?;
        let (numbers, pre_release) = version.split_once('-').unwrap_or((version, ""));
        let value = match name.strip_prefix("CARGO_")? {
            "MANIFEST_DIR" => self.folder().to_str(),
            "MANIFEST_PATH" => self.manifest_path.to_str(),
            "PKG_AUTHORS" => return Some(self.authors.join(":")),
            "PKG_DESCRIPTION" => self.description.as_deref(),
            "PKG_HOMEPAGE" => self.homepage.as_deref(),
            "PKG_LICENSE" => self.license.as_deref(),
            "PKG_LICENSE_FILE" => self.license_file.as_deref(),
            "PKG_NAME" => Some(&*self.name),
            "PKG_README" => self.readme.as_deref(),
            "PKG_REPOSITORY" => self.repository.as_deref(),
            "PKG_RUST_VERSION" => self.rust_version.as_deref(),
            "PKG_VERSION" => Some(&*self.version),
            "PKG_VERSION_MAJOR" => numbers.split('.').next(),
            "PKG_VERSION_MINOR" => numbers.split('.').nth(1),
            "PKG_VERSION_PATCH" => numbers.split('.').nth(2),
            "PKG_VERSION_PRE" => Some(pre_release),
            _ => return None,
        };
        Some(value.unwrap_or_default().into())
    }
}

impl Dependency {
    /// The predicate of the systems that need it.
    pub fn condition(&self) -> Cfg {
        let predicate =
            self.target.as_ref().and_then(|target| target.strip_prefix("cfg(")?.strip_suffix(')'));
        Cfg::All(predicate.map(|text| Cfg::Written(text.into())).into_iter().collect())
    }
}

impl Target {
    pub fn is(&self, kind: &str) -> bool {
        self.kind.iter().any(|own| own == kind)
    }

    pub fn crate_name(&self) -> String {
        self.name.replace('-', "_")
    }
}

/// A binary or an example of a workspace.
#[derive(Clone, Copy)]
pub struct Program<'a> {
    pub workspace: &'a Workspace,
    pub package: &'a Package,
    pub target: &'a Target,
}

/// The features that a program is built with, beside those that it requires.
#[derive(Clone, Default)]
pub struct Features {
    pub named: Vec<String>,
    pub without_default: bool,
}

impl<'a> Program<'a> {
    pub fn all_in(workspace: &'a Workspace) -> impl Iterator<Item = Program<'a>> {
        let of_package = move |package: &'a Package| {
            package.programs().map(move |target| Program { workspace, package, target })
        };
        workspace.members.iter().flat_map(of_package)
    }

    /// Whether its package has a library that is a part of it. With several programs, the library
    /// is their toolbox.
    pub fn has_own_library(self) -> bool {
        let is_for_stress = |target: &&Target| {
            target.is("example") && target.name.starts_with(&format!("{}-", self.name()))
        };
        self.package.library().is_some()
            && self.package.programs().filter(|target| !is_for_stress(target)).count() == 1
    }

    /// The arguments by which cargo picks its package with these features.
    pub fn choice(self, features: &Features) -> Vec<String> {
        let all = [&self.target.required_features[..], &features.named].concat().join(",");
        let mut arguments = vec![
            format!("--package={}", self.package.specification()),
            format!("--features={all}"),
        ];
        arguments.extend(features.without_default.then(|| "--no-default-features".into()));
        arguments
    }

    pub fn name(self) -> &'a str {
        &self.target.name
    }

    /// `PACKAGE/NAME`.
    pub fn full_name(self) -> String {
        format!("{}/{}", self.package.name, self.name())
    }

    /// The programs of other packages that have its name.
    pub fn namesakes(self) -> impl Iterator<Item = Program<'a>> {
        Program::all_in(self.workspace)
            .filter(move |other| other.name() == self.name() && other.package.id != self.package.id)
    }

    /// The shortest name that means only this program.
    pub fn label(self) -> String {
        if self.namesakes().next().is_some() { self.full_name() } else { self.name().into() }
    }

    /// Its folder of samples: `samples/PACKAGE/NAME` if that exists, or else `samples/NAME`. If
    /// neither does, it is the one that matches its label.
    pub fn samples(self) -> PathBuf {
        let [short, full] = [self.name(), &self.full_name()].map(|it| self.workspace.samples(it));
        let is_full = match self.namesakes().next() {
            Some(_) => full.is_dir() || !short.is_dir(),
            // With one name for both, the shorter folder holds the other, and so all its cases.
            None => full.is_dir() && self.package.name != self.name(),
        };
        if is_full { full } else { short }
    }
}
