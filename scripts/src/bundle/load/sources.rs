//! The files that have been read.

use crate::error::{Result, at, bail, shown};
use crate::source::text::{Location, Text};
use crate::source::tokens::{FileId, Span, Token, lex};
use std::fmt::Display;
use std::path::{Path, PathBuf};

const MOST_FILES: usize = 20_000;

#[derive(Default)]
pub struct Sources {
    /// A file that is used twice is here twice, since each use is pruned by itself.
    texts: Vec<Text>,
    /// Those too, and the files that are included as data.
    pub paths: Vec<PathBuf>,
}

impl Sources {
    pub fn read(&mut self, path: &Path) -> Result<(FileId, Vec<Token>)> {
        if self.texts.len() == MOST_FILES {
            bail!("{}: there are too many modules to bundle", shown(path));
        }
        let (file, text) = (self.texts.len(), Text::read(path)?);
        let tokens = lex(&text, file)?;
        self.texts.push(text);
        self.paths.push(path.into());
        Ok((file, tokens))
    }

    pub fn read_data(&mut self, path: &Path) -> Result<Vec<u8>> {
        self.paths.push(path.into());
        Ok(std::fs::read(path).map_err(at(path))?)
    }

    pub fn text(&self, file: FileId) -> &Text {
        &self.texts[file]
    }

    pub fn whole(&self, file: FileId) -> Span {
        Span { file, start: 0, end: self.texts[file].len() }
    }

    pub fn code(&self, span: Span) -> &str {
        &self.texts[span.file].as_str()[span.range()]
    }

    /// The span of the tokens, if they stand in one file just as they are here.
    pub fn written_span(&self, tokens: &[Token]) -> Option<Span> {
        let (first, last) = (tokens.first()?, tokens.last()?);
        let is_in_order = |pair: &[Token]| {
            let (before, after) = (pair[0].span, pair[1].span);
            let is_next = before.file == after.file && before.end <= after.start;
            pair[0].made_by == pair[1].made_by
                && is_next
                && !self.code(Span { start: before.end, end: after.start, ..before }).contains('$')
        };
        tokens.windows(2).all(is_in_order).then(|| first.span.to(last.span))
    }

    /// Where the span starts in the user's files.
    pub fn location(&self, span: Span) -> Option<Location> {
        self.texts[span.file].location(span.start)
    }

    /// `message`, followed by the place and its line of code.
    pub fn point(&self, span: Span, message: impl Display) -> String {
        self.texts[span.file].point(span.start, message)
    }
}
