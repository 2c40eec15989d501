//! Which compiler does what for a bundle, and with which of the judge's crates.

use crate::cargo::graph::Graph;
use crate::cargo::judges_crates;
use crate::error::{Result, bail};
use crate::judges::{Edition, Facts};
use crate::rustc::Compiler;
use crate::settings::Settings;
use crate::source::tokens::CrateId;
use crate::ui;
use std::collections::BTreeSet;

const OLDEST_MINOR: u32 = 56;

pub struct Compilers {
    /// The one whose lints the bundler asks. It is the user's own, unless that is too old.
    pub linter: Compiler,
    /// The one that builds the bundle, if that is another.
    chosen: Option<Compiler>,
    /// Such as `Rust 1.89`, if the judge has that and it could not be used.
    pub missed: Option<String>,
}

impl Compilers {
    /// `own` is the one that cargo uses. It must know the bundler's flags for lints.
    pub fn new(own: Compiler, chosen: Option<Compiler>) -> Result<Compilers> {
        if own.minor_version().is_some_and(|minor| minor < OLDEST_MINOR) {
            bail!(
                "cargo uses {} here, but this tool needs Rust 1.{OLDEST_MINOR} or later. \
                 Choose a newer one, for example with RUSTUP_TOOLCHAIN=stable. \
                 You can still compile the bundle with the old one, by --rustc PATH",
                own.version()
            );
        }
        Ok(Compilers { linter: own, chosen, missed: None })
    }

    /// The one that builds the bundle.
    pub fn builder(&self) -> &Compiler {
        self.chosen.as_ref().unwrap_or(&self.linter)
    }

    /// Replaces the user's compiler if it does not know the edition: by the chosen one, the
    /// judge's, or any other.
    pub fn provide_for(&mut self, edition: Edition, facts: &Facts) -> Result {
        let (own, knows) = (&self.linter, |compiler: &Compiler| compiler.knows(edition));
        if knows(own) {
            return Ok(());
        }
        let judges_minor = facts.rust_minor.filter(|&minor| minor >= edition.first_minor());
        let newer = self.chosen.clone().filter(knows);
        let newer = newer.or_else(|| own.installed(judges_minor?));
        let Some(newer) = newer.or_else(|| own.installed_for(edition)) else {
            bail!(
                "the bundle is Rust {edition}, which needs Rust 1.{} or later, but cargo uses {} \
                 here. Run `rustup toolchain install {}`, or give --rustc PATH",
                edition.first_minor(),
                own.version(),
                judges_minor.map_or("stable".into(), |minor| format!("1.{minor}"))
            );
        };
        self.linter = newer;
        Ok(())
    }

    /// Turns to the judge's version of Rust if that is older than ours, or says that it cannot.
    pub fn use_judges(&mut self, facts: &Facts) {
        let (Some(minor), None) = (facts.rust_minor, &self.chosen) else { return };
        if self.linter.minor_version().is_none_or(|own| own <= minor) {
            return;
        }
        self.chosen = self.linter.installed(minor);
        if self.chosen.is_none() {
            self.missed = Some(format!("Rust 1.{minor}"));
            ui::note_once(format!(
                "note: not checked with Rust 1.{minor}, which {} is reported to have. \
                 To check that too, run `rustup toolchain install 1.{minor}`",
                facts.name
            ));
        }
    }
}

/// The compiler, with its own build of the judge's crates that are `named`.
pub fn linked(
    compiler: &Compiler,
    graph: &Graph,
    named: &BTreeSet<CrateId>,
    settings: &Settings,
) -> Result<Compiler> {
    let mut linked = compiler.clone();
    linked.libraries =
        judges_crates::libraries(graph, named, compiler, settings.facts().rust_minor)?;
    linked.add_empty_libraries(settings.provided().iter().map(|it| it.crate_name()).collect())?;
    Ok(linked)
}
