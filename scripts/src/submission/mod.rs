//! From a solver to a compiled bundle, with the ways out when the first try does not compile.

mod compilers;
mod executable;
mod failure;

pub use executable::{Executable, Profile};

use crate::bundle::{self, Bundle, Pruning};
use crate::cargo::graph::Graph;
use crate::cargo::offers;
use crate::error::{Error, Result, bail};
use crate::judges::Edition;
use crate::rustc::{self, Compiler, Diagnostic};
use crate::settings::Settings;
use crate::solver::Solver;
use crate::source::tokens::SyntaxError;
use crate::{cargo, ui};
use compilers::{Compilers, linked};
use std::collections::BTreeSet;
use std::path::PathBuf;

/// What the compilations of all other solvers may take on the disk.
const CACHE_BYTES: u64 = 150 << 20;

/// How the command line says to build.
#[derive(Default)]
pub struct Options {
    pub rustc: Option<PathBuf>,
    pub pruning: Pruning,
}

const UNPRUNED: &str = "the pruned bundle does not compile, \
    so the bundle now holds its whole libraries, as with --no-prune";

/// One way to bundle a solver.
#[derive(Clone, Copy)]
enum Plan {
    AsItIs,
    Unpruned,
    /// This one is never submitted. If it compiles, the user learns which setting would work.
    InEdition(Edition),
}

pub struct Submission<'a> {
    pub bundle: Bundle,
    solver: &'a Solver<'a>,
    graph: Graph<'a>,
    compilers: Compilers,
    /// The judge's crates that the last build could not use.
    missed_crates: Vec<String>,
    pruning: Pruning,
    has_shown_warnings: bool,
}

