//! Finds tokens: short ones by a mask of their edges, and any other by a search.

use super::buffer::Reader;
use crate::simd::{BLOCK, before, is_separator, positions, window};
use crate::{Input, Result};
use std::{any::type_name, panic::Location, str};

pub const NO_BREAK_SPACE: &[u8] = b"\xc2\xa0";

/// The bytes that end where a short token ends.
pub type Tail = [u8; BLOCK];

/// Finds the end of the value that starts at an offset.
pub type FindEnd<'a> = fn(&mut Reader<'a>, usize) -> Result<usize>;

impl Reader<'_> {
    /// Consumes the next token if it is ASCII and ends within a block, and returns its length with
    /// the bytes that end where it ends.
    ///
    /// One scan serves all the tokens of a block, so none waits for the length of the one before.
    ///
    /// ```text
    /// text   ·12··345↵6
    /// edges  .1.1.1..11   each token takes two of them
    /// ```
    #[inline(always)]
    pub fn short_token(&mut self) -> Option<(&Tail, usize)> {
        if without_first(self.edges) == 0 {
            self.scan_edges()?;
        }
        let later = without_first(self.edges);
        let len = later.trailing_zeros() - self.edges.trailing_zeros();
        self.start = self.scanned + later.trailing_zeros() as usize;
        self.edges = without_first(later);
        Some((window(&self.bytes, self.start - BLOCK), len as usize))
    }

    /// Finds the edges in the next block, and fails unless a whole token lies in it.
    #[inline(never)]
    fn scan_edges(&mut self) -> Option<()> {
        let block: &[u8; BLOCK] = window(&self.bytes, self.start);
        let tokens = !positions(|i| is_separator(block[i]));
        let plain = positions(|i| !block[i].is_ascii()).trailing_zeros() as usize;
        self.edges = (tokens ^ tokens << 1) & before(plain.min(self.end - self.start));
        self.scanned = self.start;
        (without_first(self.edges) != 0).then(|| ())
    }

    /// As `short_token`, as text.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn short_text(&mut self) -> Option<&str> {
        let (tail, len) = self.short_token()?;
        // SAFETY: a short token is ASCII.
        Some(unsafe { str::from_utf8_unchecked(&tail[BLOCK - len..]) })
    }

    /// The length of the blank or the half of a line end that stands at `offset`, or else 0.
    pub fn separator_len(&mut self, offset: usize) -> Result<usize> {
        Ok(match self.byte(offset)? {
            Some(byte) if byte.is_ascii() => is_separator(byte).into(),
            _ => NO_BREAK_SPACE.len() * usize::from(self.has(offset, NO_BREAK_SPACE)?),
        })
    }

    /// The offset of the next token, or else of the end of the input.
    pub fn token_start(&mut self) -> Result<usize> {
        let mut offset = self.next_token.saturating_sub(self.start);
        while let len @ 1..=2 = self.separator_len(offset)? {
            offset += len;
        }
        // This keeps a loop that asks before each of many empty lines linear. It must stay true if
        // a read gives back what it has consumed.
        if self.mark.unwrap_or(self.start) == self.start {
            self.next_token = self.start + offset;
        }
        Ok(offset)
    }

    /// The first offset from `offset` on whose byte `is_wanted`, or else the end of the input.
    pub fn search(&mut self, mut offset: usize, is_wanted: impl Fn(u8) -> bool) -> Result<usize> {
        while self.byte(offset)?.map_or(false, |byte| !is_wanted(byte)) {
            let block: &[u8; BLOCK] = window(self.padded(), offset);
            let step = positions(|i| is_wanted(block[i])).trailing_zeros() as usize;
            offset = self.unread().len().min(offset + step);
        }
        Ok(offset)
    }

    /// The first offset from `offset` on that is not within a token.
    pub fn token_end(&mut self, mut offset: usize) -> Result<usize> {
        while self.separator_len(offset)? == 0 && offset < self.unread().len() {
            offset = self.search(offset + 1, |it| is_separator(it) | (it == NO_BREAK_SPACE[0]))?;
        }
        Ok(offset)
    }

    /// The end of the character at `start`. The leading ones of its first byte are its length.
    pub fn character_end(&mut self, start: usize) -> Result<usize> {
        let len = self.byte(start)?.map_or(0, |first| first.leading_ones().max(1) as usize);
        let mut end = start + len.min(1);
        while end < start + len && self.byte(end)?.map(u8::leading_ones) == Some(1) {
            end += 1;
        }
        Ok(end)
    }
}

