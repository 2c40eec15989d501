//! Replaces literal patterns and translates bytes, in one pass.
//!
//! With `bauk` replaced by `dos`, and `k` translated to `g`:
//!
//! ```text
//! text        ok bulk bauk ok
//! translated  og bulg baug og
//! candidates  ...1....1......   the first and the last byte of a pattern fit
//! matches     ........1......   one comparison of words confirms it
//! output      og bulg dos og    translated text up to each match, and then its replacement
//! ```

use super::line_ends;
use crate::output::buffer::{Room, Writer};
use crate::simd::{BLOCK, Lookahead, Mask, WORD, is_line_end, store, window, word};
use crate::{Input, Output, Result};

/// Text is translated this many blocks ahead, since a load stalls on a store that is fresh.
const BATCH: usize = 64;

/// A rewriter that replaces `P` literal patterns, and translates `B` bytes outside them.
///
/// At each position, from left to right, the first listed pattern that matches there is replaced,
/// and the scan goes on after it. Where none does, one byte is copied, changed by the first pair
/// that names it. What has been written is never scanned again.
///
/// Patterns and replacements may have any length, and are fastest at up to eight bytes. The time
/// grows with `P` and `B`, so this suits a handful of each. A `const` one is the fastest.
///
/// ```
/// use textcore::Replace;
///
/// const WORDS: Replace<2, 1> = Replace::new([(b"<=", b" le "), (b"<", b" lt ")], [(b'a', b'A')]);
/// assert_eq!(textcore::run_in_memory("a<=b<c", |i, o| WORDS.run(i, o))?, b"A le b lt c\n");
/// # textcore::Result::<()>::Ok(())
/// ```
#[derive(Clone, Debug)]
pub struct Replace<'a, const P: usize, const B: usize> {
    patterns: [(&'a [u8], &'a [u8]); P],
    bytes: [(u8, u8); B],
    words: [Words; P],
}

/// The first words of a pattern and its replacement, and their whole lengths.
#[derive(Clone, Copy, Debug)]
struct Words {
    from: u64,
    to: u64,
    from_len: usize,
    to_len: usize,
}

impl Words {
    #[inline]
    fn is_long(&self) -> bool {
        self.from_len > WORD || self.to_len > WORD
    }

    /// Whether `text` starts with the pattern, as far as a word goes.
    #[inline(always)]
    fn start(&self, text: u64) -> bool {
        text & Mask::before(8 * self.from_len.min(WORD)).0 == self.from
    }
}

impl<'a, const P: usize> Replace<'a, P, 0> {
    /// Takes `(from, to)` pairs of strings.
    ///
    /// ```
    /// use textcore::Replace;
    ///
    /// const ASCII: Replace<2, 0> = Replace::from_strs([("þ", "th"), ("ð", "d")]);
    /// assert_eq!(textcore::run_in_memory("það", |i, o| ASCII.run(i, o))?, b"thad\n");
    /// # textcore::Result::<()>::Ok(())
    /// ```
    pub const fn from_strs(pairs: [(&'a str, &'a str); P]) -> Self {
        let mut patterns: [(&[u8], &[u8]); P] = [(&[], &[]); P];
        let mut i = 0;
        while i < P {
            patterns[i] = (pairs[i].0.as_bytes(), pairs[i].1.as_bytes());
            i += 1;
        }
        Replace::new(patterns, [])
    }
}

impl<'a, const P: usize, const B: usize> Replace<'a, P, B> {
    /// Takes two lists of `(from, to)` pairs. With no patterns, it is a plain byte translation.
    ///
    /// ```
    /// let swap = textcore::Replace::new([], [(b'A', b'T'), (b'T', b'A')]);
    /// assert_eq!(textcore::run_in_memory("GATTACA", |i, o| swap.run(i, o))?, b"GTAATCT\n");
    /// # textcore::Result::<()>::Ok(())
    /// ```
    pub const fn new(patterns: [(&'a [u8], &'a [u8]); P], bytes: [(u8, u8); B]) -> Self {
        let mut words = [Words { from: 0, to: 0, from_len: 0, to_len: 0 }; P];
        let mut i = 0;
        while i < P {
            let (from, to) = patterns[i];
            words[i] =
                Words { from: word(from), to: word(to), from_len: from.len(), to_len: to.len() };
            i += 1;
        }
        Replace { patterns, bytes, words }
    }

    /// Rewrites the rest of the input. An empty pattern is an error.
    ///
    /// ```
    /// let everywhere = textcore::Replace::new([(b"", b"x")], []);
    /// assert!(textcore::run_in_memory("a", |i, o| everywhere.run(i, o)).is_err());
    /// ```
    #[inline]
    pub fn run(&self, input: &mut Input, output: &mut Output) -> Result {
        if self.patterns.iter().any(|(from, _)| from.is_empty()) {
            return Err("cannot replace an empty pattern".into());
        }
        // Other rules take the CRs in their stride.
        let spans_lines =
            self.patterns.iter().any(|(from, _)| from.iter().any(|&byte| is_line_end(byte)));
        #[cfg(not(textcore_reads_ahead))]
        let _buffered = super::buffer(output);
        let reader = &mut *input.reader.open();
        reader.stop_counting_lines();
        let cpu = reader.cpu();
        let (mut previous, mut seen, mut more_may_come) = (reader.last_consumed(), 0, true);
        loop {
            if spans_lines {
                line_ends::unify(reader, seen, &mut previous);
            } else if reader.last_consumed() == b'\r' && reader.unread().starts_with(b"\n") {
                reader.consume(1);
            }
            let (text, len) = (reader.padded(), reader.unread().len());
            let done = {
                let writer = &mut *output.0.open();
                let done = cpu.dispatch(
                    self,
                    #[inline(always)]
                    |_, rules| rules.replace_blocks(text, len, writer),
                )?;
                done + self.replace_first(&text[done..len], more_may_come, writer)?
            };
            reader.consume(done);
            seen = len - done;
            match done {
                0 if more_may_come => more_may_come = reader.refill()?,
                0 => return Ok(()),
                _ => {}
            }
        }
    }

