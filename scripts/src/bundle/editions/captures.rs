//! In Rust 2024, a returned `impl Trait` may borrow from every lifetime of its function. In older
//! editions it must name them.
//!
//! ```text
//! before, in 2024: fn neighbours(&self) -> impl Iterator<Item = usize>
//! after, in 2021:  fn neighbours<'e1>(&'e1 self) -> impl crate::BorrowsFor<'e1> + Iterator<..>
//! ```
//!
//! `use<..>` would say the same, but it needs Rust 1.82 and a name for each `impl Trait` parameter.
//! A trait that every type has needs neither.

use crate::bundle::syntax::headers::{ImplHeader, parameters};
use crate::bundle::syntax::paths::{angle_change, generics_len, outside_angles};
use crate::error::Result;
use crate::source::text::{Splice, Text, insert};
use crate::source::tokens::{Token, TokenKind, any_token, each_list, lex, symbol_at};

/// The trait that [`name_lifetimes`] refers to, for the root of the bundle.
pub const TRAIT: &str = "
/// Lets an `impl Trait` borrow for `'a`, as it may in Rust 2024.
pub trait BorrowsFor<'a> {}
impl<'a, T: ?Sized> BorrowsFor<'a> for T {}
";

pub fn name_lifetimes(text: &Text) -> Result<Text> {
    let mut namer = Namer { edits: Vec::new(), count: 0 };
    namer.items(&lex(text)?, &[]);
    Ok(text.edit(namer.edits))
}

struct Namer {
    edits: Vec<Splice>,
    /// How many lifetimes it has given a name.
    count: usize,
}

impl Namer {
    /// Edits the functions at any depth. `outer` holds the lifetimes of the impl that they are in.
    fn items(&mut self, tokens: &[Token], outer: &[String]) {
        // The header of the item that the next braces belong to.
        let mut start = 0;
        for (at, token) in tokens.iter().enumerate() {
            let header = &tokens[start..at];
            if token.is("{") {
                self.item(header, token.inner(), outer);
            } else {
                self.items(token.inner(), outer);
            }
            if token.is("{") || token.is(";") {
                start = at + 1;
            }
        }
    }

    fn item(&mut self, header: &[Token], body: &[Token], outer: &[String]) {
        let keyword =
            header.iter().position(|token| matches!(token.symbol(), "fn" | "impl" | "trait"));
        let Some((keyword, rest)) = keyword.map(|at| (&header[at], &header[at + 1..])) else {
            return self.items(body, outer);
        };
        if keyword.is("fn") {
            self.function(rest, outer);
            self.items(body, &[]);
        } else if keyword.is("impl") && ImplHeader::parse(rest).of_trait.is_none() {
            let (generics, of_type) = rest.split_at(generics_len(rest));
            let has_use = any_token(body, &|token| token.is("impl"));
            let lifetimes = self.declare(keyword, generics, if has_use { of_type } else { &[] });
            self.items(body, &lifetimes);
        } else {
            // The methods of a trait borrow from all their lifetimes in every edition.
            for method_body in body.iter().filter(|token| token.is("{")) {
                self.items(method_body.inner(), &[]);
            }
        }
    }

    /// `signature` starts at the function's name.
    fn function(&mut self, signature: &[Token], outer: &[String]) {
        let name_len = if symbol_at(signature, 0) == "$" { 2 } else { 1 };
        let Some((name, rest)) = signature.split_at_checked(name_len) else { return };
        let (generics, rest) = rest.split_at(generics_len(rest));
        let [list, returned @ ..] = rest else { return };
        let opaque_types = opaque_types(returned);
        if opaque_types.is_empty() {
            return;
        }
        let own = self.declare(&name[name_len - 1], generics, &parameter_types(list.inner()));
        let bounds = outer.iter().chain(&own).map(|name| format!(" crate::BorrowsFor<{name}> +"));
        let bounds: String = bounds.collect();
        self.edits.extend(opaque_types.iter().map(|keyword| insert(keyword.span.end, &*bounds)));
    }

    /// Names the elided lifetimes in `types`, and adds them to the `generics` that follow the token
    /// `before`. Returns all the lifetimes that those then have.
    fn declare(&mut self, before: &Token, generics: &[Token], types: &[Token]) -> Vec<String> {
        let mut new = Vec::new();
        self.name_elided(types, &mut new);
        if !new.is_empty() {
            let names = new.join(", ");
            self.edits.push(match generics.first() {
                Some(open) => insert(open.span.end, format!("{names}, ")),
                None => insert(before.span.end, format!("<{names}>")),
            });
        }
        let written = parameters(generics).into_iter().filter(|name| name.starts_with('\''));
        new.into_iter().chain(written.map(|name| name.to_string())).collect()
    }

    fn name_elided(&mut self, types: &[Token], names: &mut Vec<String>) {
        for (token, next) in outside_function_types(types) {
            let is_named = next.is_some_and(|next| next.kind == TokenKind::Lifetime);
            let (middle, end) = (token.span.start + 1, token.span.end);
            let places = match (&*token.text, is_named) {
                ("'_", _) => vec![(token.span.start, end)],
                ("&", false) | ("&&", true) => vec![(middle, middle)],
                ("&&", false) => vec![(middle, middle), (end, end)],
                _ => continue,
            };
            for (start, end) in places {
                self.count += 1;
                let (name, space) =
                    (format!("'e{}", self.count), if start == end { " " } else { "" });
                self.edits.push((start..end, format!("{name}{space}").into()));
                names.push(name);
            }
        }
    }
}

