//! Tokens with their places. Unlike a syntax tree, they show the inside of macros too.

use super::text::Text;
use crate::Result;
use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use std::ops::Range;
use syn::{ext::IdentExt, parse::Parse};

/// The most nesting that is parsed, in operators. The stack of the main thread is sized for it.
const DEEPEST: usize = 10_000;
const BRACKET_DEPTH: usize = 20;

const KEYWORDS: &str = "as async await box break const continue do dyn else enum extern false fn \
    for if impl in let loop match mod move mut pub ref return static struct trait true type unsafe \
    use where while yield";

/// The macros of std, whose arguments mean what they would mean outside a macro.
const STD_MACROS: &str = "assert assert_eq assert_ne cfg concat dbg debug_assert debug_assert_eq \
    debug_assert_ne eprint eprintln format format_args matches panic print println thread_local \
    todo unimplemented unreachable vec write writeln";

/// Whether `word` is one of the space-separated `words`.
pub fn among(word: &str, words: &str) -> bool {
    words.split(' ').any(|it| it == word)
}

pub struct Token {
    /// A name without `r#`, a literal, a mark (`::` and `..` are one), or an opening bracket.
    pub text: String,
    pub range: Range<usize>,
    /// An identifier, or a keyword that can start a path.
    pub is_name: bool,
    /// What is between the brackets.
    pub inner: Vec<Token>,
}

impl Token {
    pub fn is_group(&self) -> bool {
        matches!(&*self.text, "(" | "[" | "{")
    }

    /// The value of a string literal.
    pub fn string(&self) -> Option<String> {
        let literal = self.text.ends_with(['"', '#']).then(|| syn::parse_str(&self.text).ok());
        literal.flatten().map(|literal: syn::LitStr| literal.value())
    }
}

/// The range from the first of `tokens`, which must exist, to the last.
pub fn extent(tokens: &[Token]) -> Range<usize> {
    tokens[0].range.start..tokens[tokens.len() - 1].range.end
}

/// The parts between commas.
pub fn arguments(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    tokens.split(|token| token.text == ",").filter(|part| !part.is_empty())
}

pub fn lex(text: &Text) -> Result<Vec<Token>> {
    let stream = text.as_str().parse().map_err(|error: proc_macro2::LexError| {
        let message = "syntax error: an unmatched bracket or quote, or a stray character";
        text.point(error.span().byte_range().start, message)
    })?;
    convert(stream, 0)
        .map_err(|at| text.point(at, "the code is nested too deeply to bundle").into())
}

/// Parses text that [`lex`] has accepted.
pub fn parse<T: Parse>(text: &Text) -> Result<T> {
    syn::parse_str(text.as_str()).map_err(|error| {
        let range = error.span().byte_range();
        let at = if range.is_empty() { text.as_str().trim_end().len() } else { range.start };
        text.point(at, format!("syntax error: {error}")).into()
    })
}

/// Fails, with the offset, where a parser could recurse deeper than `DEEPEST`.
fn convert(stream: TokenStream, outer_depth: usize) -> Result<Vec<Token>, usize> {
    let mut tokens: Vec<Token> = Vec::new();
    let (mut operators, mut angles, mut joint) = (0, 0usize, false);
    for tree in stream {
        let range = tree.span().byte_range();
        let depth = outer_depth + operators + angles;
        if depth > DEEPEST {
            return Err(range.start);
        }
        let (mut is_name, mut inner) = (false, Vec::new());
        let text = match &tree {
            TokenTree::Group(group) => {
                inner = convert(group.stream(), depth + BRACKET_DEPTH)?;
                match group.delimiter() {
                    Delimiter::Brace => "{".into(),
                    Delimiter::Bracket => "[".into(),
                    _ => "(".into(),
                }
            }
            TokenTree::Ident(ident) => {
                is_name = !among(&ident.to_string(), KEYWORDS);
                ident.unraw().to_string()
            }
            other => other.to_string(),
        };
        let after_block = tokens.last().is_some_and(|last| last.text == "{");
        let starts_item = matches!(tree, TokenTree::Ident(_)) && !among(&text, "else as");
        match &*text {
            ";" => (operators, angles) = (0, 0),
            _ if after_block && (starts_item || text == "#") => (operators, angles) = (0, 0),
            "," => operators = 0,
            "<" | "|" => angles += 1,
            ">" => angles = angles.saturating_sub(1),
            "#" | "[" if text == "#" || tokens.last().is_some_and(|last| last.text == "#") => {}
            _ => operators += usize::from(!is_name && !matches!(tree, TokenTree::Literal(_))),
        }
        match tokens.last_mut() {
            Some(last) if joint && last.text == text && among(&text, ": .") => {
                last.text += &text;
                last.range.end = range.end;
            }
            _ => tokens.push(Token { text, range, is_name, inner }),
        }
        joint = matches!(&tree, TokenTree::Punct(punct) if punct.spacing() == Spacing::Joint);
    }
    Ok(tokens)
}

