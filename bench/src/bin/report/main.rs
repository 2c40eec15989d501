//! Measures everything, and rewrites the figures in docs/performance.md and its chart.

mod chart;
mod tool;

use bench::{Case, SHAPES, Shape, Track, Usage, medians, root};
use std::hint::black_box;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{error::Error, fs};

/// The line of the page from which all is rewritten.
const FIGURES: &str = "## Figures";

fn main() -> Result<(), Box<dyn Error>> {
    let page = root().join("docs/performance.md");
    let text = fs::read_to_string(&page)?;
    let (prose, _) = text.split_once(FIGURES).ok_or("the page has no heading for the figures")?;
    let cases = Vec::from_iter(bench::cases());
    let (processes, bars) = processes();
    let sections = [
        machine()?,
        processes,
        shapes(),
        memory(&cases),
        dictionaries(),
        tokenizers(),
        tool::sections()?,
    ];
    let figures = sections.join("\n\n");
    chart::draw(&page.with_extension("svg"), &bars)?;
    fs::write(&page, format!("{prose}{FIGURES}\n\n{figures}\n"))?;
    println!("{figures}");
    Ok(())
}

fn machine() -> Result<String, Box<dyn Error>> {
    let cpus = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let field =
        |name| cpus.lines().find(|line| line.starts_with(name))?.split_once(": ").map(|it| it.1);
    // A virtual machine may give one name to several generations of CPU.
    let cpu = match ["model name", "cpu family", "model\t"].map(field) {
        [Some(name), Some(family), Some(model)] => {
            format!("{name} (family {family}, model {model})")
        }
        _ => std::env::consts::ARCH.into(),
    };
    let (cores, system) = (std::thread::available_parallelism()?, std::env::consts::OS);
    let rustc = String::from_utf8(Command::new("rustc").arg("--version").output()?.stdout)?;
    Ok(format!("{cpu}, {cores} cores, {system}, {}.", rustc.trim()))
}

fn processes() -> (String, [Vec<chart::Row>; 2]) {
    let (mut tables, mut bars) = (Vec::new(), [Vec::new(), Vec::new()]);
    let tracks = [
        (Track::Text, "Text, whole process: time over the floor"),
        (Track::Integers, "Integers, whole process: time over tuned"),
    ];
    for ((track, title), bars) in tracks.into_iter().zip(&mut bars) {
        let (mut rows, mut header) = (Vec::new(), String::new());
        for race in bench::races().filter(|race| race.track == track) {
            let usages = race.run(race.rounds);
            let (baseline, others) = usages.split_first().expect("a baseline");
            let ratio = |usage: &Usage| usage.time.div_duration_f64(baseline.time);
            let (ours, idiomatic) = (&others[0], &others[others.len() - 1]);
            let names = others.iter().map(|usage| usage.name).collect::<Vec<_>>().join(" | ");
            header = format!(
                "Case | {0}, µs | {names} | Peak MiB: {0}, {1}, idiomatic",
                baseline.name, ours.name
            );
            let ratios: Vec<_> =
                others.iter().map(|usage| format!("{:.2}", ratio(usage))).collect();
            let peaks = [baseline, ours, idiomatic].map(|usage| {
                usage.peak_kib.map_or("?".into(), |kib| format!("{:.1}", kib as f64 / 1024.0))
            });
            let time = baseline.time.as_micros();
            rows.push(format!(
                "{} | {time} | {} | {}",
                race.name,
                ratios.join(" | "),
                peaks.join(", ")
            ));
            if race.is_headline {
                bars.push(chart::Row {
                    name: race.name,
                    ours: ratio(ours),
                    idiomatic: ratio(idiomatic),
                });
            }
        }
        tables.push(table(title, &header, &rows));
    }
    (tables.join("\n\n"), bars)
}

fn shapes() -> String {
    let ratio = |race: bench::Race| {
        let usages = race.run(race.rounds);
        usages[1].time.div_duration_f64(usages[0].time)
    };
    let ratios =
        Vec::from_iter(bench::races().filter(|race| race.track == Track::Shapes).map(ratio));
    let row = |(shape, pair): (&Shape, &[f64])| {
        format!("{} | {} | {:.2} | {:.2}", shape.name, shape.calls, pair[0], pair[1])
    };
    let rows = Vec::from_iter(SHAPES.iter().zip(ratios.chunks(2)).map(row));
    let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
    let header = "Shape | What textcore uses | Short values | Long values";
    table("Shapes, whole process: time over std", header, &rows).replacen("|--:|", "|---|", 1)
        + &format!("\n\nTheir geometric mean is {mean:.2}.")
}

fn memory(cases: &[Case]) -> String {
    let mut header = String::new();
    let rows: Vec<_> = cases
        .iter()
        .map(|case| {
            let contenders = case.contenders();
            let times = medians(contenders.len(), 101, |i| warm(&contenders[i].1));
            let names: Vec<_> = contenders.iter().map(|contender| contender.0).collect();
            let idiomatic =
                times[names.iter().position(|&it| it == "idiomatic").expect("a baseline")];
            header = format!("Case | {}", names.join(" | "));
            times.iter().fold(case.name(), |row, &time| {
                format!("{row} | {} ({:.1}×)", time.as_micros(), idiomatic.div_duration_f64(time))
            })
        })
        .collect();
    table("In memory: µs, and speed against idiomatic Rust", &header, &rows)
}

fn dictionaries() -> String {
    let row = |task: &bench::DictionaryTask| {
        let contenders = task.contenders();
        let times = medians(contenders.len(), 11, |i| warm(&contenders[i].1));
        times.iter().fold(task.name.clone(), |row, time| format!("{row} | {}", time.as_micros()))
    };
    let rows: Vec<_> = bench::dictionary_tasks().iter().map(row).collect();
    table("`Dictionary`, building included: µs", "Case | `rewrite` | `run` | aho-corasick", &rows)
}

fn tokenizers() -> String {
    let (text, tasks) = bench::tokenizer_tasks();
    let rows = tasks.map(|(name, both)| {
        let times = medians(2, 101, |i| warm(|| both[i](black_box(&text))));
        format!("{name} | {} | {}", times[0].as_micros(), times[1].as_micros())
    });
    table("Tokenizers: µs", &format!("Task | {}", bench::TOKENIZERS.join(" | ")), &rows)
}

fn time<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    black_box(work());
    start.elapsed()
}

/// The time of a second run, so that the caches do not hold the last contender's data.
fn warm<T>(work: impl Fn() -> T) -> Duration {
    time(&work);
    time(&work)
}

fn table(title: &str, header: &str, rows: &[String]) -> String {
    let rule = "--:|".repeat(header.matches('|').count());
    format!("### {title}\n\n| {header} |\n|---|{rule}\n| {} |", rows.join(" |\n| "))
}
