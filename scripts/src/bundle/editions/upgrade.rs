//! Brings older crates up to the bundle's edition, one edition at a time, as `cargo fix` would.
//!
//! ```text
//! before, in 2018: [1, 2].into_iter()    fn f(x: &Display)
//! after, in 2021:  [1, 2].iter()         fn f(x: &dyn Display)
//! ```

use crate::bundle::collect::node::{Node, NodeId};
use crate::bundle::editions::lints::{self, LintRun, Remark};
use crate::bundle::editions::{Reconciler, Warning};
use crate::bundle::emit::CrateText;
use crate::error::Result;
use crate::judges::Edition::{self, E2015, E2018, E2021, E2024};
use crate::source::tokens::{CrateId, Token, any_token};
use std::collections::BTreeSet;

/// Lints whose fixes only calm a warning, or that `rewrites` and `older_fragments` have dealt with.
const NEEDLESS_FIXES: [&str; 5] = [
    "unsafe_op_in_unsafe_fn",
    "edition_2024_expr_fragment_specifier",
    "rust_2021_incompatible_or_patterns",
    "absolute_paths_not_starting_with_crate",
    "static_mut_refs",
];

/// The words without which no edition changes what a macro makes.
const SENSITIVE_WORDS: [&str; 4] = ["into_iter", "else", "move", "panic"];

type Crates = BTreeSet<CrateId>;

impl Reconciler<'_> {
    pub(super) fn upgrade(&self, parts: &mut [CrateText]) -> Result<Vec<Warning>> {
        let mut warnings = Vec::new();
        for (old, new) in [(E2015, E2018), (E2018, E2021), (E2021, E2024)] {
            let crates = parts.iter().map(|part| part.krate);
            let older: Crates = crates.filter(|&krate| self.edition_of(krate) <= old).collect();
            if new <= self.edition && !older.is_empty() {
                warnings.extend(self.upgrade_once(parts, &older, old, new)?);
            }
        }
        Ok(warnings)
    }

    fn upgrade_once(
        &self,
        parts: &mut [CrateText],
        older: &Crates,
        old: Edition,
        new: Edition,
    ) -> Result<Vec<Warning>> {
        let group = format!("rust_{new}_compatibility");
        let lint = |crates: &Crates, purpose| {
            self.lint(
                parts,
                &self.tree.graph.with_dependencies(crates.clone()),
                old,
                &[&group],
                purpose,
            )
        };
        // A macro is checked only where it is expanded, so its newer callers come along if they
        // can.
        let (callers, macros): (Crates, BTreeSet<_>) = self.calls_into(older).unzip();
        let mut run = lint(&(older | &callers), "upgrade")?;
        let mut warnings = Vec::new();
        if run.has_errors && !callers.is_empty() {
            run = lint(older, "upgrade-alone")?;
            warnings.extend(macros.into_iter().filter_map(|of| self.unchecked_macro(of)));
        }
        warnings.extend(self.unchecked_crates(parts, older, &run));

        run.remarks.retain(|remark| older.contains(&remark.krate));
        warnings.extend(lints::fix(parts, &run.remarks, |lint, fix| {
            fix.is_sure && !NEEDLESS_FIXES.contains(&lint.code())
        }));
        Ok(warnings)
    }

    /// For each live call from outside `crates` of a macro within them, the caller and the macro.
    /// textcore's macros are left out, since they mean the same in every edition.
    fn calls_into(&self, crates: &Crates) -> impl Iterator<Item = (CrateId, NodeId)> {
        let nodes = &self.tree.nodes;
        let outside =
            self.live.ids().map(|id| &nodes[id]).filter(|node| !crates.contains(&node.krate));
        let calls = outside.filter_map(|node| Some((node.krate, node.call()?)));
        let may_differ = |of: &Node| crates.contains(&of.krate) && Some(of.krate) != self.textcore;
        calls
            .flat_map(|(caller, call)| call.macros.iter().map(move |&of| (caller, of)))
            .filter(move |&(_, of)| may_differ(&nodes[of]))
    }

    fn unchecked_macro(&self, of: NodeId) -> Option<Warning> {
        let is_sensitive = |token: &Token| SENSITIVE_WORDS.contains(&token.symbol());
        if !any_token(self.tree.nodes[of].definition()?.body.inner(), &is_sensitive) {
            return None;
        }
        Warning::at_node(
            self.tree,
            of,
            "this macro may act differently, and that could not be checked",
        )
    }

    /// If the errors are in a newer dependency, the bundle may compile although no lint has run.
    fn unchecked_crates(&self, parts: &[CrateText], older: &Crates, run: &LintRun) -> Vec<Warning> {
        let is_obstacle =
            |remark: &&Remark| remark.message.is_error() && !older.contains(&remark.krate);
        let Some(error) = run.remarks.iter().find(is_obstacle) else { return Vec::new() };
        let newer = parts.iter().find(|part| part.krate == error.krate);
        let Some(place) = newer.and_then(|part| part.text.location(error.offset)) else {
            return Vec::new();
        };
        let (name, edition) =
            (&self.tree.graph.crates[error.krate].package.name, self.edition_of(error.krate));
        let what = format!(
            "this crate may act differently. That could not be checked, \
     because `{name}` needs Rust {edition} at {place}"
        );
        let warning =
            |part: &CrateText| Warning::at_node(self.tree, self.tree.root(part.krate), &what);
        parts.iter().filter(|part| older.contains(&part.krate)).filter_map(warning).collect()
    }
}
