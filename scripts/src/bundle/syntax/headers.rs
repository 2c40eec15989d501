//! What the headers of impls, functions, aliases and enums say.

use crate::bundle::syntax::items::{attributes_len, flattened};
use crate::bundle::syntax::paths::{Path, generics_len, outside_angles};
use crate::source::tokens::{Name, Token, TokenKind, any_token, symbol_at};

pub struct ImplHeader {
    pub of_trait: Option<Path>,
    /// The type that it is for, behind any references, unless that is a parameter or has no path.
    pub self_type: Option<Path>,
    /// Every type that is sure to be a part of the trait, and the trait itself.
    pub trait_parts: Vec<Path>,
    /// The same for the type.
    pub type_parts: Vec<Path>,
}

impl ImplHeader {
    pub fn parse(header: &[Token]) -> ImplHeader {
        let (generics, rest) = header.split_at(generics_len(header));
        let end = outside_angles(rest)
            .find(|(_, token)| token.is("where"))
            .map_or(rest.len(), |(at, _)| at);
        let rest = &rest[..end];
        let starts_binder = |at: usize| {
            rest.get(at + 2).is_some_and(|token| token.kind == TokenKind::Lifetime)
                && rest[at + 1].is("<")
        };
        let split = outside_angles(rest)
            .find(|&(at, token)| token.is("for") && !starts_binder(at))
            .map(|(at, _)| at);

        let parameters = parameters(generics);
        let is_concrete = |path: &Path| path.head().is_none_or(|head| !parameters.contains(head));
        // `<A as B>::C` and a macro call may stand for any type, whatever they name.
        let is_plain = !any_token(rest, &|token| token.is("as") || token.is("!"));
        let parts_in = |tokens| {
            let mut parts = Vec::new();
            add_type_paths(tokens, &mut parts);
            parts.retain(|path| is_plain && is_concrete(path));
            parts
        };
        ImplHeader {
            of_trait: split
                .and_then(|at| Some(Path::parse(&rest[usize::from(rest[0].is("!"))..at])?.0)),
            self_type: type_head(&rest[split.map_or(0, |at| at + 1)..]).filter(is_concrete),
            trait_parts: parts_in(&rest[..split.unwrap_or(0)]),
            type_parts: parts_in(&rest[split.unwrap_or(0)..]),
        }
    }

    pub fn parts(&self) -> impl Iterator<Item = &Path> {
        self.trait_parts.iter().chain(&self.type_parts)
    }
}

/// The type that an alias stands for, as [`ImplHeader::self_type`] would give it.
pub fn alias_target(after_name: &[Token]) -> Option<Path> {
    let (generics, rest) = after_name.split_at(generics_len(after_name));
    // The `=` may have been joined to the last `>`.
    let target = type_head(&rest[usize::from(symbol_at(rest, 0) == "=")..])?;
    target.head().is_none_or(|head| !parameters(generics).contains(head)).then_some(target)
}

fn type_head(tokens: &[Token]) -> Option<Path> {
    let is_prefix = |token: &&Token| {
        token.kind == TokenKind::Lifetime || matches!(token.symbol(), "&" | "&&" | "mut" | "dyn")
    };
    let tokens = &tokens[tokens.iter().take_while(is_prefix).count()..];
    Path::parse(tokens).filter(|&(_, len)| symbol_at(tokens, len) != "!").map(|(path, _)| path)
}

/// The names that `<..>` introduces.
fn parameters(generics: &[Token]) -> Vec<Name> {
    let inside = generics.get(1..).unwrap_or_default();
    let starts = [0]
        .into_iter()
        .chain(outside_angles(inside).filter(|(_, token)| token.is(",")).map(|(at, _)| at + 1));
    starts
        .filter_map(|start| {
            inside[start..]
                .iter()
                .find(|token| token.is_name() || token.kind == TokenKind::Lifetime)
        })
        .map(|name| name.text.clone())
        .collect()
}

/// Lengths of arrays and constant arguments are expressions, and their types are no parts.
fn add_type_paths(tokens: &[Token], paths: &mut Vec<Path>) {
    let tokens = flattened(tokens);
    let mut at = 0;
    while let Some(token) = tokens.get(at).filter(|token| !token.is(";")) {
        if let Some((path, len)) = Path::parse(&tokens[at..]) {
            at += len;
            if !matches!(symbol_at(&tokens, at), "=" | ":") {
                paths.push(path);
            }
        } else {
            at += 1;
            if !token.is("{") {
                add_type_paths(token.inner(), paths);
            }
        }
    }
}

/// How a member of a trait or an impl can be used.
#[derive(Clone, Copy, PartialEq)]
pub enum Signature {
    /// A function that takes `self`, and this many arguments after it if that is sure.
    Method(Option<usize>),
    /// Any other function, or a constant.
    Associated,
    Type,
}

impl Signature {
    pub fn of_function(after_name: &[Token]) -> Signature {
        let Some(list) = after_name.get(generics_len(after_name)) else {
            return Signature::Associated;
        };
        let list = flattened(list.inner());
        let commas: Vec<_> =
            outside_angles(&list).filter(|(_, token)| token.is(",")).map(|(at, _)| at).collect();
        let first = &list[..commas.first().copied().unwrap_or(list.len())];
        let is_receiver =
            |(at, token): (usize, &Token)| token.is("self") && symbol_at(first, at + 1) != "::";
        if !first.iter().enumerate().any(is_receiver) {
            return Signature::Associated;
        }
        // An attribute may turn a parameter off.
        let is_sure = !list.iter().any(|token| token.is("#"));
        Signature::Method(is_sure.then(|| commas.iter().filter(|&&at| at + 1 < list.len()).count()))
    }
}

/// The number of arguments of a call, unless a closure, generics or an attribute leaves it in
/// doubt.
pub fn argument_count(arguments: &[Token]) -> Option<usize> {
    let commas = arguments
        .split_last()
        .map_or(0, |(_, before_last)| before_last.iter().filter(|token| token.is(",")).count());
    let may_hide_commas =
        |token: &Token| commas > 0 && matches!(token.symbol(), "|" | "<" | "<<") || token.is("#");
    (!arguments.iter().any(may_hide_commas)).then_some(commas + usize::from(!arguments.is_empty()))
}

/// The names of an enum's variants, and perhaps a few more.
pub fn variants(body: &[Token]) -> Vec<Name> {
    let body = flattened(body);
    body.split(|token| token.is(","))
        .filter_map(|variant| Some(variant.get(attributes_len(variant))?.text.clone()))
        .collect()
}
