//! Imports the traits that a newer edition has in its prelude, where the bundle's edition lacks
//! them.
//!
//! ```text
//! before, in 2021: usize::try_from(n)
//! after, in 2015:  use std::convert::TryFrom as _;  usize::try_from(n)
//! ```

use crate::bundle::collect::node::{FOREIGN, Namespace, Node, NodeId};
use crate::bundle::rewrite::linker::Linker;
use crate::judges::Edition::{self, E2021, E2024};
use std::collections::BTreeMap;

struct NewTrait {
    module: &'static str,
    name: &'static str,
    method: &'static str,
    since: Edition,
}

const NEW_TRAITS: [NewTrait; 5] = [
    NewTrait { module: "convert", name: "TryFrom", method: "try_from", since: E2021 },
    NewTrait { module: "convert", name: "TryInto", method: "try_into", since: E2021 },
    NewTrait { module: "iter", name: "FromIterator", method: "from_iter", since: E2021 },
    NewTrait { module: "future", name: "Future", method: "poll", since: E2024 },
    NewTrait { module: "future", name: "IntoFuture", method: "into_future", since: E2024 },
];

/// What some code needs of a trait.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    Method,
    Name,
}

pub fn rewrite(linker: &mut Linker) {
    let (tree, edition) = (linker.tree, linker.edition);
    for new in NEW_TRAITS.iter().filter(|new| edition < new.since) {
        let mut needs = BTreeMap::new();
        for id in linker.live.ids().filter(|&id| new.since <= tree.edition(id)) {
            let most = needs.entry(tree.module(id)).or_default();
            *most = need(linker, id, new).max(*most);
        }
        for (module, need) in needs {
            let rename = match need {
                None => continue,
                Some(Need::Method) => " as _",
                Some(Need::Name) => "",
            };
            linker.add_item(module, &format!("use std::{}::{}{rename};", new.module, new.name));
        }
    }
}

fn need(linker: &Linker, id: NodeId, new: &NewTrait) -> Option<Need> {
    let node = &linker.tree.nodes[id];
    let is_named = node.paths().any(|path| path.head().is_some_and(|head| **head == *new.name));
    if !is_named && !may_call(node, new.method) {
        return None;
    }
    match linker.resolver.lookup_from(id, &new.name.into(), Namespace::Type).items[..] {
        [] if is_named => Some(Need::Name),
        // The code imports the trait itself.
        [FOREIGN] => None,
        _ => may_call(node, new.method).then_some(Need::Method),
    }
}

fn may_call(node: &Node, method: &str) -> bool {
    node.mentions.members.iter().any(|(name, _)| **name == *method)
        || node.mentions.paths.keys().any(|path| path.segments.len() > 1 && path.last() == method)
}
