//! The command line.

use crate::compare::Comparison;
use crate::judges::{JUDGES, Judge};
use crate::solver::{self, Seconds};
use crate::workspace::Workspace;
use crate::{Result, new, process, report, submit, test};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, Command, value_parser};
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  judge new sum --judge kattis --url https://open.kattis.com/problems/sum
  judge test sum
  judge bundle sum";

const BUNDLE_EXAMPLES: &str = "\
Examples:
  judge bundle                       every solver, into the target directory
  judge bundle sum -o - | pbcopy     one, to the clipboard
  judge bundle sum --judge spoj --rustc \"$(rustup which --toolchain 1.56.0 rustc)\"";

const TEST_EXAMPLES: &str = "\
Examples:
  judge test                         every solver, on samples/NAME/
  judge test sum --samples sum/data --compare tokens --time-limit 0.5";

const NEW_EXAMPLES: &str = "\
Example:
  judge new sum --judge kattis --url https://open.kattis.com/problems/sum";

fn command() -> Command {
    let option = |name, value, help| Arg::new(name).long(name).value_name(value).help(help);
    let path = |name, value, help| option(name, value, help).value_parser(value_parser!(PathBuf));
    let names = Arg::new("names")
        .value_name("NAME")
        .num_args(0..)
        .help("A binary or its package [default: every solver]");
    let judges =
        PossibleValuesParser::new(JUDGES.iter().map(|it| it.name)).try_map(Judge::try_from);
    let judge =
        option("judge", "JUDGE", "The judge whose flags and limits apply").value_parser(judges);
    let rustc = path("rustc", "PATH", "The compiler for the bundle");
    let seconds = |text: &str| Seconds::try_from(text.parse().unwrap_or(0.0));
    let comparisons = PossibleValuesParser::new(["exact", "tokens"]);
    let comparisons =
        comparisons.map(|it| if it == "exact" { Comparison::Exact } else { Comparison::Tokens });

    let bundle = Command::new("bundle")
        .about("Check a solver and write it as one file, ready to submit")
        .after_help(BUNDLE_EXAMPLES)
        .args([
            names.clone(),
            path("output", "FILE", "Where to write, or - for standard output").short('o'),
            judge.clone(),
            rustc.clone(),
            Arg::new("no-samples")
                .long("no-samples")
                .action(ArgAction::SetTrue)
                .help("Skip the samples, and only them"),
        ]);
    let test = Command::new("test")
        .about("Run the bundled solver on its samples")
        .after_help(TEST_EXAMPLES)
        .args([
            names,
            path("samples", "DIR", "Where the samples are [default: samples/NAME]"),
            option("compare", "HOW", "How outputs are compared [default: exact]")
                .value_parser(comparisons),
            option("time-limit", "SECONDS", "For each case [default: 2]").value_parser(seconds),
            judge.clone(),
            rustc,
        ]);
    let new = Command::new("new")
        .about("Add a solver on textcore, and its samples folder")
        .after_help(NEW_EXAMPLES)
        .args([
            Arg::new("name").value_name("NAME").required(true).help("The name of its package"),
            judge,
            option("url", "URL", "The page of the problem"),
        ]);
    Command::new("judge")
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .version(env!("CARGO_PKG_VERSION"))
        .after_help(EXAMPLES)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .arg(path("manifest-path", "PATH", "The Cargo.toml of the workspace").global(true))
        .subcommands([bundle, test, new])
}

/// Whether everything succeeded.
pub fn run() -> Result<bool> {
    let matches = command().get_matches();
    let (command, arguments) = matches.subcommand().ok_or("no command")?;
    let path = |name| arguments.get_one::<PathBuf>(name).map(PathBuf::as_path);
    let judge = arguments.get_one::<Judge>("judge").copied();
    let workspace = Workspace::load(path("manifest-path"))?;
    if command == "new" {
        let text = |name| arguments.get_one::<String>(name).map(String::as_str);
        return new::create(&workspace, text("name").unwrap_or_default(), judge, text("url"))
            .map(|()| true);
    }

    let names: Vec<String> = arguments.get_many("names").unwrap_or_default().cloned().collect();
    let solvers = solver::find(&workspace, &names)?;
    let single = if command == "test" { "samples" } else { "output" };
    if path(single).is_some() && solvers.len() > 1 {
        let names: Vec<_> = solvers.iter().map(|it| it.name()).collect();
        bail!("--{single} is for one solver, so name one of: {}", names.join(", "));
    }
    let mut passed = true;
    for mut solver in solvers.into_iter().take_while(|_| process::interruption().is_none()) {
        let settings = &mut solver.settings;
        settings.judge = judge.or(settings.judge);
        let result = if command == "test" {
            settings.compare = arguments.get_one("compare").copied().or(settings.compare);
            settings.time_limit = arguments.get_one("time-limit").copied().or(settings.time_limit);
            test::test(&workspace, &solver, path("samples"), path("rustc"))
        } else {
            let with_samples = !arguments.get_flag("no-samples");
            submit::write(&workspace, &solver, path("output"), path("rustc"), with_samples)
                .map(|()| true)
        };
        passed &= result.unwrap_or_else(|error| report(format!("{}: {error}", solver.name())));
    }
    Ok(passed)
}
