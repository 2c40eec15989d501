//! Asks `syn` how many tokens an expression, a type or the like takes.

use crate::source::tokens::{Token, TokenKind, symbol_at};
use proc_macro2::{Delimiter, Group, Ident, Literal, Punct, Spacing, Span, TokenStream, TokenTree};
use syn::parse::{Parse, ParseStream, Parser};

/// `syn` recurses for each operator, so it is never shown more tokens than this.
const LONGEST: usize = 1_000;

pub type Grammar = fn(ParseStream) -> syn::Result<()>;

pub fn grammar<T: Parse>(input: ParseStream) -> syn::Result<()> {
    input.parse::<T>().map(drop)
}

/// The length of what `tokens` start with. Most things end at the next `,` or `;`, so the parser
/// sees more only if it must, and a long list takes linear time.
pub fn extent(tokens: &[Token], grammar: Grammar) -> Option<usize> {
    let ends = tokens
        .iter()
        .take(LONGEST)
        .enumerate()
        .filter(|(_, token)| matches!(token.symbol(), "," | ";"));
    let whole = (tokens.len() <= LONGEST).then_some(tokens.len());
    ends.map(|(at, _)| at + 1).chain(whole).find_map(|len| parse_start(&tokens[..len], grammar))
}

/// The length, with any comma, of the arm, field, element or statement that `tokens` start with.
pub fn element_extent(tokens: &[Token]) -> Option<usize> {
    let listed: [Grammar; 5] = [
        |input| syn::Field::parse_named(input).map(drop),
        grammar::<syn::FieldValue>,
        grammar::<syn::Variant>,
        grammar::<syn::Expr>,
        |input| syn::Field::parse_unnamed(input).map(drop),
    ];
    let in_list = |grammar| match extent(tokens, grammar)? {
        len if len == tokens.len() => Some(len),
        len => (symbol_at(tokens, len) == ",").then_some(len + 1),
    };
    extent(tokens, grammar::<syn::Arm>)
        .or_else(|| listed.into_iter().find_map(in_list))
        .or_else(|| extent(tokens, grammar::<syn::Stmt>))
}

fn parse_start(tokens: &[Token], grammar: Grammar) -> Option<usize> {
    let (mut trees, mut boundaries) = (Vec::new(), vec![0]);
    for token in tokens {
        add_outline(token, &mut trees);
        boundaries.push(trees.len());
    }
    let total = trees.len();
    let count_rest = |input: ParseStream| {
        grammar(input)?;
        Ok(input.parse::<TokenStream>()?.into_iter().count())
    };
    let rest = count_rest.parse2(TokenStream::from_iter(trees)).ok()?;
    boundaries.binary_search(&(total - rest)).ok().filter(|&len| len > 0)
}

/// Adds a stand-in for the token. What a group holds has no bearing on where anything ends.
fn add_outline(token: &Token, trees: &mut Vec<TokenTree>) {
    let word = |text| TokenTree::from(Ident::new(text, Span::call_site()));
    let group = |delimiter, inner: Option<TokenTree>| {
        TokenTree::from(Group::new(delimiter, inner.into_iter().collect()))
    };
    match (token.kind, &*token.text) {
        (TokenKind::Group, "{") | (TokenKind::Fragment, "block") => {
            trees.push(group(Delimiter::Brace, None))
        }
        (TokenKind::Group, "[") => trees.push(group(Delimiter::Bracket, Some(word("a")))),
        (TokenKind::Group, _) if symbol_at(token.inner(), 0) == "crate" => {
            trees.push(group(Delimiter::Parenthesis, Some(word("crate"))))
        }
        (TokenKind::Group, _) => trees.push(group(Delimiter::Parenthesis, None)),
        (TokenKind::Word, text)
            if !token.is_name() || matches!(text, "async" | "await" | "raw") =>
        {
            trees.push(word(text))
        }
        (TokenKind::Literal, text) if text.starts_with('"') => {
            trees.push(Literal::string("").into())
        }
        (TokenKind::Literal, _) | (TokenKind::Fragment, "literal") => {
            trees.push(Literal::u8_unsuffixed(0).into())
        }
        (TokenKind::Lifetime, _) => {
            trees.extend([Punct::new('\'', Spacing::Joint).into(), word("a")])
        }
        (TokenKind::Mark, text) => {
            let spacing =
                |at: usize| if at + 1 < text.len() { Spacing::Joint } else { Spacing::Alone };
            trees.extend(
                text.char_indices()
                    .map(|(at, mark)| TokenTree::from(Punct::new(mark, spacing(at)))),
            );
        }
        _ => trees.push(word("a")),
    }
}
