//! Lines that are lists of fields.

use super::field::{Field, is_blank, short_name};
use crate::{Error, Input, Result, error::quote};
use std::panic::Location;

impl Input<'_> {
    /// The fields of the next line, as [`line`](Self::line) finds it, without the blanks around
    /// each. A blank line has no fields.
    ///
    /// A space in `separator` matches a tab too. If the separator is just a space, several blanks
    /// in a row count as one.
    ///
    /// ```
    /// let mut input = textcore::Input::new(&b"1, -2,3\nAda King;Bo\n\n"[..]);
    /// assert_eq!(input.read_separated::<i32>(",")?, [1, -2, 3]);
    /// assert_eq!(input.read_separated::<String>(";")?, ["Ada King", "Bo"]);
    /// assert_eq!(input.read_separated::<i32>(",")?, []);
    /// # textcore::Result::<()>::Ok(())
    /// ```
    #[track_caller]
    pub fn read_separated<T: Field>(&mut self, separator: &str) -> Result<Vec<T>> {
        check_separator(separator)?;
        if !self.has_line()? {
            let (expected, caller) = (short_name::<T>(), Location::caller());
            return Err(Error::UnexpectedEnd { expected, caller }.into());
        }
        self.fields_up_to_line_end(separator)
    }

    /// As [`read_separated`](Self::read_separated), for what is left of the line on which the last
    /// value stood. That may be nothing: this never goes on to the next line.
    ///
    /// ```
    /// let mut input = textcore::Input::new(&b"a:\nb: 1 2\n"[..]);
    /// assert_eq!(input.scan::<char>("{}:")?, 'a');
    /// assert_eq!(input.read_rest_of_line::<u8>(" ")?, []);
    /// assert_eq!(input.scan::<char>("{}:")?, 'b');
    /// assert_eq!(input.read_rest_of_line::<u8>(" ")?, [1, 2]);
    /// # textcore::Result::<()>::Ok(())
    /// ```
    #[track_caller]
    pub fn read_rest_of_line<T: Field>(&mut self, separator: &str) -> Result<Vec<T>> {
        check_separator(separator)?;
        // A value is consumed together with the separator after it, which may be the line end.
        if matches!(self.buffer.last_consumed(), b'\r' | b'\n') {
            return Ok(Vec::new());
        }
        self.fields_up_to_line_end(separator)
    }

    #[track_caller]
    fn fields_up_to_line_end<T: Field>(&mut self, separator: &str) -> Result<Vec<T>> {
        let line = self.rest_of_line()?;
        let mut rest = line.filter(|line| !trim(line).is_empty());
        let mut values = Vec::new();
        while let Some(text) = rest {
            let end = find(text, separator.as_bytes());
            rest = end.map(|end| &text[end + separator.len()..]);
            let field = trim(&text[..end.unwrap_or(text.len())]);
            if field.is_empty() && separator == " " {
                continue;
            }
            match T::from_field(field) {
                Ok(value) => values.push(value),
                Err(cause) => {
                    let (expected, found) = (short_name::<T>(), quote(field));
                    let line = self.buffer.line_number();
                    let (cause, caller) = (Some(cause), Location::caller());
                    return Err(Error::BadToken { expected, found, line, cause, caller }.into());
                }
            }
        }
        Ok(values)
    }
}

fn check_separator(separator: &str) -> Result<(), Error> {
    match separator {
        "" => Err(Error::InvalidArgument("the separator cannot be empty")),
        _ => Ok(()),
    }
}

/// Where the separator first starts in `text`.
#[inline]
fn find(text: &[u8], separator: &[u8]) -> Option<usize> {
    let matches = |wanted: u8, byte: u8| byte == wanted || wanted == b' ' && is_blank(byte);
    match *separator {
        [only] => text.iter().position(|&byte| matches(only, byte)),
        _ => text.windows(separator.len()).position(|part| {
            separator.iter().zip(part).all(|(&wanted, &byte)| matches(wanted, byte))
        }),
    }
}

#[inline]
fn trim(text: &[u8]) -> &[u8] {
    let end = text.iter().rposition(|&byte| !is_blank(byte)).map_or(0, |last| last + 1);
    let start = text.iter().position(|&byte| !is_blank(byte)).unwrap_or(0);
    &text[start..end]
}
