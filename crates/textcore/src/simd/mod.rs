//! Work on many bytes at once. Loads and stores have a fixed width, and cost one bounds check.

mod compress;
mod cpu;
mod mask;
#[cfg(any(test, not(target_arch = "x86_64")))]
mod portable;
#[cfg(target_arch = "x86_64")]
mod sse2;

#[cfg(not(target_arch = "x86_64"))]
pub use self::portable::{gather, parse_sixteen};
#[cfg(target_arch = "x86_64")]
pub use self::sse2::{gather, parse_sixteen};
pub use self::{compress::compress, cpu::Cpu, mask::Mask};
use std::convert::TryInto;

/// The number of bytes that one mask describes.
pub const BLOCK: usize = 64;

/// The last position. The sums of masks need it empty, to catch what they carry to the next block.
pub const LAST: usize = BLOCK - 1;

/// The number of bytes in a `u64`.
pub const WORD: usize = 8;

/// A block, and the next one for loads that reach into it.
pub type Lookahead = [u8; 2 * BLOCK];

/// Whether a byte ends a token. It has no branch, so a mask of it becomes vector instructions.
#[inline]
pub fn is_separator(byte: u8) -> bool {
    (byte == b'\t') | (byte == b'\r') | (byte == b'\n') | (byte == b' ')
}

#[inline]
pub fn is_line_end(byte: u8) -> bool {
    (byte == b'\r') | (byte == b'\n')
}

/// Sets bit `i` for each position `i` of a block that passes `test`. A test that is made of
/// comparisons, `&` and `|` is vectorised.
#[inline(always)]
pub fn positions(test: impl Fn(usize) -> bool) -> u64 {
    let mut flags = [0; BLOCK];
    for (i, flag) in flags.iter_mut().enumerate() {
        *flag = 0xff * u8::from(test(i));
    }
    gather(&flags)
}

/// The first position within `range` whose byte passes `test`. A block of padding must follow.
#[inline(always)]
pub fn find(
    padded: &[u8],
    range: std::ops::Range<usize>,
    test: impl Fn(u8) -> bool,
) -> Option<usize> {
    let mut start = range.start;
    while start < range.end {
        let block: &[u8; BLOCK] = window(padded, start);
        match positions(|i| test(block[i])) {
            0 => start += BLOCK,
            found => {
                return Some(start + found.trailing_zeros() as usize).filter(|&at| at < range.end);
            }
        }
    }
    None
}

/// Sets bit `i` for each position `i` of a block that is before `end`.
#[inline]
pub fn before(end: usize) -> u64 {
    if end < BLOCK { (1 << end) - 1 } else { !0 }
}

/// The `N` bytes at `at`. One bounds check here spares those of the code that uses them.
#[inline]
pub fn window<const N: usize>(bytes: &[u8], at: usize) -> &[u8; N] {
    bytes[at..at + N].try_into().unwrap()
}

/// Copies `bytes` to `room`, from `at` on, and returns where they end.
#[inline]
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

/// Masks for the unit tests: sparse, dense and extreme ones, the same on every run.
#[cfg(test)]
pub fn sample_masks() -> impl Iterator<Item = Mask> {
    let mut state = 1u64;
    let mut random = move || {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        state ^ state >> 29
    };
    let mixed = (0..3000).map(move |i| match i % 3 {
        0 => random(),
        1 => random() & random() & random(),
        _ => random() | random() | random(),
    });
    [0, 1, 1 << 63, !0].iter().copied().chain(mixed).map(Mask)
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
