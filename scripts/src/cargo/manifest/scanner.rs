//! Finds where the headers, keys and values of a TOML text are.

use std::ops::Range;

/// A header, or a key with its value.
pub struct Entry {
    /// From the top of the file.
    pub path: Vec<String>,
    /// How many of those the header or the inline table around it gives.
    pub inherited: usize,
    pub is_inline: bool,
    /// A header has no value.
    pub value: Option<Range<usize>>,
    pub range: Range<usize>,
    /// The elements, if the value is an array.
    pub elements: Vec<Range<usize>>,
}

impl Entry {
    pub fn is_within(&self, table: &[&str]) -> bool {
        self.path.len() >= table.len() && self.path[..table.len()] == *table
    }
}

pub fn entries(text: &str) -> Vec<Entry> {
    let start = text.len() - text.trim_start_matches('\u{feff}').len();
    let mut scanner = Scanner { text, at: start, entries: Vec::new() };
    scanner.file();
    scanner.entries
}

/// Whether a key may have the character without quotes.
pub fn is_bare(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '-' || c == '_'
}

/// Each method that can meet something unexpected returns `None`, and the scan ends there.
struct Scanner<'a> {
    text: &'a str,
    at: usize,
    entries: Vec<Entry>,
}

impl Scanner<'_> {
    fn rest(&self) -> &str {
        &self.text[self.at..]
    }

    fn skip_while(&mut self, test: impl Fn(char) -> bool) -> Range<usize> {
        let start = self.at;
        self.at = self.text.len() - self.rest().trim_start_matches(test).len();
        start..self.at
    }

    fn skip_blanks_and_comments(&mut self) {
        self.skip_while(char::is_whitespace);
        while self.rest().starts_with('#') {
            self.skip_while(|c| c != '\n');
            self.skip_while(char::is_whitespace);
        }
    }

    /// Consumes `mark` if it is next.
    fn accept(&mut self, mark: &str) -> bool {
        self.skip_blanks_and_comments();
        let is_next = self.rest().starts_with(mark);
        self.at += if is_next { mark.len() } else { 0 };
        is_next
    }

    fn file(&mut self) -> Option<()> {
        let mut table = Vec::new();
        loop {
            if self.accept("[[") || self.accept("[") {
                let start = self.at;
                table = self.dotted_key()?;
                self.skip_while(|c| c == ']');
                let (path, range) = (table.clone(), start..self.at);
                self.entries.push(Entry {
                    path,
                    inherited: 0,
                    is_inline: false,
                    value: None,
                    range,
                    elements: Vec::new(),
                });
            } else {
                self.pair(&table, false)?;
            }
        }
    }

    fn dotted_key(&mut self) -> Option<Vec<String>> {
        let mut keys = Vec::new();
        while keys.is_empty() || self.accept(".") {
            self.skip_blanks_and_comments();
            let range = self
                .string()
                .or_else(|| Some(self.skip_while(is_bare)).filter(|bare| !bare.is_empty()))?;
            keys.push(self.text[range].into());
        }
        Some(keys)
    }

    fn pair(&mut self, table: &[String], is_inline: bool) -> Option<()> {
        self.skip_blanks_and_comments();
        let start = self.at;
        let path = [table, &self.dotted_key()?].concat();
        self.accept("=").then_some(())?;
        self.skip_blanks_and_comments();
        let value_start = self.at;
        let elements = self.value(&path)?;
        let (value, range) = (Some(value_start..self.at), start..self.at);
        self.entries.push(Entry {
            path,
            inherited: table.len(),
            is_inline,
            value,
            range,
            elements,
        });
        Some(())
    }

    /// Returns the elements, if the value is an array.
    fn value(&mut self, path: &[String]) -> Option<Vec<Range<usize>>> {
        let mut elements = Vec::new();
        if self.accept("[") {
            while !self.accept("]") {
                let start = self.at;
                self.value(path)?;
                elements.push(start..self.at);
                self.accept(",");
            }
        } else if self.accept("{") {
            while !self.accept("}") {
                self.pair(path, true)?;
                self.accept(",");
            }
        } else if self.string().is_none() && self.skip_while(|c| !",]}#\r\n".contains(c)).is_empty()
        {
            return None;
        }
        Some(elements)
    }

    /// Consumes a string if one is next, and returns what is between its quotes.
    fn string(&mut self) -> Option<Range<usize>> {
        let quote = ["\"\"\"", "'''", "\"", "'"]
            .into_iter()
            .find(|quote| self.rest().starts_with(quote))?;
        self.at += quote.len();
        let start = self.at;
        while !self.rest().starts_with(quote) {
            let is_escape = quote.starts_with('"') && self.rest().starts_with('\\');
            self.at += usize::from(is_escape);
            self.at += self.rest().chars().next()?.len_utf8();
        }
        let end = self.at;
        // A string of several lines may end in quotes of its own.
        self.skip_while(|c| quote.starts_with(c));
        Some(start..end)
    }
}
