//! The sizes of the bundles, and how long the tool keeps a contestant waiting.

use crate::{table, time};
use bench::{medians, root};
use std::error::Error;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

const ROUNDS: usize = 9;

/// A package's edition and its judge. In the last two the bundle's edition is an older one.
const SETUPS: [(&str, &str); 4] =
    [("2021", "codeforces"), ("2024", "codeforces"), ("2024", "kattis"), ("2021", "spoj")];

const SOLVER: &str = "
use textcore::*;

fn main() {
    read! { numbers: [i64] }
    outln!(numbers.iter().filter(|&&number| number != -EDITS).sum::<i64>());
}
";

/// Each adds one more part of textcore to the solver before it.
const PARTS: [(&str, &str); 3] = [
    ("`read!`", "textcore::read! { from input, pairs: [(String, String)] }"),
    ("`read!` and `scan`", "output.println(input.scan::<(u8, u8)>(\"{}:{}\")?)?;"),
    ("`read!`, `scan` and `Dictionary`", "textcore::Dictionary::new(&pairs).run(input, output)?;"),
];

const SUMS_ON_STD: &str = r#"use std::io::{self, BufWriter, Write};

fn main() {
    let text = io::read_to_string(io::stdin()).unwrap();
    let mut numbers = text.split_ascii_whitespace().map(|token| token.parse::<i64>().unwrap());
    let mut next = || numbers.next().unwrap();
    let mut output = BufWriter::new(io::stdout().lock());
    for _ in 0..next() {
        writeln!(output, "{}", next() + next()).unwrap();
    }
}
"#;

fn succeed(command: &mut Command) -> Vec<u8> {
    let output = command.output().expect("it starts");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

pub fn sections() -> Result<String, Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let mut install = Command::new(env!("CARGO"));
    succeed(
        install
            .args(["install", "--locked", "--path=scripts", "--root"])
            .arg(folder.path())
            .current_dir(root()),
    );
    let judge = folder.path().join("bin").join("judge");

    let sizes = bundles(&judge, folder.path())?;
    let rows = SETUPS
        .into_iter()
        .map(|(edition, name)| edit_loop(&judge, edition, name))
        .collect::<Result<Vec<_>, _>>()?;
    let header = "Edition, judge | `rustc -O`, ms | `test`, no change | `test`, after an edit | \
        `watch`, from a save to the status";
    Ok(sizes
        + "\n\n"
        + &table("`judge test` and `watch`: time over one `rustc -O` of the bundle", header, &rows))
}

/// The size of each bundle and the time to compile it, beside a solver on std alone.
fn bundles(judge: &Path, folder: &Path) -> Result<String, Box<dyn Error>> {
    let run_judge = |arguments: &[&str], folder: &Path| {
        succeed(Command::new(judge).args(arguments).current_dir(folder))
    };
    let workspace = folder.join("workspace");
    fs::create_dir(&workspace)?;
    run_judge(&["new", "sums"], &workspace);
    let mut sources = vec![("sums, on std alone", SUMS_ON_STD.into())];
    for (name, main) in [
        ("sums, through `run`", include_str!("../../programs/plain_sums.rs")),
        ("sums, through the macros", include_str!("../../programs/macro_sums.rs")),
    ] {
        fs::write(workspace.join("sums/src/main.rs"), main)?;
        sources.push((name, run_judge(&["bundle", "-o", "-"], &workspace)));
    }
    let mut body = String::new();
    for (name, line) in PARTS {
        body += line;
        let main = format!("textcore::run(|input, output| {{ {body} output.println(&pairs) }})");
        fs::write(workspace.join("sums/src/main.rs"), format!("fn main() {{ {main} }}"))?;
        sources.push((name, run_judge(&["bundle", "-o", "-"], &workspace)));
    }
    for solver in ["emoticons", "sunnlenska", "bogart"] {
        sources.push((solver, run_judge(&["bundle", solver, "-o", "-"], root())));
    }
    let times = medians(sources.len(), ROUNDS, |i| {
        fs::write(folder.join("main.rs"), &sources[i].1).expect("room on the disk");
        let mut rustc = Command::new("rustc");
        time(|| succeed(rustc.args(["-O", "--edition=2021", "main.rs"]).current_dir(folder)))
    });
    let row = |((name, source), time): (&(&str, Vec<u8>), &Duration)| {
        let ratio = time.div_duration_f64(times[0]);
        format!("{name} | {} | {} | {ratio:.1}", source.len(), time.as_millis())
    };
    let rows: Vec<_> = sources.iter().zip(&times).map(row).collect();
    Ok(table("Bundles", "Solver | Bytes | `rustc -O`, ms | Over std alone", &rows))
}

fn edit_loop(judge: &Path, edition: &str, judge_name: &str) -> Result<String, Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let path = |name| folder.path().join(name);
    let run = |program: &Path, arguments: &[&str]| {
        time(|| succeed(Command::new(program).args(arguments).current_dir(&folder)))
    };
    run(judge, &["new", "sum", "--judge", judge_name]);
    fs::write(
        path("sum/Cargo.toml"),
        fs::read_to_string(path("sum/Cargo.toml"))?.replace("\"2021\"", &format!("{edition:?}")),
    )?;
    fs::write(path("samples/sum/1.in"), "2 3 4")?;
    fs::write(path("samples/sum/1.ans"), "7")?;
    let mut edits = 0;
    let mut edit = || {
        edits += 1;
        let source = "\n".repeat(edits) + &SOLVER.replace("EDITS", &edits.to_string());
        fs::write(path("sum/src/main.rs"), source).expect("room on the disk");
    };
    edit();
    run(judge, &["bundle", "-o", "bundle.rs"]);
    run(judge, &["test"]);

    let times = medians(3, ROUNDS, |contender| match contender {
        0 => run("rustc".as_ref(), &["-O", "--edition=2021", "bundle.rs"]),
        1 => run(judge, &["test"]),
        _ => {
            edit();
            run(judge, &["test"])
        }
    });
    let [unchanged, edited] = [1, 2].map(|contender| times[contender].div_duration_f64(times[0]));

    let mut watch = Command::new(judge);
    let mut watch = watch
        .arg("watch")
        .current_dir(&folder)
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    let mut lines =
        BufReader::new(watch.stdout.take().expect("a pipe")).lines().map_while(Result::ok);
    let mut wait_for = |text| assert!(lines.any(|line| line.contains(text)), "the watch has ended");
    const STATUS: &str = "the samples passed";
    wait_for(STATUS);
    let watched = medians(1, ROUNDS, |_| {
        edit();
        time(|| wait_for(STATUS))
    });
    watch.kill()?;
    watch.wait()?;
    let status = watched[0].div_duration_f64(times[0]);
    let rustc = times[0].as_millis();
    Ok(format!("{edition}, {judge_name} | {rustc} | {unchanged:.2} | {edited:.2} | {status:.2}"))
}
