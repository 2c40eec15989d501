//! Loads and stores of a fixed width, which cost one bounds check and one instruction.

use std::convert::TryInto;

/// The size of a read, and of a full write. Small buffers cost few page faults, and a file system
/// is faster with whole, aligned pages.
pub const CHUNK: usize = 64 * 1024;

/// The number of bytes that one mask describes.
pub const BLOCK: usize = 64;

/// The number of bytes in a `u64`.
pub const WORD: usize = 8;

/// A block, and the next one for loads that reach into it.
pub type Lookahead = [u8; 2 * BLOCK];

/// Whether a byte ends a token. It has no branch, so a mask of it becomes vector instructions.
#[inline(always)]
pub fn is_separator(byte: u8) -> bool {
    (byte == b' ') | (byte == b'\t') | (byte == b'\r') | (byte == b'\n')
}

/// The `N` bytes at `at`. One bounds check here spares those of the code that uses them.
#[inline(always)]
pub fn window<const N: usize>(bytes: &[u8], at: usize) -> &[u8; N] {
    bytes[at..at + N].try_into().unwrap()
}

/// Copies `bytes` to `room`, from `at` on, and returns where they end.
#[inline(always)]
pub fn store(room: &mut [u8], at: usize, bytes: &[u8]) -> usize {
    room[at..at + bytes.len()].copy_from_slice(bytes);
    at + bytes.len()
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

#[cfg(test)]
mod tests {
    use super::word;

    #[test]
    fn a_word_is_padded_or_cut() {
        assert_eq!(word(b"ab").to_le_bytes(), *b"ab\0\0\0\0\0\0");
        assert_eq!(word(b"abcdefghi").to_le_bytes(), *b"abcdefgh");
    }
}
