//! Single bytes and runs of them. These calls skip nothing, and see each line end as one LF.

use super::{buffer::Reader, lend::lend};
use crate::{Input, Result, simd::find};

impl Input<'_> {
    /// The next byte, which stays unread, or `None` at the end of the input.
    ///
    /// ```
    /// let mut input = textcore::Input::new(&b"12 +"[..]);
    /// assert_eq!(input.read::<u8>()?, 12);
    /// assert_eq!(input.peek_byte()?, Some(b' '));
    /// # textcore::Result::<()>::Ok(())
    /// ```
    #[inline]
    pub fn peek_byte(&mut self) -> Result<Option<u8>> {
        Ok(next_byte(&mut self.reader.open(), 0)?.map(|(byte, _)| byte))
    }

    /// The next `count` bytes. It is an error if the input ends before them.
    ///
    /// ```
    /// let mut input = textcore::Input::new(&b"5:ab cd3:xyz"[..]);
    /// let len = input.scan("{}:")?;
    /// assert_eq!(input.read_bytes(len)?, b"ab cd");
    /// # textcore::Result::<()>::Ok(())
    /// ```
    #[inline]
    #[track_caller]
    pub fn read_bytes(&mut self, count: usize) -> Result<&[u8]> {
        let (mut reader, mut offset) = (self.reader.open(), 0);
        let is_plain = count <= reader.unread().len()
            && reader.last_consumed() != b'\r'
            && find(reader.padded(), 0..count, |byte| byte == b'\r').is_none();
        if is_plain {
            let bytes = lend(&reader, 0..count, &mut self.lent);
            reader.consume(count);
            return Ok(bytes);
        }
        self.lent.clear();
        while self.lent.len() < count {
            let (byte, end) = match next_byte(&mut reader, offset)? {
                Some(next) => next,
                None => return Err(reader.mismatch_at_end(&format!("{} bytes", count))),
            };
            self.lent.push(byte);
            offset = end;
        }
        reader.consume(offset);
        Ok(&self.lent)
    }

    /// The bytes up to the first that fails `test`, or up to the end of the input. There may be
    /// none.
    ///
    /// ```
    /// let mut input = textcore::Input::new(&b"a12b3"[..]);
    /// assert_eq!(input.read_while(|byte| byte.is_ascii_alphabetic())?, b"a");
    /// assert_eq!(input.read_while(|byte| byte.is_ascii_digit())?, b"12");
    /// assert_eq!(input.read_while(|byte| byte == b' ')?, b"");
    /// # textcore::Result::<()>::Ok(())
    /// ```
    #[inline]
    pub fn read_while(&mut self, mut test: impl FnMut(u8) -> bool) -> Result<&[u8]> {
        let mut reader = self.reader.open();
        // Up to the first CR, the bytes in the buffer are the ones to give.
        let plain = if reader.last_consumed() == b'\r' { &[] } else { reader.unread() };
        let mut offset = plain.iter().take_while(|&&byte| byte != b'\r' && test(byte)).count();
        let has_failed = plain.get(offset).map_or(false, |&byte| byte != b'\r');
        lend(&reader, 0..offset, &mut self.lent);
        self.lent.truncate(offset);
        if has_failed {
            reader.consume(offset);
            return Ok(&self.lent);
        }
        while let Some((byte, end)) = next_byte(&mut reader, offset)?.filter(|next| test(next.0)) {
            self.lent.push(byte);
            offset = end;
        }
        reader.consume(offset);
        Ok(&self.lent)
    }
}

/// The first byte that counts from `offset` on, and the offset after it.
#[inline]
fn next_byte(reader: &mut Reader, offset: usize) -> Result<Option<(u8, usize)>> {
    let offset = reader.past_crlf(offset)?;
    Ok(reader.byte(offset)?.map(|byte| (if byte == b'\r' { b'\n' } else { byte }, offset + 1)))
}
