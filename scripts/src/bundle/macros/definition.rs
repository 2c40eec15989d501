//! One `macro_rules!`.

use crate::bundle::macros::glance::{Fit, glance};
use crate::bundle::macros::matcher::{Matcher, Sensitivity};
use crate::bundle::macros::template::{self, Part, Side, Transcriber, repetition_len};
use crate::judges::Edition;
use crate::source::tokens::{CrateId, ExpansionId, Name, Span, Token, each_list, span_of};
use std::cell::OnceCell;

pub struct Definition {
    /// The brackets around its rules.
    pub body: Token,
    pub krate: CrateId,
    pub edition: Edition,
    /// `local_inner_macros`.
    pub calls_are_local: bool,
    /// Most macros of a library are never called, so they are parsed late.
    rules: OnceCell<Vec<(Vec<Part>, Vec<Part>)>>,
}

pub struct Expansion {
    pub tokens: Vec<Token>,
    pub sensitivities: Vec<Sensitivity>,
}

impl Definition {
    pub fn new(body: Token, krate: CrateId, edition: Edition, calls_are_local: bool) -> Definition {
        Definition { body, krate, edition, calls_are_local, rules: OnceCell::new() }
    }

    /// The matcher and the transcriber of each rule, in their brackets.
    pub fn sides(&self) -> impl Iterator<Item = (&Token, &Token)> {
        self.body.inner().split(|token| token.is(";")).filter_map(|rule| match rule {
            [matcher, _, transcriber] => Some((matcher, transcriber)),
            _ => None,
        })
    }

    /// The text of each rule, with its semicolon. A rule that a macro has put together has none.
    pub fn rule_spans(&self) -> impl Iterator<Item = Option<Span>> {
        self.body.inner().split_inclusive(|token| token.is(";")).map(span_of)
    }

    fn rules(&self) -> &[(Vec<Part>, Vec<Part>)] {
        let side = Side::Transcriber { krate: self.krate, calls_are_local: self.calls_are_local };
        let parse = |(left, right): (&Token, &Token)| {
            (template::parse(left.inner(), Side::Matcher), template::parse(right.inner(), side))
        };
        self.rules.get_or_init(|| self.sides().map(parse).collect())
    }

    /// Whether each repetition is either gone with the `removed` text, or keeps a variable that
    /// tells it how often to repeat.
    pub fn works_without(&self, removed: &[Span]) -> bool {
        self.rules()
            .iter()
            .all(|(matcher, transcriber)| remains(transcriber, matcher, removed, 0).is_some())
    }

    /// What a call comes to, with the definition's own tokens marked as made by `expansion`.
    /// Returns `None` where we cannot be sure.
    pub fn expand(
        &self,
        arguments: &[Token],
        expansion: ExpansionId,
        budget: &mut usize,
    ) -> Option<Expansion> {
        let mut matcher = Matcher { edition: self.edition, sensitivities: Vec::new(), budget };
        for (left, right) in self.rules() {
            if let Some(bindings) = matcher.matches(left, arguments).ok()? {
                let mut tokens = Vec::new();
                Transcriber { bindings, expansion, budget: matcher.budget }
                    .transcribe(right, &mut tokens)
                    .ok()?;
                return Some(Expansion { tokens, sensitivities: matcher.sensitivities });
            }
        }
        None
    }

    /// The text and the transcriber of each rule that rustc may take for a call. These are all that
    /// a glance does not rule out, up to the first that surely fits.
    pub fn possible_rules(&self, arguments: &[Token]) -> Vec<(Option<Span>, &Token)> {
        let mut possible = Vec::new();
        let rules = self.rule_spans().zip(self.sides().map(|(_, transcriber)| transcriber));
        for ((left, _), rule) in self.rules().iter().zip(rules) {
            let fit = glance(left, arguments);
            possible.extend((fit != Fit::No).then_some(rule));
            if fit == Fit::Yes {
                break;
            }
        }
        possible
    }

