//! What the headers of impls, functions, aliases and enums say.

use crate::bundle::syntax::extent::{extent, grammar};
use crate::bundle::syntax::items::{attributes_len, call_len, flattened};
use crate::bundle::syntax::paths::{Path, generics_len, outside_angles, with_single_angles};
use crate::source::tokens::{Name, Token, TokenKind, symbol_at};

pub struct ImplHeader {
    pub of_trait: Option<Path>,
    /// The type that it is for, behind any references, unless that is a parameter or has no path.
    pub self_type: Option<Path>,
    /// The `Big` of `From<Big<u8>>`. There is none in `From<&Big>` or `From<T>`.
    pub trait_argument: Option<Path>,
    /// Every type or trait that is sure to be a part of the trait or of the type.
    pub parts: Vec<Path>,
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
        let parts_in = |tokens| {
            let mut parts = Vec::new();
            add_type_paths(tokens, &mut parts);
            parts.retain(is_concrete);
            parts
        };
        let (of_trait, of_type) = match split {
            Some(at) => (&rest[..at], &rest[at + 1..]),
            None => (&[][..], rest),
        };
        let trait_path = Path::parse(&of_trait[usize::from(symbol_at(of_trait, 0) == "!")..]);
        let argument = trait_path.as_ref().and_then(|&(_, len)| plain_argument(&of_trait[len..]));
        ImplHeader {
            of_trait: trait_path.map(|(path, _)| path),
            self_type: type_head(of_type).filter(is_concrete),
            trait_argument: argument.filter(is_concrete),
            parts: [parts_in(of_trait), parts_in(of_type)].concat(),
        }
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

/// The path that the first of some generic arguments starts with.
fn plain_argument(arguments: &[Token]) -> Option<Path> {
    match arguments {
        [open, rest @ ..] if open.is("<") && rest.first()?.is_name() => type_head(rest),
        _ => None,
    }
}

/// The names that `<..>` introduces.
pub fn parameters(generics: &[Token]) -> Vec<Name> {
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

/// Lengths of arrays and constant arguments are expressions, and their types are no parts. Neither
/// is what `<A as B>::C` or a macro call names, since those may stand for any type.
fn add_type_paths(tokens: &[Token], paths: &mut Vec<Path>) {
    let tokens = with_single_angles(&flattened(tokens));
    let mut at = 0;
    while let Some(token) = tokens.get(at).filter(|token| !token.is(";")) {
        if let Some(len) = call_len(&tokens[at..]).or_else(|| projection_len(&tokens[at..])) {
            at += len;
        } else if let Some((path, len)) = Path::parse(&tokens[at..]) {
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

/// The length of the `<A as B>::C<D>` that `tokens` start with.
fn projection_len(tokens: &[Token]) -> Option<usize> {
    let qualifier = generics_len(tokens);
    if qualifier == 0 || symbol_at(tokens, qualifier) != "::" {
        return None;
    }
    let len = qualifier + Path::parse(&tokens[qualifier..])?.1;
    Some(len + generics_len(&tokens[len..]))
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

/// The number of arguments of a call, unless a cfg may remove one or they cannot be parsed.
pub fn argument_count(mut arguments: &[Token]) -> Option<usize> {
    let has_any =
        |tokens: &[Token], marks: &[&str]| tokens.iter().any(|it| marks.contains(&it.symbol()));
    if has_any(arguments, &["#"]) {
        return None;
    }
    let mut count = 0;
    while !arguments.is_empty() {
        let comma = arguments.iter().position(|token| token.is(",")).unwrap_or(arguments.len());
        // Only the parameters of a closure, and generics, have commas outside all brackets.
        let may_go_on =
            comma < arguments.len() && has_any(&arguments[..comma], &["|", "<", "<<", "<-"]);
        let len = if may_go_on { extent(arguments, grammar::<syn::Expr>)? } else { comma };
        arguments = match &arguments[len..] {
            [] => &[],
            [next, rest @ ..] => next.is(",").then_some(rest)?,
        };
        count += 1;
    }
    Some(count)
}

/// The names of an enum's variants, and perhaps a few more.
pub fn variants(body: &[Token]) -> Vec<Name> {
    let body = flattened(body);
    body.split(|token| token.is(","))
        .filter_map(|variant| Some(variant.get(attributes_len(variant))?.text.clone()))
        .collect()
}
