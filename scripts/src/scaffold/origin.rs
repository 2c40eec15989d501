//! Where this tool's own textcore can be had, for a workspace that has none.

use crate::credentials::without_credentials;
use crate::settings::Table;
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};

/// Whether a path leads into cargo's copy of a repository, which cargo deletes after a month.
pub fn is_in_cargos_checkout(path: &Path) -> bool {
    // The path may have been written on another system.
    path.to_string_lossy().replace('\\', "/").contains("/git/checkouts/")
}

/// The keys of a dependency on it: the commit that the tool was installed from, or else the user's
/// clone that it was built in.
pub fn textcore() -> Option<Table> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("crates").join("textcore");
    let keys = if is_in_cargos_checkout(&folder) {
        let (url, commit) = installed_from()?;
        vec![("git", url), ("rev", commit)]
    } else {
        vec![("path", folder.to_str().filter(|_| folder.join("Cargo.toml").is_file())?.into())]
    };
    Some(keys.into_iter().map(|(key, value)| (key.into(), value.into())).collect())
}

/// The URL and the commit. Beside the folder `bin`, `cargo install` lists each of its packages as
/// `judge 0.1.0 (git+URL?branch=main#COMMIT)`.
fn installed_from() -> Option<(String, String)> {
    let home = || Some(std::env::home_dir()?.join(".cargo"));
    let cargo_home = std::env::var_os("CARGO_HOME").map(PathBuf::from).or_else(home);
    let program = std::env::current_exe().and_then(fs::canonicalize).ok();
    let own_root = program.and_then(|program| Some(program.parent()?.parent()?.to_path_buf()));
    own_root.into_iter().chain(cargo_home).find_map(|root| {
        let list: Value =
            serde_json::from_slice(&fs::read(root.join(".crates2.json")).ok()?).ok()?;
        list["installs"].as_object()?.keys().find_map(|package| {
            let source =
                package.strip_prefix("judge ")?.split_once("(git+")?.1.strip_suffix(')')?;
            let (url, commit) = source.rsplit_once('#')?;
            Some((without_credentials(url.split('?').next()?), commit.into()))
        })
    })
}
