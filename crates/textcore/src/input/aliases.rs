//! Characters that are read as other bytes.

use super::buffer::Aliases;
use crate::simd::{BLOCK, store};
use crate::{Input, Result};
use std::io::{self, Read};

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
        let (aliases, utf8) = (reader.aliases(), character.to_string().into_bytes());
        if aliases.borrow().iter().any(|alias| alias.0 == utf8) {
            return Ok(());
        }
        aliases.borrow_mut().push((utf8, byte));
        reader.edit_from(0, |text| replace_all(text, &aliases));
        if aliases.borrow().len() == 1 {
            reader.wrap_source(|reader, source| {
                let mut withheld = Vec::new();
                reader.edit_from(0, |text| withhold(text, &mut withheld));
                Aliased { source, aliases, withheld }
            });
        }
        Ok(())
    }
}

/// A source in which characters are replaced. No read of it ends within a character.
struct Aliased<'a> {
    source: Box<dyn Read + 'a>,
    aliases: Aliases,
    withheld: Vec<u8>,
}

impl Read for Aliased<'_> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        let start = store(room, 0, &self.withheld);
        let count = self.source.read(&mut room[start..])?;
        self.withheld.clear();
        if count == 0 {
            return Ok(start);
        }
        match withhold(&room[..start + count], &mut self.withheld) {
            0 => self.read(room),
            len => Ok(replace_all(&mut room[..len], &self.aliases)),
        }
    }
}

/// Takes any unfinished character from the end of `text`, and returns the length without it.
fn withhold(text: &[u8], withheld: &mut Vec<u8>) -> usize {
    // The leading ones of a character's first byte are its length.
    let last_bytes = text.iter().rev().take(3).take_while(|byte| !byte.is_ascii());
    let cut = last_bytes.zip(1..).find(|&(byte, len)| byte.leading_ones() > len);
    let len = text.len() - cut.map_or(0, |(_, len)| len as usize);
    withheld.extend(&text[len..]);
    len
}

/// Replaces the characters throughout `text`, and returns the new length.
fn replace_all(text: &mut [u8], aliases: &Aliases) -> usize {
    // A fold has no early exit, which lets it be vectorised.
    if text.iter().fold(0, |all, byte| all | byte).is_ascii() {
        return text.len();
    }
    let aliases = aliases.borrow();
    aliases.iter().fold(text.len(), |len, (utf8, byte)| replace(&mut text[..len], utf8, *byte))
}

/// The same for one character.
pub fn replace(text: &mut [u8], utf8: &[u8], byte: u8) -> usize {
    let (last, mut len) = (utf8[utf8.len() - 1], 0);
    for start in (0..text.len()).step_by(BLOCK) {
        let block = start..text.len().min(start + BLOCK);
        if !text[block.clone()].iter().fold(false, |any, &byte| any | (byte == last)) {
            text.copy_within(block.clone(), len);
            len += block.len();
            continue;
        }
        for at in block {
            text[len] = text[at];
            len += 1;
            if text[at] == last && text[..len].ends_with(utf8) {
                len = store(text, len - utf8.len(), &[byte]);
            }
        }
    }
    len
}