    /// The span of the `$name` that follows the token at `before`, if it stands for a single name.
    pub fn name_variable_after(&self, before: Span) -> Option<Span> {
        self.sides().find_map(|(matcher, transcriber)| {
            let is_variable = |three: &&[Token]| three[0].span == before && three[1].is("$");
            let mut variable = None;
            each_list(transcriber.inner(), &mut |tokens| {
                variable = variable.or(tokens.windows(3).find(is_variable))
            });
            let [_, written @ ..] = variable? else { return None };
            let name = &written[1];
            let declares = |three: &[Token]| {
                three[0].text == name.text
                    && three[1].is(":")
                    && matches!(three[2].symbol(), "ident" | "tt")
            };
            let mut is_name = false;
            each_list(matcher.inner(), &mut |tokens| is_name |= tokens.windows(3).any(declares));
            if is_name { span_of(written) } else { None }
        })
    }

    /// Whether the text from `first` through `last` is a whole item of a transcriber. It is not if
    /// something before it, such as `$vis` or `$(#[$attribute])*`, may be a part of it.
    pub fn has_whole_item(&self, first: Span, last: Span) -> bool {
        let mut tokens = self.body.inner();
        loop {
            let at = tokens.partition_point(|token| token.span.end <= first.start);
            match tokens.get(at) {
                Some(token) if token.span.start == first.start => {
                    return ends_an_item(&tokens[..at])
                        && tokens[at..].iter().any(|token| token.span == last);
                }
                Some(group) => tokens = group.inner(),
                None => return false,
            }
        }
    }
}

/// Whether an item would be the next thing after these tokens, whatever the variables hold.
fn ends_an_item(tokens: &[Token]) -> bool {
    let ending_repetition = [3, 4].into_iter().find(|&len| {
        len <= tokens.len() && repetition_len(&tokens[tokens.len() - len..]) == Some(len)
    });
    match (ending_repetition, tokens.last()) {
        (Some(len), _) => {
            let (before, repetition) = tokens.split_at(tokens.len() - len);
            ends_an_item(before) && ends_an_item(repetition[1].inner())
        }
        (None, last) => last.is_none_or(|last| last.is(";") || last.is("{")),
    }
}

/// What is left of a part of a transcriber.
#[derive(Default)]
struct Remains {
    has_tokens: bool,
    /// The most repetitions around any of its variables in the matcher.
    depth: usize,
}

/// Returns `None` if a repetition is left broken. `level` is the number of those around `parts`.
fn remains(parts: &[Part], matcher: &[Part], removed: &[Span], level: usize) -> Option<Remains> {
    let is_removed =
        |token: &Token| removed.iter().any(|span| span.range().contains(&token.span.start));
    let mut all = Remains::default();
    for part in parts {
        let own = match part {
            Part::Token(token) | Part::Group(token, _) | Part::Variable { name: token, .. }
                if is_removed(token) =>
            {
                continue;
            }
            Part::Token(_) => Remains { has_tokens: true, depth: 0 },
            Part::Variable { name, .. } => {
                Remains { has_tokens: true, depth: depth_in(matcher, &name.text) }
            }
            Part::Group(_, inner) => {
                Remains { has_tokens: true, ..remains(inner, matcher, removed, level)? }
            }
            Part::Repetition(repetition) => remains(&repetition.parts, matcher, removed, level + 1)
                .filter(|inner| !inner.has_tokens || inner.depth > level)?,
        };
        all = Remains {
            has_tokens: all.has_tokens || own.has_tokens,
            depth: all.depth.max(own.depth),
        };
    }
    Some(all)
}

