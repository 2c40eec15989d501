//! Packages, as cargo describes them.

use crate::Result;
use crate::judges::Edition;
use serde::Deserialize;
use std::path::{Path, PathBuf};
use std::process::Command;

#[derive(Deserialize)]
pub struct Workspace {
    #[serde(rename = "workspace_root")]
    pub root: PathBuf,
    pub target_directory: PathBuf,
    #[serde(rename = "packages")]
    pub members: Vec<Package>,
}

#[derive(Clone, Deserialize)]
pub struct Package {
    pub id: String,
    pub name: String,
    pub version: String,
    pub source: Option<String>,
    pub manifest_path: PathBuf,
    pub targets: Vec<Target>,
    pub dependencies: Vec<Dependency>,
    pub license: Option<String>,
    pub license_file: Option<String>,
    pub links: Option<String>,
    pub authors: Vec<String>,
    #[serde(flatten)]
    rest: serde_json::Value,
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
    kind: Option<String>,
    pub req: String,
    pub target: Option<String>,
    pub source: Option<String>,
    pub path: Option<PathBuf>,
}

/// Runs cargo, and gives what it prints.
pub fn cargo(command: &str, manifest: Option<&Path>, arguments: &[&str]) -> Result<String> {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args([command, "--quiet", "--color=never"]).args(arguments);
    cargo.args(manifest.iter().flat_map(|path| ["--manifest-path".as_ref(), path.as_os_str()]));
    let output = cargo.output().map_err(|error| format!("cannot run cargo: {error}"))?;
    if !output.status.success() {
        let message = String::from_utf8_lossy(&output.stderr);
        bail!("`cargo {command}`: {}", message.trim().trim_start_matches("error: "));
    }
    Ok(String::from_utf8(output.stdout)?)
}

impl Workspace {
    pub fn load(manifest: Option<&Path>) -> Result<Workspace> {
        let json = cargo("metadata", manifest, &["--format-version=1", "--no-deps"])?;
        Ok(serde_json::from_str(&json)?)
    }

    pub fn manifest(&self) -> PathBuf {
        self.root.join("Cargo.toml")
    }

    pub fn cargo(&self, command: &str, arguments: &[&str]) -> Result<String> {
        cargo(command, Some(&self.manifest()), arguments)
    }

    /// The members and everything that they may depend on, which cargo may have to fetch.
    pub fn all_packages(&self, all_features: bool) -> Result<Vec<Package>> {
        let arguments = ["--format-version=1", "--all-features"];
        let json = self.cargo("metadata", &arguments[..1 + usize::from(all_features)])?;
        Ok(serde_json::from_str::<Workspace>(&json)?.members)
    }

    pub fn samples(&self, name: &str) -> PathBuf {
        self.root.join("samples").join(name)
    }
}

impl Package {
    pub fn folder(&self) -> &Path {
        self.manifest_path.parent().unwrap_or(&self.manifest_path)
    }

    pub fn binaries(&self) -> impl Iterator<Item = &Target> {
        self.targets.iter().filter(|target| target.is("bin"))
    }

    pub fn library(&self) -> Option<&Target> {
        self.targets.iter().find(|target| {
            ["lib", "rlib", "dylib", "proc-macro"].iter().any(|kind| target.is(kind))
        })
    }

    /// The entries of `[dependencies]`, for any target, that `other` fulfils.
    pub fn dependencies_on(&self, other: &Package) -> Vec<Dependency> {
        let mut entries = self.dependencies.clone();
        entries.retain(|it| it.kind.is_none() && it.name == other.name);
        // Two versions of a package differ in their folder, or in their first number that is not 0.
        let series = |version: &str| {
            let parts =
                version.trim_start_matches(|c: char| !c.is_ascii_digit()).split(['.', ',', '-']);
            parts.map(String::from).enumerate().find(|(_, part)| part != "0")
        };
        let fits = |it: &Dependency| {
            it.path
                .as_ref()
                .map_or(series(&it.req) == series(&other.version), |path| path == other.folder())
        };
        if entries.iter().any(fits) {
            entries.retain(fits);
        }
        entries
    }

    pub fn table(&self) -> Option<&serde_json::Value> {
        self.rest["metadata"].get("judge")
    }

    /// An environment variable that cargo sets while it compiles this package.
    pub fn variable(&self, name: &str) -> Option<String> {
        let version = self.version.split('+').next()?;
        let (numbers, pre) = version.split_once('-').unwrap_or((version, ""));
        Some(match name.strip_prefix("CARGO_")? {
            "MANIFEST_DIR" => self.folder().to_str()?.into(),
            "MANIFEST_PATH" => self.manifest_path.to_str()?.into(),
            "PKG_NAME" => self.name.clone(),
            "PKG_AUTHORS" => self.authors.join(":"),
            "PKG_LICENSE" => self.license.clone().unwrap_or_default(),
            "PKG_VERSION" => self.version.clone(),
            "PKG_VERSION_MAJOR" => numbers.split('.').next()?.into(),
            "PKG_VERSION_MINOR" => numbers.split('.').nth(1)?.into(),
            "PKG_VERSION_PATCH" => numbers.split('.').nth(2)?.into(),
            "PKG_VERSION_PRE" => pre.into(),
            other => {
                let field = self.rest.get(other.strip_prefix("PKG_")?.to_lowercase())?;
                field.as_str().unwrap_or("").into()
            }
        })
    }
}

impl Target {
    pub fn is(&self, kind: &str) -> bool {
        self.kind.iter().any(|it| it == kind)
    }
}