    /// The rule as it is stated, for what the blocks leave: long matches and the last bytes.
    /// Returns how much of `text` it has rewritten, which is nothing if it needs more to decide.
    fn replace_first(
        &self,
        text: &[u8],
        more_may_come: bool,
        output: &mut Writer,
    ) -> std::io::Result<usize> {
        for (from, to) in &self.patterns {
            if text.starts_with(from) {
                return output.append(to).map(|()| from.len());
            } else if more_may_come && from.starts_with(text) {
                return Ok(0);
            }
        }
        match text.first() {
            Some(b'\r') => output.append(&self.translate(b"\n")).map(|()| 1),
            Some(&byte) => output.append(&self.translate(&[byte])).map(|()| 1),
            None => Ok(0),
        }
    }

    /// Rewrites a batch of the blocks of `text[..len]`, which is padded, but stops at a match that
    /// does not fit a word. Returns how much that was.
    #[inline(always)]
    fn replace_blocks(&self, text: &[u8], len: usize, output: &mut Writer) -> Result<usize> {
        // A match may reach a word beyond its block.
        let blocks = BATCH.min(len.saturating_sub(WORD) / BLOCK);
        if blocks == 0 {
            return Ok(0);
        }
        let mut translated = [0; (BATCH + 2) * BLOCK];
        for at in (0..blocks).map(|i| i * BLOCK) {
            store(&mut translated, at, &self.translate::<BLOCK>(window(text, at)));
        }
        let mut done = 0;
        for at in (0..blocks).map(|i| i * BLOCK) {
            output.write_with(
                #[inline(always)]
                |room| self.emit(window(text, at), window(&translated, at), &mut done, room),
            )?;
            if done < BLOCK {
                return Ok(at + done);
            }
            done -= BLOCK;
        }
        Ok(blocks * BLOCK + done)
    }

    #[inline(always)]
    fn find_candidates(&self, block: &Lookahead) -> Mask {
        Mask::of(|i| {
            self.patterns.iter().fold(block[i] == b'\r', |any, (from, _)| {
                let last = from.len().min(WORD) - 1;
                any | (block[i] == from[0]) & (block[i + last] == from[last])
            })
        })
    }

    #[inline(always)]
    fn translate<const N: usize>(&self, text: &[u8; N]) -> [u8; N] {
        let mut result = *text;
        // Backwards, so that the first pair for a byte has the last word.
        for &(from, to) in self.bytes.iter().rev() {
            for i in 0..N {
                result[i] = if text[i] == from { to } else { result[i] };
            }
        }
        result
    }

    /// The first pattern whose first word is at `at`.
    #[inline(always)]
    fn confirm(&self, text: &[u8], at: usize) -> Option<&Words> {
        let text = u64::from_le_bytes(*window(text, at));
        // No early exit: a branch on which pattern matched would often be mispredicted.
        let first = (0..P).rfold(P, |first, i| if self.words[i].start(text) { i } else { first });
        self.words.get(first)
    }

    /// The rule that makes an LF of a CR, and of the `next` byte too if that is an LF.
    #[inline(always)]
    fn line_end(&self, next: u8) -> Words {
        let to = word(&self.translate(b"\n"));
        Words { from: 0, to, from_len: 1 + usize::from(next == b'\n'), to_len: 1 }
    }

    /// Stores the output of one block, and returns its length. It moves `done` to the end of the
    /// block or of a match that reaches beyond, or else to a match that does not fit a word.
    ///
    /// Each copy takes a whole block of text, and the next replacement overwrites the excess.
    #[inline(always)]
    fn emit(
        &self,
        block: &Lookahead,
        translated: &[u8; 3 * BLOCK],
        done: &mut usize,
        room: &mut Room,
    ) -> usize {
        let mut candidates = self.find_candidates(block);
        let mut len = 0;
        store(room, 0, window::<BLOCK>(translated, *done));
        while !candidates.is_empty() {
            let at = candidates.pop_first();
            let words = match self.confirm(block, at) {
                _ if at < *done => continue,
                Some(&words) => words,
                None if block[at] == b'\r' => self.line_end(block[at + 1]),
                None => continue,
            };
            len += at - *done;
            *done = at;
            // For constant rules that are all short, the compiler drops this test.
            if self.words.iter().any(Words::is_long) && words.is_long() {
                return len;
            }
            store(room, len, &words.to.to_le_bytes());
            len += words.to_len;
            *done += words.from_len;
            store(room, len, window::<BLOCK>(translated, *done));
        }
        let rest = BLOCK.saturating_sub(*done);
        *done += rest;
        len + rest
    }
}
