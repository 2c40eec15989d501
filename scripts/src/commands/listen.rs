//! `judge listen`: makes a solver of each problem that the browser sends.

use crate::cargo::metadata::Package;
use crate::companion::{Problem, Server};
use crate::error::{Result, shown};
use crate::process::signals;
use crate::samples;
use crate::scaffold::{Address, NewSolver, Site, suggestion};
use crate::settings::{MemoryLimit, Table, TimeLimit};
use crate::ui::{self, count, one_line, say};
use serde_json::Value;
use std::collections::HashMap;
use std::path::PathBuf;

pub struct Listen {
    pub manifest: Option<PathBuf>,
    pub port: Option<u16>,
    pub once: bool,
}

impl Listen {
    pub fn run(&self) -> Result<bool> {
        // A workspace that cannot take a solver should be known before the round starts.
        drop(Site::open(self.manifest.as_deref())?);
        let server = Server::start(self.port)?;
        say(format!(
            "Listening on 127.0.0.1:{}. \
             Press Competitive Companion's button on a problem or a contest",
            server.port
        ));

        let (mut all_added, mut has_advised) = (true, false);
        let mut received: HashMap<String, usize> = HashMap::new();
        loop {
            let problem = server.next()?;
            match self.receive(&problem) {
                Ok(Some(advice)) if !std::mem::replace(&mut has_advised, true) => say(advice),
                Ok(_) => {}
                Err(error) => {
                    signals::check()?;
                    ui::error(format!("{}: {error}", one_line(&problem.name)));
                    all_added = false;
                }
            }
            let completes_batch = problem.batch.is_none_or(|batch| {
                let so_far = received.entry(batch.id).or_default();
                *so_far += 1;
                *so_far >= batch.size
            });
            if self.once && completes_batch {
                return Ok(all_added);
            }
        }
    }

    /// Adds the problem or its missing samples, and gives any advice for the user.
    fn receive(&self, problem: &Problem) -> Result<Option<&'static str>> {
        let site = Site::open(self.manifest.as_deref())?;
        let address = Address::of(&problem.url);
        let wish = suggestion(address.id.as_ref().unwrap_or(&problem.name), address.judge);
        let samples = Vec::from_iter(
            problem.tests.iter().map(|test| (test.input.clone(), test.output.clone())),
        );

        let is_known = |package: &&Package| is_for(package, problem, &address, &wish);
        let known = site.workspace.members.iter().filter(is_known).find_map(|package| {
            package.programs().min_by_key(|target| target.name != package.name)
        });
        if let Some(target) = known {
            let added = samples::add_missing(&site.workspace.samples(&target.name), &samples)?;
            say(format!(
                "{}: already in {}, {}{}",
                target.name,
                shown(&target.src_path),
                count(added.len(), "new sample"),
                remarks(problem)
            ));
            return Ok(None);
        }

        let numbered = (2..).map(|number: u32| format!("{wish}-{number}"));
        let name = [wish.clone()]
            .into_iter()
            .chain(numbered)
            .find(|name| site.check_free(name).is_ok())
            .ok_or("no name is free")?;
        let source = site.folder(&name).join("src").join("main.rs");
        let line = format!(
            "{name}: {}, {}{}",
            shown(&source),
            count(samples.len(), "sample"),
            remarks(problem)
        );
        let url = Some(problem.url.clone()).filter(|url| !url.is_empty());
        let advice = site.add(&[NewSolver {
            name,
            judge: address.judge,
            url,
            limits: limits(problem),
            samples,
        }])?;
        say(line);
        Ok(advice)
    }
}

/// Whether a package solves this problem: by its URL or, if it has none, by its name.
fn is_for(package: &Package, problem: &Problem, address: &Address, name: &str) -> bool {
    let Some(table) = package.table() else { return false };
    match table.get("url").and_then(Value::as_str) {
        Some(url) if address.id.is_some() => Address::of(url) == *address,
        // All problems of a contest in one PDF have the same URL.
        Some(url) => {
            url == problem.url && package.name.strip_prefix(name).is_some_and(is_numbering)
        }
        None => package.name == name,
    }
}

fn is_numbering(suffix: &str) -> bool {
    suffix.is_empty()
        || suffix.strip_prefix('-').is_some_and(|number| number.parse::<u32>().is_ok())
}

/// The limits that make sense, as keys of a table.
fn limits(problem: &Problem) -> Table {
    let seconds = problem
        .time_limit
        .map(|milliseconds| milliseconds / 1000.0)
        .filter(|&seconds| TimeLimit::try_from(seconds).is_ok());
    let megabytes =
        problem.memory_limit.filter(|&megabytes| MemoryLimit::try_from(megabytes).is_ok());
    let number = |value: f64| {
        if value == f64::from(value as u32) { Value::from(value as u32) } else { value.into() }
    };
    let entries = [("time-limit", seconds), ("memory-limit", megabytes)];
    entries.into_iter().filter_map(|(key, value)| Some((key.into(), number(value?)))).collect()
}

/// What the samples alone cannot test.
fn remarks(problem: &Problem) -> String {
    let mut remarks = String::new();
    if problem.interactive == Some(true) {
        remarks += ". It is interactive: test it with --interactor, or by hand with `judge run`";
    }
    for (verb, stream) in [("reads from", &problem.input), ("writes to", &problem.output)] {
        if let Some(file) = stream.as_ref().and_then(|stream| stream.file()) {
            remarks += &format!(". On the judge it {verb} the file {}", one_line(file));
        }
    }
    remarks
}
