//! The white space and the comments between tokens.

use crate::error::Result;
use crate::source::text::Text;
use crate::source::tokens::{Token, TokenKind, lex};
use std::ops::Range;

/// What lies between two tokens or single brackets. It may be empty.
pub struct Gap {
    pub range: Range<usize>,
    pub before: Side,
    pub after: Side,
}

/// What stands on one side of a gap.
#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    /// The start or the end of the text.
    Edge,
    Opening {
        is_module: bool,
    },
    Closing,
    Other,
}

impl Gap {
    /// Whether it is at an end of the text or just within brackets, where no blank line belongs.
    pub fn is_tight(&self) -> bool {
        matches!(self.before, Side::Edge | Side::Opening { .. })
            || matches!(self.after, Side::Edge | Side::Closing)
    }
}

/// All gaps of a text, in order.
pub fn gaps(text: &Text) -> Result<Vec<Gap>> {
    let mut sides = vec![(0..0, Side::Edge)];
    add_sides(&lex(text)?, &mut sides);
    sides.push((text.len()..text.len(), Side::Edge));
    let between = |pair: &[(Range<usize>, Side)]| Gap {
        range: pair[0].0.end..pair[1].0.start,
        before: pair[0].1,
        after: pair[1].1,
    };
    Ok(sides.windows(2).map(between).collect())
}

fn add_sides(tokens: &[Token], sides: &mut Vec<(Range<usize>, Side)>) {
    for (at, token) in tokens.iter().enumerate() {
        let Range { start, end } = token.span.range();
        // The tokens of a doc comment all have the comment's range, so the first stands for all.
        if sides.last().is_some_and(|(last, _)| last.end > start) {
            continue;
        }
        if token.kind == TokenKind::Group {
            let is_module = token.is("{") && ends_in_module_heading(&tokens[..at]);
            sides.push((start..start + 1, Side::Opening { is_module }));
            add_sides(token.inner(), sides);
            sides.push((end - 1..end, Side::Closing));
        } else {
            sides.push((start..end, Side::Other));
        }
    }
}

/// Whether the tokens end in `mod name` or `mod $name`.
fn ends_in_module_heading(tokens: &[Token]) -> bool {
    match tokens {
        [.., keyword, dollar, _] if dollar.is("$") => keyword.is("mod"),
        [.., keyword, _] => keyword.is("mod"),
        _ => false,
    }
}
