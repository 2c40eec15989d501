//! Which programs of a workspace are solvers, and which of them a name means.

use crate::cargo::metadata::{Package, Program, Workspace};
use crate::error::{Result, bail};
use crate::settings::{HELPER_KEYS, Table};
use crate::solver::Choice;
use std::fs;
use std::path::Path;

/// The program called `name`. If several are, that of `package` comes first.
pub fn helper_named<'a>(
    workspace: &'a Workspace,
    package: &Package,
    name: &str,
) -> Option<Program<'a>> {
    let named = Program::all_in(workspace).filter(|program| program.name() == name);
    named.min_by_key(|program| (program.package.id != package.id, !program.target.is("bin")))
}

/// The source files of the programs that any table, or the command line, names as helpers.
fn helpers<'a>(workspace: &'a Workspace, flags: &Table) -> Vec<&'a Path> {
    let mut sources = Vec::new();
    for package in &workspace.members {
        let values = HELPER_KEYS.into_iter().flat_map(|key| {
            let [own, shared] = [package.table(), workspace.table()].map(|table| table?.get(key));
            [flags.get(key), own, shared]
        });
        for name in values.flatten().filter_map(|value| value.as_str()) {
            sources.extend(
                helper_named(workspace, package, name).map(|program| &*program.target.src_path),
            );
        }
    }
    sources
}

/// The solvers that `names` mean. `flags` may name helpers, which are no solvers.
pub fn find<'a>(
    workspace: &'a Workspace,
    names: &[String],
    flags: &Table,
) -> Result<Vec<Choice<'a>>> {
    let all = Vec::from_iter(Program::all_in(workspace));
    if all.is_empty() {
        bail!("this workspace has no binary: start one with `judge new NAME`");
    }
    let helpers = helpers(workspace, flags);
    let solvers_among = |programs| solvers_among(programs, &helpers);
    let mut chosen = Vec::new();
    if names.is_empty() {
        chosen.extend(solvers_among(all.clone()).into_iter().map(|program| (program, false)));
    }
    for name in names {
        match named(&all, name)? {
            Named::One(program) => chosen.push((program, true)),
            Named::Several(programs) => {
                chosen.extend(solvers_among(programs).into_iter().map(|program| (program, false)))
            }
        }
    }

    let mut solvers: Vec<Choice> = Vec::new();
    for (program, is_named) in chosen {
        let solver = Choice { program, is_named };
        // Helpers that no table names are skipped in the end, so their names may be alike.
        let is_rival = |other: &&Choice| {
            other.program.name() == program.name()
                && !other.seems_to_be_helper()
                && !solver.seems_to_be_helper()
        };
        match solvers.iter().find(is_rival) {
            None => solvers.push(solver),
            Some(other) if other.program.package.id == program.package.id => {}
            Some(other) => {
                let (name, a, b) =
                    (program.name(), &other.program.package.name, &program.package.name);
                bail!("both `{a}` and `{b}` have a binary `{name}`: name one package");
            }
        }
    }
    if solvers.is_empty() {
        bail!("there are only checkers and other helpers here: name a solver");
    }
    Ok(solvers)
}

/// Packages with a table come before those without, and binaries before examples.
fn solvers_among<'a>(mut programs: Vec<Program<'a>>, helpers: &[&Path]) -> Vec<Program<'a>> {
    programs.retain(|program| !helpers.contains(&&*program.target.src_path));
    let rank = |program: &Program| (!is_marked(program.package), !program.target.is("bin"));
    let best = programs.iter().map(rank).min();
    programs.retain(|program| Some(rank(program)) == best);
    programs
}

/// The name that `stress --init` gives a solver's generator or reference.
pub fn stress_program(solver: &str, role: &str) -> String {
    format!("{solver}-{role}")
}

/// Whether a package has a table, other than one that `stress --init` has just made.
fn is_marked(package: &Package) -> bool {
    let is_from_init = |(key, value): (&String, &serde_json::Value)| {
        package.programs().any(|target| *value == stress_program(&target.name, key))
    };
    package.table().is_some_and(|table| {
        table.as_object().is_none_or(|keys| keys.is_empty() || !keys.iter().all(is_from_init))
    })
}

enum Named<'a> {
    One(Program<'a>),
    Several(Vec<Program<'a>>),
}

/// What a name means: a binary, a package, an example, a path, or else the end of a name.
fn named<'a>(all: &[Program<'a>], name: &str) -> Result<Named<'a>> {
    let matching =
        |test: &dyn Fn(&Program) -> bool| all.iter().copied().filter(test).collect::<Vec<_>>();
    let binaries = matching(&|program| program.name() == name && program.target.is("bin"));
    if let [binary] = binaries[..] {
        return Ok(Named::One(binary));
    }
    let mut programs = matching(&|program| program.package.name == name);
    if programs.is_empty() {
        programs = matching(&|program| program.name() == name);
    }
    if programs.is_empty() {
        programs = at_path(all, Path::new(name));
    }
    if programs.is_empty() {
        programs = matching(&|program| program.name().ends_with(name));
        if programs.len() > 1 {
            bail!("`{name}` is the end of several names: {}", listed(&programs));
        }
    }
    match programs[..] {
        [] => bail!("no binary or package is named `{name}`. Known: {}", listed(all)),
        [program] => Ok(Named::One(program)),
        _ => Ok(Named::Several(programs)),
    }
}

fn listed(programs: &[Program]) -> String {
    programs.iter().map(|program| program.name()).collect::<Vec<_>>().join(", ")
}

/// The programs whose source or samples are at `path` or below, or else those of the package around
/// it.
fn at_path<'a>(all: &[Program<'a>], path: &Path) -> Vec<Program<'a>> {
    let Ok(path) = fs::canonicalize(path) else { return Vec::new() };
    let real = |other: &Path| fs::canonicalize(other).ok();
    let is_there = |program: &&Program| {
        real(&program.target.src_path).is_some_and(|source| source.starts_with(&path))
            || real(&program.workspace.samples(program.name()))
                .is_some_and(|samples| path.starts_with(samples))
    };
    let there: Vec<_> = all.iter().filter(is_there).copied().collect();
    let around = all
        .iter()
        .map(|program| program.package)
        .filter(|package| real(package.folder()).is_some_and(|folder| path.starts_with(folder)));
    match around.max_by_key(|package| package.folder().components().count()) {
        Some(package) if there.is_empty() => {
            all.iter().filter(|program| program.package.id == package.id).copied().collect()
        }
        _ => there,
    }
}
