//! Rewrites the paths that start at the root of a crate, token by token, so those in macros too.

use super::Linker;
use crate::Result;
use crate::bundle::config::settle;
use crate::bundle::crates::{BINARY, CrateId};
use crate::bundle::items::{Id, node_at};
use crate::bundle::text::{Edit, insert};
use crate::bundle::tokens::{Cursor, walk};
use crate::judges::Edition;
use std::collections::BTreeSet;

const DEPENDS_ON_CALLER: &str = "cannot bundle a macro whose `cfg`, `env!` or `crate` differs \
    between the crates that call it: move that into a function, or write `$crate`";

impl Linker<'_> {
    pub(super) fn path_edits(&self, krate: CrateId) -> Result<Vec<Edit>> {
        let (program, source) = (self.program, &self.program.sources[&krate]);
        let (mut edits, mut exported) = (Vec::new(), Vec::new());
        walk(&source.tokens, |cursor| {
            if cursor.is_exported_macro() {
                exported.push(cursor);
                return false;
            }
            edits.extend(self.rewrite(krate, krate, cursor));
            true
        });
        for body in exported {
            let at = body.token().range.start;
            let id = node_at(&program.nodes, source.root, at);
            let callers = self.callers(id).into_iter();
            let mut versions = Vec::from_iter(callers.map(|it| self.macro_edits(id, body, it)));
            versions.dedup();
            if versions.len() > 1 {
                bail!("{}", source.text.point(at, DEPENDS_ON_CALLER));
            }
            edits.extend(versions.concat());
        }
        Ok(edits)
    }

    /// The crates whose live code calls a macro, or else the binary.
    fn callers(&self, id: Id) -> BTreeSet<CrateId> {
        let program = self.program;
        let calls = |it: Id| !program.nodes[it].is_macro() && program.with_macros(it).contains(&id);
        let crates = program.sources.keys().copied();
        let callers = BTreeSet::from_iter(crates.filter(|&it| program.live(it).any(calls)));
        if callers.is_empty() { [BINARY].into() } else { callers }
    }

    /// In an exported macro, features, `env!` and a bare `crate` are those of the `caller`.
    fn macro_edits(&self, id: Id, body: Cursor, caller: CrateId) -> Vec<Edit> {
        let (program, node) = (self.program, &self.program.nodes[id]);
        let source = program.sources[&node.krate].text.as_str();
        let export = node.attribute("macro_export").map_or("", |range| &source[range]);
        let calls_are_local = node.krate != BINARY && export.contains("local_inner_macros");
        let own_root = format!("${}::", self.path(program.root(node.krate)));
        let mut edits = Vec::new();
        body.walk_inner(&mut |cursor| {
            settle(&program.crates[caller], source, cursor, &mut edits);
            edits.extend(self.rewrite(node.krate, caller, cursor));
            if calls_are_local && cursor.call().is_some() && cursor.text(-1) != "::" {
                edits.push(insert(cursor.token().range.start, own_root.as_str()));
            }
            true
        });
        edits
    }

    /// The edit for a path that starts at `cursor`, in code from `krate` that `caller` compiles.
    fn rewrite(&self, krate: CrateId, caller: CrateId, cursor: Cursor) -> Option<Edit> {
        let token = cursor.token();
        let owner = if cursor.text(-1) == "$" { krate } else { caller };
        let root = self.path(self.program.root(owner));
        let is_crate = matches!(&token.inner[..], [only] if only.text == "crate");
        let replacement = match (cursor.text(-1), cursor.text(0), cursor.text(1)) {
            (_, "crate" | "(", _) if owner == BINARY => return None,
            ("$" | "in", "crate", _) | (_, "crate", "::" | "as") => root,
            ("pub", "(", _) if is_crate && !cursor.in_macro => format!("(in {root})"),
            (before, "::", _) if !cursor.follows_name() && (before != "use" || cursor.in_macro) => {
                return self.rewrite_global(krate, caller, cursor);
            }
            _ => return None,
        };
        Some((token.range.clone(), replacement.into()))
    }

    /// `::name` is a crate or, in 2015, anything at the root.
    fn rewrite_global(&self, krate: CrateId, caller: CrateId, colons: Cursor) -> Option<Edit> {
        let (program, range, name) = (self.program, &colons.token().range, colons.get(1)?);
        let touches = colons.get(-1).is_some_and(|it| it.range.end == range.start);
        let space = if touches { " " } else { "" };
        if let Some(root) = program.external(caller, &name.text).filter(|_| colons.text(2) == "::")
        {
            return Some((
                range.start..name.range.end,
                format!("{space}{}", self.path(root)).into(),
            ));
        }
        let root = program.root(caller);
        let is_at_root = program.crates[krate].edition() == Edition::E2015
            && colons.text(-1) != ">"
            && !program.find(root, &name.text).bindings.is_empty();
        is_at_root.then(|| (range.clone(), format!("{space}{}::", self.path(root)).into()))
    }
}
