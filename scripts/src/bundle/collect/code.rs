//! Notes what expressions, types and statements mention, and finds the items and calls among them.

use crate::bundle::collect::attributes::read_attributes;
use crate::bundle::collect::collector::{Collector, Origin};
use crate::bundle::collect::declare::{call_kind, note_visibility};
use crate::bundle::collect::facts::Meaning;
use crate::bundle::collect::items::item;
use crate::bundle::collect::node::{Access, Kind, Position, Spelling};
use crate::bundle::syntax::extent::element_extent;
use crate::bundle::syntax::headers::argument_count;
use crate::bundle::syntax::items::{
    Form, Item, attributes_len, call_len, flattened, inner_attributes_len, visibility_len,
};
use crate::bundle::syntax::paths::{Path, Start, angle_change, generics_len};
use crate::error::Result;
use crate::source::tokens::{Token, TokenKind, span_of, symbol_at};

/// Reads tokens among which no item starts, except within braces.
pub fn code(collector: &mut Collector, tokens: &[Token]) -> Result {
    code_within(collector, "", tokens)
}

/// The same for the contents of a group. `brackets` is its opening bracket, or empty if unknown.
fn code_within(collector: &mut Collector, brackets: &str, tokens: &[Token]) -> Result {
    let (tokens, mut at) = (flattened(tokens), 0);
    while at < tokens.len() {
        at += step(collector, brackets, &tokens, at)?;
    }
    Ok(())
}

/// Reads tokens among which an item may start wherever a statement could.
pub fn statements(collector: &mut Collector, tokens: &[Token]) -> Result {
    let (tokens, mut at) = (flattened(tokens), 0);
    while at < tokens.len() {
        at += match item_at(&tokens, at).filter(|item| item.form != Form::MacroCall) {
            Some(found) => item(collector, &found, Position::Code).map(|()| found.tokens.len())?,
            None => step(collector, "{", &tokens, at)?,
        };
    }
    Ok(())
}

/// Reads whatever starts at `at`, and returns its length.
fn step(collector: &mut Collector, brackets: &str, tokens: &[Token], at: usize) -> Result<usize> {
    let (token, rest) = (&tokens[at], &tokens[at..]);
    match token.symbol() {
        "#" => return attributed(collector, brackets, tokens, at),
        "." => return Ok(after_dot(collector, rest)),
        // In `pair.0.` and a line end, the last dot is a part of the number's token.
        _ if token.kind == TokenKind::Literal
            && token.text.ends_with('.')
            && rest.get(1).is_some_and(Token::is_name) =>
        {
            return Ok(after_dot(collector, rest));
        }
        "pub" => {
            let len = visibility_len(rest);
            let field = (symbol_at(rest, len + 1) == ":").then(|| rest[len].text.clone());
            note_visibility(collector, &rest[..len], field);
            return Ok(len);
        }
        "{" => block(collector, token)?,
        "(" | "[" => code_within(collector, token.symbol(), token.inner())?,
        _ if token.kind == TokenKind::Literal => literal(collector, token),
        _ if token.is_name() || token.is("::") => return path(collector, tokens, at),
        _ => {}
    }
    Ok(1)
}

fn literal(collector: &mut Collector, token: &Token) {
    if token.text.contains('"') {
        collector.mentions().strings.push(token.span);
    }
    if collector.context.origin == Origin::Arguments {
        for name in format_names(&token.string().unwrap_or_default()) {
            collector.mentions().paths.entry(Path::single(name.into())).or_default();
        }
    }
}

/// A block gets a node, and so a scope for names, only if an item or a macro call starts in it.
fn block(collector: &mut Collector, braces: &Token) -> Result {
    let tokens = flattened(braces.inner());
    if (0..tokens.len()).all(|at| item_at(&tokens, at).is_none()) {
        return code_within(collector, "{", &tokens);
    }
    let block = collector.add(collector.new_node(Kind::Block, braces.span));
    statements(&mut collector.within(block), &tokens)
}

