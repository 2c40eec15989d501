//! Tells whether a call fits a rule where that is plain to see, without a parser or a search.
//!
//! Only this decides which rules are taken out of a macro, and the matcher does not. If a rule that
//! a call needs were gone, the bundle could go on to a later one, and give another answer.

use crate::bundle::macros::matcher::is_same;
use crate::bundle::macros::template::Part;
use crate::source::tokens::{Token, TokenKind, symbol_at};

/// They are in the order in which the worst part decides for a whole rule.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Yes,
    Perhaps,
    No,
}

pub fn glance(parts: &[Part], tokens: &[Token]) -> Fit {
    let mut fit = Fit::Yes;
    for (at, part) in parts.iter().enumerate() {
        let own = match (part, tokens.get(at)) {
            (Part::Repetition(repetition), first) => {
                let takes_anything = matches!(&repetition.parts[..], [only] if kind_of(only) == "tt")
                    && repetition.separator.is_none()
                    && repetition.most > 1;
                return match first {
                    _ if !takes_anything || at + 1 < parts.len() => Fit::Perhaps,
                    None if repetition.fewest > 0 => Fit::No,
                    _ => fit,
                };
            }
            (_, None) if kind_of(part) != "vis" => Fit::No,
            (Part::Token(own) | Part::Group(own, _), Some(token)) if !is_same(own, token) => {
                Fit::No
            }
            (Part::Token(_), _) => Fit::Yes,
            (Part::Group(_, inner), Some(token)) => glance(inner, token.inner()),
            _ if is_one_token(kind_of(part), &tokens[at..]) => Fit::Yes,
            // Nobody knows at which token the next part starts.
            _ => return Fit::Perhaps,
        };
        if own == Fit::No {
            return Fit::No;
        }
        fit = fit.max(own);
    }
    if tokens.len() > parts.len() { Fit::No } else { fit }
}

fn kind_of(part: &Part) -> &str {
    if let Part::Variable { kind: Some(kind), .. } = part { &kind.text } else { "" }
}

/// Whether a variable of this kind surely takes the first token, and no more.
fn is_one_token(kind: &str, tokens: &[Token]) -> bool {
    let Some(first) = tokens.first() else { return false };
    let is_alone = tokens.len() == 1 || matches!(symbol_at(tokens, 1), "," | ";");
    // An edition may have made a keyword of these.
    let is_plain_name =
        first.is_name() && !matches!(first.symbol(), "async" | "await" | "try" | "gen");
    match kind {
        "tt" => true,
        "ident" => is_plain_name,
        "expr" | "ty" => {
            is_alone && (is_plain_name || first.kind == TokenKind::Fragment && *first.text == *kind)
        }
        _ => false,
    }
}
