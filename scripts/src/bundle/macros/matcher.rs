//! Matches the arguments of a call against the left side of a rule.

use crate::bundle::macros::fragment::{Unsure, changes_in, fragment_len};
use crate::bundle::macros::template::{Bindings, Part, Repetition, Value};
use crate::bundle::syntax::paths::with_single_angles;
use crate::error::Result;
use crate::judges::Edition;
use crate::source::tokens::{Token, TokenKind};

/// A variable that would match otherwise on the other side of an edition.
pub struct Sensitivity {
    /// The word `expr` or `pat` in the definition.
    pub kind: Token,
    pub since: Edition,
}

pub struct Matcher<'a> {
    /// That of the macro's crate.
    pub edition: Edition,
    pub sensitivities: Vec<Sensitivity>,
    /// How many more steps all expansions together may take.
    pub budget: &'a mut usize,
}

/// Whether the parts must take all of the tokens.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    All,
    Start,
}

/// How many tokens have matched, if any have.
type Matched = Result<Option<usize>, Unsure>;

impl Matcher<'_> {
    pub fn matches(
        &mut self,
        parts: &[Part],
        tokens: &[Token],
    ) -> Result<Option<Bindings>, Unsure> {
        let mut attempt = |tokens: &[Token]| {
            let mut bindings = Vec::new();
            Ok(self.sequence(parts, tokens, Reach::All, &mut bindings)?.map(|_| bindings))
        };
        // A type may end within a token, as in `<$t:ty>` on `<Vec<u8>>`. Then rustc splits that.
        attempt(tokens)
            .or_else(|Unsure| attempt(&with_single_angles(tokens))?.map(Some).ok_or(Unsure))
    }

    fn sequence(
        &mut self,
        parts: &[Part],
        tokens: &[Token],
        reach: Reach,
        bindings: &mut Bindings,
    ) -> Matched {
        *self.budget = self.budget.checked_sub(1).ok_or(Unsure)?;
        let mut len = 0;
        for (index, part) in parts.iter().enumerate() {
            let rest = &tokens[len..];
            let matched = match (part, rest.first()) {
                (Part::Repetition(repetition), _) => {
                    let matched =
                        self.repetition(repetition, &parts[index + 1..], rest, reach, bindings)?;
                    return Ok(matched.map(|more| len + more));
                }
                (Part::Variable { name, kind, .. }, _) => {
                    self.variable(name, kind.as_ref().ok_or(Unsure)?, rest, bindings)?
                }
                (Part::Token(expected), Some(token)) => is_same(expected, token).then_some(1),
                (Part::Group(brackets, inner), Some(token)) if is_same(brackets, token) => {
                    self.sequence(inner, token.inner(), Reach::All, bindings)?.map(|_| 1)
                }
                _ => None,
            };
            let Some(more) = matched else { return Ok(None) };
            len += more;
        }
        Ok((reach == Reach::Start || len == tokens.len()).then_some(len))
    }

    fn variable(
        &mut self,
        name: &Token,
        kind: &Token,
        tokens: &[Token],
        bindings: &mut Bindings,
    ) -> Matched {
        if let Some(since) = changes_in(&kind.text, tokens) {
            self.sensitivities.push(Sensitivity { kind: kind.clone(), since });
        }
        let Some(len) = fragment_len(&kind.text, tokens, self.edition)? else { return Ok(None) };
        let value = match &*kind.text {
            "tt" | "ident" | "lifetime" => tokens[0].clone(),
            _ => Token::new(TokenKind::Fragment, &kind.text, tokens[0].span)
                .with_inner(&tokens[..len]),
        };
        bindings.push((name.text.clone(), Value::One(value)));
        Ok(Some(len))
    }

    /// Takes as many rounds as still let the parts that come `after` match.
    fn repetition(
        &mut self,
        repetition: &Repetition,
        after: &[Part],
        tokens: &[Token],
        reach: Reach,
        bindings: &mut Bindings,
    ) -> Matched {
        // Where each number of rounds ends, and what each round binds.
        let (mut ends, mut rounds) = (vec![0], Vec::new());
        while rounds.len() < repetition.most {
            let end = ends[rounds.len()];
            let start = match &repetition.separator {
                _ if rounds.is_empty() => end,
                Some(separator)
                    if tokens.get(end).is_some_and(|token| is_same(separator, token)) =>
                {
                    end + 1
                }
                // In `$($x:expr $(,)?),*` the last round has taken the separator for itself.
                Some(separator)
                    if repetition.ends_in_repetition() && is_same(separator, &tokens[end - 1]) =>
                {
                    end
                }
                Some(_) => break,
                None => end,
            };
            let mut round = Vec::new();
            match self.sequence(&repetition.parts, &tokens[start..], Reach::Start, &mut round)? {
                Some(len) if start + len > end => ends.push(start + len),
                _ => break,
            }
            rounds.push(round);
        }
        for count in (repetition.fewest..=rounds.len()).rev() {
            let mut later = Vec::new();
            if let Some(len) = self.sequence(after, &tokens[ends[count]..], reach, &mut later)? {
                for name in &repetition.variables {
                    let value_in = |round: &Bindings| {
                        Some(round.iter().find(|(bound, _)| bound == name)?.1.clone())
                    };
                    bindings.push((
                        name.clone(),
                        Value::Many(rounds[..count].iter().filter_map(value_in).collect()),
                    ));
                }
                bindings.append(&mut later);
                return Ok(Some(ends[count] + len));
            }
        }
        Ok(None)
    }
}

fn is_same(expected: &Token, token: &Token) -> bool {
    expected.kind == token.kind && expected.text == token.text && token.kind != TokenKind::Fragment
}
