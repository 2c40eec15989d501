//! Reads the contents that items have left for later.

use crate::bundle::collect::attributes::read_attributes;
use crate::bundle::collect::code::{code, statements};
use crate::bundle::collect::collector::{Collector, Contents, Context};
use crate::bundle::collect::items::item;
use crate::bundle::collect::modules::module_body;
use crate::bundle::collect::node::Position;
use crate::bundle::syntax::items::{Item, flattened, inner_attributes_len};
use crate::error::Result;
use crate::source::tokens::Token;

/// Works until nothing is left but calls, whose macros only the resolver knows.
pub fn finish_work(collector: &mut Collector) -> Result {
    while let Some((context, tokens, contents)) = collector.progress.work.pop_front() {
        match contents {
            Contents::Module => module_body(collector, &context, &tokens)?,
            Contents::List(position) => list(collector, &context, &tokens, position)?,
            Contents::Code => code(collector, &context, &tokens)?,
        }
    }
    Ok(())
}

/// Adds what some tokens hold, as a list of whatever stands at that position.
fn list(
    collector: &mut Collector,
    context: &Context,
    tokens: &[Token],
    position: Position,
) -> Result {
    if position == Position::Code {
        return statements(collector, context, tokens);
    }
    let tokens = flattened(tokens);
    let (inner_attributes, mut rest) = tokens.split_at(inner_attributes_len(&tokens));
    let facts = read_attributes(collector, context, inner_attributes, &[])?.facts;
    collector.node(context).facts.extend(facts);
    while !rest.is_empty() {
        let len = match Item::parse(rest) {
            Some(found) => {
                item(collector, context, &found, position).map(|()| found.tokens.len())?
            }
            // What we cannot read stays, with all that it names.
            None => {
                let len = rest
                    .iter()
                    .position(|token| token.is(";") || token.is("{"))
                    .map_or(rest.len(), |last| last + 1);
                code(collector, context, &rest[..len]).map(|()| len)?
            }
        };
        rest = &rest[len..];
    }
    Ok(())
}
