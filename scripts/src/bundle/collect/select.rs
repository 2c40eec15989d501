//! Calls of `cfg_select!`. Their predicates are settled in place, and rustc picks the arm.

use crate::bundle::collect::attributes::option_facts;
use crate::bundle::collect::collector::{Collector, Contents, Context, Origin};
use crate::bundle::collect::node::{Kind, Node};
use crate::bundle::syntax::extent::{extent, grammar};
use crate::error::Result;
use crate::source::cfg::Cfg;
use crate::source::tokens::{Token, symbol_at};

/// Adds a node for each arm that a judge may pick.
pub fn cfg_select(collector: &mut Collector, context: &Context) -> Result {
    let arguments = collector.call(context).arguments().clone();
    let position = collector.call(context).position;
    let Some(arms) = arms(arguments.inner()) else {
        collector.warn(
            context,
            arguments.span,
            "the tool cannot read this `cfg_select!`, so the bundle may pick another arm",
        );
        collector.read_arguments(context);
        return Ok(());
    };
    // The conditions under which no earlier arm is picked.
    let mut earlier_fail = Vec::new();
    for (predicate, body) in arms {
        let mut settled = Vec::new();
        let condition = match predicate {
            [wildcard] if wildcard.is("_") => Cfg::TRUE,
            _ => collector.config(context).evaluate(predicate, &mut settled),
        };
        let facts = option_facts(collector, &settled)?;
        collector.node(context).facts.extend(facts);
        let mut conditions = earlier_fail.clone();
        match condition.known() {
            Some(false) => continue,
            Some(true) => {}
            None => {
                conditions.push(condition.clone());
                earlier_fail.push(!condition.clone());
            }
        }
        let node =
            Node { conditions, ..Node::new(collector.krate(context), Kind::Arm, body[0].span) };
        let arm = context.within(collector.add(context, node));
        match body {
            [braces] if braces.is("{") => {
                collector.read_later(arm, braces.inner(), Contents::List(position))
            }
            _ => collector.read_later(
                Context { origin: Origin::Arguments, ..arm },
                body,
                Contents::Code,
            ),
        }
        if condition == Cfg::TRUE {
            break;
        }
    }
    Ok(())
}

/// The predicate and the body of each arm.
fn arms(mut tokens: &[Token]) -> Option<Vec<(&[Token], &[Token])>> {
    let mut arms = Vec::new();
    while !tokens.is_empty() {
        let arrow = tokens.iter().position(|token| token.is("=>"))?;
        let rest = &tokens[arrow + 1..];
        let len = if symbol_at(rest, 0) == "{" { 1 } else { extent(rest, grammar::<syn::Expr>)? };
        arms.push((&tokens[..arrow], &rest[..len]));
        tokens = &rest[len + usize::from(symbol_at(rest, len) == ",")..];
    }
    Some(arms)
}
