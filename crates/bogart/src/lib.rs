//! Bogart Gets Disqualified: each of n friends says "F" in the chat.

use textcore::{Input, Output, Result};

/// Reads the count and that many names, and prints `NAME: F` for each. A name is any token, and
/// what follows the last one stays unread.
pub fn solve(input: &mut Input, output: &mut Output) -> Result {
    let friends: u64 = input.parse()?;
    let names = textcore::suffix_tokens(input, output, b": F\n", friends)?;
    if names < friends {
        return Err(format!("expected {} names, found {}", friends, names).into());
    }
    Ok(())
}
