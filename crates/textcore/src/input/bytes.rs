//! Single bytes and runs of them. These calls skip nothing, and see each line end as one LF.

use super::buffer::Reader;
use crate::{Input, Result};
use std::panic::Location;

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
        self.reader.with(|reader| Ok(next_byte(reader, 0)?.map(|(byte, _)| byte)))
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
        let (lent, caller) = (&mut self.lent, Location::caller());
        lent.clear();
        self.reader.with(move |reader| {
            let mut offset = 0;
            while lent.len() < count {
                let (byte, end) = next_byte(reader, offset)?.ok_or_else(|| {
                    let message = format!("expected {} bytes, found {}", count, lent.len());
                    reader.error_at(0, message, caller)
                })?;
                lent.push(byte);
                offset = end;
            }
            reader.consume(offset);
            Ok(&lent[..])
        })
    }

    /// The bytes up to the first that fails `test`, or up to the end of the input. They may be none.
    ///
    /// ```
    /// let mut input = textcore::Input::new(&b"a12b3"[..]);
    /// assert_eq!(input.read_while(|byte| byte.is_ascii_alphabetic())?, b"a");
    /// assert_eq!(input.read_while(|byte| byte.is_ascii_digit())?, b"12");
    /// assert_eq!(input.read_while(|byte| byte == b' ')?, b"");
    /// # textcore::Result::<()>::Ok(())
    /// ```
    pub fn read_while(&mut self, mut test: impl FnMut(u8) -> bool) -> Result<&[u8]> {
        let lent = &mut self.lent;
        lent.clear();
        self.reader.with(move |reader| {
            let mut offset = 0;
            while let Some((byte, end)) = next_byte(reader, offset)?.filter(|next| test(next.0)) {
                lent.push(byte);
                offset = end;
            }
            reader.consume(offset);
            Ok(&lent[..])
        })
    }
}

/// The first byte that counts from `offset` on, and the offset after it.
#[inline]
fn next_byte(reader: &mut Reader, offset: usize) -> Result<Option<(u8, usize)>> {
    let offset = reader.past_crlf(offset)?;
    Ok(reader.byte(offset)?.map(|byte| (if byte == b'\r' { b'\n' } else { byte }, offset + 1)))
}
