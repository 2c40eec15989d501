//! Finds pairs of input and answer files.

use crate::Result;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

pub struct Case {
    /// The path of the input within the folder, without its extension.
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

/// Every `X.in` under `folder`, with its `X.ans` or `X.out`, in natural order. A missing folder has
/// none.
pub fn find(folder: &Path) -> Result<Vec<Case>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    // By the path in lower case, which several files may share.
    let mut files: BTreeMap<String, Vec<PathBuf>> = BTreeMap::new();
    let key = |path: &Path| path.to_string_lossy().to_lowercase();
    for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name() {
        let path = entry?.into_path();
        if path.is_file() {
            files.entry(key(&path)).or_default().push(path);
        }
    }
    let inputs = files.iter().filter(|(key, _)| key.ends_with(".in")).flat_map(|(_, paths)| paths);
    let case = |input: &PathBuf| {
        let answers = ["ans", "out"]
            .iter()
            .filter_map(|it| files.get(&key(&input.with_extension(it))))
            .flatten();
        let answer = answers
            .min_by_key(|answer| answer.with_extension("") != input.with_extension(""))
            .cloned();
        let name = input.strip_prefix(folder).unwrap_or(input).with_extension("");
        Case { name: name.display().to_string(), input: input.clone(), answer }
    };
    let mut cases: Vec<Case> = inputs.map(case).collect();
    cases.sort_by_cached_key(|case| natural_key(&case.name));
    Ok(cases)
}

/// Puts `2` before `10`, for numbers of any length.
fn natural_key(name: &str) -> Vec<(usize, Vec<u8>)> {
    let name = name.to_lowercase();
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let key = |run: &[u8]| {
        let digits: Vec<u8> = run.iter().copied().skip_while(|&byte| byte == b'0').collect();
        (if run[0].is_ascii_digit() { digits.len() } else { usize::MAX }, digits)
    };
    runs.map(key).collect()
}
