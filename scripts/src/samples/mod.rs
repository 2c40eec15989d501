//! Finds pairs of input and answer files, and adds to them.

pub mod encoding;
mod layouts;

use crate::error::{Result, at, bail, shown};
use crate::{files, ui};
use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// Folders that hold no cases, although their files look like some: those of a problem package that
/// make its cases or test its validators, and what macOS adds to an archive.
const NOT_CASES: [&str; 7] = [
    "generators",
    "invalid_input",
    "invalid_inputs",
    "invalid_output",
    "invalid_outputs",
    "valid_output",
    "__MACOSX",
];

#[derive(Clone)]
pub struct Case {
    /// The path of the input within the folder, without its extension.
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

#[derive(Default)]
pub struct Samples {
    /// In natural order.
    pub cases: Vec<Case>,
    /// A complaint for each file that seems meant for a case, but is part of none.
    pub strays: Vec<String>,
    /// The other files that are part of no case, and are not known to belong to a package.
    pub unused: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Input,
    Answer,
    /// An answer too, unless the case has a proper one.
    Output,
}

impl Samples {
    pub fn note_unused(&self) {
        for path in &self.unused {
            ui::note_once(format!(
                "note: {} is not used, because it is not an input or an answer of any case",
                shown(path)
            ));
        }
    }
}

impl Role {
    fn of(path: &Path) -> Option<Role> {
        match &*path.extension()?.to_string_lossy().to_lowercase() {
            "in" => Some(Role::Input),
            "ans" => Some(Role::Answer),
            "out" => Some(Role::Output),
            _ => None,
        }
    }
}

/// Every `X.in` under a folder, with its `X.ans` or `X.out`. A missing folder has none, and a
/// single file is the input or the answer of one case.
pub fn find(path: &Path) -> Result<Samples> {
    find_without(path, &[])
}

/// The same, but nothing within the `left_out` folders counts.
pub fn find_without(path: &Path, left_out: &[PathBuf]) -> Result<Samples> {
    match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound && !files::is_taken(path) => {
            Ok(Samples::default())
        }
        Err(error) => Err(at(path)(error).into()),
        Ok(metadata) if metadata.is_dir() => {
            let mut paths = list(path, usize::MAX)?;
            paths.retain(|path| !left_out.iter().any(|folder| path.starts_with(folder)));
            Ok(pair_up(path, &paths))
        }
        Ok(_) => single(path),
    }
}

fn single(file: &Path) -> Result<Samples> {
    let file = std::path::absolute(file)?;
    let folder = file.with_file_name("");
    let is_it = |case: &Case| case.input == file || case.answer.as_ref() == Some(&file);
    let mut paths = list(&folder, 1)?;
    if let Some(answers) = layouts::folder_of_answers(&folder).filter(|it| it.is_dir()) {
        paths.extend(list(&answers, 1)?);
    }
    let case = pair_up(&folder, &paths).cases.into_iter().find(is_it);
    let name = file.file_name().unwrap_or_default().to_string_lossy().into();
    Ok(Samples {
        cases: vec![case.unwrap_or(Case { name, input: file, answer: None })],
        ..Samples::default()
    })
}

/// The files under `folder`. Hidden ones belong to editors and file managers.
fn list(folder: &Path, depth: usize) -> Result<Vec<PathBuf>> {
    let is_left_alone = |path: &Path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        path != folder
            && (name.starts_with('.') || name.ends_with(".files") || NOT_CASES.contains(&&*name))
    };
    let walk =
        WalkDir::new(folder).follow_links(true).max_depth(depth).sort_by_file_name().into_iter();
    let mut paths = Vec::new();
    for entry in walk.filter_entry(|entry| !is_left_alone(entry.path())) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => paths.push(entry.into_path()),
            Err(error) if error.path().is_some_and(is_left_alone) => {}
            Err(error) => match (error.path(), error.io_error()) {
                (Some(path), Some(cause)) => bail!("{}: {cause}", shown(path)),
                _ => return Err(error.into()),
            },
        }
    }
    Ok(paths)
}

