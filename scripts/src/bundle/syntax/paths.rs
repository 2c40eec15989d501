//! Paths, and the angle brackets within them.

use crate::source::tokens::{CrateId, Name, Token, TokenKind, symbol_at};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Path {
    pub start: Start,
    pub segments: Vec<Name>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Start {
    /// With a name, or with `crate`, `self`, `super` or `Self`.
    Relative,
    /// With `::`.
    Global,
    /// With `$crate`, which is not among the segments.
    Crate(CrateId),
}

impl Path {
    pub fn single(name: Name) -> Path {
        Path { start: Start::Relative, segments: vec![name] }
    }

    /// Its name, if it is nothing more.
    pub fn as_name(&self) -> Option<&Name> {
        match (self.start, &self.segments[..]) {
            (Start::Relative, [name]) => Some(name),
            _ => None,
        }
    }

    /// The name that may be that of a crate.
    pub fn head(&self) -> Option<&Name> {
        match self.start {
            Start::Relative | Start::Global => self.segments.first(),
            Start::Crate(_) => None,
        }
    }

    pub fn last(&self) -> &str {
        self.segments.last().map_or("", |name| name)
    }

    /// Adds a name, or a `$crate` at the start.
    pub fn push(&mut self, token: &Token) {
        match token.kind {
            TokenKind::DollarCrate(krate) => self.start = Start::Crate(krate),
            _ => self.segments.push(token.text.clone()),
        }
    }

    /// The path that `tokens` start with, and its length in tokens. It goes on past `::<T>`.
    pub fn parse(tokens: &[Token]) -> Option<(Path, usize)> {
        let is_global = symbol_at(tokens, 0) == "::";
        let mut path = Path {
            start: if is_global { Start::Global } else { Start::Relative },
            segments: Vec::new(),
        };
        let mut len = usize::from(is_global);
        path.push(tokens.get(len).filter(|token| token.is_name())?);
        len += 1;
        while symbol_at(tokens, len) == "::" {
            match tokens.get(len + 1) {
                Some(name) if name.is_name() => {
                    path.push(name);
                    len += 2;
                }
                Some(open) if angle_change(open) > 0 => len += 1 + generics_len(&tokens[len + 1..]),
                _ => break,
            }
        }
        Some((path, len))
    }
}

/// How many angle brackets a token opens, or closes if negative.
pub fn angle_change(token: &Token) -> isize {
    match token.symbol() {
        "<" | "<-" => 1,
        "<<" => 2,
        ">" | ">=" => -1,
        ">>" | ">>=" => -2,
        _ => 0,
    }
}

/// The tokens, with each `<<` and `>>` at any depth as two.
pub fn with_single_angles(tokens: &[Token]) -> Vec<Token> {
    let split = |token: &Token| match token.symbol() {
        double @ ("<<" | ">>") => vec![Token::new(TokenKind::Mark, &double[1..], token.span); 2],
        "(" | "[" | "{" => vec![token.clone().with_inner(with_single_angles(token.inner()))],
        _ => vec![token.clone()],
    };
    tokens.iter().flat_map(split).collect()
}

/// The tokens of a type or a header that are outside all angle brackets, with their positions.
pub fn outside_angles(tokens: &[Token]) -> impl Iterator<Item = (usize, &Token)> {
    let mut depth = 0;
    tokens.iter().enumerate().filter(move |(_, token)| {
        let change = angle_change(token);
        depth = (depth + change).max(0);
        depth == 0 && change == 0
    })
}

/// The length of the `<..>` that `tokens` start with, or 0.
pub fn generics_len(tokens: &[Token]) -> usize {
    if tokens.first().is_none_or(|first| angle_change(first) <= 0) {
        return 0;
    }
    let mut depth = 0;
    let closes = |token: &Token| {
        depth += angle_change(token);
        depth <= 0
    };
    tokens.iter().position(closes).map_or(tokens.len(), |last| last + 1)
}
