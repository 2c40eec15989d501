//! How many tokens a variable such as `$x:expr` takes.
//!
//! rustc decides by the first token whether a fragment starts, and after that a failure to parse it
//! is an error of the whole call. Code that compiles has no such error, so where we cannot parse
//! what starts like a fragment, the fault is ours, and we say that we are unsure.

use crate::bundle::syntax::extent::{Grammar, extent, grammar, let_statement};
use crate::bundle::syntax::items::{Form, Item, flattened, visibility_len};
use crate::judges::Edition;
use crate::source::tokens::{Token, TokenKind, symbol_at};
use syn::parse::ParseStream;

/// We cannot tell what rustc would do.
pub struct Unsure;

/// The length of the fragment of this kind that `tokens` start with, if they start with one.
pub fn fragment_len(
    kind: &str,
    tokens: &[Token],
    edition: Edition,
) -> Result<Option<usize>, Unsure> {
    let Some(first) = tokens.first() else { return Ok(None) };
    let one_if = |fits: bool| Ok(fits.then_some(1));
    let parsed = |starts: bool, grammar: Grammar| match starts {
        false => Ok(None),
        true if is_alone(tokens) => Ok(Some(1)),
        true => match extent(tokens, grammar) {
            // Before `::`, rustc might go on where `syn` has stopped.
            Some(len) if symbol_at(tokens, len) != "::" => Ok(Some(len)),
            _ => Err(Unsure),
        },
    };
    match kind {
        // Rust takes `..=2` as a pattern, but our rustc does not let it start a fragment.
        "pat" | "pat_param" if first.is("..=") => Err(Unsure),
        "expr" | "expr_2021" | "ty" | "path" | "meta" if may_be_reserved(tokens) => Err(Unsure),
        "tt" => Ok(Some(1)),
        "ident" => one_if(
            first.is_word() && !first.is("_") || matches!(first.kind, TokenKind::DollarCrate(_)),
        ),
        "lifetime" => one_if(first.kind == TokenKind::Lifetime),
        "block" => one_if(first.unwrapped().is("{")),
        "literal" => Ok(literal_len(tokens)),
        "vis" => Ok(Some(visibility_len(tokens))),
        "item" => item_len(tokens).map(Some).ok_or(Unsure),
        "stmt" if first.is("let") => parsed(true, let_statement),
        "stmt" if Item::parse(tokens).is_some_and(|item| item.form != Form::MacroCall) => {
            item_len(tokens).map(Some).ok_or(Unsure)
        }
        "stmt" => {
            parsed(true, |input| syn::Expr::parse_with_earlier_boundary_rule(input).map(drop))
        }
        "expr" | "expr_2021" => {
            let is_allowed =
                !is_new_expression(first) || kind == "expr" && edition >= Edition::E2024;
            parsed(starts_expression(first) && is_allowed, grammar::<syn::Expr>)
        }
        "ty" => parsed(starts_type(first), type_or_bare_trait),
        // As in a bound, a path may end in `(u8) -> u8`.
        "path" => parsed(starts_path(first), grammar::<syn::TraitBound>),
        "meta" if first.is("unsafe") => Ok(Some(tokens.len().min(2))),
        "meta" => parsed(starts_path(first), grammar::<syn::Meta>),
        "pat" if edition >= Edition::E2021 => {
            parsed(starts_pattern(first) || first.is("|"), |input| {
                syn::Pat::parse_multi_with_leading_vert(input).map(drop)
            })
        }
        "pat" | "pat_param" => {
            parsed(starts_pattern(first), |input| syn::Pat::parse_single(input).map(drop))
        }
        _ => Err(Unsure),
    }
}

/// For a macro, `Fn(u8) -> u8` is a type even without `dyn`.
fn type_or_bare_trait(input: ParseStream) -> syn::Result<()> {
    let ahead = input.fork();
    match ahead.parse::<syn::Type>().is_ok() && ahead.peek(syn::token::Paren) {
        true => grammar::<syn::TypeTraitObject>(input),
        false => grammar::<syn::Type>(input),
    }
}

/// Whether the first token is a word that is a name only for some rustc or edition.
fn may_be_reserved(tokens: &[Token]) -> bool {
    let is_among = |words: &str| words.split(' ').any(|word| tokens[0].is(word));
    is_among(
        "abstract become box do final gen macro override priv try typeof unsized virtual yield",
    ) || is_among("async await dyn") && is_alone(tokens)
}