/// The tokens in the brackets of a macro call or an attribute, and the range of all of it.
pub type Bracketed<'a> = (&'a [Token], Range<usize>);

/// A token among its siblings.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub siblings: &'a [Token],
    pub index: usize,
    /// Within the definition of a macro.
    pub in_definition: bool,
    /// Within a definition, or a call of a macro that is not std's, where tokens may mean anything.
    pub in_macro: bool,
}

impl<'a> Cursor<'a> {
    pub fn token(self) -> &'a Token {
        &self.siblings[self.index]
    }

    pub fn get(self, offset: isize) -> Option<&'a Token> {
        self.siblings.get(self.index.checked_add_signed(offset)?)
    }

    /// The text of the sibling at `offset`, or nothing.
    pub fn text(self, offset: isize) -> &'a str {
        self.get(offset).map_or("", |token| &token.text)
    }

    pub fn name(self) -> Option<String> {
        self.token().is_name.then(|| self.text(0).into())
    }

    pub fn follows_name(self) -> bool {
        self.get(-1).is_some_and(|token| token.is_name)
    }

    /// The call of the macro whose name is here, with any path before it.
    pub fn call(self) -> Option<Bracketed<'a>> {
        let group = self
            .get(2)
            .filter(|it| it.is_group() && self.token().is_name && self.text(1) == "!")?;
        let mut start = 0;
        while self.text(start - 1) == "::" {
            start -= 1 + isize::from(self.get(start - 2).is_some_and(|token| token.is_name));
        }
        let range = self.get(start)?.range.start..group.range.end;
        (self.text(-1) != "$").then_some((&group.inner, range))
    }

    /// The attribute that starts here.
    pub fn attribute(self) -> Option<Bracketed<'a>> {
        let group = self.get(if self.text(1) == "!" { 2 } else { 1 })?;
        let range = self.token().range.start..group.range.end;
        (self.text(0) == "#" && group.text == "[").then_some((&group.inner, range))
    }

    /// The outer attributes of the item whose keyword is here, last first, and where it starts.
    pub fn item_attributes(self) -> (Vec<Bracketed<'a>>, usize) {
        let mut start = self.index;
        start -= if self.text(-2) == "pub" && self.text(-1) == "(" {
            2
        } else {
            usize::from(self.text(-1) == "pub")
        };
        let mut attributes = Vec::new();
        while start >= 2
            && self.siblings[start - 1].text == "["
            && let Some(attribute) = (Cursor { index: start - 2, ..self }).attribute()
        {
            attributes.push(attribute);
            start -= 2;
        }
        (attributes, self.siblings[start].range.start)
    }

    /// Whether this is the body of a macro that other crates can call.
    pub fn is_exported_macro(self) -> bool {
        let exported =
            |(it, _): &(&[Token], _)| it.first().is_some_and(|it| it.text == "macro_export");
        self.text(-3) == "macro_rules"
            && Cursor { index: self.index - 3, ..self }.item_attributes().0.iter().any(exported)
    }

    /// Visits what is between the brackets here.
    pub fn walk_inner(self, visit: &mut impl FnMut(Cursor<'a>) -> bool) {
        let defines = self.text(-3) == "macro_rules" && self.text(-2) == "!";
        let calls = self.text(-1) == "!"
            && self.get(-2).is_some_and(|name| name.is_name && !among(&name.text, STD_MACROS));
        let (in_definition, in_macro) =
            (self.in_definition || defines, self.in_macro || defines || calls);
        Cursor { siblings: &self.token().inner, index: 0, in_definition, in_macro }.walk_on(visit);
    }

    fn walk_on(self, visit: &mut impl FnMut(Cursor<'a>) -> bool) {
        for index in 0..self.siblings.len() {
            let cursor = Cursor { index, ..self };
            // What `stringify!` holds is text, and must stay as it is.
            let is_text = cursor.text(-2) == "stringify" && cursor.text(-1) == "!";
            if visit(cursor) && cursor.token().is_group() && !is_text {
                cursor.walk_inner(visit);
            }
        }
    }
}

/// Visits each token in order, and the inside of each group for which `visit` says true.
pub fn walk<'a>(tokens: &'a [Token], mut visit: impl FnMut(Cursor<'a>) -> bool) {
    Cursor { siblings: tokens, index: 0, in_definition: false, in_macro: false }
        .walk_on(&mut visit);
}
