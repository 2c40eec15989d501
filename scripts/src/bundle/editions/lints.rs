//! Asks rustc's migration lints where an edition changes the meaning, and takes their fixes.

use crate::bundle::collect::node::NodeId;
use crate::bundle::editions::{Doubt, Reconciler};
use crate::bundle::emit::CrateText;
use crate::error::Result;
use crate::judges::Edition::{self, E2015, E2018, E2021, E2024};
use crate::rustc::{Diagnostic, Job, Product, Suggestion};
use crate::source::text::Splice;
use crate::source::tokens::{CrateId, any_token, lex};
use std::collections::BTreeSet;

/// The lints for code that compiles on both sides of an edition but acts differently, and how.
const SILENT_CHANGES: [(&str, Edition, &str); 6] = [
    ("array_into_iter", E2021, "`into_iter` yields other items here"),
    (
        "rust_2021_incompatible_closure_captures",
        E2021,
        "this closure drops what it captures at another time",
    ),
    ("non_fmt_panics", E2021, "this message is formatted differently"),
    ("boxed_slice_into_iter", E2024, "`into_iter` yields other items here"),
    ("if_let_rescope", E2024, "the temporaries of this `if let` are dropped at another time"),
    (
        "tail_expr_drop_order",
        E2024,
        "the temporaries of this last expression are dropped in another order",
    ),
];

/// Lints whose fixes only calm a warning, or that `rewrites` and `older_fragments` have dealt with.
const NEEDLESS_FIXES: [&str; 5] = [
    "unsafe_op_in_unsafe_fn",
    "edition_2024_expr_fragment_specifier",
    "rust_2021_incompatible_or_patterns",
    "absolute_paths_not_starting_with_crate",
    "static_mut_refs",
];

#[derive(Clone, Copy)]
enum Direction<'a> {
    /// These crates move up by one edition.
    Upgrade(&'a BTreeSet<CrateId>),
    /// The crates that are newer than the bundle move down to its edition.
    Downgrade,
}

impl Direction<'_> {
    fn accepts(self, message: &Diagnostic, fix: &Suggestion) -> bool {
        match self {
            Direction::Upgrade(_) => fix.is_sure && !NEEDLESS_FIXES.contains(&message.code()),
            Direction::Downgrade => {
                fix.replacements.iter().any(|(_, new)| new.starts_with("IntoIterator::into_iter("))
            }
        }
    }
}

/// What the lints said of some parts.
struct Findings {
    diagnostics: Vec<Diagnostic>,
    /// The index of each part, and where it starts in the text that they saw.
    starts: Vec<(usize, usize)>,
}

impl Findings {
    /// The index of the part at `offset`, and where that starts.
    fn part_at(&self, offset: usize) -> Option<(usize, usize)> {
        self.starts.iter().copied().rfind(|&(_, start)| start <= offset)
    }

