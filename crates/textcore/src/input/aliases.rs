//! Characters that are read as other bytes.

use super::buffer::Reader;
use crate::{Input, Result};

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
        self.reader.with(|reader| {
            if reader.aliases.iter().all(|&(known, _)| known != character) {
                reader.aliases.push((character, byte));
                reader.replace_aliases = replace_aliases;
                reader.line_at(reader.start);
                reader.end += reader.withheld;
                replace_aliases(reader, reader.start);
            }
        });
        Ok(())
    }
}

/// Replaces the aliases from `position` on. What may be the start of one is withheld.
fn replace_aliases(reader: &mut Reader, position: usize) {
    reader.withheld = 0;
    if reader.bytes[position..reader.end].is_ascii() {
        return;
    }
    let mut withheld = 0;
    for (character, byte) in reader.aliases.clone() {
        let utf8 = character.to_string().into_bytes();
        reader.edit_from(position, |text| replace(text, &utf8, byte));
        let is_cut_at = |&len: &usize| reader.bytes[position..reader.end].ends_with(&utf8[..len]);
        withheld = (1..utf8.len()).find(is_cut_at).unwrap_or(withheld);
    }
    reader.end -= withheld;
    reader.withheld = withheld;
}

/// Replaces the bytes of a character by one byte throughout `text`, and returns the new length.
pub fn replace(text: &mut [u8], utf8: &[u8], byte: u8) -> usize {
    let (first, last) = (utf8[0], utf8[utf8.len() - 1]);
    // The fold has no early exit, which lets it be vectorised.
    let ends = text.iter().zip(text.get(utf8.len() - 1..).unwrap_or_default());
    if !ends.fold(false, |any, (&a, &b)| any | (a == first) & (b == last)) {
        return text.len();
    }
    let mut len = 0;
    for at in 0..text.len() {
        text[len] = text[at];
        len += 1;
        if text[at] == last && text[..len].ends_with(utf8) {
            len -= utf8.len() - 1;
            text[len - 1] = byte;
        }
    }
    len
}
