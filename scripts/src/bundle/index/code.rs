//! Notes what expressions, types and statements mention, and finds the items and calls among them.

use crate::bundle::index::builder::{Builder, Context, Origin};
use crate::bundle::index::node::{Access, Anchor, Kind, Node, Position, REMOVED};
use crate::bundle::syntax::extent::element_extent;
use crate::bundle::syntax::headers::argument_count;
use crate::bundle::syntax::items::{
    Form, Item, attributes_len, call_len, flattened, inner_attributes_len, visibility_len,
};
use crate::bundle::syntax::paths::{Path, Start, angle_change, generics_len};
use crate::error::Result;
use crate::source::tokens::{self, Name, Token, symbol_at};

impl Builder<'_> {
    /// Reads tokens among which no item starts, except within braces.
    pub fn code(&mut self, context: &Context, tokens: &[Token]) -> Result {
        let (tokens, mut at) = (flattened(tokens), 0);
        while at < tokens.len() {
            at += self.step(context, &tokens, at)?;
        }
        Ok(())
    }

    /// Reads tokens among which an item may start wherever a statement could.
    pub fn statements(&mut self, context: &Context, tokens: &[Token]) -> Result {
        let (tokens, mut at) = (flattened(tokens), 0);
        while at < tokens.len() {
            at += match item_at(&tokens, at).filter(|item| item.form != Form::MacroCall) {
                Some(item) => {
                    self.item(context, &item, Position::Code).map(|()| item.tokens.len())?
                }
                None => self.step(context, &tokens, at)?,
            };
        }
        Ok(())
    }

    /// Reads whatever starts at `at`, and gives its length.
    fn step(&mut self, context: &Context, tokens: &[Token], at: usize) -> Result<usize> {
        let (token, rest) = (&tokens[at], &tokens[at..]);
        match token.symbol() {
            "#" => return self.attributed(context, rest),
            "." => return Ok(self.after_dot(context, rest)),
            "pub" => {
                let len = visibility_len(rest);
                let field = rest.get(len).filter(|_| symbol_at(rest, len + 1) == ":");
                return self
                    .visibility(context, &rest[..len], field.map(|name| name.text.clone()))
                    .map(|()| len);
            }
            "{" => self.block(context, token)?,
            "(" | "[" => self.code(context, token.inner())?,
            _ if token.kind == tokens::Kind::Literal && context.origin == Origin::Arguments => {
                let string = token.string().unwrap_or_default();
                self.node(context)
                    .mentions
                    .paths
                    .extend(format_names(&string).map(|name| Path::single(name.into())));
            }
            _ if token.is_name() || token.is("::") => return self.path(context, tokens, at),
            _ => {}
        }
        Ok(1)
    }

    /// Braces get a node, and so a scope, only if they may hold items.
    fn block(&mut self, context: &Context, braces: &Token) -> Result {
        let tokens = flattened(braces.inner());
        if (0..tokens.len()).all(|at| item_at(&tokens, at).is_none()) {
            return self.code(context, &tokens);
        }
        let block = self.add(context, Node::new(self.krate(context), Kind::Block, braces.span));
        self.statements(&context.within(block), &tokens)
    }

    /// Reads the attributes that `tokens` start with, and gives their length with any code that
    /// they turn off.
    fn attributed(&mut self, context: &Context, tokens: &[Token]) -> Result<usize> {
        let len = attributes_len(tokens).max(inner_attributes_len(tokens));
        let attributes = self.attributes(context, &tokens[..len], &[])?;
        let turned_off = if attributes.is_disabled && !tokens[1].is("!") {
            element_extent(&tokens[len..])
        } else {
            None
        };
        let end = len + turned_off.unwrap_or(0);
        if turned_off.is_some() && context.origin == Origin::File {
            self.patch(context, tokens[0].span.to(tokens[end - 1].span), REMOVED);
        } else {
            self.node(context).mentions.attributes.extend(attributes.paths());
            self.node(context).patches.extend(attributes.patches);
        }
        Ok(end.max(1))
    }

    /// A field needs nothing kept, and a method call keeps those that it may mean.
    fn after_dot(&mut self, context: &Context, tokens: &[Token]) -> usize {
        let Some(name) = tokens.get(1).filter(|name| name.is_word()) else { return 1 };
        let has_generics = symbol_at(tokens, 2) == "::";
        let arguments = tokens
            .get(if has_generics { 3 + generics_len(&tokens[3..]) } else { 2 })
            .filter(|group| group.is("("));
        if has_generics || arguments.is_some() {
            let count = arguments.and_then(|group| argument_count(group.inner()));
            self.node(context).mentions.members.insert((name.text.clone(), Access::Method(count)));
        } else {
            self.node(context).mentions.fields.insert(name.text.clone());
        }
        2
    }

    /// Notes a restricted visibility, which is that of `name`.
    pub fn visibility(
        &mut self,
        context: &Context,
        tokens: &[Token],
        name: Option<Name>,
    ) -> Result {
        let Some(brackets) = tokens.get(1) else { return Ok(()) };
        match brackets.inner() {
            [only] if only.is("crate") => self
                .node(context)
                .mentions
                .anchors
                .push(Anchor::Restriction { brackets: brackets.span, name }),
            inner => self.code(context, inner)?,
        }
        Ok(())
    }

    fn path(&mut self, context: &Context, tokens: &[Token], at: usize) -> Result<usize> {
        let rest = &tokens[at..];
        let Some((path, len)) = Path::parse(rest) else { return Ok(1) };
        let previous = at.checked_sub(1).map(|before| &tokens[before]);
        // `<T>::name` reads just like `impl<T> ::name`, so it counts as both.
        let may_continue_type = path.start == Start::Global
            && previous
                .is_some_and(|token| angle_change(token) < 0 || token.kind == tokens::Kind::Group);
        self.anchor(context, rest, may_continue_type);
        if let Some(len) = call_len(rest) {
            let kind = self.call_kind(context, &rest[..len], Position::Code);
            let call = self.add(context, Node::new(self.krate(context), kind, rest[0].span));
            self.new_calls.push(context.within(call));
            return Ok(len);
        }
        if may_continue_type {
            self.node(context)
                .mentions
                .members
                .extend(path.segments.iter().map(|name| (name.clone(), Access::Anyhow)));
        }
        let open = rest[..len].iter().position(|token| angle_change(token) > 0);
        let close = rest[..len].iter().rposition(|token| angle_change(token) < 0);
        if let (Some(open), Some(close)) = (open, close) {
            self.code(context, &rest[open..close.max(open)])?;
        }
        // A lone name before a colon is being introduced: a field, a parameter or a variable.
        // Only a bound, as in `where Matrix: Add`, has a type there.
        if len > 1 || symbol_at(rest, 1) != ":" || !rest[0].text.starts_with(char::is_lowercase) {
            path.head().filter(|_| len > 1).inspect(|head| self.note_name(context, head));
            self.node(context).mentions.paths.insert(path);
        }
        Ok(len)
    }

    /// Notes the start of a path, if its meaning depends on where the root of the crate is.
    pub fn anchor(&mut self, context: &Context, path: &[Token], may_continue_type: bool) {
        let anchor = match path {
            [keyword, ..] if keyword.is("crate") => Anchor::Crate(keyword.span),
            [colons, name, ..] if colons.is("::") => {
                Anchor::Global { colons: colons.span, name: name.clone(), may_continue_type }
            }
            _ => return,
        };
        self.node(context).mentions.anchors.push(anchor);
    }
}

/// The item or the macro call that starts a statement at `at`.
fn item_at(tokens: &[Token], at: usize) -> Option<Item<'_>> {
    let starts_statement = at == 0
        || matches!(tokens[at - 1].symbol(), ";" | "{")
        || at == inner_attributes_len(tokens);
    if starts_statement { Item::parse(&tokens[at..]) } else { None }
}

/// The words between braces, which a format string may take from the scope around it.
fn format_names(string: &str) -> impl Iterator<Item = &str> {
    let fields = string.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    let words = fields.flat_map(|field| field.split(|c: char| !c.is_alphanumeric() && c != '_'));
    // A width may follow the flag `0` directly.
    words.map(|word| word.trim_start_matches('0')).filter(|word| !word.is_empty())
}
