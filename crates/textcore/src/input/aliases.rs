//! Characters that are read as other bytes.

use crate::{Input, Result, simd::store};
use std::io::{self, Read};
use std::mem::take;

impl Input<'_> {
    /// From here on, reads a non-ASCII `character` as an ASCII `byte`, in every kind of call.
    ///
    /// The first rule for a character wins. It is an error if `character` is ASCII, or if `byte`
    /// is not printable ASCII: those are jobs for [`Replace`](crate::Replace).
    ///
    /// ```
    /// let mut input = textcore::Input::new("\u{2212}5".as_bytes());
    /// input.read_as('\u{2212}', b'-')?;
    /// assert_eq!(input.read::<i32>()?, -5);
    /// # textcore::Result::<()>::Ok(())
    /// ```
    pub fn read_as(&mut self, character: char, byte: u8) -> Result {
        if character.is_ascii() || !(b' '..=b'~').contains(&byte) {
            return Err("read_as maps non-ASCII to printable ASCII".into());
        }
        let mut reader = self.reader.open();
        if !reader.aliases.contains(&character) {
            reader.aliases.push(character);
            let mut alias = Alias { utf8: character.to_string().into(), byte, withheld: 0 };
            reader.edit_from(0, |text| alias.replace_in(text));
            reader.source = reader.source.take().map(|it| Box::new(Aliased(it, alias)) as _);
        }
        Ok(())
    }
}

struct Alias {
    utf8: Vec<u8>,
    byte: u8,
    /// So many bytes of the character have ended the text so far, and wait for the rest.
    withheld: usize,
}

impl Alias {
    /// Returns the new length, without what it withholds.
    fn replace_in(&mut self, text: &mut [u8]) -> usize {
        let len = replace(text, &self.utf8, self.byte);
        let is_cut_at = |&cut: &usize| text[..len].ends_with(&self.utf8[..cut]);
        self.withheld = (1..self.utf8.len()).find(is_cut_at).unwrap_or(0);
        len - self.withheld
    }
}

/// A source in which one character is replaced.
struct Aliased<'a>(Box<dyn Read + 'a>, Alias);

impl Read for Aliased<'_> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        let Aliased(source, alias) = self;
        let withheld = store(room, 0, &alias.utf8[..alias.withheld]);
        match source.read(&mut room[withheld..])? {
            0 => Ok(take(&mut alias.withheld)),
            count => match alias.replace_in(&mut room[..withheld + count]) {
                0 => self.read(room),
                len => Ok(len),
            },
        }
    }
}

/// Replaces the bytes of a character by one byte throughout `text`, and returns the new length.
pub fn replace(text: &mut [u8], utf8: &[u8], byte: u8) -> usize {
    // The fold has no early exit, which lets it be vectorised.
    if text.iter().fold(0, |all, byte| all | byte).is_ascii() {
        return text.len();
    }
    let mut len = 0;
    for at in 0..text.len() {
        text[len] = text[at];
        len += 1;
        if utf8.ends_with(&[text[at]]) && text[..len].ends_with(utf8) {
            len = store(text, len - utf8.len(), &[byte]);
        }
    }
    len
}
