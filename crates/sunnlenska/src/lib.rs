//! Sunnlenska: northern Icelandic, as a southerner would say it.

use textcore::{Input, Output, Replace, Result};

/// These change even inside a longer word, but not when they start with a capital.
const WORDS: [(&[u8], &[u8]); 2] = [(b"flatbaka", b"petsa"), (b"bauk", b"dos")];
const NO_BREAK_SPACE: (&[u8], &[u8]) = ("\u{a0}".as_bytes(), b" ");
/// These change wherever no word has. What has been written is not read again.
const LETTERS: [(u8, u8); 2] = [(b'k', b'g'), (b'y', b'u')];
const SOUTHERN: Replace<3, 2> = Replace::new([WORDS[0], WORDS[1], NO_BREAK_SPACE], LETTERS);

/// Replaces the words wherever they occur, and the letters everywhere else. A no-break space
/// counts as a space.
pub fn solve(input: &mut Input, output: &mut Output) -> Result {
    SOUTHERN.run(input, output)
}
