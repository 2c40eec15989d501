//! Parses the command line.

use crate::bundle::Pruning;
use crate::commands::selection::Selection;
use crate::commands::{
    bundle::Bundle, listen::Listen, new::New, run::Run, stress::Stress, submit::Submit, test::Test,
    watch::Watch,
};
use crate::judges::{self, JUDGES, Judge};
use crate::settings::{Settings, Table};
use crate::submission::{Options, Profile};
use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, value_parser};
use serde_json::{Number, Value};
use std::path::PathBuf;

const LISTEN_EXAMPLES: &str = "\
Example:
  judge listen --once    ends after one problem or contest";

const NEW_EXAMPLES: &str = "\
Examples:
  judge new a b c --judge codeforces
  judge new --url https://open.kattis.com/problems/hello";

const TEST_EXAMPLES: &str = "\
Examples:
  judge test            every solver, on samples/NAME/
  judge test . --case 2
  judge test sum --samples sum/data --compare tokens --tolerance 1e-6";

const WATCH_EXAMPLES: &str = "\
Example:
  judge watch --copy    follows the solver that was saved last";

const RUN_EXAMPLES: &str = "\
Examples:
  judge run sum                    reads what you type
  judge run sum big.in --debug     reads a file";

const STRESS_EXAMPLES: &str = "\
Examples:
  judge stress sum --init
  judge stress sum --generator random-sums --reference slow-sum";

const BUNDLE_EXAMPLES: &str = "\
Examples:
  judge bundle                      every solver, into the target directory
  judge bundle sum --copy           one, to the clipboard";

const SUBMIT_EXAMPLES: &str = "\
The client is the command in the setting `submit`, or else, for Codeforces, the cph-submit extension.

Example:
  judge submit sum";

const ROUND_EXAMPLES: &str = "\
Example:
  judge listen --once
  judge watch --copy";

pub enum Command {
    Listen(Listen),
    New(New),
    Test(Test, Selection),
    Watch(Watch),
    Run(Run),
    Stress(Stress),
    Bundle(Bundle, Selection),
    Submit(Submit, Selection),
}

/// Exits with status 2 if the command line is wrong, and with 0 after help or the version.
pub fn parse() -> Command {
    let matches = grammar().get_matches();
    let (name, arguments) = matches.subcommand().expect("a required command");
    let path = |name| arguments.get_one::<PathBuf>(name).cloned();
    let text = |name| arguments.get_one::<String>(name).cloned();
    let profile = || if arguments.get_flag("debug") { Profile::Debug } else { Profile::Quick };
    let test = |samples, case| Test {
        samples,
        case,
        fail_fast: arguments.get_flag("fail-fast"),
        profile: profile(),
    };
    let manifest = path("manifest-path");
    match name {
        "listen" => Command::Listen(Listen {
            manifest,
            port: arguments.get_one("port").copied(),
            once: arguments.get_flag("once"),
        }),
        "new" => Command::New(New {
            manifest,
            names: names(arguments),
            judge: arguments.get_one("judge").copied(),
            url: text("url"),
        }),
        "test" => Command::Test(test(path("samples"), text("case")), selection(arguments)),
        "watch" => Command::Watch(Watch {
            selection: selection(arguments).into(),
            test: test(None, None),
            copy: arguments.get_flag("copy"),
        }),
        "run" => Command::Run(Run { selection: selection(arguments), profile: profile() }),
        "stress" => {
            let runs = *arguments.get_one("runs").expect("a default");
            Command::Stress(Stress {
                selection: selection(arguments),
                init: arguments.get_flag("init"),
                runs,
                profile: profile(),
            })
        }
        "submit" => {
            Command::Submit(Submit { anyway: arguments.get_flag("anyway") }, selection(arguments))
        }
        _ => {
            let with_samples = !arguments.get_flag("no-samples");
            let bundle = Bundle {
                output: path("output"),
                with_samples,
                samples: path("samples"),
                copy: arguments.get_flag("copy"),
            };
            Command::Bundle(bundle, selection(arguments))
        }
    }
}