/// The word `impl` of each `impl Trait` in a return type, unless that says itself what it captures.
/// One behind `&` cannot take a `+`.
fn opaque_types(returned: &[Token]) -> Vec<&Token> {
    let returned = returned.split(|token| token.is("where")).next().unwrap_or_default();
    let mut keywords = Vec::new();
    if !any_token(returned, &|token| token.is("use")) {
        each_list(returned, &mut |tokens| {
            let is_borrowed = |at: usize| {
                tokens[..at].last().is_some_and(|before| {
                    before.kind == TokenKind::Lifetime || matches!(before.symbol(), "&" | "mut")
                })
            };
            let positions =
                (0..tokens.len()).filter(|&at| tokens[at].is("impl") && !is_borrowed(at));
            keywords.extend(positions.map(|at| &tokens[at]));
        });
    }
    keywords
}

/// A list of parameters without their patterns, which may have a `&` too. `&self` stays.
fn parameter_types(list: &[Token]) -> Vec<Token> {
    let mut types = Vec::new();
    let commas = outside_angles(list).filter(|(_, token)| token.is(",")).map(|(at, _)| at + 1);
    let mut start = 0;
    for end in commas.chain([list.len()]) {
        let parameter = &list[start..end];
        let colon = parameter.iter().position(|token| token.is(":"));
        types.extend_from_slice(&parameter[colon.unwrap_or(0)..]);
        start = end;
    }
    types
}

/// Each token at any depth with the one after it, but none of the `(&u8) -> &u8` in
/// `Fn(&u8) -> &u8`, whose lifetimes are its own. The length of an array is no type, and is left
/// out too.
fn outside_function_types(tokens: &[Token]) -> Vec<(&Token, Option<&Token>)> {
    let mut found = Vec::new();
    // The depth in angle brackets since the last `->`, until that return type ends.
    let mut depth_in_return = None;
    for (at, token) in tokens.iter().enumerate().take_while(|(_, token)| !token.is(";")) {
        depth_in_return = match (depth_in_return, token.symbol()) {
            (None, "->") => Some(0),
            (None, _) | (Some(0), "," | "+") => None,
            (Some(depth), _) => Some(depth + angle_change(token)).filter(|&depth| depth >= 0),
        };
        let follows_name = at > 0 && (tokens[at - 1].is_name() || tokens[at - 1].is("fn"));
        if depth_in_return.is_none() && !(token.is("(") && follows_name) {
            found.push((token, tokens.get(at + 1)));
            found.extend(outside_function_types(token.inner()));
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::name_lifetimes;

    /// In each row, `+'a` stands for the bound by which an `impl Trait` borrows for `'a`.
    #[test]
    fn each_lifetime_of_a_function_gets_a_name_and_a_bound() {
        for (before, after) in [
            ("fn f(a: &u8) -> impl T {}", "fn f<'e1>(a: &'e1 u8) -> impl+'e1 T {}"),
            ("fn f<'a, X>(&x: &'a X) -> impl T {}", "fn f<'a, X>(&x: &'a X) -> impl+'a T {}"),
            (
                "fn f<X>(a: (&&X, I<'_>)) -> O<impl T> {}",
                "fn f<'e1, 'e2, 'e3, X>(a: (&'e1 &'e2 X, I<'e3>)) -> O<impl+'e1+'e2+'e3 T> {}",
            ),
            (
                "impl G<'_> { fn f(&self) -> impl T {} }",
                "impl<'e1> G<'e1> { fn f<'e2>(&'e2 self) -> impl+'e1+'e2 T {} }",
            ),
            (
                "fn f(g: impl Fn(&u8) -> &u8, a: &[u8; 3 & 1]) -> impl T {}",
                "fn f<'e1>(g: impl Fn(&u8) -> &u8, a: &'e1 [u8; 3 & 1]) -> impl+'e1 T {}",
            ),
            (
                "fn f(g: B<fn() -> M<&u8, &u8>>, a: &u8) -> impl T {}",
                "fn f<'e1>(g: B<fn() -> M<&u8, &u8>>, a: &'e1 u8) -> impl+'e1 T {}",
            ),
            ("fn $f(a: &u8) -> impl T {}", "fn $f<'e1>(a: &'e1 u8) -> impl+'e1 T {}"),
        ] {
            let named = name_lifetimes(&before.into()).unwrap();
            let short = named.as_str().replace(" crate::BorrowsFor<", "+").replace("> +", "");
            assert_eq!(short, after);
        }
    }

    #[test]
    fn what_means_the_same_in_each_edition_stays() {
        for code in [
            "fn f(a: &u8) -> impl T + use<> {}",
            "fn f(a: &u8) -> &impl T {}",
            "fn f(a: &u8, b: impl T) -> u8 {}",
            "trait A { fn f(&self) -> impl T {} }",
            "impl A for B<'_> { fn f(&self) -> impl T {} }",
            "impl B<'_> { fn f(&self) {} }",
        ] {
            assert_eq!(name_lifetimes(&code.into()).unwrap().as_str(), code);
        }
    }
}