impl<'a> Submission<'a> {
    pub fn new(solver: &'a Solver<'a>, options: &Options) -> Result<Submission<'a>> {
        let program = solver.program;
        let caches = program.workspace.cache();
        let cache = caches.join(&program.package.name).join(program.name());
        // Each of these mostly waits, so they overlap.
        let (local, graph) = std::thread::scope(|scope| {
            scope.spawn(|| rustc::make_room(&caches, &cache, CACHE_BYTES));
            let local = scope.spawn(|| Compiler::new(None, cache.clone()));
            let graph = Graph::of(program, solver.settings.features());
            (local.join().expect("no panic"), graph)
        });
        let chosen = options.rustc.as_deref().map(|path| Compiler::new(Some(path), cache));
        let mut compilers = Compilers::new(local?, chosen.transpose()?)?;
        let mut graph = graph?;
        offers::mark(&mut graph, &solver.settings.provided());
        let bundle = make_bundle(&graph, solver, &solver.settings, &mut compilers, options.pruning);
        cargo::inputs::add_graph(&graph, &solver.inputs);
        let bundle = match bundle {
            // rustc knows which bracket is missing.
            Err(error) if error.is::<SyntaxError>() => {
                return Err(graph.report()?.failure.as_deref().map_or(error, as_cargo_says));
            }
            result => result?,
        };
        bundle.warnings.iter().for_each(ui::warn);
        bundle.notes.iter().cloned().for_each(ui::note_once);
        Ok(Submission {
            bundle,
            solver,
            graph,
            compilers,
            missed_crates: Vec::new(),
            pruning: options.pruning,
            has_shown_warnings: false,
        })
    }

    pub fn check_size(&self) -> Result {
        let (size, settings) = (self.bundle.text.len(), &self.solver.settings);
        if let Some(limit) = settings.source_limit().filter(|&limit| size > limit) {
            bail!(
                "the bundle has {size} bytes, but the judge's limit is {limit}. {}",
                self.bundle.excess
            );
        }
        Ok(())
    }

    pub fn use_judges_compiler(&mut self) {
        self.compilers.use_judges(self.solver.settings.facts());
    }

    /// What the judge has and the checks have lacked, such as `Rust 1.89`.
    pub fn unchecked_with(&self) -> impl Iterator<Item = String> {
        self.missed_crates.iter().chain(&self.compilers.missed).cloned()
    }

    /// Compiles the bundle. If that fails although cargo accepts the solver, the whole libraries
    /// take the place of the pruned ones.
    pub fn compile(&mut self, profile: Profile) -> Result<Executable> {
        let (mut first_failure, mut advice) = (None, String::new());
        for plan in self.plans() {
            let Some(mut bundle) = self.bundle_for(plan) else { continue };
            let executable = self.compile_allowing_lints(&mut bundle, profile)?;
            if !executable.compilation.succeeded {
                first_failure.get_or_insert(executable);
                continue;
            }
            match plan {
                Plan::AsItIs => {}
                Plan::Unpruned => {
                    ui::warn(UNPRUNED);
                    self.pruning = Pruning::Off;
                }
                Plan::InEdition(edition) => {
                    advice = failure::edition_advice(&self.bundle, edition, &self.solver.settings);
                    break;
                }
            }
            self.bundle = bundle;
            self.show_warnings(&executable)?;
            return Ok(executable);
        }
        let failed = first_failure.expect("the first plan has a bundle");
        let (edition, compiler) = (self.bundle.edition, self.compilers.builder());
        let (version, mut errors) = (compiler.version(), failure::errors(&failed));
        if !compiler.knows(edition) {
            errors = format!("That edition needs Rust 1.{} or later.\n", edition.first_minor());
        }
        errors += &failure::crate_advice(&failed, &self.bundle, &self.graph, &self.solver.settings);
        let message = format!(
            "the bundle does not compile as Rust {edition}, with {version}\n\n{errors}{advice}"
        );
        Err(message.trim_end().into())
    }

    /// The compiler that builds a bundle, with the crates that this names.
    fn compiler_for(&self, bundle: &Bundle) -> Result<Compiler> {
        linked(self.compilers.builder(), &self.graph, &bundle.provided, &self.solver.settings)
    }

    /// The bundles to try, in order.
    fn plans(&self) -> Vec<Plan> {
        let mut plans = vec![Plan::AsItIs];
        if self.pruning == Pruning::On {
            plans.push(Plan::Unpruned);
        }
        let others =
            self.bundle.crate_editions.keys().rev().filter(|&&it| it != self.bundle.edition);
        plans.extend(others.copied().map(Plan::InEdition));
        plans
    }

    /// There is none if the plan brings in code that cannot be bundled.
    fn bundle_for(&mut self, plan: Plan) -> Option<Bundle> {
        let (mut settings, mut pruning) = (self.solver.settings.clone(), self.pruning);
        match plan {
            Plan::AsItIs => return Some(self.bundle.clone()),
            Plan::Unpruned => pruning = Pruning::Off,
            Plan::InEdition(edition) => settings.edition = Some(edition),
        }
        make_bundle(&self.graph, self.solver, &settings, &mut self.compilers, pruning).ok()
    }

    /// Fails if cargo rejects the solver too, since then the fault is not the bundle's.
    ///
    /// Lints that cargo's build lets pass have been allowed by a manifest, or belong to a
    /// dependency or to a newer edition. None of that reaches the judge, so the bundle allows them
    /// itself.
    fn compile_allowing_lints(
        &mut self,
        bundle: &mut Bundle,
        profile: Profile,
    ) -> Result<Executable> {
        let compiler = self.compiler_for(bundle)?;
        self.missed_crates = compiler.libraries.missed.clone();
        let mut allowed = BTreeSet::new();
        // Each pass of the compiler stops at its own errors, and so hides those of the next.
        loop {
            let executable = Executable::new(self.solver, &compiler, bundle, profile)?;
            if !executable.compilation.succeeded
                && let Some(failure) = &self.graph.report()?.failure
            {
                return Err(as_cargo_says(failure));
            }
            let messages = executable.compilation.diagnostics.iter();
            let denied = messages.filter(|message| message.is_error() && message.is_lint());
            let lints: BTreeSet<_> = denied.map(|message| message.code().to_string()).collect();
            if lints.is_subset(&allowed) {
                return Ok(executable);
            }
            bundle.allow(&(&lints - &allowed));
            allowed.extend(lints);
        }
    }

    /// A job for another thread, which builds the bundle as [`Profile::Checked`] if it can.
    pub fn checked_build(&self) -> Result<impl FnOnce() -> Option<Executable> + Send + use<'a>> {
        let (solver, bundle) = (self.solver, self.bundle.clone());
        let compiler = self.compiler_for(&bundle)?;
        Ok(move || {
            let executable = Executable::new(solver, &compiler, &bundle, Profile::Checked);
            executable.ok().filter(|executable| executable.compilation.succeeded)
        })
    }

    /// Shows cargo's warnings about the solver. Cargo is asked only if the bundle hints at some.
    fn show_warnings(&mut self, executable: &Executable) -> Result {
        let program = self.solver.program;
        let is_own = |message: &Diagnostic| {
            let location = message.offset().and_then(|offset| executable.text.location(offset));
            message.is_warning()
                && location.is_some_and(|place| place.path.starts_with(program.package.folder()))
        };
        // In a bundle, even the solver's own library allows what is unused.
        let may_have_some =
            program.has_own_library() || executable.compilation.diagnostics.iter().any(is_own);
        if !std::mem::replace(&mut self.has_shown_warnings, true) && may_have_some {
            self.graph.report()?.warnings.iter().for_each(|warning| ui::note(warning.trim_end()));
        }
        Ok(())
    }
}

fn make_bundle(
    graph: &Graph,
    solver: &Solver,
    settings: &Settings,
    compilers: &mut Compilers,
    pruning: Pruning,
) -> Result<Bundle> {
    let mut draft = bundle::bundle(graph, &*solver.inputs, settings, pruning)?;
    compilers.provide_for(draft.edition, settings.facts())?;
    let linter = match draft.has_other_editions() {
        true => &linked(&compilers.linter, graph, &draft.provided, settings)?,
        false => &compilers.linter,
    };
    draft.reconcile_editions(linter)?;
    draft.finish()
}

fn as_cargo_says(failure: &str) -> Error {
    format!("it does not compile\n\n{failure}").into()
}
