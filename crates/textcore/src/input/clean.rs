//! Mends rare input in place. A judge sends ASCII with LF or CRLF, so that is only looked at.

/// A non-ASCII character, and the byte that it is read as.
pub type Alias = (char, u8);

/// Turns each CR that has no LF after it into an LF, and applies `aliases`. Returns the new length.
pub fn clean(text: &mut [u8], aliases: &[Alias]) -> usize {
    if has_lone_cr(text) {
        for at in 0..text.len() {
            if text[at] == b'\r' && text.get(at + 1) != Some(&b'\n') {
                text[at] = b'\n';
            }
        }
    }
    if text.is_ascii() {
        return text.len();
    }
    aliases.iter().fold(text.len(), |len, &alias| apply(alias, &mut text[..len]))
}

fn has_lone_cr(text: &[u8]) -> bool {
    // The fold has no early exit, which lets it be vectorised.
    let pairs = text.iter().zip(text.get(1..).unwrap_or_default());
    pairs.fold(text.ends_with(b"\r"), |any, (&byte, &next)| any | (byte == b'\r') & (next != b'\n'))
}

/// Replaces a character by its byte throughout `text`, and returns the new length.
///
/// The last four bytes are kept in one number, so that a single comparison finds the character.
///
/// ```text
/// recent   61 62 c2 a0
/// & mask   00 00 c2 a0   which is a no-break space
/// ```
pub fn apply((character, byte): Alias, text: &mut [u8]) -> usize {
    let push = |bytes: u32, last: u8| bytes << 8 | u32::from(last);
    let width = character.len_utf8();
    let wanted = character.to_string().bytes().fold(0, push);
    let mask = u32::MAX >> (32 - 8 * width);
    let mut recent = 0;
    let mut len = 0;
    for at in 0..text.len() {
        recent = push(recent, text[at]);
        text[len] = text[at];
        if recent & mask == wanted {
            len -= width - 1;
            text[len] = byte;
        }
        len += 1;
    }
    len
}
