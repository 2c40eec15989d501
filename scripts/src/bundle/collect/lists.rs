//! Collects the queued contents of items and calls.

use crate::bundle::collect::attributes::read_attributes;
use crate::bundle::collect::code::{code, statements};
use crate::bundle::collect::collector::{Collector, Contents, Progress};
use crate::bundle::collect::items::item;
use crate::bundle::collect::modules::module_body;
use crate::bundle::collect::node::Position;
use crate::bundle::collect::tree::Tree;
use crate::bundle::syntax::items::{Item, flattened, inner_attributes_len};
use crate::error::Result;
use crate::source::tokens::Token;

/// Reads all the queued contents. Only the calls are left, whose macros the resolver must find.
pub fn finish_work(tree: &mut Tree, progress: &mut Progress) -> Result {
    while let Some((context, tokens, contents)) = progress.work.pop_front() {
        let collector = &mut Collector { tree, progress, context };
        match contents {
            Contents::Module => module_body(collector, &tokens)?,
            Contents::List(position) => list(collector, &tokens, position)?,
            Contents::Code => code(collector, &tokens)?,
        }
    }
    Ok(())
}

/// Collects a list of items, of members or of statements, as `position` says.
fn list(collector: &mut Collector, tokens: &[Token], position: Position) -> Result {
    if position == Position::Code {
        return statements(collector, tokens);
    }
    let tokens = flattened(tokens);
    let (inner_attributes, mut rest) = tokens.split_at(inner_attributes_len(&tokens));
    let facts = read_attributes(collector, inner_attributes, &[])?.facts;
    collector.node().facts.extend(facts);
    while !rest.is_empty() {
        let len = match Item::parse(rest) {
            Some(found) => item(collector, &found, position).map(|()| found.tokens.len())?,
            // Tokens that form no known item stay in the bundle, and so does all that they name.
            None => {
                let len = rest
                    .iter()
                    .position(|token| token.is(";") || token.is("{"))
                    .map_or(rest.len(), |last| last + 1);
                code(collector, &rest[..len]).map(|()| len)?
            }
        };
        rest = &rest[len..];
    }
    Ok(())
}
