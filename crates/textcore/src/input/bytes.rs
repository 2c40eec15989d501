//! Single bytes and runs of them. These calls skip nothing, and see each line end as one LF.

use super::buffer::Reader;
use crate::{Input, Result};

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
    #[track_caller]
    pub fn read_bytes(&mut self, count: usize) -> Result<&[u8]> {
        let (mut reader, mut offset) = (self.reader.open(), 0);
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
    pub fn read_while(&mut self, mut test: impl FnMut(u8) -> bool) -> Result<&[u8]> {
        let (mut reader, mut offset) = (self.reader.open(), 0);
        self.lent.clear();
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
