//! The text of values that have only `Display`.

use crate::{Output, Printable, Result, simd::store};
use std::fmt::{self, Display, Write};

/// Its start needs no allocation, which would cost more than formatting a number does.
#[derive(Default)]
pub struct Displayed {
    start: [u8; 32],
    len: usize,
    rest: String,
}

impl Displayed {
    /// The values with spaces between them.
    #[inline]
    pub fn joined(values: impl IntoIterator<Item = impl Display>) -> Displayed {
        let mut text = Displayed::default();
        for (i, value) in values.into_iter().enumerate() {
            text.rest.extend((i > 0).then(|| ' '));
            // `write!` would keep `Output::write_fmt` in each bundle, which goes by names.
            fmt::write(&mut text, format_args!("{}", value)).unwrap();
        }
        text
    }
}

impl Write for Displayed {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if self.rest.is_empty() && self.len + text.len() <= self.start.len() {
            self.len = store(&mut self.start, self.len, text.as_bytes());
        } else {
            self.rest += text;
        }
        Ok(())
    }
}

impl Printable for Displayed {
    #[inline]
    fn print_to(&self, output: &mut Output) -> Result {
        let mut writer = output.0.open();
        // A copy of a fixed length needs no call.
        writer.write_with(|room| store(room, 0, &self.start).min(self.len))?;
        Ok(writer.append(self.rest.as_bytes())?)
    }
}
