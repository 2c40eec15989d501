//! Asks `syn` how many tokens an expression, a type or the like takes.

use crate::bundle::syntax::items::inner_attributes_len;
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

/// The length, with any comma, of the statement, arm, field or element that starts at `at` among
/// the tokens between some `brackets`.
///
/// Brackets alone do not tell what they hold. So all of their contents are parsed as each kind of
/// list that they could be, and there is an answer only if the kinds that fit agree on it.
pub fn element_extent(brackets: &str, tokens: &[Token], at: usize) -> Option<usize> {
    let kinds: &[ElementLen] = match brackets {
        "{" => &[
            statement_len,
            |tokens| extent(tokens, grammar::<syn::Arm>),
            |tokens| listed(tokens, |input| syn::Field::parse_named(input).map(drop)),
            |tokens| listed(tokens, grammar::<syn::FieldValue>),
            |tokens| listed(tokens, grammar::<syn::Variant>),
        ],
        "(" | "[" => &[
            |tokens| listed(tokens, grammar::<syn::Expr>),
            |tokens| listed(tokens, |input| syn::Field::parse_unnamed(input).map(drop)),
            |tokens| listed(tokens, grammar::<syn::FnArg>),
        ],
        _ => &[],
    };
    let mut answers = kinds.iter().filter_map(|&element_len| {
        let mut len_at = None;
        let mut start = inner_attributes_len(tokens);
        while start < tokens.len() {
            let len = element_len(&tokens[start..])?;
            len_at = len_at.or((start == at).then_some(len));
            start += len;
        }
        Some(len_at)
    });
    let first = answers.next()?;
    if answers.all(|other| other == first) { first } else { None }
}

/// Returns the length of the element that some tokens start with.
type ElementLen = fn(&[Token]) -> Option<usize>;

fn statement_len(tokens: &[Token]) -> Option<usize> {
    let is_tail = || extent(tokens, grammar::<syn::Expr>).filter(|&len| len == tokens.len());
    if tokens[0].is(";") { Some(1) } else { extent(tokens, grammar::<syn::Stmt>).or_else(is_tail) }
}

/// The length of an element of a list, with its comma.
fn listed(tokens: &[Token], grammar: Grammar) -> Option<usize> {
    match extent(tokens, grammar)? {
        len if len == tokens.len() => Some(len),
        len => (symbol_at(tokens, len) == ",").then_some(len + 1),
    }
}

/// A `let` without its `;`, as `$name:stmt` takes it.
pub fn let_statement(input: ParseStream) -> syn::Result<()> {
    input.parse::<syn::Token![let]>()?;
    syn::Pat::parse_single(input)?;
    if input.parse::<Option<syn::Token![:]>>()?.is_some() {
        input.parse::<syn::Type>()?;
    }
    if input.peek(syn::Token![=]) && !input.peek(syn::Token![=>]) {
        input.parse::<syn::Token![=]>()?;
        input.parse::<syn::Expr>()?;
        if input.parse::<Option<syn::Token![else]>>()?.is_some() {
            input.parse::<syn::Block>()?;
        }
    }
    Ok(())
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

#[cfg(test)]
mod tests {
    use super::element_extent;
    use crate::source::tokens::lex;

    /// In each row, `«` and `»` are around what may be cut. Where there is no `»`, nothing may be.
    #[test]
    fn an_element_is_cut_only_where_its_extent_is_sure() {
        for row in [
            "{ «#[a] { f(); } »*best = x }",
            "{ «#[a] { f(); } »(a, b) }",
            "{ «#[a] if x {} »-1 }",
            "{ «#[a] m! {} »[1].len() }",
            "{ f(); «#[a] let x: A<B, C> = 1; »g() }",
            "{ f(); «#[a] x + 1 »}",
            "{ «#[a] 1 | 2 => {} »(3, 4) => 5, }",
            "{ a: u8, «#[a] pub b: Map<u8, u8>, »c: u8 }",
            "{ a, «#[a] b: |x, y| x, »c: 1 }",
            "{ A, «#[a] B(u8) = 3, »C }",
            "( u64, «#[a] Map<u8, u8>, »u8 )",
            "( «#[a] x: Map<u8, u8>, »y: u8 )",
            "[ 1, «#[a] a < b, »3 ]",
            "( «#[a] A<B, C>::D, x + 1 - )",
            "{ x = «#[a] 1; }",
            "{ fn f<«#[a] T, U>() {} }",
        ] {
            let start = row.find('«').unwrap();
            let end = row.replace('«', "").find('»');
            let text = row.replace(['«', '»'], "");
            let group = &lex(&text.into()).unwrap()[0];
            let index = |offset| group.inner().partition_point(|token| token.span.start < offset);
            let len = element_extent(group.symbol(), group.inner(), index(start));
            assert_eq!(len, end.map(|end| index(end) - index(start)), "{row}");
        }
    }
}
