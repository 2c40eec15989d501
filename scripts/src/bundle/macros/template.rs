//! The two sides of a rule as trees, and the filling in of the right one.

use crate::bundle::macros::fragment::Unsure;
use crate::error::Result;
use crate::source::tokens::{CrateId, ExpansionId, Name, Token, TokenKind, span_of, symbol_at};
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Matcher,
    /// In a macro with `local_inner_macros`, each call by a bare name means one of its own crate.
    Transcriber {
        krate: CrateId,
        calls_are_local: bool,
    },
}

pub enum Part {
    Token(Token),
    /// The brackets, and what is between them.
    Group(Token, Vec<Part>),
    /// Only a matcher's has a `kind`.
    Variable {
        dollar: Token,
        name: Token,
        kind: Option<Token>,
    },
    Repetition(Repetition),
}

pub struct Repetition {
    pub parts: Vec<Part>,
    pub separator: Option<Token>,
    pub fewest: usize,
    pub most: usize,
    /// Those at any depth within.
    pub variables: Vec<Name>,
}

#[derive(Clone)]
pub enum Value {
    One(Token),
    Many(Rc<[Value]>),
}

/// Later ones hide earlier ones of the same name.
pub type Bindings = Vec<(Name, Value)>;

/// The length of the `$(..),*` that `tokens` start with.
pub fn repetition_len(tokens: &[Token]) -> Option<usize> {
    let is_operator = |at| matches!(symbol_at(tokens, at), "*" | "+" | "?");
    let is_repetition = symbol_at(tokens, 0) == "$" && symbol_at(tokens, 1) == "(";
    [2, 3].into_iter().find(|&at| is_repetition && is_operator(at)).map(|operator| operator + 1)
}

pub fn parse(tokens: &[Token], side: Side) -> Vec<Part> {
    let (mut parts, mut at) = (Vec::new(), 0);
    while at < tokens.len() {
        if let Side::Transcriber { krate, calls_are_local: true } = side
            && is_bare_call(tokens, at)
        {
            let span = tokens[at].span;
            parts.extend(
                [
                    Token::new(TokenKind::DollarCrate(krate), "$crate", span),
                    Token::new(TokenKind::Mark, "::", span),
                ]
                .map(Part::Token),
            );
        }
        let (part, len) = parse_part(&tokens[at..], side);
        parts.push(part);
        at += len;
    }
    parts
}

/// Whether a macro is called at `at`, by a name without a path.
pub fn is_bare_call(tokens: &[Token], at: usize) -> bool {
    let is_call = tokens[at].is_name()
        && symbol_at(tokens, at + 1) == "!"
        && tokens.get(at + 2).is_some_and(|group| group.kind == TokenKind::Group);
    is_call && (at == 0 || !matches!(tokens[at - 1].symbol(), "::" | "$"))
}

fn parse_part(tokens: &[Token], side: Side) -> (Part, usize) {
    if let Some(len) = repetition_len(tokens) {
        let (parts, operator) = (parse(tokens[1].inner(), side), tokens[len - 1].symbol());
        let (fewest, most) =
            (usize::from(operator == "+"), if operator == "?" { 1 } else { usize::MAX });
        let (separator, variables) = ((len == 4).then(|| tokens[2].clone()), variables(&parts));
        return (Part::Repetition(Repetition { parts, separator, fewest, most, variables }), len);
    }
    match (tokens, side) {
        ([dollar, name, ..], Side::Transcriber { krate, .. })
            if dollar.is("$") && name.is("crate") =>
        {
            let span = span_of(&tokens[..2]).unwrap_or(name.span);
            (Part::Token(Token::new(TokenKind::DollarCrate(krate), "$crate", span)), 2)
        }
        ([dollar, name, ..], _) if dollar.is("$") && name.is_word() => {
            let kind = match &tokens[2..] {
                [colon, kind, ..] if side == Side::Matcher && colon.is(":") => Some(kind.clone()),
                _ => None,
            };
            let len = if kind.is_some() { 4 } else { 2 };
            (Part::Variable { dollar: dollar.clone(), name: name.clone(), kind }, len)
        }
        ([group, ..], _) if group.kind == TokenKind::Group => {
            (Part::Group(group.clone(), parse(group.inner(), side)), 1)
        }
        _ => (Part::Token(tokens[0].clone()), 1),
    }
}

fn variables(parts: &[Part]) -> Vec<Name> {
    let mut names = Vec::new();
    for part in parts {
        match part {
            Part::Token(_) => {}
            Part::Group(_, inner) => names.extend(variables(inner)),
            Part::Variable { name, .. } => names.push(name.text.clone()),
            Part::Repetition(repetition) => names.extend_from_slice(&repetition.variables),
        }
    }
    names
}

/// Fills in one transcriber for one call.
pub struct Transcriber<'a> {
    pub bindings: Bindings,
    /// This marks the tokens that come from the definition.
    pub expansion: ExpansionId,
    /// How many more tokens all expansions together may make.
    pub budget: &'a mut usize,
}

impl Transcriber<'_> {
    pub fn transcribe(&mut self, parts: &[Part], tokens: &mut Vec<Token>) -> Result<(), Unsure> {
        *self.budget = self.budget.checked_sub(parts.len()).ok_or(Unsure)?;
        for part in parts {
            match part {
                Part::Token(token) => tokens.push(self.marked(token)),
                Part::Group(brackets, parts) => {
                    let mut inner = Vec::new();
                    self.transcribe(parts, &mut inner)?;
                    tokens.push(self.marked(brackets).with_inner(inner));
                }
                Part::Variable { dollar, name, .. } => match self.value(&name.text) {
                    Some(Value::One(token)) => tokens.push(token.clone()),
                    Some(Value::Many(_)) => return Err(Unsure),
                    // It belongs to a macro that this one defines.
                    None => tokens.extend([self.marked(dollar), self.marked(name)]),
                },
                Part::Repetition(repetition) => self.repeat(repetition, tokens)?,
            }
        }
        Ok(())
    }

    fn repeat(&mut self, repetition: &Repetition, tokens: &mut Vec<Token>) -> Result<(), Unsure> {
        let list_of = |name: &Name| match self.value(name)? {
            Value::Many(values) => Some((name.clone(), values.clone())),
            Value::One(_) => None,
        };
        let lists: Vec<_> = repetition.variables.iter().filter_map(list_of).collect();
        let outer_len = self.bindings.len();
        for index in 0..lists.first().ok_or(Unsure)?.1.len() {
            for (name, values) in &lists {
                self.bindings.push((name.clone(), values.get(index).ok_or(Unsure)?.clone()));
            }
            if let Some(separator) = &repetition.separator
                && index > 0
            {
                tokens.push(self.marked(separator));
            }
            self.transcribe(&repetition.parts, tokens)?;
            self.bindings.truncate(outer_len);
        }
        Ok(())
    }

    fn value(&self, name: &str) -> Option<&Value> {
        self.bindings.iter().rfind(|(bound, _)| **bound == *name).map(|(_, value)| value)
    }

    fn marked(&self, token: &Token) -> Token {
        let mut token = token.clone();
        token.made_by = Some(self.expansion);
        token
    }
}
