//! Finds which items the binary can reach. In doubt, an item stays.

use super::crates::{BINARY, CrateId, STD_CRATES};
use super::impls::Conditions;
use super::items::{GLOB, Id, Kind, Node};
use super::resolve::Found;
use super::text::{Edit, remove};
use super::{Program, tokens::among};
use std::collections::BTreeSet;

/// Attributes that make an item count without anyone naming it.
const LINKED: &str = "no_mangle export_name used link_section global_allocator panic_handler";

/// Modules of std without traits, and its other common names that are not traits. Any other
/// capitalised import may be a trait, which works without being named.
const NOT_TRAITS: &str = "arch boxed cell collections fs marker mem num ptr rc sync thread time \
    vec Arguments Bound BufReader BufWriter ErrorKind Formatter Infallible Ordering Peekable \
    Range RangeInclusive Result Reverse Stdin StdinLock Stdout StdoutLock";

/// Whether each node stays.
pub fn live_nodes(program: &Program) -> Vec<bool> {
    let count = program.nodes.len();
    let (wanted, live) = (vec![false; count], vec![false; count]);
    let (members, words, scopes, traits, pending) = Default::default();
    let mut marker = Marker { program, wanted, live, members, words, scopes, traits, pending };
    let conditions: Vec<_> = (0..count).map(|id| Conditions::of(program, id)).collect();
    loop {
        marker.want_traits_in_scope();
        for (id, conditions) in conditions.iter().enumerate() {
            if !marker.live[id] && marker.is_needed(id, conditions.as_ref()) {
                marker.pending.push(id);
            }
        }
        if marker.pending.is_empty() {
            return marker.live;
        }
        while let Some(id) = marker.pending.pop() {
            marker.keep(id);
        }
    }
}

/// The edits that take the other nodes out of a crate.
pub fn removals(program: &Program, krate: CrateId) -> Vec<Edit> {
    let source = program.sources[&krate].text.as_str();
    let mut edits = Vec::new();
    for node in program.live(krate).map(|id| &program.nodes[id]) {
        let last_live = node.children.iter().rposition(|&child| program.is_live[child]);
        let live = Vec::from_iter(node.children.iter().filter(|&&it| program.is_live[it]));
        if let (Kind::Imports, &[&only], true) = (&node.kind, &live[..], node.children.len() > 1)
            && let only = &program.nodes[only].range
            && !source[only.clone()].starts_with("self")
            && let Some(open) = source[node.range.clone()].find('{')
        {
            // A list of one needs no braces.
            edits.push((node.range.start + open..only.start, "".into()));
            edits.push((only.end..node.range.end, "".into()));
        }
        for (i, &child) in node.children.iter().enumerate().filter(|(_, it)| !program.is_live[**it])
        {
            let range = |i: usize| program.nodes[node.children[i]].range.clone();
            edits.push(match node.kind {
                // An import takes a comma along.
                Kind::Imports if Some(i) < last_live => {
                    (range(i).start..range(i + 1).start, "".into())
                }
                Kind::Imports if i > 0 => (range(i - 1).end..range(i).end, "".into()),
                _ => remove(program.nodes[child].range.clone()),
            });
        }
    }
    edits
}

struct Marker<'a> {
    program: &'a Program,
    /// Named by live code. An import stays only if what holds it does too.
    wanted: Vec<bool>,
    live: Vec<bool>,
    /// The names of methods and associated constants that live code may use.
    members: BTreeSet<&'a str>,
    /// The loose words that have been looked up.
    words: BTreeSet<&'a str>,
    /// The modules and functions that hold live code.
    scopes: BTreeSet<Id>,
    /// Which names of traits have been looked up in which of them.
    traits: BTreeSet<(&'a str, Id)>,
    pending: Vec<Id>,
}

impl<'a> Marker<'a> {
    /// Whether a node must stay although no live code names it.
    fn is_needed(&self, id: Id, conditions: Option<&Conditions>) -> bool {
        let (program, node) = (self.program, &self.program.nodes[id]);
        let is_linked = node.attributes.iter().any(|(name, range)| {
            let mut words = program.code(node, range).split(['[', ']', '(', ')', ',', '=', ' ']);
            name != "doc" && words.any(|word| among(word, LINKED))
        });
        if node.krate == BINARY || is_linked {
            return true;
        }
        let parent_live = node.parent.is_some_and(|parent| self.live[parent]);
        let met = conditions.is_some_and(|it| it.are_met(&self.live));
        match &node.kind {
            Kind::Import(import) => {
                let brings_macros = import.is_extern_crate && node.attribute("macro_use").is_some();
                let scope_live = program.scopes(id).next().is_some_and(|it| self.live[it]);
                (self.wanted[id] || brings_macros) && scope_live
            }
            Kind::Impl { of_trait: None, .. } => {
                met && node.children.iter().any(|&it| self.is_called(it))
            }
            Kind::Impl { .. } => met,
            Kind::Member => parent_live && (self.is_called(id) || self.is_required(id)),
            Kind::Opaque => {
                let (words, macros) = (program.words(id), program.with_macros(id));
                let mut defined = macros.iter().flat_map(|&it| &program.nodes[it].mentions.defined);
                // One that seems to define nothing is there for some other effect.
                let is_effect = conditions.is_none() && defined.all(|name| name == "_");
                let is_linked = words.iter().any(|&word| word != "used" && among(word, LINKED));
                met || is_linked || parent_live && (is_effect || program.makes_imports(id))
            }
            _ => parent_live && node.name == "_",
        }
    }

