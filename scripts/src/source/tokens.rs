//! Token trees as `macro_rules!` sees them. A token keeps its place wherever a macro moves it.

use crate::error::Result;
use crate::ids::id_type;
use crate::source::text::Text;
use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use std::fmt;
use std::ops::Range;
use std::rc::Rc;

/// The most brackets around a token, and the most operators in a row. Parsers recurse for each.
const DEEPEST_BRACKETS: usize = 1_000;
const LONGEST_CHAIN: usize = 10_000;

/// The marks that are one token together.
pub const OPERATORS: [&str; 25] = [
    "::", "->", "<-", "=>", "==", "!=", "<=", ">=", "&&", "||", "+=", "-=", "*=", "/=", "%=", "^=",
    "&=", "|=", "<<", ">>", "<<=", ">>=", "..", "...", "..=",
];

/// The error for a text that cannot be split into tokens. It holds the message, with the place.
#[derive(Debug)]
pub struct SyntaxError(String);

impl fmt::Display for SyntaxError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for SyntaxError {}

pub type Name = Rc<str>;

id_type! {
    /// One of the source files that a bundle is made from.
    FileId
}

id_type! {
    /// One of the crates that a program is built from.
    CrateId
}

id_type! {
    /// One expansion of a macro call.
    ExpansionId
}

impl FileId {
    /// Stands for a text that is none of those files, such as one that the tool has written.
    pub const NONE: FileId = FileId(usize::MAX);
}

/// The crate that has `main`. It comes first in the list of crates.
pub const PROGRAM: CrateId = CrateId(0);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub file: FileId,
    pub start: usize,
    pub end: usize,
}