/// The number of repetitions around a variable.
fn depth_in(matcher: &[Part], name: &Name) -> usize {
    let depth = |part: &Part| match part {
        Part::Group(_, inner) => depth_in(inner, name),
        Part::Repetition(repetition) if repetition.variables.contains(name) => {
            1 + depth_in(&repetition.parts, name)
        }
        _ => 0,
    };
    matcher.iter().map(depth).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::Definition;
    use crate::bundle::syntax::items::flattened;
    use crate::ids::Id;
    use crate::judges::Edition;
    use crate::source::tokens::{ExpansionId, PROGRAM, lex};

    /// Each row has rules, arguments, and the first token of each part of the expansion.
    #[test]
    fn a_call_matches_the_rule_that_rustc_picks() {
        for (rules, arguments, expected) in [
            ("(a) => { 1 }; ($x:ident) => { 2 }; ($x:tt) => { 3 }", "a", Some("1")),
            ("(a) => { 1 }; ($x:ident) => { 2 }; ($x:tt) => { 3 }", "b", Some("2")),
            ("(a) => { 1 }; ($x:ident) => { 2 }; ($x:tt) => { 3 }", "_", Some("3")),
            ("($x:literal) => { 1 }; ($x:expr) => { 2 }", "-5", Some("1")),
            ("($x:literal) => { 1 }; ($x:expr) => { 2 }", "5 + 5", Some("2")),
            ("($($x:expr),* $(,)?) => { $($x);* }", "|a, b| a, c,", Some("| a , b | a ; c")),
            ("($t:ty, $u:ty) => { $u }", "Map<u8, u8>, &'a T", Some("& 'a T")),
            ("(<$t:ty>) => { $t }", "<Vec<u8>>", Some("Vec < u8 >")),
            ("($s:stmt) => { 1 }; ($s:stmt => $e:expr) => { $e }", "let a = b => c", Some("c")),
            ("($s:stmt, $e:expr) => { $e }", "let mut i: A<B, C> = 1, c", Some("c")),
            ("($p:pat => $e:expr) => { $p }", "1 | 2 => 3", Some("1 | 2")),
            ("($v:vis $n:ident) => { $v $n }", "pub a", Some("pub a")),
            ("($v:vis $n:ident) => { $v $n }", "a", Some("a")),
            ("($($i:item)*) => { $($i),* }", "struct A; mod b;", Some("struct A ; , mod b ;")),
            ("($($a:ident: $($b:tt)*);*) => { $($a)* }", "a:", Some("a")),
            ("($([$($x:tt)*])+) => { $($($x)*)|+ }", "[a b] [c]", Some("a b | c")),
            ("($b:block) => { 1 }; ($e:expr) => { 2 }", "{ a }", Some("1")),
            ("($b:block) => { 1 }; ($e:expr) => { 2 }", "a", Some("2")),
            ("($m:meta, $p:path) => { $p }", "a = 1, ::b::c", Some(":: b :: c")),
            ("($p:pat) => { 1 }; ($($t:tt)*) => { 2 }", "+ a", Some("2")),
            ("($e:expr) => { 1 }; ($t:tt) => { 2 }", "_", Some("2")),
            ("($i:item $($t:tt)*) => { $($t)* }", "const A: B = B { x }; c", Some("c")),
            ("($s:stmt, $t:tt) => { $t }", "a + 1, b", Some("b")),
            ("($($x:ident)? $($t:tt)*) => { $($t)* }", "a b", Some("b")),
            ("($($x:tt)+) => { 1 }", "", None),
            ("([$x:tt]) => { 1 }", "(a)", None),
            ("($x:unknown) => { 1 }", "a", None),
        ] {
            let tokens = |text: String| lex(&text.into()).unwrap();
            let body = tokens(format!("{{ {rules} }}")).remove(0);
            let definition = Definition::new(body, PROGRAM, Edition::E2021, false);
            let expansion =
                definition.expand(&tokens(arguments.into()), ExpansionId::at(1), &mut 1000);
            let words = expansion.map(|expansion| {
                let flat = flattened(&expansion.tokens);
                flat.iter().map(|token| &*token.text).collect::<Vec<_>>().join(" ")
            });
            assert_eq!(words.as_deref(), expected, "{rules} on {arguments}");
        }
    }
}
