//! Finds the ends of tokens, and makes values of them by the slow path.

use super::buffer::{NO_BREAK_SPACE, Reader, Tail};
use super::lend::{COPIED, lend};
use crate::simd::{BLOCK, is_separator, positions, window};
use crate::{Input, Result};
use std::{any::type_name, str};

impl Reader<'_> {
    /// The next value. `short` is its fast path, as for `short_token`, and the rest are as for
    /// `convert`.
    #[inline(always)]
    #[track_caller]
    pub fn value<T>(
        &mut self,
        short: impl FnOnce(&Tail, usize) -> Option<T>,
        find_end: fn(&mut Self, usize) -> Result<usize>,
        name: &str,
        convert: fn(&[u8]) -> Option<T>,
    ) -> Result<T> {
        // Where the input comes line by line, the first token of each would miss the fast path.
        #[cfg(not(textcore_reads_ahead))]
        if let [] | [b'\n'] | [b' ' | b'\r', b'\n'] = self.unread() {
            self.byte(self.unread().len())?;
        }
        match self.short_token(short) {
            Some(value) => Ok(value),
            None => self.convert(find_end, name, convert),
        }
    }

    /// The first offset from `offset` on that is not within a token.
    pub fn token_end(&mut self, mut offset: usize) -> Result<usize> {
        while self.separator_len(offset)? == 0 && offset < self.unread().len() {
            let block: &[u8; BLOCK] = window(self.padded(), offset + 1);
            let ends = positions(|i| is_separator(block[i]) | (block[i] == 0xc2));
            offset = self.unread().len().min(offset + 1 + ends.trailing_zeros() as usize);
        }
        Ok(offset)
    }

    /// The same, but it stops after a block that starts no `T`. So a solver that tries a number at
    /// each byte of a long token takes linear time.
    pub fn number_end<T: str::FromStr>(&mut self, start: usize) -> Result<usize> {
        let is_in_token = |&byte: &u8| !is_separator(byte) && byte != NO_BREAK_SPACE[1];
        match self.unread().get(start..start + BLOCK).filter(|it| it.iter().all(is_in_token)) {
            // A float may have been cut after its `e` or `e-`.
            Some(block) if parse::<T>(block).or_else(|| parse(&block[..BLOCK - 2])).is_none() => {
                Ok(start + BLOCK)
            }
            _ => self.token_end(start),
        }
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

    /// The slow path of every value. If `convert` makes a value of the text from the next token on,
    /// that text is consumed. Otherwise the error says that the type of this `name` was expected.
    #[cold]
    #[track_caller]
    fn convert<T>(
        &mut self,
        find_end: fn(&mut Self, usize) -> Result<usize>,
        name: &str,
        convert: fn(&[u8]) -> Option<T>,
    ) -> Result<T> {
        let start = self.token_start()?;
        let end = find_end(self, start)?;
        match convert(&self.unread()[start..end]) {
            Some(value) if start < end => {
                self.consume(end);
                Ok(value)
            }
            _ => Err(self.mismatch(&format!("type {}", name), start..end)),
        }
    }
}

/// The last `len` bytes of `tail`, if all of that is ASCII.
#[inline(always)]
#[allow(unsafe_code)]
pub fn ascii(tail: &Tail, len: usize) -> Option<&str> {
    let text = tail.get(BLOCK.wrapping_sub(len)..)?;
    // SAFETY: ASCII is valid UTF-8.
    (positions(|i| !tail[i].is_ascii()) == 0).then(|| unsafe { str::from_utf8_unchecked(text) })
}

impl Input<'_> {
    /// Whether no token is left. This only asks: the blanks and the empty lines stay unread.
    ///
    /// ```
    /// assert!(textcore::Input::new(&b" \n\t\n"[..]).at_end()?);
    /// assert!(!textcore::Input::new(&b" \n x"[..]).at_end()?);
    /// # textcore::Result::<()>::Ok(())
    /// ```
    #[inline]
    pub fn at_end(&mut self) -> Result<bool> {
        let mut reader = self.reader.open();
        Ok(!reader.has_seen_token() && reader.token_start()? == reader.unread().len())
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
        let (mut reader, lent) = (self.reader.open(), &mut self.lent);
        lent.clear();
        let copy = |tail: &Tail, len| {
            let end: &[u8; COPIED] = window(tail, BLOCK - COPIED);
            lent.extend_from_slice(end);
            let may_part = end.iter().fold(false, |any, &byte| any | (byte == NO_BREAK_SPACE[0]));
            COPIED.checked_sub(len).filter(|_| !may_part)
        };
        if let Some(start) = reader.short_token(copy) {
            return Ok(Some(&lent[start..]));
        }
        let start = reader.token_start()?;
        let end = reader.token_end(start)?;
        if start == end {
            return Ok(None);
        }
        let token = lend(&reader, start..end, lent);
        reader.consume(end);
        Ok(Some(token))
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
    #[inline]
    #[track_caller]
    pub fn parse<T: str::FromStr>(&mut self) -> Result<T> {
        self.reader.open().value(parse_tail, Reader::token_end, type_name::<T>(), parse)
    }
}

#[inline(always)]
pub fn parse_tail<T: str::FromStr>(tail: &Tail, len: usize) -> Option<T> {
    T::from_str(ascii(tail, len)?).ok()
}

pub fn parse<T: str::FromStr>(text: &[u8]) -> Option<T> {
    T::from_str(str::from_utf8(text).ok()?).ok()
}
