//! The rewrites that tokens alone decide. Unlike lints, they reach code for any target.

use crate::bundle::editions::keywords;
use crate::error::Result;
use crate::judges::Edition::{self, E2021, E2024};
use crate::source::text::{Splice, Text, insert};
use crate::source::tokens::{Token, TokenKind, each_list, lex, symbol_at};

/// `text` of edition `from`, as far as tokens can make it mean the same in `to`.
pub fn rewrite(text: &Text, from: Edition, to: Edition) -> Result<Text> {
    let mut edits = Vec::new();
    each_list(&lex(text)?, &mut |tokens| {
        for (at, token) in tokens.iter().enumerate() {
            edits.extend(keywords::escape(token, from, to));
            if from < E2024 && to >= E2024 {
                edits.extend(mark_unsafe(tokens, at));
            } else if from >= E2021 && to < E2021 {
                edits.extend(format_lone_message(&tokens[at..]));
            }
        }
    });
    Ok(text.edit(edits))
}

/// Since 2024, `extern` blocks and some attributes say `unsafe`.
///
/// ```text
/// before, in 2021: extern "C" { .. }         #[no_mangle]
/// after, in 2024:  unsafe extern "C" { .. }  #[unsafe(no_mangle)]
/// ```
fn mark_unsafe(tokens: &[Token], at: usize) -> Vec<Splice> {
    let (token, previous) =
        (&tokens[at], at.checked_sub(1).map_or("", |before| tokens[before].symbol()));
    let has_abi = tokens.get(at + 1).is_some_and(|next| next.kind == TokenKind::Literal);
    match (previous, token.symbol(), symbol_at(token.inner(), 0)) {
        (_, "extern", _)
            if previous != "unsafe" && symbol_at(tokens, at + 1 + usize::from(has_abi)) == "{" =>
        {
            vec![insert(token.span.start, "unsafe ")]
        }
        ("#", "[", "no_mangle" | "export_name" | "link_section") => {
            vec![insert(token.span.start + 1, "unsafe("), insert(token.span.end - 1, ")")]
        }
        _ => Vec::new(),
    }
}

/// Before 2021, a lone message of `panic!` and its like is plain text, even if it has braces.
///
/// ```text
/// before, in 2021: panic!("bad {n}")
/// after, in 2018:  panic!("{}", format_args!("bad {n}"))
/// ```
fn format_lone_message(tokens: &[Token]) -> Vec<Splice> {
    let [name, bang, list, ..] = tokens else { return Vec::new() };
    let has_last_comma = list.inner().last().is_some_and(|last| last.is(","));
    let arguments = &list.inner()[..list.inner().len() - usize::from(has_last_comma)];
    let message = match (name.symbol(), arguments) {
        ("panic" | "unreachable", [message]) => message,
        ("assert" | "debug_assert", [.., comma, message])
            if comma.is(",") && !has_earlier_message(arguments) =>
        {
            message
        }
        _ => return Vec::new(),
    };
    if !bang.is("!") || !message.string().is_some_and(|text| text.contains(['{', '}'])) {
        return Vec::new();
    }
    vec![insert(message.span.start, "\"{}\", format_args!("), insert(message.span.end, ")")]
}

/// Whether the last argument of an assertion is one for a format string, and not the message.
fn has_earlier_message(arguments: &[Token]) -> bool {
    arguments[..arguments.len() - 1]
        .windows(2)
        .any(|pair| pair[0].is(",") && pair[1].string().is_some())
}
