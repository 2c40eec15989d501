//! Matches the arguments of a call against the left side of a rule.
//!
//! rustc follows all ways through a rule at once, and it is an error if two of them fit. So for
//! code that compiles, it is the same to try them one after the other until one does.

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

/// A rule as a flat list, in which a repetition is a jump.
///
/// ```text
/// rule   a $($x:tt),* b
/// steps  Single(a)  Open { after: 4 }  Single($x)  EndRound { first: 2 }  Single(b)
/// ```
enum Step<'p> {
    Single(&'p Part),
    Open { repetition: &'p Repetition, after: usize },
    EndRound { repetition: &'p Repetition, first: usize },
}

/// What has happened on a way through the steps.
enum Event<'p> {
    Bound(Bindings),
    Opened,
    Round,
    Closed(&'p Repetition),
}

/// A way that has not been followed yet.
struct Way<'p> {
    step: usize,
    /// The token that it goes on with.
    at: usize,
    /// How many events it shares with the way that it has branched from.
    shared: usize,
    /// The event that it starts with.
    event: Option<Event<'p>>,
}

impl Matcher<'_> {
    pub fn matches(
        &mut self,
        parts: &[Part],
        tokens: &[Token],
    ) -> Result<Option<Bindings>, Unsure> {
        // A type may end within a token, as in `<$t:ty>` on `<Vec<u8>>`. Then rustc splits that.
        self.all(parts, tokens)
            .or_else(|Unsure| self.all(parts, &with_single_angles(tokens))?.map(Some).ok_or(Unsure))
    }

    /// The parts must take all of the tokens.
    fn all(&mut self, parts: &[Part], tokens: &[Token]) -> Result<Option<Bindings>, Unsure> {
        let mut steps = Vec::new();
        flatten(parts, &mut steps);
        // Only after a round can two ways meet, and a second visit would find nothing new.
        let mut has_ended_round = Vec::new();
        let mut ways = vec![Way { step: 0, at: 0, shared: 0, event: None }];
        let mut events = Vec::new();
        while let Some(Way { step, at, shared, event }) = ways.pop() {
            *self.budget = self.budget.checked_sub(1).ok_or(Unsure)?;
            events.truncate(shared);
            events.extend(event);
            if let Some(Step::Open { .. }) = steps.get(step) {
                events.push(Event::Opened);
            }
            let shared = events.len();
            // The way that is added last is tried first.
            let mut go_on =
                |step, at, event| ways.push(Way { step, at, shared, event: Some(event) });
            let rest = &tokens[at..];
            match steps.get(step) {
                None if rest.is_empty() => return Ok(Some(bindings_of(events))),
                None => {}
                Some(Step::Single(part)) => {
                    if let Some((len, bound)) = self.single(part, rest)? {
                        go_on(step + 1, at + len, Event::Bound(bound));
                    }
                }
                Some(&Step::Open { repetition, after }) => {
                    if repetition.fewest == 0 {
                        go_on(after, at, Event::Closed(repetition));
                    }
                    go_on(step + 1, at, Event::Round);
                }
                Some(&Step::EndRound { repetition, first }) => {
                    has_ended_round.resize(steps.len() * (tokens.len() + 1), false);
                    if std::mem::replace(&mut has_ended_round[at * steps.len() + step], true) {
                        continue;
                    }
                    go_on(step + 1, at, Event::Closed(repetition));
                    let next = match (&repetition.separator, rest.first()) {
                        (None, _) => Some(at),
                        (Some(separator), Some(token)) if is_same(separator, token) => Some(at + 1),
                        _ => None,
                    };
                    if let Some(next) = next.filter(|_| repetition.most > 1) {
                        go_on(first, next, Event::Round);
                    }
                }
            }
        }
        Ok(None)
    }

    /// How many tokens a part takes that is no repetition, and what it binds.
    fn single(
        &mut self,
        part: &Part,
        tokens: &[Token],
    ) -> Result<Option<(usize, Bindings)>, Unsure> {
        Ok(match (part, tokens.first()) {
            (Part::Variable { name, kind, .. }, _) => {
                let value = self.variable(kind.as_ref().ok_or(Unsure)?, tokens)?;
                value.map(|(len, value)| (len, vec![(name.text.clone(), Value::One(value))]))
            }
            (Part::Token(expected), Some(token)) => {
                is_same(expected, token).then(|| (1, Vec::new()))
            }
            (Part::Group(brackets, inner), Some(token)) if is_same(brackets, token) => {
                self.all(inner, token.inner())?.map(|bindings| (1, bindings))
            }
            _ => None,
        })
    }

    fn variable(
        &mut self,
        kind: &Token,
        tokens: &[Token],
    ) -> Result<Option<(usize, Token)>, Unsure> {
        if let Some(since) = changes_in(&kind.text, tokens) {
            self.sensitivities.push(Sensitivity { kind: kind.clone(), since });
        }
        let value = |len| match &*kind.text {
            "tt" | "ident" | "lifetime" => tokens[0].clone(),
            _ => Token::new(TokenKind::Fragment, &kind.text, tokens[0].span)
                .with_inner(&tokens[..len]),
        };
        Ok(fragment_len(&kind.text, tokens, self.edition)?.map(|len| (len, value(len))))
    }
}

fn flatten<'p>(parts: &'p [Part], steps: &mut Vec<Step<'p>>) {
    for part in parts {
        let open = steps.len();
        steps.push(Step::Single(part));
        if let Part::Repetition(repetition) = part {
            flatten(&repetition.parts, steps);
            steps.push(Step::EndRound { repetition, first: open + 1 });
            steps[open] = Step::Open { repetition, after: steps.len() };
        }
    }
}

fn bindings_of(events: Vec<Event>) -> Bindings {
    // The rounds of each repetition that is open. The whole rule counts as one of a single round.
    let mut open = vec![vec![Bindings::new()]];
    for event in events {
        let bound = match event {
            Event::Bound(bindings) => bindings,
            Event::Opened => {
                open.push(Vec::new());
                continue;
            }
            Event::Round => {
                open.last_mut().expect("an open repetition").push(Bindings::new());
                continue;
            }
            Event::Closed(repetition) => {
                let rounds = open.pop().expect("an open repetition");
                let values = |name| {
                    let bound = rounds.iter().flatten().filter(|(own, _)| own == name);
                    Value::Many(bound.map(|(_, value)| value.clone()).collect())
                };
                repetition.variables.iter().map(|name| (name.clone(), values(name))).collect()
            }
        };
        open.last_mut().and_then(|rounds| rounds.last_mut()).expect("a round").extend(bound);
    }
    open.remove(0).remove(0)
}

pub fn is_same(expected: &Token, token: &Token) -> bool {
    expected.kind == token.kind && expected.text == token.text && token.kind != TokenKind::Fragment
}