/// Whether the token starts an `expr` only since Rust 2024.
fn is_new_expression(token: &Token) -> bool {
    matches!(token.symbol(), "_" | "const")
}

/// The edition from which a variable of this kind takes something else of `tokens` than before.
pub fn changes_in(kind: &str, tokens: &[Token]) -> Option<Edition> {
    let len = |edition| fragment_len(kind, tokens, edition).ok();
    match kind {
        "expr" if tokens.first().is_some_and(is_new_expression) => Some(Edition::E2024),
        "pat" if len(Edition::E2018) != len(Edition::E2021) => Some(Edition::E2021),
        _ => None,
    }
}

/// Whether nothing can continue the first token.
fn is_alone(tokens: &[Token]) -> bool {
    tokens.len() == 1 || matches!(symbol_at(tokens, 1), "," | ";" | "=>")
}

fn item_len(tokens: &[Token]) -> Option<usize> {
    // An item that is whole takes nothing of what follows it, so a stray mark shows whether it is.
    let is_whole = |tokens: &[Token]| {
        let mut flat = flattened(tokens).into_owned();
        flat.push(Token::new(TokenKind::Mark, "@", tokens[0].span));
        Item::parse(&flat).is_some_and(|item| item.tokens.len() < flat.len())
    };
    let may_end = |token: &Token| {
        is_fragment(token, &["item"]) || matches!(token.unwrapped().symbol(), ";" | "{")
    };
    (1..=tokens.len()).find(|&len| may_end(&tokens[len - 1]) && is_whole(&tokens[..len]))
}

fn literal_len(tokens: &[Token]) -> Option<usize> {
    let is_literal = |token: &Token| {
        token.kind == TokenKind::Literal || matches!(token.symbol(), "true" | "false")
    };
    match tokens {
        [fragment, ..] if fragment.kind == TokenKind::Fragment => {
            let inner = flattened(fragment.inner());
            (matches!(&*fragment.text, "literal" | "expr")
                && literal_len(&inner) == Some(inner.len()))
            .then_some(1)
        }
        [minus, number, ..] if minus.is("-") => is_literal(number.unwrapped()).then_some(2),
        _ => is_literal(tokens.first()?).then_some(1),
    }
}

fn is_fragment(token: &Token, kinds: &[&str]) -> bool {
    token.kind == TokenKind::Fragment && kinds.contains(&&*token.text)
}

fn starts_path(token: &Token) -> bool {
    token.is_name() || token.is("::") || is_fragment(token, &["path", "ty", "meta"])
}

fn starts_type(token: &Token) -> bool {
    let is_keyword =
        matches!(token.symbol(), "_" | "fn" | "for" | "impl" | "dyn" | "unsafe" | "extern");
    let is_mark =
        matches!(token.symbol(), "(" | "[" | "!" | "*" | "&" | "&&" | "?" | "<" | "<<" | "::");
    token.is_name()
        || is_keyword
        || is_mark
        || token.kind == TokenKind::Lifetime
        || is_fragment(token, &["path", "ty"])
}

fn starts_expression(token: &Token) -> bool {
    let is_keyword =
        matches!(
            token.symbol(),
            "break" | "continue" | "false" | "for" | "if" | "loop" | "match" | "move"
        ) || matches!(token.symbol(), "return" | "static" | "true" | "unsafe" | "while");
    let is_mark = matches!(
        token.symbol(),
        "!" | "-" | "*" | "&" | "&&" | "|" | "||" | ".." | "..=" | "<" | "<<" | "::" | "#"
    );
    let is_atom = token.is_name()
        || matches!(token.kind, TokenKind::Literal | TokenKind::Lifetime | TokenKind::Group);
    is_atom
        || is_keyword
        || is_mark
        || is_new_expression(token)
        || is_fragment(token, &["expr", "expr_2021", "literal", "path", "block"])
}

fn starts_pattern(token: &Token) -> bool {
    let is_mark =
        matches!(token.symbol(), "(" | "[" | "&" | "&&" | "-" | ".." | "..." | "<" | "<<" | "::");
    let kinds = ["pat", "pat_param", "literal", "expr", "expr_2021", "path", "ty"];
    token.is_word()
        || token.is_name()
        || is_mark
        || token.kind == TokenKind::Literal
        || is_fragment(token, &kinds)
}
