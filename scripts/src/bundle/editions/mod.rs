//! One file has one edition, and its crates may have others.
//!
//! Where a rewrite keeps the meaning, it is made. Where the meaning may change and no rewrite can
//! be shown to keep it, there is a warning. rustc's migration lints find most such places, and
//! `rewrites` and `guards` look for some that they miss. Together they are still no proof.

mod guards;
mod lints;
mod rewrites;

use crate::bundle::emit::Part;
use crate::bundle::index::node::Patch;
use crate::bundle::link::Linked;
use crate::cargo::graph::CrateId;
use crate::error::Result;
use crate::judges::Edition;
use crate::rustc::Compiler;
use crate::source::text::Location;
use crate::ui::count;
use std::collections::{BTreeMap, BTreeSet};

/// A place that may act differently in the bundle's edition.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Doubt {
    krate: CrateId,
    location: Location,
    what: &'static str,
}

/// What the steps of this stage share.
pub struct Reconciler<'a> {
    pub linked: &'a Linked<'a>,
    pub compiler: &'a Compiler,
    /// The judge's.
    pub flags: &'a [&'a str],
    pub edition: Edition,
}

impl Reconciler<'_> {
    fn edition_of(&self, krate: CrateId) -> Edition {
        self.linked.pruned.index.graph.crates[krate].target.edition
    }

    /// Rewrites the parts, and gives the warnings.
    pub fn reconcile(&self, parts: &mut [Part]) -> Result<Vec<String>> {
        let mut doubts = BTreeSet::from_iter(self.newer_fragments());
        for part in parts.iter_mut().filter(|part| self.edition_of(part.krate) != self.edition) {
            part.text = rewrites::rewrite(&part.text, self.edition_of(part.krate), self.edition)?;
        }
        doubts.extend(self.upgrade(parts)?);
        doubts.extend(self.downgrade(parts)?);
        let straddles_2024 = |part: &&Part| {
            (self.edition_of(part.krate) >= Edition::E2024) != (self.edition >= Edition::E2024)
        };
        if parts.iter().any(|part| straddles_2024(&part)) {
            let makers = guards::guard_makers(parts)?;
            for part in parts.iter().filter(straddles_2024) {
                doubts.extend(guards::doubts(part, &makers)?);
            }
        }
        Ok(self.warnings(doubts))
    }

    /// The calls that match another rule of a macro if that is of an older edition.
    fn newer_fragments(&self) -> impl Iterator<Item = Doubt> {
        let (pruned, index) = (&self.linked.pruned, &self.linked.pruned.index);
        pruned.live().filter_map(move |id| {
            let (node, call) = (&index.nodes[id], index.nodes[id].call()?);
            let own = index.edition(*call.macros.first()?);
            call.sensitivities
                .iter()
                .find(|sensitivity| self.edition < sensitivity.since && sensitivity.since <= own)?;
            let location = index.sources.location(node.span)?;
            Some(Doubt {
                krate: node.krate,
                location,
                what: "this call may match another rule of its macro",
            })
        })
    }

    /// The user's own code gets a warning for each place, and all published crates one line.
    fn warnings(&self, doubts: BTreeSet<Doubt>) -> Vec<String> {
        let (crates, edition) = (&self.linked.pruned.index.graph.crates, self.edition);
        let mut places: BTreeMap<_, Doubt> = BTreeMap::new();
        for doubt in doubts {
            places.entry((doubt.location.path.clone(), doubt.location.line)).or_insert(doubt);
        }
        let (own, foreign): (Vec<_>, Vec<_>) =
            places.into_values().partition(|doubt| crates[doubt.krate].package.source.is_none());
        let describe = |Doubt { krate, location, what }: &Doubt| {
            format!(
                "{location}: this is Rust {}, and in the bundle's edition, {edition}, {what}",
                self.edition_of(*krate)
            )
        };
        let mut warnings = Vec::from_iter(own.iter().map(describe));
        if let Some(first) = foreign.first() {
            let names = Vec::from_iter(BTreeSet::from_iter(
                foreign.iter().map(|doubt| &*crates[doubt.krate].package.name),
            ));
            let places = count(foreign.len(), "place");
            warnings.push(format!(
                "{} may act differently in edition {edition}, in {places} such as {}",
                names.join(", "),
                first.location
            ));
        }
        warnings
    }
}

/// Gives the variables of older macros the kinds that still mean what they did, where that matters.
pub fn older_fragments(linked: &Linked, edition: Edition) -> Vec<Patch> {
    let (index, mut patches) = (&linked.pruned.index, Vec::new());
    for call in linked.pruned.live().filter_map(|id| index.nodes[id].call()) {
        let is_older =
            |since| call.macros.iter().any(|&of| index.edition(of) < since) && since <= edition;
        for sensitivity in
            call.sensitivities.iter().filter(|sensitivity| is_older(sensitivity.since))
        {
            let text = if sensitivity.kind.is("pat") { "pat_param" } else { "expr_2021" };
            patches.push(Patch { span: sensitivity.kind.span, text: text.into() });
        }
    }
    patches
}
