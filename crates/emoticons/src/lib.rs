//! Emoticons: of each pair, keep the intended emoticon and drop the typed one.

use textcore::{Input, Keep, Output, Result, Squeeze};

/// An emoticon starts with `:`, `-` or `>`, and is 2 to 5 bytes long.
const CORRECTION: Squeeze<3> =
    Squeeze::choosing(*b":->", 2..=5).keep(Keep::FirstOfPair).pad().until_line(b"#");

/// Corrects and tidies each line, up to the one that holds only `#`.
pub fn solve(input: &mut Input, output: &mut Output) -> Result {
    // The sample straightens its curly quotes.
    input.read_as('\u{201c}', b'"')?;
    input.read_as('\u{201d}', b'"')?;
    CORRECTION.run(input, output)
}