    /// Lints run only on code without errors.
    fn are_complete(&self) -> bool {
        !self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

impl Reconciler<'_> {
    /// Upgrades older crates one edition at a time, as `cargo fix` would.
    pub(super) fn upgrade(&self, parts: &mut [CrateText]) -> Result<Vec<Doubt>> {
        let mut doubts = Vec::new();
        for (old, new) in [(E2015, E2018), (E2018, E2021), (E2021, E2024)]
            .into_iter()
            .filter(|&(_, new)| new <= self.edition)
        {
            let older = BTreeSet::from_iter(
                parts.iter().map(|part| part.krate).filter(|&krate| self.edition_of(krate) <= old),
            );
            if older.is_empty() {
                continue;
            }
            let lints = [format!("rust_{new}_compatibility")];
            // A macro is checked only where it is expanded, so its newer callers come along if they
            // can.
            let callers = self.callers_of_macros(&older);
            let mut findings = self.lint(
                parts,
                &self.with_dependencies(older.iter().chain(&callers)),
                old,
                &lints,
            )?;
            if !findings.are_complete() && !callers.is_empty() {
                findings = self.lint(parts, &self.with_dependencies(older.iter()), old, &lints)?;
                doubts.extend(self.unchecked_macros(&older, &callers));
            }
            if !findings.are_complete() {
                doubts.extend(self.unchecked_crates(parts, &older, &findings));
            }
            doubts.extend(self.apply(parts, &findings, Direction::Upgrade(&older)));
        }
        Ok(doubts)
    }

    /// Newer code in an older bundle has no fixes, except the explicit form of `into_iter`.
    pub(super) fn downgrade(&self, parts: &mut [CrateText]) -> Result<Vec<Doubt>> {
        let newest =
            parts.iter().map(|part| self.edition_of(part.krate)).max().unwrap_or(self.edition);
        let crossed =
            SILENT_CHANGES.iter().filter(|&&(_, since, _)| self.edition < since && since <= newest);
        let lints: Vec<_> = crossed.map(|&(lint, ..)| lint.to_string()).collect();
        if lints.is_empty() {
            return Ok(Vec::new());
        }
        let findings =
            self.lint(parts, &parts.iter().map(|part| part.krate).collect(), self.edition, &lints)?;
        Ok(self.apply(parts, &findings, Direction::Downgrade))
    }

    /// Makes the fixes that suit `direction`, and returns the silent changes that have none.
    fn apply(
        &self,
        parts: &mut [CrateText],
        findings: &Findings,
        direction: Direction,
    ) -> Vec<Doubt> {
        let (mut doubts, mut edits) = (Vec::new(), vec![Vec::<Splice>::new(); parts.len()]);
        for message in findings.diagnostics.iter().filter(|message| message.is_lint()) {
            let change = SILENT_CHANGES.iter().find(|&&(lint, ..)| lint == message.code());
            let Some((offset, (part, part_start))) =
                message.offset().and_then(|offset| Some((offset, findings.part_at(offset)?)))
            else {
                continue;
            };
            let CrateText { krate, text } = &parts[part];
            let is_affected = match direction {
                Direction::Upgrade(older) => older.contains(krate),
                Direction::Downgrade => {
                    change.is_some_and(|&(_, since, _)| since <= self.edition_of(*krate))
                }
            };
            if !is_affected {
                continue;
            }
            let is_within = |at: usize| (part_start..=part_start + text.len()).contains(&at);
            let fix = message.suggestions().find(|fix| {
                direction.accepts(message, fix)
                    && fix
                        .replacements
                        .iter()
                        .all(|(range, _)| is_within(range.start) && is_within(range.end))
            });
            match (fix, change) {
                (Some(fix), _) => {
                    edits[part].extend(fix.replacements.into_iter().map(|(range, new)| {
                        (range.start - part_start..range.end - part_start, new.into())
                    }))
                }
                (None, Some(&(_, _, what))) => {
                    doubts.extend(text.location(offset - part_start).map(|location| Doubt {
                        krate: *krate,
                        location,
                        what,
                    }))
                }
                (None, None) => {}
            }
        }
        for (part, edits) in parts.iter_mut().zip(edits) {
            part.text = part.text.edit(edits);
        }
        doubts
    }

    /// Runs the lints on some crates, under the judge's cfgs and under the others that they ask
    /// about.
    fn lint(
        &self,
        parts: &[CrateText],
        crates: &BTreeSet<CrateId>,
        edition: Edition,
        lints: &[String],
    ) -> Result<Findings> {
        let mut text = self.roots.attributes.clone();
        let mut findings = Findings { diagnostics: Vec::new(), starts: Vec::new() };
        for (index, part) in
            parts.iter().enumerate().filter(|(_, part)| crates.contains(&part.krate))
        {
            findings.starts.push((index, text.len()));
            text += part.text.as_str();
        }
        text += &self.roots.externs;
        if edition == E2015 && !text.contains("\nextern crate core;") && !text.contains("mod core")
        {
            text += "extern crate core;\n";
        }

        let judges_flags: Vec<_> = self.flags.iter().map(|flag| flag.to_string()).collect();
        let mut variants = vec![("judge", judges_flags.clone())];
        if text.contains("debug_assertions") {
            variants.push(("debug", vec!["-Cdebug-assertions=on".into()]));
        }
        if text.contains("ONLINE_JUDGE") {
            let is_set = self.flags.contains(&"ONLINE_JUDGE");
            variants.push((
                "other",
                if is_set {
                    vec!["-O".into()]
                } else {
                    [judges_flags, vec!["--cfg=ONLINE_JUDGE".into()]].concat()
                },
            ));
        }
        for (variant, mut flags) in variants {
            flags.extend(["--crate-type=lib".into(), "--cap-lints=allow".into()]);
            flags.extend(lints.iter().map(|lint| format!("--force-warn={lint}")));
            let purpose = format!("lints-{edition}-{}-{}-{variant}", lints[0], crates.len());
            let mut diagnostics = self
                .compiler
                .run(&Job {
                    crate_name: "bundle",
                    purpose: &purpose,
                    text: &text,
                    edition,
                    flags,
                    product: Product::Diagnostics,
                })?
                .diagnostics;
            // Code that the judge never compiles need not compile.
            diagnostics.retain(|message| variant == "judge" || !message.is_error());
            findings.diagnostics.append(&mut diagnostics);
        }
        Ok(findings)
    }

    fn with_dependencies<'c>(
        &self,
        crates: impl Iterator<Item = &'c CrateId>,
    ) -> BTreeSet<CrateId> {
        let (mut all, mut pending) = (BTreeSet::new(), crates.copied().collect::<Vec<_>>());
        while let Some(krate) = pending.pop() {
            if all.insert(krate) {
                pending.extend(self.tree.graph.crates[krate].dependencies.values());
            }
        }
        all
    }

