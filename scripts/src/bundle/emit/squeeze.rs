//! Takes the white space out of libraries, for a bundle that does not fit otherwise.
//!
//! ```text
//! before: pub fn half(n: &u32) -> u32 {↵→*n / 2↵}
//! after:  pub fn half(n:&u32)->u32{*n/2}
//! ```

use crate::bundle::emit::{CrateText, gaps::gaps};
use crate::error::Result;
use crate::source::text::Text;
use crate::source::tokens::{CrateId, Name, OPERATORS, Token, any_token, each_list, lex};
use std::collections::BTreeSet;
use std::ops::Range;

/// A space that must stay becomes a line end after so many bytes, so that errors can quote a line.
const LINE: usize = 100;

/// The crates with the same tokens, and with no needless white space in each that `is_library`.
pub fn squeeze(
    mut parts: Vec<CrateText>,
    is_library: impl Fn(CrateId) -> bool,
) -> Result<Vec<CrateText>> {
    let tokens = parts.iter().map(|part| lex(&part.text)).collect::<Result<Vec<_>>>()?;
    for (part, shown) in parts.iter_mut().zip(shown_as_text(&tokens)) {
        if is_library(part.krate) {
            part.text = squeezed(&part.text, &shown)?;
        }
    }
    Ok(parts)
}

/// Within the places that are `shown`, any white space becomes one byte, but stays.
fn squeezed(text: &Text, shown: &[Range<usize>]) -> Result<Text> {
    let source = text.as_str();
    let (mut edits, mut line_start) = (Vec::new(), 0);
    for gap in gaps(text)?.into_iter().map(|gap| gap.range) {
        let is_within = |range: &Range<usize>| range.start < gap.start && gap.end < range.end;
        let (before, after) = (&source[..gap.start], &source[gap.end..]);
        if gap.is_empty() || before.is_empty() || after.is_empty() {
            continue;
        }
        // A doc comment that a macro gets is a token, and it lasts to the end of its line.
        let is_after_doc = before.rsplit('\n').next().is_some_and(|line| line.contains("//"));
        let new = match would_merge(before, after) || shown.iter().any(is_within) {
            _ if is_after_doc && source[gap.clone()].contains('\n') => "\n",
            true if gap.start - line_start > LINE => "\n",
            true => " ",
            false => "",
        };
        if new == "\n" {
            line_start = gap.end;
        }
        edits.push((gap, new.into()));
    }
    Ok(text.edit(edits))
}

/// Whether the tokens at the end of `before` and the start of `after` need a space between them.
fn would_merge(before: &str, after: &str) -> bool {
    let (Some(last), Some(first)) = (before.chars().next_back(), after.chars().next()) else {
        return false;
    };
    // A word before a quote or a `#` is a prefix, and a word after a quote is a suffix.
    let is_wordy = |c: char| !c.is_ascii() || c.is_alphanumeric() || "_'\"#".contains(c);
    let pair = String::from_iter([last, first]);
    let word_before = before.trim_end_matches('.').rsplit(|c| !is_wordy(c)).next().unwrap_or("");
    let is_after_number = word_before.starts_with(|c: char| c.is_ascii_digit());
    is_wordy(last) && is_wordy(first)
        || is_after_number && (first == '.' || last == '.')
        || ["//", "/*"].iter().chain(&OPERATORS).any(|operator| operator.contains(&pair))
}

/// For each crate, the places that `stringify!` may turn into text, which shows where white space
/// was. They are the definitions and the calls of each macro that may lead to it.
fn shown_as_text(crates: &[Vec<Token>]) -> Vec<Vec<Range<usize>>> {
    let mut names = BTreeSet::from(["stringify".into()]);
    loop {
        let known = names.len();
        let places = crates.iter().map(|tokens| places_of(tokens, &mut names)).collect();
        if names.len() == known {
            return places;
        }
    }
}

/// The calls of the macros of these `names`, and the definitions that have one. The names of those
/// definitions are added, and so are the new names that imports give.
fn places_of(tokens: &[Token], names: &mut BTreeSet<Name>) -> Vec<Range<usize>> {
    let mut places = Vec::new();
    each_list(tokens, &mut |list| {
        for [first, second, third] in list.windows(3).map(|it| [&it[0], &it[1], &it[2]]) {
            let is_known = |token: &Token| token.is_word() && names.contains(&token.text);
            if second.is("!") && is_known(first) {
                places.push(third.span.range());
            } else if second.is("as") && is_known(first) {
                names.insert(third.text.clone());
            } else if first.is("!") && second.is_word() && any_token(third.inner(), &is_known) {
                names.insert(second.text.clone());
                places.push(third.span.range());
            }
        }
    });
    places
}

#[cfg(test)]
mod tests {
    use super::squeeze;
    use crate::bundle::emit::CrateText;
    use crate::source::tokens::{PROGRAM, each_list, lex};
    use proc_macro2::{TokenStream, TokenTree};

    fn squeezed(source: &str) -> String {
        let part = CrateText { krate: PROGRAM, text: source.into() };
        squeeze(vec![part], |_| true).unwrap()[0].text.as_str().into()
    }

    /// The tokens for our lexer, which joins marks as rustc does, and those for another lexer.
    fn tokens(source: &str) -> Option<[Vec<String>; 2]> {
        fn flat(stream: TokenStream) -> Vec<String> {
            let texts = |tree| match tree {
                TokenTree::Group(group) => flat(group.stream()),
                other => vec![other.to_string()],
            };
            stream.into_iter().flat_map(texts).collect()
        }
        let mut ours = Vec::new();
        each_list(&lex(&source.into()).ok()?, &mut |list| {
            ours.extend(list.iter().map(|token| token.text.to_string()));
        });
        Some([ours, flat(source.parse().ok()?)])
    }

    #[test]
    fn every_fixture_and_all_our_code_keep_their_tokens() {
        let mut count = 0;
        for folder in ["tests/fixtures", "src", "../crates"] {
            for file in walkdir::WalkDir::new(folder).into_iter().flatten() {
                let text = std::fs::read_to_string(file.path()).unwrap_or_default();
                for source in text.split("\n//- ") {
                    let Some(before) = tokens(source) else { continue };
                    assert!(tokens(&squeezed(source)) == Some(before), "{source}");
                    count += 1;
                }
            }
        }
        assert!(count > 500, "{count}");
    }

    #[test]
    fn a_space_stays_only_where_it_has_a_meaning() {
        for (source, expected) in [
            ("fn half(n: &u32) -> u32 {\n\t*n / 2\n}", "fn half(n:&u32)->u32{*n/2}"),
            ("m!(a < - b, & & c, 1. .. 2, 1 .max(2))", "m!(a< -b,& &c,1. ..2,1 .max(2))"),
            ("m!(a / *b, r \"c\", 'd e, \"f\" g, r #h)", "m!(a/ *b,r \"c\",'d e,\"f\" g,r #h)"),
            ("f( \"a  b\" , stringify!( a  +\n\tb ) )", "f(\"a  b\",stringify!( a + b ))"),
        ] {
            assert_eq!(squeezed(source), expected);
        }
    }
}
