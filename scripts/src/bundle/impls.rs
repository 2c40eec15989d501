//! When an impl matters. Nothing names one, so it stays as soon as what it joins is in use.

use super::Program;
use super::items::{Id, Kind};
use std::collections::BTreeSet;

/// Lists of items. They are met when one item of each list stays.
pub struct Conditions(Vec<Vec<Id>>);

impl Conditions {
    /// Those of an impl, or of a macro call that may make some.
    pub fn of(program: &Program, id: Id) -> Option<Conditions> {
        let node = &program.nodes[id];
        let is_type =
            |&it: &Id| matches!(program.nodes[it].kind, Kind::Type | Kind::Trait | Kind::Opaque);
        let meanings = |path: &Vec<String>| program.path_meanings(id, path);
        match &node.kind {
            Kind::Impl { of_trait, head } => {
                let sides = of_trait.iter().chain(head).map(meanings);
                let ours = sides.filter(|side| !side.is_empty() && side.iter().all(is_type));
                let mut lists: Vec<_> = ours.map(Vec::from_iter).collect();
                if lists.is_empty() {
                    // As in `impl From<Ours> for u32`. An alias may stand for any type.
                    let all: BTreeSet<Id> = node.mentions.paths.iter().flat_map(meanings).collect();
                    if all.iter().any(is_type) && !all.iter().any(|&it| is_alias(program, it)) {
                        lists.push(all.into_iter().filter(is_type).collect());
                    }
                }
                Some(Conditions(lists))
            }
            Kind::Opaque if program.words(id).contains("impl") => {
                let named = program.words(id).into_iter().flat_map(|word| program.named(word));
                let all = through_aliases(program, program.meanings(&Vec::from_iter(named)));
                Some(Conditions(vec![
                    all.into_iter().filter(|&it| may_be_type(program, it)).collect(),
                ]))
            }
            _ => None,
        }
    }

    pub fn are_met(&self, is_live: &[bool]) -> bool {
        self.0.iter().all(|list| list.iter().any(|&it| is_live[it]))
    }
}

fn may_be_type(program: &Program, id: Id) -> bool {
    let defines_type = |&it: &Id| program.nodes[it].mentions.defines_type;
    match program.nodes[id].kind {
        Kind::Opaque => {
            program.with_macros(id).iter().any(defines_type) || program.makes_imports(id)
        }
        ref kind => matches!(kind, Kind::Type | Kind::Trait),
    }
}

fn is_alias(program: &Program, id: Id) -> bool {
    matches!(program.nodes[id].kind, Kind::Alias)
}

/// The `items`, and all that the aliases among them mention.
fn through_aliases(program: &Program, mut items: BTreeSet<Id>) -> BTreeSet<Id> {
    let mut pending = Vec::from_iter(items.clone());
    while let Some(id) = pending.pop() {
        for path in program.nodes[id].mentions.paths.iter().filter(|_| is_alias(program, id)) {
            pending
                .extend(program.path_meanings(id, path).into_iter().filter(|&it| items.insert(it)));
        }
    }
    items
}