    /// Each live call, in a crate that is not among `crates`, of a macro of one that is.
    fn outside_calls(&self, crates: &BTreeSet<CrateId>) -> impl Iterator<Item = (CrateId, NodeId)> {
        let (live, nodes) = (self.live, &self.tree.nodes);
        let calls = live
            .ids()
            .filter(|&id| !crates.contains(&nodes[id].krate))
            .filter_map(|id| Some((nodes[id].krate, nodes[id].call()?)));
        calls
            .flat_map(|(caller, call)| call.macros.iter().map(move |&of| (caller, of)))
            .filter(|&(_, of)| crates.contains(&nodes[of].krate))
    }

    fn callers_of_macros(&self, crates: &BTreeSet<CrateId>) -> BTreeSet<CrateId> {
        self.outside_calls(crates).map(|(caller, _)| caller).collect()
    }

    /// The macros that could not be checked, and that have words which an edition has given a new
    /// meaning.
    fn unchecked_macros(
        &self,
        older: &BTreeSet<CrateId>,
        callers: &BTreeSet<CrateId>,
    ) -> Vec<Doubt> {
        let tree = self.tree;
        let macros = BTreeSet::from_iter(
            self.outside_calls(older)
                .filter(|(caller, _)| callers.contains(caller))
                .map(|(_, of)| of),
        );
        let doubt = |of: NodeId| {
            let node = &tree.nodes[of];
            any_token(node.definition()?.body.inner(), &|token| {
                matches!(token.symbol(), "into_iter" | "else" | "move" | "panic")
            })
            .then_some(())?;
            let location = tree.sources.location(node.span)?;
            Some(Doubt {
                krate: node.krate,
                location,
                what: "what this macro makes could not be checked",
            })
        };
        macros.into_iter().filter_map(doubt).collect()
    }

    /// If the errors are in a newer dependency, the bundle may compile although no lint has run.
    fn unchecked_crates(
        &self,
        parts: &[CrateText],
        older: &BTreeSet<CrateId>,
        findings: &Findings,
    ) -> Vec<Doubt> {
        let errors = findings
            .diagnostics
            .iter()
            .filter(|message| message.is_error())
            .filter_map(|error| findings.part_at(error.offset()?));
        if errors.map(|(part, _)| parts[part].krate).all(|krate| older.contains(&krate)) {
            return Vec::new();
        }
        let doubt = |part: &CrateText| {
            let location = part.text.location(lex(&part.text).ok()?.last()?.span.end - 1)?;
            Some(Doubt {
                krate: part.krate,
                location,
                what: "this crate could not be checked, since it needs a newer one",
            })
        };
        parts.iter().filter(|part| older.contains(&part.krate)).filter_map(doubt).collect()
    }
}
