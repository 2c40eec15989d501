//! Sets of positions in a block, and their arithmetic.
//!
//! The worked lines show bit 0 on the left, under the text that it describes. So `<<` and the
//! carries of a sum move to the right, towards later bytes.

use super::{BLOCK, LAST, before, positions};
use std::ops::{BitAnd, BitOr, Not};

/// Bit `i` says something about byte `i` of a block.
#[derive(Clone, Copy)]
#[cfg_attr(test, derive(Debug, PartialEq))]
pub struct Mask(pub u64);

impl Mask {
    pub const EMPTY: Mask = Mask(0);

    /// The positions that pass `test`.
    #[inline(always)]
    pub fn of(test: impl Fn(usize) -> bool) -> Mask {
        Mask(positions(test))
    }

    /// The positions before `end`.
    #[inline]
    pub fn before(end: usize) -> Mask {
        Mask(before(end))
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn has(self, position: usize) -> bool {
        self.0 >> position & 1 == 1
    }

    #[inline]
    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The position after the last one in the mask, or 0 if it is empty.
    #[inline]
    pub fn end(self) -> usize {
        BLOCK - self.0.leading_zeros() as usize
    }

    /// Removes the first position and returns it, or returns `BLOCK` if there is none.
    #[inline]
    pub fn pop_first(&mut self) -> usize {
        let position = self.0.trailing_zeros() as usize;
        self.0 &= self.0.wrapping_sub(1);
        position
    }

    /// The position after each one. `carry` says whether the byte before the block counts too.
    #[inline]
    pub fn successors(self, carry: bool) -> Mask {
        Mask(self.0 << 1 | u64::from(carry))
    }

    /// The position before each one.
    #[inline]
    pub fn predecessors(self) -> Mask {
        Mask(self.0 >> 1)
    }

    /// The positions that are the first of `length` in a row. A length of 0 counts as 1.
    ///
    /// ```text
    /// self          11.1111.111
    /// & itself >> 1 1..111..11.   two in a row
    /// & itself >> 1 ...11...1..   three in a row
    /// ```
    #[inline]
    pub fn runs_of(self, mut length: usize) -> Mask {
        let mut starts = self.0;
        while length > 1 {
            starts &= starts >> (length / 2);
            length -= length / 2;
        }
        Mask(starts)
    }

    /// The positions up to which the mask has an odd number, found in six doublings.
    ///
    /// ```text
    /// self    .1..1.1...1.
    /// result  .111..1111..
    /// ```
    #[inline]
    pub fn odd_so_far(self) -> Mask {
        Mask((0..6).fold(self.0, |odd, step| odd ^ odd << (1 << step)))
    }

    /// The rest of each run from one of `starts` on. A run holds at most one of them.
    /// A start that is added to its run carries through all of it, and clears it.
    ///
    /// ```text
    /// self    11.1111.11
    /// starts  ....1.....
    /// sum     11.1...111
    /// result  ....111...   self & !sum
    /// ```
    #[inline]
    pub fn runs_from(self, starts: Mask) -> Mask {
        Mask(self.0 & !self.0.wrapping_add(starts.0))
    }

    /// For each position, the next of `events`, which include them all and end before `LAST`.
    /// `waiting` is whether a position has no next event yet, from one block to the next.
    ///
    /// ```text
    /// events  1...1..1..1.
    /// self    ....1.......
    /// gaps    .111.11.11.1
    /// sum     .111...111.1   gaps + (self << 1): the carry stops at the next event
    /// result  .......1....   sum & events
    /// ```
    #[inline]
    pub fn next_among(self, events: Mask, waiting: &mut bool) -> Mask {
        let gaps = !events & Mask::before(LAST);
        let sum = Mask(gaps.0 + self.successors(*waiting).0);
        *waiting = sum.has(LAST);
        sum & events
    }
}

impl BitAnd for Mask {
    type Output = Mask;

    #[inline]
    fn bitand(self, other: Mask) -> Mask {
        Mask(self.0 & other.0)
    }
}

impl BitOr for Mask {
    type Output = Mask;

    #[inline]
    fn bitor(self, other: Mask) -> Mask {
        Mask(self.0 | other.0)
    }
}

impl Not for Mask {
    type Output = Mask;

    #[inline]
    fn not(self) -> Mask {
        Mask(!self.0)
    }
}

#[cfg(test)]
impl Mask {
    /// The plain loop that the tests hold each trick against.
    pub fn by_loop(mut test: impl FnMut(usize) -> bool) -> Mask {
        Mask((0..BLOCK).map(|i| u64::from(test(i)) << i).sum())
    }
}

#[cfg(test)]
mod tests {
    use crate::simd::{BLOCK, LAST, Mask, sample_masks};

    #[test]
    fn positions() {
        for end in 0..70 {
            assert_eq!(Mask::before(end), Mask::by_loop(|i| i < end));
        }
        for mut mask in sample_masks() {
            let positions: Vec<usize> = (0..BLOCK).filter(|&i| mask.has(i)).collect();
            assert_eq!(mask.end(), positions.last().map_or(0, |last| last + 1));
            assert_eq!(mask.successors(true), Mask::by_loop(|i| i == 0 || mask.has(i - 1)));
            assert_eq!(mask.predecessors(), Mask::by_loop(|i| i < LAST && mask.has(i + 1)));
            for position in positions.into_iter().chain([BLOCK]) {
                assert_eq!(mask.pop_first(), position);
            }
        }
    }

    #[test]
    fn runs_of() {
        for (mask, length) in sample_masks().zip((1..=BLOCK).cycle()) {
            let is_run = |start| (start..start + length).all(|i| i < BLOCK && mask.has(i));
            assert_eq!(mask.runs_of(length), Mask::by_loop(is_run));
        }
    }

    #[test]
    fn odd_so_far() {
        for mask in sample_masks() {
            let is_odd = |end| (0..=end).filter(|&i| mask.has(i)).count() % 2 == 1;
            assert_eq!(mask.odd_so_far(), Mask::by_loop(is_odd));
        }
    }

    #[test]
    fn runs_from() {
        for (runs, wishes) in sample_masks().zip(sample_masks().skip(1)) {
            let (mut starts, mut inside) = (Mask::EMPTY, false);
            let expected = Mask::by_loop(|i| {
                starts.0 |= u64::from(runs.has(i) && wishes.has(i) && !inside) << i;
                inside = runs.has(i) && (inside || wishes.has(i));
                inside
            });
            assert_eq!(runs.runs_from(starts), expected);
        }
    }

    #[test]
    fn next_among() {
        let (mut waiting, mut expected_waiting) = (false, false);
        for (events, wishes) in sample_masks().zip(sample_masks().skip(1)) {
            let events = events & Mask::before(LAST);
            let expected = Mask::by_loop(|i| {
                events.has(i) && std::mem::replace(&mut expected_waiting, wishes.has(i))
            });
            assert_eq!((events & wishes).next_among(events, &mut waiting), expected);
            assert_eq!(waiting, expected_waiting);
        }
    }
}