/// Clears the lowest bit.
#[inline]
fn without_first(bits: u64) -> u64 {
    bits & bits.wrapping_sub(1)
}

impl<'a> Input<'a> {
    /// Whether no token is left. This only asks: the blanks and the empty lines stay unread.
    ///
    /// ```
    /// assert!(textcore::Input::new(&b" \n\t\n"[..]).at_end()?);
    /// assert!(!textcore::Input::new(&b" \n x"[..]).at_end()?);
    /// # textcore::Result::<()>::Ok(())
    /// ```
    #[inline]
    pub fn at_end(&mut self) -> Result<bool> {
        self.reader
            .with(|reader| Ok(reader.edges == 0 && reader.token_start()? == reader.unread().len()))
    }

    /// The next token, or `None` if there is none.
    ///
    /// ```
    /// let mut input = textcore::Input::new(&b"\n one\t"[..]);
    /// assert_eq!(input.token()?, Some(&b"one"[..]));
    /// assert_eq!(input.token()?, None);
    /// # textcore::Result::<()>::Ok(())
    /// ```
    #[inline]
    pub fn token(&mut self) -> Result<Option<&[u8]>> {
        let lent = &mut self.lent;
        lent.clear();
        let len = self.reader.with(|reader| -> Result<usize> {
            // A copy of a fixed length needs no call.
            if let Some((tail, len)) = reader.short_token() {
                lent.extend_from_slice(tail);
                return Ok(len);
            }
            let start = reader.token_start()?;
            let end = reader.token_end(start)?;
            lent.extend_from_slice(&reader.unread()[start..end]);
            reader.consume(if start < end { end } else { 0 });
            Ok(end - start)
        })?;
        Ok((len > 0).then(move || &lent[lent.len() - len..]))
    }

    /// The next token as any type that [`str::parse`] knows. Junk, overflow and the end of the
    /// input are errors that name the type and quote what was found.
    ///
    /// This is for types that [`read`](Self::read) does not know, such as `bool` or `IpAddr`.
    ///
    /// ```
    /// let mut input = textcore::Input::new(&b"true ::1"[..]);
    /// assert!(input.parse::<bool>()?);
    /// assert!(input.parse::<std::net::IpAddr>()?.is_loopback());
    /// # textcore::Result::<()>::Ok(())
    /// ```
    #[track_caller]
    pub fn parse<T: str::FromStr>(&mut self) -> Result<T> {
        self.convert(Reader::token_end, type_name::<T>(), parse)
    }

    /// The slow path of every value. If `convert` makes a value of the text from the next token on,
    /// that text is consumed. Otherwise the error says that the type of this `name` was expected.
    #[track_caller]
    pub(crate) fn convert<T>(
        &mut self,
        find_end: FindEnd<'a>,
        name: &str,
        convert: fn(&[u8]) -> Option<T>,
    ) -> Result<T> {
        let caller = Location::caller();
        self.reader.with(|reader| {
            let start = reader.token_start()?;
            let end = find_end(reader, start)?;
            let text = Some(&reader.unread()[start..end]).filter(|text| !text.is_empty());
            let value = text.and_then(convert);
            let value = value.ok_or_else(|| reader.not_a(name, start..end, caller))?;
            reader.consume(end);
            Ok(value)
        })
    }
}

pub fn parse<T: str::FromStr>(text: &[u8]) -> Option<T> {
    T::from_str(str::from_utf8(text).ok()?).ok()
}
