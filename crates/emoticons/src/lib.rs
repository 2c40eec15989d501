//! Of each pair of emoticons, keep the intended one.

use textcore::{Input, Keep, Output, Result, Squeeze};

/// An emoticon is a token of 2 to 5 bytes that starts with `:`, `-` or `>`. Of two in a row, the
/// first was meant and the second was typed. The one that stays has a space on each side, words
/// have one between them, and a line with just `#` ends the input.
const CORRECT: Squeeze<3> =
    Squeeze::choosing(*b":->", 2..=5).keep(Keep::FirstOfPair).pad().until_line(b"#");

/// Straightens curly quotes, as the sample does, and corrects each line.
pub fn solve(input: &mut Input, output: &mut Output) -> Result {
    input.read_as('\u{201c}', b'"')?;
    input.read_as('\u{201d}', b'"')?;
    CORRECT.run(input, output)
}
