//! The files that have been read.

use crate::error::{Result, at, bail, shown};
use crate::ids::List;
use crate::source::files::Files;
use crate::source::text::{Location, Text};
use crate::source::tokens::{FileId, Span, Token, lex_file, span_of};
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::rc::Rc;

const MOST_FILES: usize = 20_000;

pub struct Sources<'a> {
    pub files: &'a dyn Files,
    /// A file that is used twice is here twice, since each use is pruned by itself.
    texts: List<FileId, (Text, Rc<[Token]>)>,
    /// The paths of all files that have been read, as code or as data.
    pub paths: Vec<PathBuf>,
}

impl<'a> Sources<'a> {
    pub fn new(files: &'a dyn Files) -> Sources<'a> {
        Sources { files, texts: List::default(), paths: Vec::new() }
    }

    pub fn read(&mut self, path: &Path) -> Result<(FileId, Rc<[Token]>)> {
        if self.texts.len() == MOST_FILES {
            bail!("{}: there are too many modules to bundle", shown(path));
        }
        let file = self.texts.next_id();
        let text = Text::of_file(path, str::from_utf8(&self.read_data(path)?).map_err(at(path))?);
        let tokens: Rc<[Token]> = lex_file(&text, file)?.into();
        self.texts.push((text, tokens.clone()));
        Ok((file, tokens))
    }

    pub fn read_data(&mut self, path: &Path) -> Result<Vec<u8>> {
        self.paths.push(path.into());
        Ok(self.files.read(path).map_err(at(path))?)
    }

    pub fn text(&self, file: FileId) -> &Text {
        &self.texts[file].0
    }

    pub fn tokens(&self, file: FileId) -> &[Token] {
        &self.texts[file].1
    }

    pub fn whole(&self, file: FileId) -> Span {
        Span { file, start: 0, end: self.text(file).len() }
    }

    pub fn code(&self, span: Span) -> &str {
        &self.text(span.file).as_str()[span.range()]
    }

    /// All of the file that comes before the span.
    pub fn before(&self, span: Span) -> &str {
        self.code(Span { start: 0, end: span.start, ..span })
    }

    /// The span of the tokens, if they stand in one file just as they are here.
    pub fn written_span(&self, tokens: &[Token]) -> Option<Span> {
        let is_in_order = |pair: &[Token]| {
            let (before, after) = (pair[0].span, pair[1].span);
            let is_next = before.file == after.file && before.end <= after.start;
            pair[0].made_by == pair[1].made_by
                && is_next
                && !self.code(Span { start: before.end, end: after.start, ..before }).contains('$')
        };
        if tokens.windows(2).all(is_in_order) { span_of(tokens) } else { None }
    }

    /// The code of the tokens, if they stand in one file just as they are here. Else nothing.
    pub fn written_code(&self, tokens: &[Token]) -> &str {
        self.written_span(tokens).map_or("", |span| self.code(span))
    }

    /// Where the span starts in the user's files.
    pub fn location(&self, span: Span) -> Option<Location> {
        self.text(span.file).location(span.start)
    }

    /// `message`, followed by the place and its line of code.
    pub fn point(&self, span: Span, message: impl Display) -> String {
        self.text(span.file).point(span.start, message)
    }
}
