//! Replaces any number of patterns, which need not be known until the program runs.

use super::{automaton::Automaton, line_ends};
use crate::{Input, Output, Result, simd::is_line_end};
use std::borrow::Borrow;

/// A rewriter with the rules of [`Replace`](crate::Replace), for any number of pairs.
///
/// At each position, from left to right, the first listed pattern that matches there is replaced,
/// and the scan goes on after it. Where none does, one byte is copied. What has been written is
/// never scanned again.
///
/// # Complexity
///
/// For patterns of m bytes in all, building takes O(m) time and about 30 m bytes. Rewriting n bytes
/// into k takes O(n + k) time, however the patterns overlap. Both use a hash table, so the times
/// are expected ones. Streaming holds one read and twice the longest pattern.
///
/// ```
/// let printed = textcore::run_in_memory("2\ncat dog\ndog cat\ncats and dogs", |input, output| {
///     let n = input.read()?;
///     let pairs: Vec<(String, String)> = input.read_vec(n)?;
///     textcore::Dictionary::new(pairs).run(input, output)
/// })?;
/// assert_eq!(printed, b"dogs and cats\n");
/// # textcore::Result::<()>::Ok(())
/// ```
#[derive(Clone)]
pub struct Dictionary {
    pairs: Vec<(Vec<u8>, Vec<u8>)>,
    /// It is missing if the patterns are outside their limits.
    automaton: Option<Automaton>,
}

impl Dictionary {
    /// Takes `(from, to)` pairs of strings or bytes, owned or borrowed.
    ///
    /// A pattern cannot be empty, and all together may have 1 GiB. Otherwise rewriting is an error.
    pub fn new<F: AsRef<[u8]>, T: AsRef<[u8]>>(
        pairs: impl IntoIterator<Item = impl Borrow<(F, T)>>,
    ) -> Dictionary {
        let to_bytes = |(from, to): &(F, T)| (from.as_ref().to_vec(), to.as_ref().to_vec());
        let pairs: Vec<_> = pairs.into_iter().map(|pair| to_bytes(pair.borrow())).collect();
        let patterns: Vec<_> = pairs.iter().map(|(from, _)| &from[..]).collect();
        Dictionary { automaton: Automaton::new(&patterns), pairs }
    }

    /// Rewrites the rest of the input. Unless a pattern holds an LF, each line is written before
    /// the next is waited for.
    ///
    /// If only blanks are left of the line on which the last value stood, it starts on the next.
    pub fn run(&self, input: &mut Input, output: &mut Output) -> Result {
        let automaton = self.automaton()?;
        let longest = self.pairs.iter().map(|(from, _)| from.len()).max().unwrap_or(0);
        let spans_lines = self.pairs.iter().any(|(from, _)| from.contains(&b'\n'));
        #[cfg(not(textcore_reads_ahead))]
        let _buffered = super::buffer(output);
        let reader = &mut *input.reader.open();
        reader.stop_counting_lines();
        // If only blanks follow the last value that was read, the text starts on the next line.
        if !is_line_end(reader.last_consumed()) {
            let blanks = reader.past_blanks(0)?;
            if reader.byte(blanks)?.map_or(false, is_line_end) {
                reader.consume(blanks + 1);
            }
        }
        let (mut previous, mut has_ended) = (reader.last_consumed(), false);
        // This much of the unread text is from earlier reads. It is not looked at again, since
        // with a long pattern it may wait for many more.
        let mut held = 0;
        loop {
            line_ends::unify(reader, held, &mut previous);
            let text = reader.unread();
            let last_line_end = text[held..].iter().rposition(|&byte| byte == b'\n');
            let (text, decided) = match last_line_end.map(|at| held + at) {
                _ if has_ended => (text, text.len()),
                Some(last) if !spans_lines => (&text[..=last], last + 1),
                // The undecided end is searched again, so it must not be the greater part.
                _ if text.len() >= 2 * longest => (text, text.len() - longest),
                _ => (&text[..0], 0),
            };
            let done = self.rewrite_start(automaton, text, decided, |part| output.write(part))?;
            reader.consume(done);
            if has_ended {
                return Ok(());
            }
            held = reader.unread().len();
            has_ended = !reader.refill()?;
        }
    }

    /// Returns `text` rewritten. Unlike the input, it is not cleaned, and gets no last line end.
    ///
    /// ```
    /// let swap = textcore::Dictionary::new([("<", ">"), (">", "<")]);
    /// assert_eq!(swap.rewrite("<<a>")?, b">>a<");
    /// # textcore::Result::<()>::Ok(())
    /// ```
    pub fn rewrite(&self, text: impl AsRef<[u8]>) -> Result<Vec<u8>> {
        let text = text.as_ref();
        let mut result = Vec::with_capacity(text.len());
        self.rewrite_start(self.automaton()?, text, text.len(), |part| {
            result.extend_from_slice(part);
            Ok(())
        })?;
        Ok(result)
    }

    fn automaton(&self) -> Result<&Automaton> {
        let limits = "cannot replace an empty pattern, or more than 1 GiB of them";
        Ok(self.automaton.as_ref().ok_or(limits)?)
    }

    /// Writes what the first `decided` bytes of `text` come to. Returns how many bytes that took,
    /// which is more if the last match reaches beyond them.
    fn rewrite_start(
        &self,
        automaton: &Automaton,
        text: &[u8],
        decided: usize,
        mut write: impl FnMut(&[u8]) -> Result,
    ) -> Result<usize> {
        let mut done = 0;
        for &(start, index) in automaton.find_backwards(text).iter().rev() {
            if (done..decided).contains(&start) {
                let (from, to) = &self.pairs[index];
                write(&text[done..start])?;
                write(to)?;
                done = start + from.len();
            }
        }
        let end = done.max(decided);
        write(&text[done..end])?;
        Ok(end)
    }
}
