//! `judge listen`: makes a solver of each problem that the browser sends.

use crate::cargo::metadata::{Package, Program, Workspace};
use crate::companion::{Problem, Server};
use crate::error::{Result, shown};
use crate::judges::{Address, JUDGES, Judge};
use crate::process::signals;
use crate::samples;
use crate::scaffold::{LockedWorkspace, NewSolver, suggestion};
use crate::settings::{FileName, MemoryLimit, Table, TimeLimit};
use crate::ui::{self, count, one_line, say};
use serde_json::Value;
use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Duration;

const RETRY_PERIOD: Duration = Duration::from_millis(500);

pub struct Listen {
    pub manifest: Option<PathBuf>,
    pub port: Option<u16>,
    pub once: bool,
}

impl Listen {
    pub fn run(&self) -> Result<bool> {
        // A workspace that cannot take a solver should be known before the round starts.
        drop(LockedWorkspace::open(self.manifest.as_deref())?);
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

    /// The browser sends a problem only once, so it waits here while the workspace is broken.
    fn open_when_mended(&self, problem: &Problem) -> Result<LockedWorkspace> {
        loop {
            let error = match LockedWorkspace::open(self.manifest.as_deref()) {
                Ok(locked) => return Ok(locked),
                Err(error) => error,
            };
            signals::check()?;
            let name = one_line(&problem.name);
            ui::note_once(format!(
                "error: {error}\n{name} will be added as soon as that is mended"
            ));
            std::thread::sleep(RETRY_PERIOD);
        }
    }

    /// Adds the problem or its missing samples, and returns any advice for the user.
    fn receive(&self, problem: &Problem) -> Result<Option<&'static str>> {
        let locked = self.open_when_mended(problem)?;
        let page = problem.page();
        let address = Address::of(&page);
        let wish = name_for(problem, &address);
        let samples: Vec<_> =
            problem.tests.iter().map(|test| (test.input.clone(), test.output.clone())).collect();

        let is_known =
            |package: &&Package| is_for(&locked.workspace, package, problem, &address, &wish);
        let known = locked.workspace.members.iter().filter(is_known).find_map(|package| {
            let target = package.programs().min_by_key(|target| target.name != package.name)?;
            Some(Program { workspace: &locked.workspace, package, target })
        });
        if let Some(program) = known {
            let added = samples::add_missing(&program.samples(), &samples)?;
            say(format!(
                "{}: already in {}, {}{}",
                program.label(),
                shown(&program.target.src_path),
                count(added.len(), "new sample"),
                remarks(problem)
            ));
            return Ok(None);
        }

        let numbered = (2..).map(|number: u32| format!("{wish}-{number}"));
        let name = [wish.clone()]
            .into_iter()
            .chain(numbered)
            .find(|name| locked.check_free(name).is_ok())
            .ok_or("no name is free")?;
        let source = locked.folder(&name).join("src").join("main.rs");
        let line = format!(
            "{name}: {}, {}{}",
            shown(&source),
            count(samples.len(), "sample"),
            remarks(problem)
        );
        let url = Some(page).filter(|url| !url.is_empty());
        let advice = locked.add(&[NewSolver {
            name,
            judge: address.judge,
            url,
            settings: settings(problem, &address),
            samples,
        }])?;
        say(line);
        Ok(advice)
    }
}

/// A name from the problem's id, or else its title, or else the last number in its URL.
fn name_for(problem: &Problem, address: &Address) -> String {
    let path = problem.url.splitn(4, '/').nth(3).unwrap_or_default();
    let number = path.rsplit(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty());
    let has_latin = problem.name.contains(|c: char| c.is_ascii_alphabetic());
    let wish = address.id.as_deref().or(number.filter(|_| !has_latin)).unwrap_or(&problem.name);
    suggestion(wish, address.judge)
}

/// Whether a package solves this problem: by the id in its URL, or else by its URL and title.
fn is_for(
    workspace: &Workspace,
    package: &Package,
    problem: &Problem,
    address: &Address,
    wish: &str,
) -> bool {
    let Some(table) = package.table() else { return false };
    let [url, title] = ["url", "title"].map(|key| table.get(key).and_then(Value::as_str));
    if address.id.is_some() && url.is_some_and(|url| Address::of(url).key() == address.key()) {
        return true;
    } else if let Some(title) = title {
        return title == problem.name && url.unwrap_or_default() == problem.url;
    }
    // A table without a title has only the package's name to go by. That loses all but ASCII, and
    // may be alike for two contests, so then the samples must agree too.
    let agrees = || shares_a_sample(workspace, package, problem);
    match url {
        Some(url) => {
            url == problem.url
                && is_named_after(&package.name, &problem.name)
                && (problem.name.is_ascii() || agrees())
        }
        None => package.name == wish && agrees(),
    }
}

/// Whether `name` may have been made from `title`, with a prefix or a number to make it fit.
fn is_named_after(name: &str, title: &str) -> bool {
    let unnumbered = name.rsplit_once('-').filter(|(_, number)| number.parse::<u32>().is_ok());
    let judges = JUDGES.iter().map(|facts| Some(Judge { facts })).chain([None]);
    let mut wishes = judges.map(|judge| suggestion(title, judge));
    wishes.any(|wish| wish == name || unnumbered.is_some_and(|(name, _)| wish == name))
}

/// Whether the package has one of the problem's inputs, or one of the two has none.
fn shares_a_sample(workspace: &Workspace, package: &Package, problem: &Problem) -> bool {
    let cases = samples::find(&workspace.samples(&package.name)).unwrap_or_default().cases;
    let is_sent = |input: Vec<u8>| problem.tests.iter().any(|test| test.input.as_bytes() == input);
    cases.is_empty()
        || problem.tests.is_empty()
        || cases.iter().any(|case| std::fs::read(&case.input).is_ok_and(is_sent))
}

/// What the problem tells and makes sense, as keys of a table.
fn settings(problem: &Problem, address: &Address) -> Table {
    let seconds = problem
        .time_limit
        .map(|milliseconds| milliseconds / 1000.0)
        .filter(|&seconds| TimeLimit::try_from(seconds).is_ok());
    let megabytes =
        problem.memory_limit.filter(|&megabytes| MemoryLimit::try_from(megabytes).is_ok());
    let number = |value: f64| {
        if value == f64::from(value as u32) { Value::from(value as u32) } else { value.into() }
    };
    let [input_file, output_file] = problem
        .files()
        .map(|name| Some(Value::from(FileName::try_from(name?.to_string()).ok()?.0)));
    let entries = [
        ("title", address.id.is_none().then(|| problem.name.as_str().into())),
        ("time-limit", seconds.map(number)),
        ("memory-limit", megabytes.map(number)),
        ("input-file", input_file),
        ("output-file", output_file),
        ("interactive", (problem.interactive == Some(true)).then_some(true.into())),
    ];
    entries.into_iter().filter_map(|(key, value)| Some((key.into(), value?))).collect()
}

/// What the solver must know beside its samples.
fn remarks(problem: &Problem) -> String {
    let mut remarks = String::new();
    if problem.interactive == Some(true) {
        remarks += ". It is interactive: set `interactor`, or try it by hand with `judge run`";
    }
    for (verb, file) in ["reads from", "writes to"].into_iter().zip(problem.files()) {
        if let Some(file) = file {
            remarks += &format!(". On the judge it {verb} the file {}", one_line(file));
        }
    }
    remarks
}
