//! Where an item starts and ends, and what kind it is.

use crate::bundle::syntax::paths::{Path, outside_angles};
use crate::source::tokens::{Token, TokenKind, symbol_at};
use std::borrow::Cow;

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Function,
    /// A `const` or a `static`.
    Constant,
    /// A struct or a union.
    Struct,
    Enum,
    Alias,
    Trait,
    Impl,
    Module,
    Use,
    ExternCrate,
    ExternBlock,
    MacroRules,
    MacroCall,
}

pub struct Item<'a> {
    pub form: Form,
    /// All of it, and then its parts in order.
    pub tokens: &'a [Token],
    pub attributes: &'a [Token],
    pub visibility: &'a [Token],
    /// From the keyword on, or for a macro call from its path.
    pub declaration: &'a [Token],
}

impl<'a> Item<'a> {
    /// The item that `tokens` start with. It may lack its last `;`, as in `thread_local!`.
    pub fn parse(tokens: &'a [Token]) -> Option<Item<'a>> {
        let (attributes, rest) = tokens.split_at(attributes_len(tokens));
        let (visibility, rest) = rest.split_at(visibility_len(rest));
        let declaration = &rest[qualifiers_len(rest)..];
        let form = form_of(declaration)?;
        let len = declaration_len(form, declaration);
        let tokens = &tokens[..tokens.len() - declaration.len() + len];
        Some(Item { form, tokens, attributes, visibility, declaration: &declaration[..len] })
    }

    /// The position in the declaration of the name that it defines.
    pub fn name_index(&self) -> Option<usize> {
        match self.form {
            Form::Impl | Form::Use | Form::ExternBlock | Form::MacroCall => None,
            Form::MacroRules | Form::ExternCrate => Some(2),
            Form::Constant if symbol_at(self.declaration, 1) == "mut" => Some(2),
            _ => Some(1),
        }
    }

    /// The braces that it ends with.
    pub fn body(&self) -> Option<&'a Token> {
        self.declaration.last().filter(|last| last.is("{"))
    }

    /// The declaration between its keyword and its body or `;`.
    pub fn header(&self) -> &'a [Token] {
        let has_end = matches!(self.declaration.last().map(Token::symbol), Some("{" | ";"));
        self.declaration.get(1..self.declaration.len() - usize::from(has_end)).unwrap_or_default()
    }
}

/// The tokens with each fragment replaced by what it holds. Groups stay as they are.
pub fn flattened(tokens: &[Token]) -> Cow<'_, [Token]> {
    if tokens.iter().all(|token| token.kind != TokenKind::Fragment) {
        return tokens.into();
    }
    let mut flat = Vec::new();
    for token in tokens {
        match token.kind {
            TokenKind::Fragment => flat.extend_from_slice(&flattened(token.inner())),
            _ => flat.push(token.clone()),
        }
    }
    flat.into()
}

/// The length of the outer attributes that `tokens` start with.
pub fn attributes_len(tokens: &[Token]) -> usize {
    2 * tokens.chunks_exact(2).take_while(|pair| pair[0].is("#") && pair[1].is("[")).count()
}

/// The same for inner attributes.
pub fn inner_attributes_len(tokens: &[Token]) -> usize {
    3 * tokens.chunks_exact(3).take_while(|triple| triple[0].is("#") && triple[1].is("!")).count()
}

pub fn visibility_len(tokens: &[Token]) -> usize {
    let restricts = |group: &Token| match group.inner() {
        [only] => matches!(only.symbol(), "crate" | "self" | "super"),
        inner => symbol_at(inner, 0) == "in",
    };
    match tokens {
        [first, ..] if first.kind == TokenKind::Fragment && &*first.text == "vis" => 1,
        [first, group, ..] if first.is("pub") && group.is("(") && restricts(group) => 2,
        _ => usize::from(symbol_at(tokens, 0) == "pub"),
    }
}

/// The length of words such as `const unsafe extern "C"` before a keyword.
fn qualifiers_len(tokens: &[Token]) -> usize {
    let mut len = 0;
    loop {
        let has_abi = tokens.get(len + 1).is_some_and(|next| next.kind == TokenKind::Literal);
        let next = len + 1 + usize::from(has_abi);
        match (symbol_at(tokens, len), symbol_at(tokens, next)) {
            ("extern", "fn") => len = next,
            ("const" | "async", "fn" | "async" | "unsafe" | "extern")
            | (
                "unsafe" | "safe" | "default" | "auto",
                "fn" | "static" | "impl" | "trait" | "auto",
            )
            | ("unsafe" | "default", "extern" | "const" | "type" | "unsafe" | "async")
                if !has_abi =>
            {
                len += 1
            }
            _ => return len,
        }
    }
}

fn form_of(declaration: &[Token]) -> Option<Form> {
    let has_name = declaration.get(1).is_some_and(Token::is_word);
    Some(match (symbol_at(declaration, 0), symbol_at(declaration, 1)) {
        ("fn", _) if has_name => Form::Function,
        ("const" | "static", _) if has_name => Form::Constant,
        ("struct", _) if has_name => Form::Struct,
        ("union", _) if declaration.get(1).is_some_and(Token::is_name) => Form::Struct,
        ("enum", _) if has_name => Form::Enum,
        ("type", _) if has_name => Form::Alias,
        ("trait", _) if has_name => Form::Trait,
        ("mod", _) if has_name => Form::Module,
        ("impl", _) => Form::Impl,
        ("use", _) => Form::Use,
        ("extern", "crate") if declaration.len() > 2 => Form::ExternCrate,
        ("extern", _) if declaration.iter().take(3).any(|token| token.is("{")) => Form::ExternBlock,
        ("macro_rules", "!")
            if declaration.get(3).is_some_and(|body| body.kind == TokenKind::Group) =>
        {
            Form::MacroRules
        }
        _ => call_len(declaration).map(|_| Form::MacroCall)?,
    })
}

/// The length of the macro call that `tokens` start with.
pub fn call_len(tokens: &[Token]) -> Option<usize> {
    let (_, len) = Path::parse(tokens)?;
    (symbol_at(tokens, len) == "!" && tokens.get(len + 1)?.kind == TokenKind::Group)
        .then_some(len + 2)
}

/// Whether the group at `at` holds the arguments of a macro call.
pub fn follows_macro_name(tokens: &[Token], at: usize) -> bool {
    matches!(&tokens[..at], [.., name, bang] if name.is_name() && bang.is("!"))
}

fn declaration_len(form: Form, declaration: &[Token]) -> usize {
    let with_semicolon = |len: usize| {
        len + usize::from(symbol_at(declaration, len) == ";" && !declaration[len - 1].is("{"))
    };
    let last = match form {
        Form::MacroRules => return with_semicolon(4),
        Form::MacroCall => return with_semicolon(call_len(declaration).unwrap_or(1)),
        Form::Constant | Form::Alias | Form::Use | Form::ExternCrate => {
            declaration.iter().position(|token| token.is(";"))
        }
        _ => {
            let ends = |&(at, token): &(usize, &Token)| {
                token.is(";") || token.is("{") && !follows_macro_name(declaration, at)
            };
            outside_angles(declaration).find(ends).map(|(at, _)| at)
        }
    };
    last.map_or(declaration.len(), |last| last + 1)
}
