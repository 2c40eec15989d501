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
    pub input: Option<Stream>,
    pub output: Option<Stream>,
    pub batch: Option<Batch>,
}

#[derive(Deserialize)]
pub struct Test {
    pub input: String,
    pub output: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Stream {
    file_name: Option<String>,
    pattern: Option<String>,
    #[serde(rename = "type")]
    kind: String,
}

/// The problems of one click.
#[derive(Deserialize)]
pub struct Batch {
    pub id: String,
    pub size: usize,
}

impl Stream {
    /// The file, unless it is a standard stream.
    pub fn file(&self) -> Option<&str> {
        let name = self.file_name.as_deref().or(self.pattern.as_deref()).unwrap_or("a file");
        (self.kind != "stdin" && self.kind != "stdout").then_some(name)
    }
}
