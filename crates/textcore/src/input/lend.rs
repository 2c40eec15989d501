//! Copies text out of the reader, which cannot lend its own, since another handle may move that.

use super::buffer::Reader;
use crate::simd::window;
use std::ops::Range;

/// A copy of a fixed length needs no call, and this length holds most tokens.
pub const COPIED: usize = 32;

/// The text at these offsets, as a part of `lent`.
#[inline(always)]
pub fn lend<'l>(reader: &Reader, place: Range<usize>, lent: &'l mut Vec<u8>) -> &'l [u8] {
    lent.clear();
    if place.len() <= COPIED {
        lent.extend_from_slice(window::<COPIED>(reader.padded(), place.start));
    } else {
        lent.extend_from_slice(&reader.padded()[place.clone()]);
    }
    &lent[..place.len()]
}
