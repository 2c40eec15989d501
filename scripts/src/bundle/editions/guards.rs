//! Rust 2024 drops the temporaries of an `if let` before its `else`, and not after. That matters if
//! one is a guard, and rustc's lint is silent whenever the guard is reached through `Deref`.

use crate::bundle::editions::Warning;
use crate::bundle::emit::CrateText;
use crate::error::Result;
use crate::source::tokens::{Name, Token, any_token, each_list, lex, symbol_at};
use std::collections::HashSet;

/// The methods of std that give something whose end other code can notice.
const STD_GUARD_MAKERS: [&str; 9] = [
    "borrow",
    "borrow_mut",
    "try_borrow",
    "try_borrow_mut",
    "lock",
    "try_lock",
    "read",
    "write",
    "peek_mut",
];

/// The names of the functions and types that may give a guard: std's, and the program's own.
pub fn guard_makers(parts: &[CrateText]) -> Result<HashSet<Name>> {
    let lists = parts.iter().map(|part| lex(&part.text)).collect::<Result<Vec<_>>>()?;
    let mut makers = HashSet::<Name>::new();
    for tokens in &lists {
        each_list(tokens, &mut |tokens| {
            let droppers =
                tokens.windows(3).filter(|words| words[0].is("Drop") && words[1].is("for"));
            makers.extend(droppers.map(|words| words[2].text.clone()));
        });
    }
    let types = makers.clone();
    let is_guard = |token: &Token| {
        types.contains(&token.text)
            || matches!(token.symbol(), "Ref" | "RefMut")
            || token.symbol().ends_with("Guard")
    };
    for tokens in &lists {
        each_list(tokens, &mut |tokens| {
            for at in (0..tokens.len()).filter(|&at| tokens[at].is("fn")) {
                let signature = tokens[at + 1..]
                    .split(|token| token.is("{") || token.is(";"))
                    .next()
                    .unwrap_or_default();
                if signature
                    .iter()
                    .position(|token| token.is("->"))
                    .is_some_and(|arrow| any_token(&signature[arrow..], &is_guard))
                {
                    makers.insert(signature[0].text.clone());
                }
            }
        });
    }
    Ok(makers)
}

pub fn warnings(part: &CrateText, makers: &HashSet<Name>) -> Result<Vec<Warning>> {
    let mut warnings = Vec::new();
    each_list(&lex(&part.text)?, &mut |tokens| {
        for at in (0..tokens.len())
            .filter(|&at| tokens[at].is("if") && symbol_at(tokens, at + 1) == "let")
        {
            if scrutinee_before_else(&tokens[at..])
                .is_some_and(|scrutinee| makes_guard(scrutinee, makers))
            {
                let what = "the guard in this `if let` is released at another time";
                warnings.extend(Warning::in_text(part, tokens[at].span.start, what));
            }
        }
    });
    Ok(warnings)
}

fn scrutinee_before_else(tokens: &[Token]) -> Option<&[Token]> {
    let after_pattern = &tokens[tokens.iter().position(|token| token.is("="))? + 1..];
    let body = after_pattern.iter().position(|token| token.is("{"))?;
    (symbol_at(after_pattern, body + 1) == "else").then(|| &after_pattern[..body])
}

fn makes_guard(scrutinee: &[Token], makers: &HashSet<Name>) -> bool {
    let mut found = any_token(scrutinee, &|token| token.is_word() && makers.contains(&token.text));
    each_list(scrutinee, &mut |tokens| {
        let is_std_call = |call: &[Token]| {
            call[0].is(".")
                && STD_GUARD_MAKERS.contains(&call[1].symbol())
                && call[2].is("(")
                && call[2].inner().is_empty()
        };
        found |= tokens.windows(3).any(is_std_call);
    });
    found
}
