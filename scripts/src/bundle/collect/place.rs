//! Where the files of modules are.

use crate::error::shown;
use crate::source::files::Files;
use std::path::{Path, PathBuf};

/// Where some code stands.
#[derive(Clone)]
pub struct Place {
    pub file: PathBuf,
    /// What `module_path!` says.
    pub module: String,
    /// Where `mod name;` looks.
    children: PathBuf,
    /// What `#[path]` is relative to.
    base: PathBuf,
    /// The real paths of the files from the root of the crate to this one, which show a cycle.
    open: Vec<PathBuf>,
}

impl Place {
    pub fn crate_root(files: &dyn Files, file: &Path, name: String) -> Place {
        let base = file.parent().unwrap_or(file).to_path_buf();
        let open = files.find(file).into_iter().collect();
        Place { file: file.into(), module: name, children: base.clone(), base, open }
    }

    /// The place at the top of `file`, which this module includes. Its submodules lie beside it.
    pub fn enter(&self, files: &dyn Files, file: &Path) -> Result<Place, String> {
        let mut place = Place::crate_root(files, file, self.module.clone());
        if let Some(first) = self.open.iter().position(|open| place.open.contains(open)) {
            let cycle: Vec<_> =
                self.open[first..].iter().chain(&place.open).map(|path| shown(path)).collect();
            return Err(format!("modules or includes form a cycle: {}", cycle.join(" -> ")));
        }
        place.open.splice(..0, self.open.iter().cloned());
        Ok(place)
    }

    /// The inside of `mod name { }`, which may have a `#[path]`.
    pub fn inline_module(&self, name: &str, path: Option<&str>) -> Place {
        let children = path.map_or(self.children.join(name), |path| self.base.join(path));
        Place {
            module: format!("{}::{name}", self.module),
            base: children.clone(),
            children,
            ..self.clone()
        }
    }

    /// The file of `mod name;`, which may have a `#[path]`.
    pub fn find_module(
        &self,
        files: &dyn Files,
        name: &str,
        path: Option<&str>,
    ) -> Result<PathBuf, String> {
        let usual =
            vec![self.children.join(format!("{name}.rs")), self.children.join(name).join("mod.rs")];
        let paths = path.map_or(usual, |path| vec![self.base.join(path)]);
        let listed = || paths.iter().map(|file| shown(file)).collect::<Vec<_>>().join(" or ");
        match paths.iter().filter(|file| files.find(file).is_some()).collect::<Vec<_>>()[..] {
            [file] => Ok(file.clone()),
            [] => Err(format!("no file for module `{name}`: create {}", listed())),
            _ => Err(format!("module `{name}` has two files: keep {}", listed())),
        }
    }

    /// The top of the file that `find_module` returned.
    pub fn file_module(
        &self,
        files: &dyn Files,
        name: &str,
        file: &Path,
        has_path: bool,
    ) -> Result<Place, String> {
        let mut place = self.enter(files, file)?;
        place.module += &format!("::{name}");
        if !has_path {
            place.children = self.children.join(name);
        }
        Ok(place)
    }
}