/// Reads the attributes at `at`, and returns their length, together with any code that they turn
/// off. If the end of that code is not certain, it stays under a false cfg, and rustc removes it.
fn attributed(
    collector: &mut Collector,
    brackets: &str,
    list: &[Token],
    at: usize,
) -> Result<usize> {
    let tokens = &list[at..];
    let len = attributes_len(tokens).max(inner_attributes_len(tokens));
    let attributes = read_attributes(collector, &tokens[..len], &[])?;
    let turned_off = attributes.is_disabled.then(|| element_extent(brackets, list, at)).flatten();
    let end = turned_off.unwrap_or(len);
    if let Some(span) = turned_off.and_then(|len| span_of(&tokens[..len]))
        && collector.context.origin == Origin::File
    {
        collector.record(span, Meaning::Disabled);
    } else {
        collector.mentions().attributes.extend(attributes.uses());
        collector.node().facts.extend(attributes.facts);
    }
    Ok(end.max(1))
}

/// Notes the field or the method call after a dot, and returns the number of tokens read.
fn after_dot(collector: &mut Collector, tokens: &[Token]) -> usize {
    let Some(name) = tokens.get(1).filter(|name| name.is_word()) else { return 1 };
    let has_generics = symbol_at(tokens, 2) == "::";
    let arguments = tokens
        .get(if has_generics { 3 + generics_len(&tokens[3..]) } else { 2 })
        .filter(|group| group.is("("));
    if has_generics || arguments.is_some() {
        let count = arguments.and_then(|group| argument_count(group.inner()));
        collector.mentions().members.insert((name.text.clone(), Access::Method(count)));
    } else {
        collector.mentions().fields.insert(name.text.clone());
    }
    2
}

fn path(collector: &mut Collector, tokens: &[Token], at: usize) -> Result<usize> {
    let rest = &tokens[at..];
    let Some((path, len)) = Path::parse(rest) else { return Ok(1) };
    let previous = at.checked_sub(1).map(|before| &tokens[before]);
    // After a `>`, `::name` is a member, as in `<T>::name`, or a global path, as in
    // `impl<T> ::name`. The tokens do not tell which, so it counts as both.
    let may_continue_type = path.start == Start::Global
        && previous.is_some_and(|token| angle_change(token) < 0 || token.kind == TokenKind::Group);
    collector.note_root_reference(rest, may_continue_type);
    if let Some(len) = call_len(rest) {
        let kind = call_kind(collector, &rest[..len], Position::Code);
        let call = collector.add(collector.new_node(kind, rest[0].span));
        collector.within(call).expand_later();
        return Ok(len);
    }
    if may_continue_type {
        collector
            .mentions()
            .members
            .extend(path.segments.iter().map(|name| (name.clone(), Access::Anyhow)));
    }
    let open = rest[..len].iter().position(|token| angle_change(token) > 0);
    let close = rest[..len].iter().rposition(|token| angle_change(token) < 0);
    if let (Some(open), Some(close)) = (open, close) {
        code(collector, &rest[open..close.max(open)])?;
    }
    if !introduces_name(tokens, at) {
        if len > 1
            && let Some(head) = path.head()
        {
            collector.note_name(head);
        }
        let whole = collector.tree.sources.written_span(&rest[..len]);
        let spelling = Spelling { start: rest[0].span, whole };
        collector.mentions().paths.entry(path).or_default().push(spelling);
    }
    Ok(len)
}

/// Whether the token at `at` is a new field, parameter or variable, as in `len: usize`. Only a
/// bound, as in `where mint: Add`, has a type before its colon.
fn introduces_name(tokens: &[Token], at: usize) -> bool {
    let is_in_where_clause = || {
        let start =
            tokens[..at].iter().rfind(|token| matches!(token.symbol(), "where" | "{" | ";"));
        start.is_some_and(|token| token.is("where"))
    };
    symbol_at(tokens, at + 1) == ":"
        && tokens[at].text.starts_with(char::is_lowercase)
        && !is_in_where_clause()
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
