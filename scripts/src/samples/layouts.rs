//! The ways of naming samples other than `X.in` beside `X.ans`. A file without `.in` is a case only
//! with its answer.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// What a problem package keeps beside its cases: settings, notes, transcripts and pictures, and
/// the sources of its generators.
const PACKAGE_EXTENSIONS: &str = "yaml desc hint interaction md png jpg jpeg svg pdf \
    py sh c cc cpp h hpp java kt hs go rs js rb ctd viva tex";

/// Returns the inputs with their answers, and the files that are worth a note.
pub fn pair_up(paths: &[&Path]) -> (Vec<(PathBuf, PathBuf)>, Vec<PathBuf>) {
    let mut unpaired: BTreeSet<PathBuf> = paths.iter().map(|path| path.into()).collect();
    let mut pairs = Vec::new();
    for &input in paths {
        if let Some(answer) =
            answers_for(input).into_iter().find(|answer| unpaired.contains(answer))
        {
            unpaired.remove(input);
            unpaired.remove(&answer);
            pairs.push((input.into(), answer));
        }
    }
    let is_known = |path: &PathBuf| {
        path.extension().is_some_and(|own| {
            PACKAGE_EXTENSIONS.split(' ').any(|known| own.eq_ignore_ascii_case(known))
        })
    };
    (pairs, unpaired.into_iter().filter(|path| !is_known(path)).collect())
}

/// Where the answer would be: `out/X` for `in/X`, `output1.txt` for `input1.txt`, both of those at
/// once, or `03.a` for `03`.
fn answers_for(input: &Path) -> Vec<PathBuf> {
    let (Some(folder), Some(name)) = (input.parent(), input.file_name()) else { return Vec::new() };

    let other_name = name.to_str().and_then(counterpart);
    let folders = [folder_of_answers(folder), Some(folder.into())];
    let names = [other_name.map(PathBuf::from), Some(name.into())];
    let mut answers = Vec::new();
    for folder in folders.iter().flatten() {
        answers.extend(names.iter().flatten().map(|name| folder.join(name)));
    }
    answers.retain(|answer| answer != input);
    answers.extend(input.extension().is_none().then(|| input.with_extension("a")));
    answers
}

/// The `out/` beside an `in/`.
pub fn folder_of_answers(folder: &Path) -> Option<PathBuf> {
    Some(folder.with_file_name(counterpart(folder.file_name()?.to_str()?)?))
}

/// Returns a function that tells where the `.in` file of a case is, or should be. That is beside
/// the answer, unless the answer is in an `out/` that has no inputs, beside an `in/` that has.
pub fn input_finder<'a>(inputs: impl Iterator<Item = &'a PathBuf>) -> impl Fn(&Path) -> PathBuf {
    let folders: BTreeSet<_> = inputs.filter_map(|input| input.parent()).collect();
    let pairs = folders.iter().filter_map(|&folder| Some((folder_of_answers(folder)?, folder)));
    let partners: BTreeMap<_, _> =
        pairs.filter(|(answers, _)| !folders.contains(&**answers)).collect();
    move |file| {
        let beside = file.with_extension("in");
        match (file.parent().and_then(|folder| partners.get(folder)), beside.file_name()) {
            (Some(folder), Some(name)) => folder.join(name),
            _ => beside,
        }
    }
}

/// The name with `out` in place of the `in` that it starts with, in the same letter case.
fn counterpart(name: &str) -> Option<String> {
    let spellings = [("in", "out"), ("In", "Out"), ("IN", "OUT")];
    spellings.into_iter().find_map(|(from, to)| Some(format!("{to}{}", name.strip_prefix(from)?)))
}
