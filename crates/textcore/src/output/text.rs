//! Bytes and characters as text.

use super::buffer::{ROOM, Room};
use crate::{Output, Printable, Result};

/// Bytes or characters, printed as one word and not as a list.
///
/// ```
/// use textcore::Text;
///
/// let (bytes, characters) = (vec![b'#', b'.'], vec!['o', 'k']);
/// let printed = textcore::run_in_memory("", |_, o| o.print((Text(&bytes), Text(&characters))))?;
/// assert_eq!(printed, b"#. ok");
/// # textcore::Result::<()>::Ok(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Text<'a, T>(pub &'a [T]);

impl Printable for Text<'_, u8> {
    #[inline]
    fn print_to(&self, output: &mut Output) -> Result {
        output.write(self.0)
    }
}

impl Printable for Text<'_, char> {
    #[inline]
    fn print_to(&self, output: &mut Output) -> Result {
        const LONGEST_CHARACTER: usize = 4;
        for characters in self.0.chunks(ROOM / LONGEST_CHARACTER) {
            output.0.open().write_with(|room| encode(characters, room))?;
        }
        Ok(())
    }
}

/// Stores the characters as UTF-8, and returns the length.
#[inline]
fn encode(characters: &[char], room: &mut Room) -> usize {
    // Neither loop of the usual case has a branch, which lets both be vectorised.
    if characters.iter().fold(true, |all, character| all & character.is_ascii()) {
        for (byte, &character) in room.iter_mut().zip(characters) {
            *byte = character as u8;
        }
        return characters.len();
    }
    characters.iter().fold(0, |len, character| len + character.encode_utf8(&mut room[len..]).len())
}
