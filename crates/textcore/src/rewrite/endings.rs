//! A filter on the last bytes of some patterns, which skips text faster than an automaton can.

use crate::simd::window;
use std::convert::TryInto;

/// The most bytes that the filter looks at. It takes fewer if a pattern is shorter.
const WIDEST: usize = 4;

#[derive(Clone)]
pub struct Endings {
    /// This keeps the bytes that count, which are the highest of a little-endian word.
    mask: u32,
    /// For each hash of an ending, whether some pattern has it.
    is_known: Box<[bool; 1 << 16]>,
}

impl Endings {
    /// No pattern may be empty.
    pub fn new(patterns: &[&[u8]]) -> Endings {
        let width = patterns.iter().map(|pattern| pattern.len()).fold(WIDEST, usize::min);
        let mut endings = Endings {
            mask: u32::MAX << (8 * (WIDEST - width)),
            is_known: vec![false; 1 << 16].into_boxed_slice().try_into().unwrap(),
        };
        for pattern in patterns {
            let mut ending = [0; WIDEST];
            ending[WIDEST - width..].copy_from_slice(&pattern[pattern.len() - width..]);
            endings.is_known[endings.hash(&ending)] = true;
        }
        endings
    }

    /// The top bits of a product with the golden ratio.
    fn hash(&self, ending: &[u8; WIDEST]) -> usize {
        ((u32::from_le_bytes(*ending) & self.mask).wrapping_mul(0x9e37_79b1) >> 16) as usize
    }

    /// The last position of `text` at which a pattern may end.
    #[inline]
    pub fn last_in(&self, mut text: &[u8]) -> Option<usize> {
        // A round of fixed length is unrolled, and needs one bounds check.
        const ROUND: usize = 16;
        while let Some(start) = text.len().checked_sub(ROUND + WIDEST) {
            let bytes: &[u8; ROUND + WIDEST] = window(text, start);
            for at in (1..ROUND + 1).rev() {
                if self.is_known[self.hash(window(bytes, at))] {
                    return Some(start + at + WIDEST);
                }
            }
            text = &text[..start + WIDEST];
        }
        // The first few bytes are not worth filtering.
        Some(text.len()).filter(|&end| end > 0)
    }
}