fn names(arguments: &ArgMatches) -> Vec<String> {
    arguments.get_many("names").unwrap_or_default().cloned().collect()
}

fn selection(arguments: &ArgMatches) -> Selection {
    // The settings are the arguments whose values are kept as a table would have them.
    let setting = |id: &clap::Id| {
        Some((id.to_string(), arguments.try_get_one::<Value>(id.as_str()).ok()??.clone()))
    };
    let pruning = if arguments.get_flag("no-prune") { Pruning::Off } else { Pruning::On };
    Selection {
        manifest: arguments.get_one("manifest-path").cloned(),
        names: names(arguments),
        flags: arguments.ids().filter_map(setting).collect(),
        options: Options { rustc: arguments.get_one("rustc").cloned(), pruning },
    }
}

fn option(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name(value).help(help)
}

fn path(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    option(name, value, help).value_parser(value_parser!(PathBuf))
}

fn switch(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).action(ArgAction::SetTrue).help(help)
}

/// A flag that overrides the key of the same name, and is checked just as that is.
fn setting(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    let parse = move |text: &str| {
        let checked = |value: Value| {
            Settings::from_table(&Table::from_iter([(name.into(), value.clone())])).map(|_| value)
        };
        let literal = text
            .parse()
            .ok()
            .and_then(Number::from_f64)
            .map(Value::from)
            .or(text.parse().ok().map(Value::Bool));
        checked(text.into()).or_else(|error| literal.map_or(Err(error), checked))
    };
    option(name, value, help)
        .value_parser(parse)
        .help_heading("Settings, also keys of [package.metadata.judge]")
}

/// A setting that `--name` turns on, and `--name=false` off.
fn switch_setting(name: &'static str, help: &'static str) -> Arg {
    setting(name, "BOOL", help).num_args(0..=1).require_equals(true).default_missing_value("true")
}

/// A command that builds solvers.
fn building(name: &'static str, about: &'static str) -> clap::Command {
    let names = Arg::new("names").value_name("NAME").num_args(0..);
    clap::Command::new(name).about(about).args([
        names.help(
            "A solver, PACKAGE/NAME, a package, a path, or the end of a name \
             [default: every solver]",
        ),
        path("rustc", "PATH", "The compiler for the bundle"),
        switch("no-prune", "Keep the libraries' unused code"),
        setting("judge", "JUDGE", "").help(format!("One of {}, for its defaults", judges::names())),
        setting("provided", "CRATES", "The crates that the judge has, joined by commas"),
        setting("source-limit", "BYTES", "The largest file that the judge takes"),
        setting("url", "URL", "The page of the problem"),
        setting("edition", "YEAR", "The bundle's edition"),
        setting("features", "NAMES", "Features to turn on, joined by commas"),
        switch_setting("no-default-features", "Leave the default features off"),
        setting("stack", "MB", "The solver's stack [default: the judge's]"),
        setting("input-file", "NAME", "The file that the solver reads, in place of standard input"),
        setting(
            "output-file",
            "NAME",
            "The file that the solver writes, in place of standard output",
        ),
        setting("memory-limit", "MB", "The memory limit for each case"),
    ])
}

/// A command that also gives verdicts.
fn judging(name: &'static str, about: &'static str) -> clap::Command {
    building(name, about).args([
        setting("time-limit", "SECONDS", "The limit of CPU time for each case [default: 2]"),
        setting(
            "compare",
            "HOW",
            "exact, lines or tokens: how much spacing counts; \
             any: every output is accepted [default: exact]",
        ),
        switch_setting("ignore-case", "Ignore the case of letters"),
        setting("tolerance", "EPS", "Numbers may be off by this much, absolute or relative"),
        setting("checker", "PROGRAM", "The program that judges an output"),
        setting("interactor", "PROGRAM", "The program that talks to the solver, and judges it"),
        setting("checker-args", "WORDS", "More arguments for the checker or the interactor")
            .allow_hyphen_values(true),
        switch_setting(
            "interactive",
            "The problem is interactive, so only an interactor can test it",
        ),
        setting("protocol", "NAME", "How a checker or an interactor is called: testlib or kattis"),
    ])
}

