//! From a solver to a compiled bundle, with the ways out when the first try does not compile.

use crate::bundle::{self, Bundle, Pruning};
use crate::cargo::graph::Graph;
use crate::cargo::{self, build};
use crate::error::{Error, Result, bail, shown};
use crate::judges::Stack;
use crate::process;
use crate::rustc::{self, Compiler, Diagnostic, Job, Outcome, Product};
use crate::solver::Solver;
use crate::source::text::{Location, Text};
use crate::source::tokens::SYNTAX_ERROR;
use crate::ui;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;

const MOST_ERRORS: usize = 5;

/// What the compilations of all other solvers may take on the disk.
const CACHE_BYTES: u64 = 150 << 20;

/// How the command line says to build.
#[derive(Default)]
pub struct Options {
    pub rustc: Option<PathBuf>,
    pub pruning: Pruning,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    /// The very file, with the judge's flags and no others.
    Exact,
    /// The same, compiled incrementally.
    Quick,
    /// With overflow checks, debug assertions and line numbers as well.
    Debug,
}

pub struct Submission<'a> {
    pub bundle: Bundle,
    solver: &'a Solver<'a>,
    graph: Graph<'a>,
    /// The user's own compiler, whose lints the bundler asks, and the one that builds the bundle.
    local: Compiler,
    chosen: Option<Compiler>,
    pruning: Pruning,
    has_shown_warnings: bool,
}

/// A compiled bundle, which lasts as long as this value.
pub struct Executable {
    pub profile: Profile,
    /// Where the solver's own source is.
    pub solver_folder: PathBuf,
    outcome: Outcome,
    text: Text,
    stack: Stack,
}

