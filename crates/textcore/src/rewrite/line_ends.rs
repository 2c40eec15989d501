//! A pass that turns each line end into one LF, for rules whose patterns may hold line ends.

use crate::input::buffer::Reader;

/// Unifies the line ends from `offset` in the unread text on. `previous` is the byte that came
/// before that in the source, from one call to the next.
pub fn unify(reader: &mut Reader, offset: usize, previous: &mut u8) {
    reader.edit_from(offset, |text| {
        if *previous != b'\r' && !text.contains(&b'\r') {
            return text.len();
        }
        let mut len = 0;
        for at in 0..text.len() {
            let byte = text[at];
            text[len] = if byte == b'\r' { b'\n' } else { byte };
            len += usize::from((*previous != b'\r') | (byte != b'\n'));
            *previous = byte;
        }
        len
    });
}