    fn is_called(&self, member: Id) -> bool {
        let name = &*self.program.nodes[member].name;
        name.is_empty() || self.members.contains(name)
    }

    /// Whether a member belongs to the impl of a trait whose callers are out of sight.
    fn is_required(&self, member: Id) -> bool {
        let program = self.program;
        let Some(parent) = program.nodes[member].parent else { return false };
        let Kind::Impl { of_trait: Some(path), .. } = &program.nodes[parent].kind else {
            return false;
        };
        let traits = program.path_meanings(parent, path);
        traits.is_empty() || traits.iter().any(|&it| !matches!(program.nodes[it].kind, Kind::Trait))
    }

    fn keep(&mut self, id: Id) {
        if std::mem::replace(&mut self.live[id], true) {
            return;
        }
        let (program, node) = (self.program, &self.program.nodes[id]);
        self.pending.extend(node.parent);
        match node.kind {
            Kind::Import(_) => self.want(program.resolve_import(id)),
            Kind::Module { .. } | Kind::Imports => {}
            _ => self.scopes.extend(program.scopes(id).chain([id])),
        }
        // A trait and its impls must agree on their members.
        self.members.extend(matches!(node.kind, Kind::Member).then_some(&*node.name));
        self.members.extend(node.mentions.members.iter().map(|it| &**it));
        for path in &node.mentions.paths {
            self.want(program.resolve(id, path));
        }
        for word in &node.mentions.loose {
            if self.words.insert(word) {
                self.want_everywhere(word);
            }
        }
    }

    fn want_everywhere(&mut self, name: &str) {
        let program = self.program;
        self.want(Found { bindings: program.named(name).collect(), route: Vec::new() });
        let with_globs: BTreeSet<Id> =
            program.named(GLOB).filter_map(|it| program.scopes(it).next()).collect();
        for scope in with_globs {
            self.want(program.find(scope, name));
        }
        let crates = program.sources.keys().filter_map(|&krate| program.external(krate, name));
        self.pending.extend(
            crates.filter(|&root| program.crates[program.nodes[root].krate].refusal().is_none()),
        );
    }

    fn want(&mut self, found: Found) {
        for id in found.bindings.into_iter().chain(found.route) {
            self.wanted[id] = true;
            self.pending.extend(self.program.nodes[id].import().is_none().then_some(id));
        }
    }

    /// A method call needs its trait in scope, but does not name it.
    fn want_traits_in_scope(&mut self) {
        let program = self.program;
        let useful = |name: &&str| program.named(name).any(|it| self.may_bring_methods(it));
        let names: Vec<&'a str> = program.all_names().filter(useful).collect();
        let scopes = self.scopes.clone();
        for name in names.into_iter().filter(|&name| name != GLOB) {
            for &scope in &scopes {
                if self.traits.insert((name, scope)) {
                    let found = program.find(scope, name);
                    if !found.bindings.is_empty() {
                        self.want(found);
                    }
                }
            }
        }
    }

    /// Whether a binding may be a trait with a method that live code calls.
    fn may_bring_methods(&self, binding: Id) -> bool {
        let program = self.program;
        let is_called = |member: &Node| {
            let is_macro_call = member.name.is_empty() && !member.mentions.loose.is_empty();
            is_macro_call || self.members.contains(&*member.name)
        };
        program.meanings(&[binding]).into_iter().any(|id| match program.nodes[id].kind {
            Kind::Trait => {
                program.nodes[id].children.iter().any(|&it| is_called(&program.nodes[it]))
            }
            Kind::Opaque => program.words(id).contains("trait"),
            Kind::Foreign => may_be_trait(program, binding),
            _ => false,
        })
    }
}

/// Judges an import of something foreign by its path.
fn may_be_trait(program: &Program, id: Id) -> bool {
    let path = program.nodes[id].import().map_or(&[][..], |import| &import.path);
    if path.iter().take(2).any(|segment| among(segment, STD_CRATES)) {
        return path.last().is_some_and(|name| name.starts_with(char::is_uppercase))
            && !path.iter().any(|segment| among(segment, NOT_TRAITS));
    }
    let is_proc_macro = |&it: &Id| program.crates[program.nodes[it].krate].target.is("proc-macro");
    !program.resolve_import(id).route.iter().any(is_proc_macro)
}
