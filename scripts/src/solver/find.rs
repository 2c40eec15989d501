//! Which programs of a workspace are solvers, and which of them a name means.

use crate::cargo::metadata::{Package, Program, Workspace};
use crate::error::{Result, bail};
use crate::settings::{HELPER_KEYS, Table};
use crate::solver::Choice;
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

/// The program called `name`. If several are, that of `package` comes first.
pub fn helper_named<'a>(
    workspace: &'a Workspace,
    package: &Package,
    name: &str,
) -> Option<Program<'a>> {
    let named = Program::all_in(workspace).filter(|it| it.name() == name || it.full_name() == name);
    named.min_by_key(|program| (program.package.id != package.id, !program.target.is("bin")))
}

/// The source files of the programs that are helpers: by their names, by any table or by the
/// command line.
fn helpers<'a>(workspace: &'a Workspace, flags: &Table) -> Vec<&'a Path> {
    let mut sources = Vec::new();
    for package in &workspace.members {
        let values = HELPER_KEYS.into_iter().flat_map(|key| {
            let [own, shared] = [package.table(), workspace.table()].map(|table| table?.get(key));
            [flags.get(key), own, shared]
        });
        let named = values.flatten().filter_map(|value| value.as_str());
        let for_stress = package.programs().map(|target| &*target.name);
        for name in named.chain(for_stress.filter(|name| is_for_stress(package, name))) {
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
    let mut solvers =
        if names.is_empty() { solvers_among(all.clone(), &helpers) } else { Vec::new() };
    for name in names {
        match named(&all, name)?[..] {
            [program] => solvers.push(Choice { program, is_named: true }),
            ref programs => {
                let choices = solvers_among(programs.into(), &helpers);
                check_one_meaning(&choices, name)?;
                solvers.extend(choices);
            }
        }
    }
    let mut seen = BTreeSet::new();
    solvers.retain(|solver| seen.insert((&solver.program.package.id, solver.program.name())));
    if solvers.is_empty() {
        bail!("there are only checkers and other helpers here: name a solver");
    }
    Ok(solvers)
}

/// The solvers of the package that the current folder is in, unless that is the whole workspace.
pub fn in_current_package<'a>(workspace: &'a Workspace, flags: &Table) -> Vec<Choice<'a>> {
    let Some(package) = workspace.package_around(Path::new(".")) else { return Vec::new() };
    let is_own =
        |program: &Program| program.package.id == package.id && package.folder() != workspace.root;
    solvers_among(Program::all_in(workspace).filter(is_own).collect(), &helpers(workspace, flags))
}

/// A name that several solvers have means none of them.
fn check_one_meaning(choices: &[Choice], name: &str) -> Result {
    let solvers = choices.iter().filter(|choice| !choice.seems_to_be_helper());
    let namesakes: Vec<_> =
        solvers.map(|choice| choice.program).filter(|it| it.name() == name).collect();
    if namesakes.len() > 1 {
        bail!("several solvers are named `{name}`, so name one of: {}", listed(&namesakes));
    }
    Ok(())
}

/// Packages with a table come before those without, and binaries before examples.
fn solvers_among<'a>(mut programs: Vec<Program<'a>>, helpers: &[&Path]) -> Vec<Choice<'a>> {
    programs.retain(|program| !helpers.contains(&&*program.target.src_path));
    let rank = |program: &Program| (!is_marked(program.package), !program.target.is("bin"));
    let best = programs.iter().map(rank).min();
    programs.retain(|program| Some(rank(program)) == best);
    programs.into_iter().map(|program| Choice { program, is_named: false }).collect()
}

/// The name that `stress --init` gives a solver's generator or reference.
pub fn stress_program(solver: &str, role: &str) -> String {
    format!("{solver}-{role}")
}

/// Whether `name` is that of the generator or the reference of a program of the package.
fn is_for_stress(package: &Package, name: &str) -> bool {
    let solver = name.strip_suffix("-generator").or(name.strip_suffix("-reference"));
    package.programs().any(|target| Some(&*target.name) == solver)
}

/// The generator or the reference that the package's table names, unless that is named after one
/// of the package's programs. `stress --init` once wrote such names there.
pub fn chosen_in_table<'a>(program: Program<'a>, role: &str) -> Option<&'a str> {
    let name = program.package.table()?.get(role)?.as_str();
    name.filter(|name| !is_for_stress(program.package, name))
}

/// Whether a package has a table, other than one that only `stress --init` has written to.
fn is_marked(package: &Package) -> bool {
    let is_from_init = |(key, value): (&String, &serde_json::Value)| {
        package.programs().any(|target| *value == stress_program(&target.name, key))
    };
    package.table().is_some_and(|table| {
        table.as_object().is_none_or(|keys| keys.is_empty() || !keys.iter().all(is_from_init))
    })
}

/// What a name means: a program of the current package, `PACKAGE/NAME`, a binary, a package, an
/// example, a path, or else the end of a name.
fn named<'a>(all: &[Program<'a>], name: &str) -> Result<Vec<Program<'a>>> {
    let matching =
        |test: &dyn Fn(&Program) -> bool| all.iter().copied().filter(test).collect::<Vec<_>>();
    let here = all[0].workspace.package_around(Path::new("."));
    let is_here = |program: &Program| here.is_some_and(|package| package.id == program.package.id);
    let own = matching(&|it| it.name() == name && is_here(it) || it.full_name() == name);
    if let Some(&program) = own.iter().min_by_key(|program| !program.target.is("bin")) {
        return Ok(vec![program]);
    }
    let binaries = matching(&|program| program.name() == name && program.target.is("bin"));
    if binaries.len() == 1 {
        return Ok(binaries);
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
            bail!("several solvers end in `{name}`, so name one of: {}", listed(&programs));
        }
    }
    if programs.is_empty() {
        bail!(
            "no solver, package or file is named `{name}`. The programs here are: {}",
            listed(all)
        );
    }
    Ok(programs)
}

fn listed(programs: &[Program]) -> String {
    programs.iter().map(|program| program.label()).collect::<Vec<_>>().join(", ")
}

/// The programs whose source or samples are at `path` or below, or else those of the package around
/// it.
fn at_path<'a>(all: &[Program<'a>], path: &Path) -> Vec<Program<'a>> {
    let Ok(path) = fs::canonicalize(path) else { return Vec::new() };
    let real = |other: &Path| fs::canonicalize(other).ok();
    // The samples of `PACKAGE/NAME` may lie within those of `PACKAGE`, and the innermost folder
    // counts.
    let samples = |program: &Program| real(&program.samples()).filter(|it| path.starts_with(it));
    let innermost = all.iter().filter_map(samples).max();
    let is_there = |program: &Program| {
        real(&program.target.src_path).is_some_and(|source| source.starts_with(&path))
            || innermost.is_some() && samples(program) == innermost
    };
    let there: Vec<_> = all.iter().copied().filter(is_there).collect();
    match all[0].workspace.package_around(&path) {
        Some(package) if there.is_empty() => {
            all.iter().filter(|program| program.package.id == package.id).copied().collect()
        }
        _ => there,
    }
}