fn grammar() -> clap::Command {
    let debug = switch("debug", "Build with overflow checks and debug assertions");
    let samples =
        path("samples", "PATH", "A folder of samples, or one file [default: samples/NAME]");
    let fail_fast = switch("fail-fast", "Stop at the first failure");
    let copy = switch("copy", "Put a bundle that has passed on the clipboard");
    let listen = clap::Command::new("listen")
        .about("Receive problems from the Competitive Companion browser extension")
        .after_help(LISTEN_EXAMPLES)
        .args([
            option("port", "N", "The port [default: the first free one that the extension knows]")
                .value_parser(value_parser!(u16)),
            switch("once", "End after one problem or one whole contest"),
        ]);
    let judges =
        PossibleValuesParser::new(JUDGES.iter().map(|facts| facts.name)).try_map(Judge::try_from);
    let new = clap::Command::new("new")
        .about("Add solvers, and their folders of samples")
        .after_help(NEW_EXAMPLES)
        .args([
            Arg::new("names")
                .value_name("NAME")
                .num_args(1..)
                .required_unless_present("url")
                .help("The name of a package"),
            option("judge", "JUDGE", "The judge [default: the one in the URL]")
                .value_parser(judges),
            option("url", "URL", "The page of the problem"),
        ]);
    let test =
        judging("test", "Run the bundled solver on its samples").after_help(TEST_EXAMPLES).args([
            samples.clone(),
            option("case", "NAME", "Run one case, and show all of it"),
            fail_fast.clone(),
            debug.clone(),
        ]);
    let watch = judging("watch", "Test a solver at each save, and bundle it when it passes")
        .after_help(WATCH_EXAMPLES)
        .args([copy.clone(), fail_fast, debug.clone()]);
    let run = building("run", "Run the bundled solver on a file, or on standard input")
        .override_usage("judge run [OPTIONS] [NAME] [FILE]")
        .after_help(RUN_EXAMPLES)
        .arg(debug.clone());
    let stress =
        judging("stress", "Judge the solver on generated inputs, and save the first that it fails")
            .after_help(STRESS_EXAMPLES)
            .args([
                setting(
                    "generator",
                    "PROGRAM",
                    "The program that prints an input for the seed in its argument",
                ),
                setting(
                    "reference",
                    "PROGRAM",
                    "The program that reads an input, and prints the right answer",
                ),
                switch("init", "Write a generator and a reference to fill in"),
                option("runs", "N", "How many inputs to try")
                    .default_value("1000")
                    .value_parser(RangedU64ValueParser::<usize>::new().range(1..)),
                debug,
            ]);
    let bundle = judging("bundle", "Check a solver and write it as one file, ready to submit")
        .after_help(BUNDLE_EXAMPLES)
        .args([
            path("output", "FILE", "Where to write, or - for standard output").short('o'),
            samples.conflicts_with("no-samples"),
            switch("no-samples", "Do not run the samples"),
            copy,
        ]);
    let submit = judging("submit", "Bundle a solver, and hand it to your client for the judge")
        .after_help(SUBMIT_EXAMPLES)
        .arg(switch("anyway", "Send it even if it is not READY, or fails a sample"));
    clap::Command::new("judge")
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .version(env!("CARGO_PKG_VERSION"))
        .after_help(ROUND_EXAMPLES)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .arg(path("manifest-path", "PATH", "The Cargo.toml of the workspace").global(true))
        .subcommands([listen, new, watch, test, run, stress, bundle, submit])
}