impl Span {
    /// The span of something that has no text.
    pub const NONE: Span = Span { file: FileId::NONE, start: 0, end: 0 };

    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }

    pub fn contains(self, other: Span) -> bool {
        self.file == other.file && self.start <= other.start && other.end <= self.end
    }

    pub fn empty_at(self, offset: usize) -> Span {
        Span { start: offset, end: offset, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TokenKind {
    /// An identifier or a keyword.
    Word,
    /// An identifier that was written with `r#`.
    RawWord,
    Lifetime,
    Literal,
    Mark,
    /// Brackets and what is between them.
    Group,
    /// What a macro has parsed as one piece, such as an `expr`. No other macro can look inside.
    Fragment,
    /// `$crate`, in a macro of this crate.
    DollarCrate(CrateId),
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: TokenKind,
    /// Without any `r#`. A group has its opening bracket, and a fragment its kind.
    pub text: Name,
    pub span: Span,
    inner: Option<Rc<[Token]>>,
    /// The expansion that copied it from a macro's definition, if any did.
    pub made_by: Option<ExpansionId>,
}

impl Token {
    pub fn new(kind: TokenKind, text: &str, span: Span) -> Token {
        Token { kind, text: text.into(), span, inner: None, made_by: None }
    }

    pub fn with_inner(self, inner: impl Into<Rc<[Token]>>) -> Token {
        Token { inner: Some(inner.into()), ..self }
    }

    /// What a group or a fragment holds.
    pub fn inner(&self) -> &[Token] {
        self.inner.as_deref().unwrap_or_default()
    }

    /// The text of a keyword, a plain identifier, a mark or an opening bracket. Else nothing.
    pub fn symbol(&self) -> &str {
        if matches!(self.kind, TokenKind::Word | TokenKind::Mark | TokenKind::Group) {
            &self.text
        } else {
            ""
        }
    }

    pub fn is(&self, symbol: &str) -> bool {
        self.symbol() == symbol
    }

    pub fn is_word(&self) -> bool {
        matches!(self.kind, TokenKind::Word | TokenKind::RawWord)
    }

    /// Whether it can be a segment of a path.
    pub fn is_name(&self) -> bool {
        match self.kind {
            TokenKind::Word => !is_keyword(&self.text),
            kind => matches!(kind, TokenKind::RawWord | TokenKind::DollarCrate(_)),
        }
    }

    /// The only token of a fragment, or else itself.
    pub fn unwrapped(&self) -> &Token {
        match (self.kind, self.inner()) {
            (TokenKind::Fragment, [only]) => only.unwrapped(),
            _ => self,
        }
    }

    /// The value of a string literal.
    pub fn string(&self) -> Option<String> {
        let token = self.unwrapped();
        if token.kind != TokenKind::Literal || !token.text.starts_with(['"', 'r']) {
            return None;
        }
        match syn::Lit::new(token.text.parse().ok()?) {
            syn::Lit::Str(literal) => Some(literal.value()),
            _ => None,
        }
    }
}

/// The keywords that cannot start a path. Those that older editions allow as names are left out.
fn is_keyword(word: &str) -> bool {
    matches!(
        word,
        "_" | "as" | "break" | "const" | "continue" | "else" | "enum" | "extern" | "false"
    ) || matches!(word, "fn" | "for" | "if" | "impl" | "in" | "let" | "loop" | "match" | "mod")
        || matches!(word, "move" | "mut" | "pub" | "ref" | "return" | "static" | "struct" | "trait")
        || matches!(word, "true" | "type" | "unsafe" | "use" | "where" | "while" | "dyn")
}

/// The text from the first token through the last. There is none if a macro has put those together
/// from different places, such as its definition and its call.
pub fn span_of(tokens: &[Token]) -> Option<Span> {
    let (first, last) = (tokens.first()?, tokens.last()?);
    let is_one_text = first.made_by == last.made_by
        && first.span.file == last.span.file
        && first.span.start <= last.span.start;
    is_one_text.then_some(Span { end: last.span.end, ..first.span })
}

/// The symbol at `index`, or nothing.
pub fn symbol_at(tokens: &[Token], index: usize) -> &str {
    tokens.get(index).map_or("", Token::symbol)
}

/// The parts between commas.
pub fn arguments(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    tokens.split(|token| token.is(",")).filter(|part| !part.is_empty())
}

/// Visits the tokens, and then those of each group among them, at any depth.
pub fn each_list<'a>(tokens: &'a [Token], visit: &mut impl FnMut(&'a [Token])) {
    visit(tokens);
    for token in tokens.iter().filter(|token| !token.inner().is_empty()) {
        each_list(token.inner(), visit);
    }
}

/// Whether any token at any depth passes the test.
pub fn any_token(tokens: &[Token], test: &impl Fn(&Token) -> bool) -> bool {
    tokens.iter().any(|token| test(token) || any_token(token.inner(), test))
}

/// The tokens of a text that is no source file.
pub fn lex(text: &Text) -> Result<Vec<Token>> {
    lex_file(text, FileId::NONE)
}

/// A doc comment comes as the attribute that it stands for, each token with the comment's span.
pub fn lex_file(text: &Text, file: FileId) -> Result<Vec<Token>> {
    let stream = text.as_str().parse().map_err(|error: proc_macro2::LexError| {
        let message = "syntax error: an unmatched bracket or quote, or a stray character";
        SyntaxError(text.point(error.span().byte_range().start, message))
    })?;
    convert(stream, file, 0)
        .map_err(|at| text.point(at, "the code is nested too deeply to bundle").into())
}

/// Fails with the offset where the code is nested too deeply.
fn convert(stream: TokenStream, file: FileId, depth: usize) -> Result<Vec<Token>, usize> {
    let mut tokens: Vec<Token> = Vec::new();
    let (mut chain, mut is_joined) = (0, false);
    for tree in stream {
        let Range { start, end } = tree.span().byte_range();
        if depth > DEEPEST_BRACKETS || chain > LONGEST_CHAIN {
            return Err(start);
        }
        let is_joining =
            matches!(&tree, TokenTree::Punct(mark) if mark.spacing() == Spacing::Joint);
        let token = convert_tree(tree, Span { file, start, end }, depth)?;
        chain = match token.symbol() {
            "," | ";" | "=>" | "{" | "#" => 0,
            // The alternatives of a pattern stand side by side.
            "|" if tokens.last().is_some_and(|last| last.kind != TokenKind::Mark) => chain,
            _ => chain + usize::from(token.kind == TokenKind::Mark),
        };
        if is_joined
            && let Some(last) = tokens.last_mut()
            && let Some(joined) = join(last, &token)
        {
            *last = joined;
        } else {
            tokens.push(token);
        }
        is_joined = is_joining;
    }
    Ok(tokens)
}

fn convert_tree(tree: TokenTree, span: Span, depth: usize) -> Result<Token, usize> {
    Ok(match tree {
        TokenTree::Group(group) => {
            let bracket = match group.delimiter() {
                Delimiter::Brace => "{",
                Delimiter::Bracket => "[",
                Delimiter::Parenthesis | Delimiter::None => "(",
            };
            let stream = group.stream();
            // With no other owner, the stream is taken apart and not copied.
            drop(group);
            Token::new(TokenKind::Group, bracket, span).with_inner(convert(
                stream,
                span.file,
                depth + 1,
            )?)
        }
        TokenTree::Ident(word) => {
            let word = word.to_string();
            match word.strip_prefix("r#") {
                Some(word) => Token::new(TokenKind::RawWord, word, span),
                None => Token::new(TokenKind::Word, &word, span),
            }
        }
        TokenTree::Punct(mark) => {
            Token::new(TokenKind::Mark, mark.as_char().encode_utf8(&mut [0; 4]), span)
        }
        TokenTree::Literal(literal) => Token::new(TokenKind::Literal, &literal.to_string(), span),
    })
}

/// The one token that two make when nothing is between them, if they do.
fn join(first: &Token, second: &Token) -> Option<Token> {
    let text = format!("{}{}", first.text, second.text);
    let kind = match second.kind {
        TokenKind::Word | TokenKind::RawWord if first.is("'") => TokenKind::Lifetime,
        TokenKind::Mark if OPERATORS.contains(&&*text) => TokenKind::Mark,
        _ => return None,
    };
    Some(Token::new(kind, &text, Span { end: second.span.end, ..first.span }))
}
