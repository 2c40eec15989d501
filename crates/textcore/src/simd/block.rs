//! Loads and stores of a fixed width, which cost one bounds check and one instruction.

use std::cell::Cell;
use std::convert::TryInto;

/// The number of bytes that one mask describes.
pub const BLOCK: usize = 64;

/// The number of bytes in a `u64`.
pub const WORD: usize = 8;

/// A block, and the next one for loads that reach into it.
pub type Lookahead = [u8; 2 * BLOCK];

/// Whether a byte ends a token. It has no branch, so a mask of it becomes vector instructions.
#[inline(always)]
pub fn is_separator(byte: u8) -> bool {
    (byte == b' ') | (byte == b'\t') | (byte == b'\n')
}

/// The `N` elements at `at`. One bounds check here spares those of the code that uses them.
#[inline(always)]
pub fn window<T, const N: usize>(elements: &[T], at: usize) -> &[T; N] {
    elements[at..at + N].try_into().unwrap()
}

/// Copies `bytes` to `room`, from `at` on.
#[inline(always)]
#[allow(unsafe_code)]
pub fn store(room: &[Cell<u8>], at: usize, bytes: &[u8]) {
    let target = &room[at..at + bytes.len()];
    // SAFETY: cells may be written through a shared reference, and `target` has one for each byte.
    // They are not `bytes`, which cannot change while they are borrowed.
    unsafe { bytes.as_ptr().copy_to_nonoverlapping(target.as_ptr() as *mut u8, bytes.len()) }
}

/// The first eight bytes as a little-endian word, with zeros for those that are missing.
#[inline(always)]
pub const fn word(bytes: &[u8]) -> u64 {
    let mut word = 0;
    let mut i = 0;
    while i < bytes.len() && i < WORD {
        word |= (bytes[i] as u64) << (8 * i);
        i += 1;
    }
    word
}

/// A word in which every byte is `byte`.
#[inline(always)]
pub const fn repeated(byte: u8) -> u64 {
    u64::from_le_bytes([byte; WORD])
}

/// The number of LFs in `text`.
pub fn count_line_ends(text: &[u8]) -> u64 {
    // Sums that fit a byte can be made side by side in a vector.
    let count = |part: &[u8]| part.iter().map(|&byte| u8::from(byte == b'\n')).sum::<u8>();
    let parts = text.chunks_exact(3 * BLOCK);
    u64::from(count(parts.remainder())) + parts.map(|part| u64::from(count(part))).sum::<u64>()
}

#[cfg(test)]
mod tests {
    use super::{count_line_ends, word};

    #[test]
    fn a_word_is_padded_or_cut() {
        assert_eq!(word(b"ab").to_le_bytes(), *b"ab\0\0\0\0\0\0");
        assert_eq!(word(b"abcdefghi").to_le_bytes(), *b"abcdefgh");
    }

    #[test]
    fn line_ends_are_counted_at_any_length() {
        for len in 0..1000 {
            assert_eq!(count_line_ends(&b"\n".repeat(len)), len as u64);
            assert_eq!(count_line_ends(&b"ab\n".repeat(len)), len as u64);
        }
    }
}
