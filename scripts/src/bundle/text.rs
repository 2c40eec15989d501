//! Source text that remembers, through every edit, which file each part came from.

use crate::Result;
use std::fmt::Display;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// Stands in for removed code until `tidy` closes the gap.
pub const REMOVED: &str = "/*\u{1}*/";

/// A range of a text, and what replaces it.
pub type Edit = (Range<usize>, Text);

pub fn remove(range: Range<usize>) -> Edit {
    (range, REMOVED.into())
}

pub fn insert(at: usize, text: impl Into<Text>) -> Edit {
    (at..at, text.into())
}

#[derive(Clone, Default)]
pub struct Text {
    string: String,
    /// In order. Text that the bundler wrote counts as part of the piece before it.
    pieces: Vec<Piece>,
}

#[derive(Clone)]
struct Piece {
    start: usize,
    file: Rc<File>,
    start_in_file: usize,
}

struct File {
    path: PathBuf,
    contents: String,
}

impl Text {
    /// Reads a source file as rustc does: without a byte-order mark, a shebang or CRLF.
    pub fn read(path: &Path) -> Result<Text> {
        let contents = std::fs::read_to_string(path).map_err(crate::at(path))?;
        let contents = contents.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let shebang =
            contents.strip_prefix("#!").is_some_and(|it| !it.trim_start().starts_with('['));
        let start_in_file = if shebang { contents.find('\n').unwrap_or(contents.len()) } else { 0 };
        let string = contents[start_in_file..].to_string();
        let file = Rc::new(File { path: path.into(), contents });
        Ok(Text { string, pieces: vec![Piece { start: 0, file, start_in_file }] })
    }

    pub fn as_str(&self) -> &str {
        &self.string
    }

    pub fn push(&mut self, other: impl Into<Text>) {
        let other = other.into();
        self.push_part(&other, 0..other.string.len());
    }

    fn push_part(&mut self, other: &Text, range: Range<usize>) {
        let first = other.piece_at(range.start).unwrap_or(0);
        for piece in other.pieces[first..].iter().take_while(|piece| piece.start < range.end) {
            let skipped = range.start.saturating_sub(piece.start);
            self.pieces.push(Piece {
                start: self.string.len() + piece.start + skipped - range.start,
                file: piece.file.clone(),
                start_in_file: piece.start_in_file + skipped,
            });
        }
        self.string += &other.string[range];
    }

    fn piece_at(&self, offset: usize) -> Option<usize> {
        self.pieces.partition_point(|piece| piece.start <= offset).checked_sub(1)
    }

    /// Applies the edits, except repeats and those that lie within a wider one.
    pub fn edit(&self, mut edits: Vec<Edit>) -> Text {
        edits.sort_by_key(|(range, _)| (range.start, !range.is_empty(), usize::MAX - range.end));
        edits.dedup();
        let (mut result, mut done) = (Text::default(), 0);
        for (range, replacement) in edits {
            if range.start >= done {
                result.push_part(self, done..range.start);
                result.pieces.extend(self.piece_at(range.start).map(|i| Piece {
                    start: result.string.len(),
                    file: self.pieces[i].file.clone(),
                    start_in_file: self.pieces[i].start_in_file + range.start
                        - self.pieces[i].start,
                }));
                result.push(replacement);
                done = range.end;
            }
        }
        result.push_part(self, done..self.string.len());
        result
    }

    /// The file that `offset` came from, and the offset in it.
    fn origin(&self, offset: usize) -> Option<(&File, usize)> {
        let piece = &self.pieces[self.piece_at(offset)?];
        let at = (piece.start_in_file + offset - piece.start).min(piece.file.contents.len());
        Some((&piece.file, (0..=at).rfind(|&at| piece.file.contents.is_char_boundary(at))?))
    }

    /// The number of the line that `offset` came from.
    pub fn line(&self, offset: usize) -> Option<usize> {
        self.origin(offset).map(|(file, at)| 1 + file.contents[..at].matches('\n').count())
    }

    /// `message`, followed by the place in the user's own file and its line of code.
    pub fn point(&self, offset: usize, message: impl Display) -> String {
        let (Some((file, at)), Some(line)) = (self.origin(offset), self.line(offset)) else {
            return message.to_string();
        };
        let (path, contents) = (crate::shown(&file.path), &file.contents);
        let before: Vec<char> = contents[..at].rsplit('\n').next().unwrap_or("").chars().collect();
        let column = before.len() + 1;
        let before = String::from_iter(&before[before.len().saturating_sub(80)..]);
        let before = before.trim_start().replace('\t', " ");
        let after: String = contents[at..].chars().take_while(|&c| c != '\n').take(80).collect();
        let indent = " ".repeat(before.chars().count());
        format!("{message}\n  --> {path}:{line}:{column}\n   | {before}{after}\n   | {indent}^")
    }
}

impl PartialEq for Text {
    fn eq(&self, other: &Text) -> bool {
        self.string == other.string
    }
}

impl From<String> for Text {
    fn from(string: String) -> Text {
        Text { string, pieces: Vec::new() }
    }
}

impl From<&str> for Text {
    fn from(string: &str) -> Text {
        string.to_string().into()
    }
}
