//! Values that are cut out of the input by a pattern.

use super::{fields::Fields, scan_short::scan_short, scanner::scan};
use crate::{Input, Result};

impl Input<'_> {
    /// Skips blanks and line ends, and reads what `pattern` describes. `T` is one
    /// [`Field`](crate::Field), or a tuple or an array with one for each `{}` and `{N}`.
    ///
    /// ```
    /// let mut input = textcore::Input::new(&b"p = (-3, 0.5)\nPort Town,8 R10 0945 4.57"[..]);
    /// let (name, x, y): (String, i32, f64) = input.scan("{} = ({}, {})")?;
    /// assert_eq!((&*name, x, y), ("p", -3, 0.5));
    /// assert_eq!(input.scan::<(String, u8)>("{},{}")?, ("Port Town".into(), 8));
    /// assert_eq!(input.scan::<(char, u8)>("{}{}")?, ('R', 10));
    /// assert_eq!(input.scan::<[u8; 2]>("{2}{2}")?, [9, 45]);
    ///
    /// assert!(input.scan::<u8>("{}").is_err());
    /// assert_eq!(input.scan::<f64>("{}")?, 4.57);
    /// # textcore::Result::<()>::Ok(())
    /// ```
    ///
    /// The [crate's page](crate#patterns) says what each part of a pattern matches.
    ///
    /// A mismatch is an error. The text then stays unread, so another pattern can be tried.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub fn scan<T: Fields>(&mut self, pattern: &str) -> Result<T> {
        let reader = &mut *self.reader.open();
        if let Some(values) = scan_short(reader, pattern) {
            return Ok(values);
        }
        scan(reader, pattern)
    }
}
