//! From a solver to a compiled bundle, with the ways out when the first try does not compile.

mod executable;
mod failure;

pub use executable::{Executable, Profile};

use crate::bundle::{self, Bundle, Pruning};
use crate::cargo::graph::Graph;
use crate::cargo::provided;
use crate::error::{Error, Result, bail};
use crate::judges::Edition;
use crate::rustc::{self, Compiler, Diagnostic};
use crate::settings::Settings;
use crate::solver::Solver;
use crate::source::tokens::SyntaxError;
use crate::{cargo, ui};
use std::collections::BTreeSet;
use std::path::PathBuf;

const OLDEST_MINOR: u32 = 56;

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
    /// Such as `Rust 1.89`, if the judge has that and it could not be used.
    pub missing_compiler: Option<String>,
    solver: &'a Solver<'a>,
    graph: Graph<'a>,
    /// The user's own compiler, whose lints the bundler asks, and the one that builds the bundle.
    local: Compiler,
    chosen: Option<Compiler>,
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
        let local = local?;
        check_age(&local)?;
        let mut graph = graph?;
        provided::mark(&mut graph, &solver.settings.provided());
        let local = linked(local, &graph)?;
        let chosen =
            options.rustc.as_deref().map(|path| linked(Compiler::new(Some(path), cache)?, &graph));
        let chosen = chosen.transpose()?;
        let bundle = make_bundle(&graph, solver, &solver.settings, &local, options.pruning);
        cargo::inputs::add_graph(&graph, &solver.inputs);
        let bundle = match bundle {
            // rustc knows which bracket is missing.
            Err(error) if error.is::<SyntaxError>() => {
                return Err(graph.report()?.failure.as_deref().map_or(error, as_cargo_says));
            }
            result => result?,
        };
        bundle.warnings.iter().chain(&bundle.hazards).for_each(ui::warn);
        bundle.notes.iter().cloned().for_each(ui::note_once);
        Ok(Submission {
            bundle,
            missing_compiler: None,
            solver,
            graph,
            local,
            chosen,
            pruning: options.pruning,
            has_shown_warnings: false,
        })
    }

    pub fn check_size(&self) -> Result {
        let (size, settings) = (self.bundle.text.len(), &self.solver.settings);
        if let Some(limit) = settings.source_limit().filter(|&limit| size > limit) {
            bail!(
                "the bundle has {size} bytes, but the judge's limit is {limit}. \
                 Its largest parts are:\n{}",
                self.bundle.largest_parts
            );
        }
        Ok(())
    }

    /// Turns to the judge's version of Rust if that is older than ours, or says that it cannot.
    pub fn use_judges_compiler(&mut self) -> Result {
        let facts = self.solver.settings.facts();
        let (Some(minor), None) = (facts.rust_minor, &self.chosen) else { return Ok(()) };
        if self.local.minor_version().is_none_or(|own| own <= minor) {
            return Ok(());
        }
        self.chosen = self.local.installed(minor)?.map(|it| linked(it, &self.graph)).transpose()?;
        if self.chosen.is_none() {
            self.missing_compiler = Some(format!("Rust 1.{minor}"));
            ui::note_once(format!(
                "note: not checked with Rust 1.{minor}, which {} is reported to have. \
                 To check that too, run `rustup toolchain install 1.{minor}`",
                facts.name
            ));
        }
        Ok(())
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
        let mut errors = failure::errors(&first_failure.expect("the first plan has a bundle"));
        if !self.compiler().knows(self.bundle.edition) {
            errors = format!(
                "That edition needs Rust 1.{} or later. \
                 To use a newer compiler, give --rustc PATH.\n",
                self.bundle.edition.first_minor()
            );
        }
        let (edition, version) = (self.bundle.edition, self.compiler().version());
        let message = format!(
            "the bundle does not compile as Rust {edition}, with {version}\n\n{errors}{advice}"
        );
        Err(message.trim_end().into())
    }

    /// The one that builds the bundle.
    fn compiler(&self) -> &Compiler {
        self.chosen.as_ref().unwrap_or(&self.local)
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
    fn bundle_for(&self, plan: Plan) -> Option<Bundle> {
        let (mut settings, mut pruning) = (self.solver.settings.clone(), self.pruning);
        match plan {
            Plan::AsItIs => return Some(self.bundle.clone()),
            Plan::Unpruned => pruning = Pruning::Off,
            Plan::InEdition(edition) => settings.edition = Some(edition),
        }
        make_bundle(&self.graph, self.solver, &settings, &self.local, pruning).ok()
    }

    /// Fails if cargo rejects the solver too, since then the fault is not the bundle's.
    ///
    /// Lints that cargo's build lets pass have been allowed by a manifest, or belong to a
    /// dependency or to a newer edition. None of that reaches the judge, so the bundle allows them
    /// itself.
    fn compile_allowing_lints(&self, bundle: &mut Bundle, profile: Profile) -> Result<Executable> {
        let mut allowed = BTreeSet::new();
        // Each pass of the compiler stops at its own errors, and so hides those of the next.
        loop {
            let executable = Executable::new(self.solver, self.compiler(), bundle, profile)?;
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
    pub fn checked_build(&self) -> impl FnOnce() -> Option<Executable> + Send + use<'a> {
        let (solver, compiler, bundle) =
            (self.solver, self.compiler().clone(), self.bundle.clone());
        move || {
            let executable = Executable::new(solver, &compiler, &bundle, Profile::Checked);
            executable.ok().filter(|executable| executable.compilation.succeeded)
        }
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
    compiler: &Compiler,
    pruning: Pruning,
) -> Result<Bundle> {
    let mut draft = bundle::bundle(graph, &*solver.inputs, settings, pruning)?;
    draft.reconcile_editions(compiler)?;
    draft.finish()
}

/// The compiler that cargo uses must have the flags by which the bundler asks for lints.
fn check_age(local: &Compiler) -> Result {
    if local.minor_version().is_some_and(|minor| minor < OLDEST_MINOR) {
        bail!(
            "cargo uses {} here, but this tool needs Rust 1.{OLDEST_MINOR} or later. \
             Choose a newer one, for example with RUSTUP_TOOLCHAIN=stable. \
             You can still compile the bundle with the old one, by --rustc PATH",
            local.version()
        );
    }
    Ok(())
}

/// The compiler, with its own build of the crates that the judge has.
fn linked(mut compiler: Compiler, graph: &Graph) -> Result<Compiler> {
    compiler.libraries = provided::libraries(graph, &compiler)?;
    Ok(compiler)
}

fn as_cargo_says(failure: &str) -> Error {
    format!("it does not compile\n\n{failure}").into()
}
