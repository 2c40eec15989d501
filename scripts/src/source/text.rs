//! Source text that remembers, through every edit, which file each part came from.

use crate::error::shown;
use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A range of a text, and what replaces it.
pub type Splice = (Range<usize>, Text);

pub fn insert(at: usize, text: impl Into<Text>) -> Splice {
    (at..at, text.into())
}

#[derive(Clone, Default)]
pub struct Text {
    string: String,
    /// In order. Text that the tool wrote counts as part of the piece before it.
    pieces: Vec<Piece>,
}

#[derive(Clone)]
struct Piece {
    start: usize,
    file: Arc<File>,
    start_in_file: usize,
}

struct File {
    path: PathBuf,
    contents: String,
}

/// A position in one of the user's files, counted from 1.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Location {
    pub path: PathBuf,
    pub line: usize,
    pub column: usize,
}

/// How rustc counts the columns of a line.
#[derive(Clone, Copy, PartialEq)]
pub enum Columns {
    /// Each character is one column.
    OfErrors,
    /// A tab is four columns wide.
    OfPanics,
}

impl Display for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}:{}:{}", shown(&self.path), self.line, self.column)
    }
}

impl Text {
    /// A source file as rustc sees it: without a byte-order mark, a shebang or CRLF.
    pub fn of_file(path: &Path, contents: &str) -> Text {
        let contents = contents.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let has_shebang =
            contents.strip_prefix("#!").is_some_and(|rest| !rest.trim_start().starts_with('['));
        let start_in_file =
            if has_shebang { contents.find('\n').unwrap_or(contents.len()) } else { 0 };
        let string = contents[start_in_file..].to_string();
        let file = Arc::new(File { path: path.into(), contents });
        Text { string, pieces: vec![Piece { start: 0, file, start_in_file }] }
    }

    pub fn as_str(&self) -> &str {
        &self.string
    }

    pub fn len(&self) -> usize {
        self.string.len()
    }

    /// The file that it starts in.
    pub fn path(&self) -> Option<&Path> {
        Some(&self.pieces.first()?.file.path)
    }

    pub fn push(&mut self, other: impl Into<Text>) {
        let other = other.into();
        self.push_part(&other, 0..other.len());
    }

    pub fn push_part(&mut self, other: &Text, range: Range<usize>) {
        self.push_origin(other, range.start);
        let later = &other.pieces[other.piece_at(range.start).map_or(0, |first| first + 1)..];
        for piece in later.iter().take_while(|piece| piece.start < range.end) {
            self.pieces
                .push(Piece { start: self.len() + piece.start - range.start, ..piece.clone() });
        }
        self.string += &other.string[range];
    }

    /// Records that what is pushed next stands for `offset` of `other`.
    fn push_origin(&mut self, other: &Text, offset: usize) {
        if let Some(piece) = other.piece_at(offset).map(|index| &other.pieces[index]) {
            let start_in_file = piece.start_in_file + offset - piece.start;
            self.pieces.push(Piece { start: self.len(), file: piece.file.clone(), start_in_file });
        }
    }

    fn piece_at(&self, offset: usize) -> Option<usize> {
        self.pieces.partition_point(|piece| piece.start <= offset).checked_sub(1)
    }

    /// Applies the edits, except repeats and those that lie within a wider one.
    pub fn edit(&self, mut edits: Vec<Splice>) -> Text {
        edits.sort_by_key(|(range, _)| (range.start, !range.is_empty(), usize::MAX - range.end));
        edits.dedup_by(|a, b| a.0 == b.0 && a.1.string == b.1.string);
        let (mut result, mut done) = (Text::default(), 0);
        for (range, replacement) in edits {
            if range.start >= done {
                result.push_part(self, done..range.start);
                result.push_origin(self, range.start);
                result.push(replacement);
                done = range.end;
            }
        }
        result.push_part(self, done..self.len());
        result
    }

    /// The file that `offset` came from, and the offset in it.
    fn origin(&self, offset: usize) -> Option<(&File, usize)> {
        let piece = &self.pieces[self.piece_at(offset)?];
        let at = (piece.start_in_file + offset - piece.start).min(piece.file.contents.len());
        Some((&piece.file, (0..=at).rfind(|&at| piece.file.contents.is_char_boundary(at))?))
    }

    /// Where `offset` came from.
    pub fn location(&self, offset: usize) -> Option<Location> {
        let (file, at) = self.origin(offset)?;
        let before = &file.contents[..at];
        let column = 1 + before.chars().rev().take_while(|&c| c != '\n').count();
        Some(Location { path: file.path.clone(), line: 1 + before.matches('\n').count(), column })
    }

    /// The offset of a line and a column of this text.
    pub fn offset(&self, line: usize, column: usize, columns: Columns) -> Option<usize> {
        let mut lines = self.string.split_inclusive('\n');
        let start: usize = lines.by_ref().take(line.checked_sub(1)?).map(str::len).sum();
        let mut width = 0;
        let is_at_column = |&(_, c): &(usize, char)| {
            width += if c == '\t' && columns == Columns::OfPanics { 4 } else { 1 };
            width >= column
        };
        Some(start + lines.next()?.char_indices().find(is_at_column).map_or(0, |(at, _)| at))
    }

    /// `message`, followed by the place in the user's own file and its line of code.
    pub fn point(&self, offset: usize, message: impl Display) -> String {
        const CONTEXT: usize = 80;
        let (Some((file, at)), Some(location)) = (self.origin(offset), self.location(offset))
        else {
            return message.to_string();
        };
        let (before, after) = file.contents.split_at(at);
        let before: Vec<_> =
            before.chars().rev().take_while(|&c| c != '\n').take(CONTEXT).collect();
        let before = String::from_iter(before.iter().rev()).trim_start().replace('\t', " ");
        let after = String::from_iter(after.chars().take_while(|&c| c != '\n').take(CONTEXT));
        let indent = " ".repeat(before.chars().count());
        format!("{message}\n  --> {location}\n   | {before}{after}\n   | {indent}^")
    }

    /// How many bytes came from each file.
    pub fn bytes_by_file(&self) -> BTreeMap<&Path, usize> {
        let ends = self.pieces.iter().skip(1).map(|piece| piece.start).chain([self.len()]);
        let mut bytes = BTreeMap::new();
        for (piece, end) in self.pieces.iter().zip(ends) {
            *bytes.entry(&*piece.file.path).or_default() += end - piece.start;
        }
        bytes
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
