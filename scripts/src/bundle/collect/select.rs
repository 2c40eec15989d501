//! Calls of `cfg_select!`. Their predicates are settled in place, and rustc picks the arm.

use crate::bundle::collect::attributes::option_facts;
use crate::bundle::collect::collector::{Collector, Contents, Origin};
use crate::bundle::collect::node::{Kind, Node};
use crate::bundle::syntax::extent::{extent, grammar};
use crate::error::Result;
use crate::source::cfg::Cfg;
use crate::source::tokens::{Token, symbol_at};

/// Adds a node for each arm that a judge may pick.
pub fn cfg_select(collector: &mut Collector) -> Result {
    let arguments = collector.call().arguments().clone();
    let position = collector.call().position;
    let Some(arms) = arms(arguments.inner()) else {
        collector.warn(
            arguments.span,
            "the tool cannot read this `cfg_select!`, so the bundle may pick another arm",
        );
        collector.read_arguments();
        return Ok(());
    };
    // The conditions under which no earlier arm is picked.
    let mut earlier_fail = Vec::new();
    for (predicate, body) in arms {
        let mut settled = Vec::new();
        let condition = match predicate {
            [wildcard] if wildcard.is("_") => Cfg::TRUE,
            _ => collector.config().evaluate(predicate, &mut settled),
        };
        let facts = option_facts(collector, &settled)?;
        collector.node().facts.extend(facts);
        let mut conditions = earlier_fail.clone();
        match condition.known() {
            Some(false) => continue,
            Some(true) => {}
            None => {
                conditions.push(condition.clone());
                earlier_fail.push(!condition.clone());
            }
        }
        let node = Node { conditions, ..collector.new_node(Kind::Arm, body[0].span) };
        let arm = collector.add(node);
        let mut arm = collector.within(arm);
        if let [braces] = body
            && braces.is("{")
        {
            arm.read_later(braces.inner(), Contents::List(position));
        } else {
            arm.context.origin = Origin::Arguments;
            arm.read_later(body, Contents::Code);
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