impl<'a> Submission<'a> {
    pub fn new(solver: &'a Solver<'a>, options: &Options) -> Result<Submission<'a>> {
        let program = solver.program;
        let caches = program.workspace.cache();
        let cache = caches.join(&program.package.name).join(solver.name());
        // Each of these mostly waits, so they overlap.
        let (local, graph) = std::thread::scope(|scope| {
            scope.spawn(|| rustc::make_room(&caches, &cache, CACHE_BYTES));
            let local = scope.spawn(|| Compiler::new(None, cache.clone()));
            let graph = Graph::of(program, solver.settings.features());
            (local.join().expect("no panic"), graph)
        });
        let (local, graph) = (local?, graph?);
        let chosen =
            options.rustc.as_deref().map(|path| Compiler::new(Some(path), cache)).transpose()?;
        let bundle =
            bundle::bundle(&graph, &*solver.inputs, &solver.settings, &local, options.pruning);
        cargo::inputs::add_graph(&graph, &solver.inputs);
        let bundle = match bundle {
            // rustc knows which bracket is missing.
            Err(error) if error.to_string().starts_with(SYNTAX_ERROR) => {
                return Err(graph.report()?.failure.as_deref().map_or(error, as_cargo_says));
            }
            result => result?,
        };
        bundle.warnings.iter().for_each(ui::warn);
        Ok(Submission {
            bundle,
            solver,
            graph,
            local,
            chosen,
            pruning: options.pruning,
            has_shown_warnings: false,
        })
    }

    /// Compiles the very file that would be submitted, as the judge would, if it fits the limit.
    pub fn compile_for_judge(&mut self) -> Result<Executable> {
        self.use_judges_compiler()?;
        // The first check spares a long compilation, which in turn may change the bundle.
        self.check_size()?;
        let executable = self.compile(Profile::Exact)?;
        self.check_size().map(|()| executable)
    }

    fn check_size(&self) -> Result {
        let (size, settings) = (self.bundle.text.len(), &self.solver.settings);
        if let Some(limit) = settings.source_limit().filter(|&limit| size > limit) {
            let (name, parts) = (settings.facts().name, &self.bundle.largest_parts);
            bail!(
                "the bundle has {size} bytes, over the limit of {limit} on {name}. \
                 Its largest parts are:\n{parts}"
            );
        }
        Ok(())
    }

    /// Turns to the judge's version of Rust if that is older than ours, or says that it cannot.
    fn use_judges_compiler(&mut self) -> Result {
        let facts = self.solver.settings.facts();
        let older = facts
            .rust_minor
            .filter(|&minor| self.chosen.is_none() && self.local.is_newer_than(minor));
        let Some(minor) = older else { return Ok(()) };
        self.chosen = self.local.installed(minor)?;
        if self.chosen.is_none() {
            ui::note_once(format!(
                "note: not checked with Rust 1.{minor}, which {} is reported to have: \
                 run `rustup toolchain install 1.{minor}`",
                facts.name
            ));
        }
        Ok(())
    }

    /// Compiles the bundle, which may have to change for that.
    pub fn compile(&mut self, profile: Profile) -> Result<Executable> {
        let first = self.attempt(profile)?;
        // If cargo rejects the solver too, the fault is not the bundle's.
        if first.outcome.succeeded || self.graph.report()?.failure.is_some() {
            return self.accept(first);
        }
        let first = self.allow_lints(first)?;
        if first.outcome.succeeded || self.pruning == Pruning::Off {
            return self.accept(first);
        }
        let Ok(whole) = bundle::bundle(
            &self.graph,
            &*self.solver.inputs,
            &self.solver.settings,
            &self.local,
            Pruning::Off,
        ) else {
            return self.accept(first);
        };
        let pruned = std::mem::replace(&mut self.bundle, whole);
        let second = self.attempt(profile)?;
        let second = self.allow_lints(second)?;
        if !second.outcome.succeeded {
            self.bundle = pruned;
            return self.accept(first);
        }
        ui::warn(
            "the pruned bundle does not compile, \
             so this one holds the whole of its libraries, as with --no-prune",
        );
        self.pruning = Pruning::Off;
        Ok(second)
    }

    /// Lints that cargo's build lets pass have been allowed by a manifest, or belong to a
    /// dependency or to a newer edition. None of that reaches the judge, so the bundle allows them
    /// itself.
    fn allow_lints(&mut self, mut executable: Executable) -> Result<Executable> {
        let mut allowed = BTreeSet::new();
        // Each pass of the compiler stops at its own errors, and so hides those of the next.
        loop {
            let denied = executable
                .outcome
                .diagnostics
                .iter()
                .filter(|message| message.is_error() && message.is_lint());
            let new = BTreeSet::from_iter(
                denied
                    .map(|message| message.code().to_string())
                    .filter(|lint| allowed.insert(lint.clone())),
            );
            if new.is_empty() {
                return Ok(executable);
            }
            self.bundle.allow(&new);
            executable = self.attempt(executable.profile)?;
        }
    }

    fn attempt(&self, profile: Profile) -> Result<Executable> {
        let (compiler, facts) =
            (self.chosen.as_ref().unwrap_or(&self.local), self.solver.settings.facts());
        let mut flags: Vec<_> = facts.flags.iter().map(|flag| flag.to_string()).collect();
        flags.extend(compiler.stack_flags(self.solver.settings.stack()));
        let (purpose, product, text) = match profile {
            Profile::Exact => ("exact", Product::Executable, self.bundle.text.clone()),
            Profile::Quick => {
                ("quick", Product::IncrementalExecutable, self.bundle.with_steady_lines())
            }
            Profile::Debug => {
                flags.extend(
                    ["-Coverflow-checks=on", "-Cdebug-assertions=on", "-Cdebuginfo=1"]
                        .map(String::from),
                );
                ("debug", Product::IncrementalExecutable, self.bundle.with_steady_lines())
            }
        };
        let outcome = compiler.run(&Job {
            crate_name: &self.solver.program.target.crate_name(),
            purpose,
            text: text.as_str(),
            edition: self.bundle.edition,
            flags,
            product,
        })?;
        let solver_folder = self.solver.program.target.src_path.with_file_name("");
        Ok(Executable {
            profile,
            solver_folder,
            outcome,
            text,
            stack: self.solver.settings.stack(),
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
            program.has_own_library() || executable.outcome.diagnostics.iter().any(is_own);
        if !std::mem::replace(&mut self.has_shown_warnings, true) && may_have_some {
            self.graph.report()?.warnings.iter().for_each(|warning| ui::note(warning.trim_end()));
        }
        Ok(())
    }

    fn accept(&mut self, executable: Executable) -> Result<Executable> {
        let outcome = &executable.outcome;
        if outcome.succeeded {
            self.show_warnings(&executable)?;
            return Ok(executable);
        } else if let Some(failure) = &self.graph.report()?.failure {
            return Err(as_cargo_says(failure));
        }
        let errors = outcome.diagnostics.iter().filter(|message| message.is_error());
        let errors: String =
            errors.filter_map(|error| error.rendered.as_deref()).take(MOST_ERRORS).collect();
        let errors = if errors.is_empty() {
            format!("rustc: {}", outcome.stderr)
        } else {
            executable.relocate(&errors)
        };
        let version = self.chosen.as_ref().unwrap_or(&self.local).version();
        let Bundle { edition, newest_edition, .. } = self.bundle;
        let mut message = format!(
            "the bundle does not compile as Rust {edition}, with {version}\n\n{}",
            errors.trim_end()
        );
        if edition < newest_edition {
            let remedy =
                self.solver.settings.how_to_set(&[&format!("edition = \"{newest_edition}\"")]);
            message += &format!(
                "\n\nThe code is Rust {newest_edition}. If the judge takes that, {remedy}"
            );
        }
        Err(message.into())
    }
}

fn as_cargo_says(failure: &str) -> Error {
    format!("it does not compile\n\n{failure}").into()
}

impl Executable {
    /// The same solver as cargo builds it, to hold the bundle against.
    pub fn by_cargo(mut self, solver: &Solver) -> Result<Executable> {
        self.outcome.executable = build::build(solver.program, &solver.settings.features())?;
        Ok(self)
    }

    /// The command that runs it on the judge's stack.
    pub fn command(&self) -> Command {
        let mut command = process::command(&self.outcome.executable, self.stack);
        command.env("RUST_BACKTRACE", if self.profile == Profile::Debug { "1" } else { "0" });
        command
    }

    /// A line of standard error, with each place in the bundle turned into one in the user's files.
    pub fn relocate(&self, line: &str) -> String {
        let (mut relocated, mut rest) = (String::new(), line);
        while let Some((before, location, after)) = self.find_location(rest) {
            relocated += &format!("{before}{location}");
            rest = after;
        }
        relocated + rest
    }

    /// The first `SOURCE:LINE:COLUMN` in a line, and the text around it.
    pub fn find_location<'l>(&self, line: &'l str) -> Option<(&'l str, Location, &'l str)> {
        let number = |text: &'l str| {
            let digits = text.strip_prefix(':')?;
            let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
            Some((digits[..digits.len() - rest.len()].parse().ok()?, rest))
        };
        // A backtrace gives a path from the current folder, if it can.
        let whole = self.outcome.source.to_str()?;
        let short = Path::new(".").join(shown(&self.outcome.source));
        let (before, rest) = line.split_once(whole).or_else(|| line.split_once(short.to_str()?))?;
        let (line, rest) = number(rest)?;
        let (column, after) = number(rest).unwrap_or((1, rest));
        Some((before, self.text.location(self.text.offset(line, column)?)?, after))
    }
}
