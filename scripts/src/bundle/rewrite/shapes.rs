//! An edit within the arguments of a call changes what its macro receives. This finds the calls
//! for which that makes a difference, by expanding them with and without the edits.

use crate::bundle::collect::node::Call;
use crate::bundle::collect::tree::Tree;
use crate::bundle::macros::Definition;
use crate::bundle::prune::Live;
use crate::bundle::rewrite::edit::Edit;
use crate::ids::Id;
use crate::source::tokens::{ExpansionId, FileId, Name, Span, Token, TokenKind, any_token, lex};
use std::collections::BTreeMap;

const WARNING: &str = "the bundle must rewrite an argument of this call, and the macro may notice. \
    Move that argument into a variable or a `use`";

/// The steps that one expansion may take.
const BUDGET: usize = 1_000_000;

/// The replacements by where they start.
struct Replacements<'a>(BTreeMap<(FileId, usize), (Span, &'a str)>);

pub fn warnings(tree: &Tree, live: &Live, edits: &[Edit]) -> Vec<(Span, String)> {
    let replacements = Replacements::of(edits);
    let nodes = live.ids().map(|id| &tree.nodes[id]);
    let calls = nodes.filter(|node| node.call().is_some_and(|it| replacements.affect(tree, it)));
    calls.map(|node| (node.span, WARNING.into())).collect()
}

/// Whether the edits make a difference to one call.
pub fn notices(tree: &Tree, call: &Call, edits: &[Edit]) -> bool {
    !edits.is_empty() && Replacements::of(edits).affect(tree, call)
}

impl<'a> Replacements<'a> {
    fn of(edits: &'a [Edit]) -> Replacements<'a> {
        let replacement = |edit: &'a Edit| match edit {
            Edit::Replace(span, text) if !span.range().is_empty() => {
                Some(((span.file, span.start), (*span, &**text)))
            }
            _ => None,
        };
        Replacements(edits.iter().filter_map(replacement).collect())
    }

    fn affect(&self, tree: &Tree, call: &Call) -> bool {
        let arguments = call.arguments().inner();
        let mut definitions = call.macros.iter().filter_map(|&of| tree.nodes[of].definition());
        any_token(arguments, &|token| self.at(token).is_some())
            && (call.is_stringify() || definitions.any(|it| self.matter_to(it, arguments)))
    }

    fn matter_to(&self, definition: &Definition, arguments: &[Token]) -> bool {
        let words_of = |arguments: &[Token]| {
            let expansion =
                definition.expand(arguments, ExpansionId::at(0), &mut BUDGET.clone())?;
            let mut words = Vec::new();
            add_words(&self.apply(&expansion.tokens), &mut words);
            Some(words)
        };
        words_of(arguments) != words_of(&self.apply(arguments))
    }

    /// The replacement that covers a token. Of `$crate`, only the keyword is ever replaced.
    fn at(&self, token: &Token) -> Option<(Span, &str)> {
        let Span { file, start, end } = token.span;
        let (_, &(span, text)) = self.0.range((file, 0)..(file, end)).next_back()?;
        let is_dollar_crate = matches!(token.kind, TokenKind::DollarCrate(_));
        let covers =
            span.contains(token.span) || is_dollar_crate && span.start > start && span.end == end;
        (covers && token.kind != TokenKind::Fragment).then_some((span, text))
    }

    fn apply(&self, tokens: &[Token]) -> Vec<Token> {
        let mut edited = Vec::new();
        for token in tokens {
            match self.at(token) {
                None => edited.push(token.clone().with_inner(self.apply(token.inner()))),
                Some((span, text)) if span.start >= token.span.start => {
                    // The new tokens are in no file, so they are not edited again.
                    edited.extend(lex(&text.into()).unwrap_or_default())
                }
                // The first token of the span has brought the replacement.
                Some(_) => {}
            }
        }
        edited
    }
}

/// Adds the text of each token at any depth.
fn add_words(tokens: &[Token], words: &mut Vec<Name>) {
    for token in tokens {
        if token.kind != TokenKind::Fragment {
            words.push(token.text.clone());
        }
        add_words(token.inner(), words);
    }
}
