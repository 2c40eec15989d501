//! What the extension sends. All of it is foreign text.

use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Problem {
    pub name: String,
    #[serde(default)]
    pub url: String,
    pub interactive: Option<bool>,
    /// In milliseconds.
    pub time_limit: Option<f64>,
    /// In megabytes.
    pub memory_limit: Option<f64>,
    pub tests: Vec<Test>,
    input: Option<Stream>,
    output: Option<Stream>,
    pub batch: Option<Batch>,
}

#[derive(Deserialize)]
pub struct Test {
    pub input: String,
    pub output: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    file_name: Option<String>,
    #[serde(rename = "type")]
    kind: String,
}

/// The problems of one click.
#[derive(Deserialize)]
pub struct Batch {
    pub id: String,
    pub size: usize,
}

impl Problem {
    /// The problem's own page. Codeforces' page of a whole contest sends its one URL for all of
    /// them, and then the title starts with the letter.
    pub fn page(&self) -> String {
        let letter = self.name.split_once(". ").map(|(letter, _)| letter);
        let letter = letter.filter(|letter| letter.chars().all(|c| c.is_ascii_alphanumeric()));
        let path = self.url.split(['?', '#']).next().unwrap_or_default().trim_end_matches('/');
        match (path.strip_suffix("/problems"), letter) {
            (Some(contest), Some(letter)) if contest.contains("codeforc") => {
                format!("{contest}/problem/{letter}")
            }
            _ => self.url.clone(),
        }
    }

    /// The files that a solver must read and write. Hacker Cup sends a pattern for its input and a
    /// made-up name for its output, but there the contestant picks the files.
    pub fn files(&self) -> [Option<&str>; 2] {
        if self.input.as_ref().is_some_and(|input| input.kind == "regex") {
            return [None; 2];
        }
        let files = [&self.input, &self.output]
            .map(|stream| stream.as_ref().filter(|it| it.kind == "file"));
        files.map(|file| file?.file_name.as_deref())
    }
}