fn pair_up(folder: &Path, paths: &[PathBuf]) -> Samples {
    // Stems that differ only in letter case are looked at together.
    let mut groups: BTreeMap<String, Vec<(Role, &PathBuf)>> = BTreeMap::new();
    let mut samples = Samples::default();
    let mut others = Vec::new();
    let inputs = paths.iter().filter(|path| Role::of(path) == Some(Role::Input));
    let input_of = layouts::input_finder(inputs);
    for path in paths {
        let stem = path.with_extension("");
        if let Some(role) = Role::of(path) {
            let key = input_of(path).to_string_lossy().to_lowercase();
            groups.entry(key).or_default().push((role, path));
        } else if Role::of(&stem).is_some()
            && path.extension().is_some_and(|last| last.eq_ignore_ascii_case("txt"))
        {
            samples.strays.push(format!(
                "{} is not used: rename it to {}",
                shown(path),
                shown(&stem)
            ));
        } else {
            others.push(path.as_path());
        }
    }
    let (pairs, unused) = layouts::pair_up(&others);
    samples.unused = unused;
    for (input, answer) in pairs {
        let name =
            input.strip_prefix(folder).unwrap_or(&input).with_extension("").display().to_string();
        samples.cases.push(Case { name, input, answer: Some(answer) });
    }
    for group in groups.values_mut() {
        group.sort();
        let (inputs, answers) =
            group.split_at(group.partition_point(|&(role, _)| role == Role::Input));
        // A stem in another letter case is accepted only where no other input could be meant.
        let belong = |input: &Path, answer: &Path| {
            inputs.len() == 1 || input.with_extension("") == answer.with_extension("")
        };
        for &(_, input) in inputs {
            let fitting =
                answers.iter().map(|&(_, answer)| answer).filter(|answer| belong(input, answer));
            let answer = fitting
                .min_by_key(|answer| answer.with_extension("") != input.with_extension(""))
                .cloned();
            let name = input
                .strip_prefix(folder)
                .unwrap_or(input)
                .with_extension("")
                .display()
                .to_string();
            samples.cases.push(Case { name, input: input.clone(), answer });
        }
        for (_, answer) in answers
            .iter()
            .filter(|(_, answer)| !inputs.iter().any(|(_, input)| belong(input, answer)))
        {
            // That is what a C compiler calls its program.
            if answer.ends_with("a.out") {
                samples.unused.push(answer.into());
                continue;
            }
            samples.strays.push(format!(
                "{} has no input: create {}",
                shown(answer),
                shown(&input_of(answer))
            ));
        }
    }
    samples.cases.sort_by_cached_key(|case| natural_key(&case.name));
    samples
}

/// Puts `2` before `10`, for numbers of any length.
fn natural_key(name: &str) -> Vec<(usize, Vec<u8>)> {
    let name = name.to_lowercase();
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let key = |run: &[u8]| {
        let significant: Vec<_> = run.iter().copied().skip_while(|&byte| byte == b'0').collect();
        (if run[0].is_ascii_digit() { significant.len() } else { usize::MAX }, significant)
    };
    runs.map(key).collect()
}

/// Saves a case under the first of `names` that is free, and returns the path of its input.
pub fn add(
    folder: &Path,
    mut names: impl Iterator<Item = String>,
    input: &[u8],
    answer: Option<&[u8]>,
) -> Result<PathBuf> {
    let path = |name: &str, extension| folder.join(format!("{name}.{extension}"));
    let is_free = |name: &String| {
        ["in", "ans", "out"].into_iter().all(|extension| !files::is_taken(&path(name, extension)))
    };
    let name = names.find(is_free).ok_or("no name is free")?;
    files::create(&path(&name, "in"), input)?;
    if let Some(answer) = answer {
        files::create(&path(&name, "ans"), answer)
            .inspect_err(|_| drop(fs::remove_file(path(&name, "in"))))?;
    }
    Ok(path(&name, "in"))
}

/// Saves, under the first free numbers, the pairs whose input the folder lacks. Returns their
/// paths.
pub fn add_missing(folder: &Path, pairs: &[(String, String)]) -> Result<Vec<PathBuf>> {
    let present: HashSet<_> =
        find(folder)?.cases.iter().filter_map(|case| fs::read(&case.input).ok()).collect();
    let missing = pairs.iter().filter(|(input, _)| !present.contains(input.as_bytes()));
    // Each search for a free number goes on where the last has ended.
    let mut numbers = (1..).map(|number: u32| number.to_string());
    missing
        .map(|(input, answer)| add(folder, &mut numbers, input.as_bytes(), Some(answer.as_bytes())))
        .collect()
}
