//! One file has one edition, and its crates may have others.
//!
//! Where a rewrite keeps the meaning, it is made. Where the meaning may change and no rewrite can
//! be shown to keep it, there is a warning. rustc's migration lints find most such places, and
//! `rewrites` and `guards` look for some that they miss. Together they are still no proof.

mod captures;
mod guards;
mod keywords;
mod lints;
mod rewrites;

mod by_value;

mod downgrade;
mod upgrade;

use crate::bundle::collect::node::NodeId;
use crate::bundle::collect::tree::Tree;
use crate::bundle::emit::CrateText;
use crate::bundle::prune::Live;
use crate::bundle::resolve::Resolver;
use crate::bundle::rewrite::roots::Roots;
use crate::error::{Result, shown};
use crate::judges::Edition;
use crate::rustc::Compiler;
use crate::source::text::Location;
use crate::source::tokens::CrateId;
use crate::ui::count;
use std::collections::{BTreeMap, BTreeSet};

/// A place that may act differently in the bundle's edition.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Warning {
    krate: CrateId,
    location: Location,
    what: String,
}

impl Warning {
    fn in_text(part: &CrateText, offset: usize, what: &str) -> Option<Warning> {
        Some(Warning {
            krate: part.krate,
            location: part.text.location(offset)?,
            what: what.into(),
        })
    }

    fn at_node(tree: &Tree, id: NodeId, what: &str) -> Option<Warning> {
        let node = &tree.nodes[id];
        Some(Warning {
            krate: node.krate,
            location: tree.sources.location(node.span)?,
            what: what.into(),
        })
    }
}

/// What the steps of this stage share.
pub struct Reconciler<'a> {
    pub tree: &'a Tree<'a>,
    pub resolver: Resolver<'a>,
    pub live: &'a Live,
    pub roots: &'a Roots,
    /// The crate whose macros are known to mean the same in each edition.
    pub textcore: Option<CrateId>,
    pub compiler: &'a Compiler,
    /// The flags of the judge's compiler.
    pub flags: &'a [&'a str],
    pub edition: Edition,
}

impl Reconciler<'_> {
    fn edition_of(&self, krate: CrateId) -> Edition {
        self.tree.graph.crates[krate].target.edition
    }

    /// Rewrites the parts, and returns the warnings.
    pub fn reconcile(&self, parts: &mut [CrateText]) -> Result<Vec<String>> {
        let mut warnings: BTreeSet<_> =
            self.newer_fragments().chain(self.noticed_escapes()).collect();
        for part in parts.iter_mut().filter(|part| self.edition_of(part.krate) != self.edition) {
            part.text = rewrites::rewrite(&part.text, self.edition_of(part.krate), self.edition)?;
        }
        warnings.extend(self.upgrade(parts)?);
        warnings.extend(self.downgrade(parts)?);
        let straddles_2024 = |part: &&CrateText| {
            (self.edition_of(part.krate) >= Edition::E2024) != (self.edition >= Edition::E2024)
        };
        if parts.iter().any(|part| straddles_2024(&part)) {
            let makers = guards::guard_makers(parts)?;
            for part in parts.iter().filter(straddles_2024) {
                warnings.extend(guards::warnings(part, &makers)?);
            }
        }
        Ok(self.describe(warnings))
    }

    /// The calls that match another rule of a macro if that is of an older edition.
    fn newer_fragments(&self) -> impl Iterator<Item = Warning> {
        let may_match_otherwise = |&id: &NodeId| {
            let Some(call) = self.tree.nodes[id].call() else { return false };
            let is_crossed = |since| {
                self.edition < since && call.macros.iter().any(|&of| since <= self.tree.edition(of))
            };
            call.sensitivities.iter().any(|sensitivity| is_crossed(sensitivity.since))
        };
        let calls = self.live.ids().filter(may_match_otherwise);
        calls.filter_map(|id| {
            Warning::at_node(self.tree, id, "this call may match another rule of its macro")
        })
    }

    /// The user's own code gets a warning for each place, and all published crates one line.
    fn describe(&self, warnings: BTreeSet<Warning>) -> Vec<String> {
        let (crates, edition) = (&self.tree.graph.crates, self.edition);
        let mut places: BTreeMap<_, Warning> = BTreeMap::new();
        for warning in warnings {
            places.entry((warning.location.path.clone(), warning.location.line)).or_insert(warning);
        }
        let (own, published): (Vec<_>, Vec<_>) = places
            .into_values()
            .partition(|warning| crates[warning.krate].package.source.is_none());
        let describe = |Warning { krate, location, what }: &Warning| {
            format!(
                "{location}: this code is Rust {}. In the bundle's Rust {edition}, {what}.\n  \
                 To make `cargo run` act like the bundle, \
                 put `edition = \"{edition}\"` under [package] in {}",
                self.edition_of(*krate),
                shown(&crates[*krate].package.manifest_path),
            )
        };
        let mut lines: Vec<_> = own.iter().map(describe).collect();
        if let Some(first) = published.first() {
            let names: BTreeSet<_> =
                published.iter().map(|warning| &*crates[warning.krate].package.name).collect();
            lines.push(format!(
                "{} may act differently in Rust {edition}, in {} such as {}",
                Vec::from_iter(names).join(", "),
                count(published.len(), "place"),
                first.location
            ));
        }
        lines
    }
}
