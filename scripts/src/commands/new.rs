//! `judge new`: adds solvers to the workspace, or changes nothing.

use crate::error::{Result, bail, shown};
use crate::judges::{Address, Judge};
use crate::scaffold::{LockedWorkspace, NewSolver, check_form, suggestion};
use crate::ui::say;
use std::path::PathBuf;

pub struct New {
    pub manifest: Option<PathBuf>,
    pub names: Vec<String>,
    pub judge: Option<Judge>,
    pub url: Option<String>,
}

impl New {
    pub fn run(&self) -> Result<bool> {
        let address = Address::of(self.url.as_deref().unwrap_or_default());
        let judge = self.judge.or(address.judge);
        let names = match (&self.names[..], address.id) {
            ([], Some(id)) => vec![suggestion(&id, judge)],
            ([], None) => bail!("cannot tell the problem from this URL: give a name as well"),
            ([_, _, ..], Some(_)) => bail!("this URL is for one problem, so give only one name"),
            (names, _) => names.into(),
        };
        for name in &names {
            check_form(name)
                .map_err(|error| format!("{error}. Try `{}`", suggestion(name, judge)))?;
        }

        let locked = LockedWorkspace::open(self.manifest.as_deref())?;
        let places: Vec<_> = names
            .iter()
            .map(|name| (locked.folder(name), locked.workspace.samples(name)))
            .collect();
        let solver =
            |name| NewSolver { name, judge, url: self.url.clone(), ..NewSolver::default() };
        let advice = locked.add(&names.into_iter().map(solver).collect::<Vec<_>>())?;
        for (folder, samples) in places {
            say(format!("Write the solver in {}", shown(&folder.join("src").join("main.rs"))));
            say(format!("Put its samples in {} as 1.in and 1.ans, and so on", shown(&samples)));
        }
        advice.into_iter().for_each(say);
        Ok(true)
    }
}
