//! Asks rustc's migration lints where an edition changes the meaning, and takes their fixes.

use crate::bundle::collect::node::Namespace;
use crate::bundle::editions::{Reconciler, Warning};
use crate::bundle::emit::CrateText;
use crate::error::Result;
use crate::judges::Edition::{self, E2015, E2021, E2024};
use crate::rustc::{Diagnostic, Job, Product, Suggestion};
use crate::source::text::Splice;
use crate::source::tokens::{CrateId, PROGRAM, any_token, lex};
use std::collections::BTreeSet;

/// Code that compiles on both sides of an edition, but acts differently.
pub struct SilentChange {
    pub lint: &'static str,
    pub since: Edition,
    what: &'static str,
}

pub const SILENT_CHANGES: [SilentChange; 6] = [
    SilentChange {
        lint: "array_into_iter",
        since: E2021,
        what: "`into_iter` yields other items here",
    },
    SilentChange {
        lint: "rust_2021_incompatible_closure_captures",
        since: E2021,
        what: "this closure drops what it captures at another time",
    },
    SilentChange {
        lint: "non_fmt_panics",
        since: E2021,
        what: "this message is formatted differently",
    },
    SilentChange {
        lint: "boxed_slice_into_iter",
        since: E2024,
        what: "`into_iter` yields other items here",
    },
    SilentChange {
        lint: "if_let_rescope",
        since: E2024,
        what: "the temporaries of this `if let` are dropped at another time",
    },
    SilentChange {
        lint: "tail_expr_drop_order",
        since: E2024,
        what: "the temporaries of this last expression are dropped in another order",
    },
];

/// What rustc said of some crates.
pub struct LintRun {
    /// The messages that are about a place in one of them.
    pub remarks: Vec<Remark>,
    /// Lints run only on code without errors.
    pub has_errors: bool,
}

/// A message of rustc's, and where in a crate it points.
pub struct Remark {
    pub message: Diagnostic,
    pub krate: CrateId,
    /// Where the message points in the crate's text.
    pub offset: usize,
    /// Where the crate's text starts in the file that rustc saw.
    start: usize,
}

impl Remark {
    pub fn silent_change(&self) -> Option<&'static SilentChange> {
        SILENT_CHANGES.iter().find(|change| change.lint == self.message.code())
    }

    /// The edits of a fix, if all of them lie within the crate's own text.
    fn edits(&self, fix: &Suggestion, part: &CrateText) -> Option<Vec<Splice>> {
        let within = |at: usize| at.checked_sub(self.start).filter(|&at| at <= part.text.len());
        let edits = fix.replacements.iter();
        edits
            .map(|(range, new)| Some((within(range.start)?..within(range.end)?, (*new).into())))
            .collect()
    }
}

/// Makes the first fix of each lint that `accepts` lets pass, and returns the silent changes that
/// have none.
pub fn fix(
    parts: &mut [CrateText],
    remarks: &[Remark],
    accepts: impl Fn(&Diagnostic, &Suggestion) -> bool,
) -> Vec<Warning> {
    let mut warnings = Vec::new();
    for part in parts {
        let mut edits = Vec::new();
        for remark in remarks.iter().filter(|it| it.krate == part.krate && it.message.is_lint()) {
            let mut fixes =
                remark.message.suggestions().filter(|fix| accepts(&remark.message, fix));
            if let Some(fix) = fixes.find_map(|fix| remark.edits(&fix, part)) {
                edits.extend(fix);
            } else if let Some(change) = remark.silent_change() {
                warnings.extend(Warning::in_text(part, remark.offset, change.what));
            }
        }
        part.text = part.text.edit(edits);
    }
    warnings
}

impl Reconciler<'_> {
    /// Compiles some of the crates as `edition`, with these lints on. One result is cached for each
    /// `purpose`.
    pub(super) fn lint(
        &self,
        parts: &[CrateText],
        crates: &BTreeSet<CrateId>,
        edition: Edition,
        lints: &[&str],
        purpose: &str,
    ) -> Result<LintRun> {
        let (mut text, mut starts) = (self.roots.attributes.clone(), Vec::new());
        for part in parts.iter().filter(|part| crates.contains(&part.krate)) {
            starts.push((part.krate, text.len()));
            text += part.text.as_str();
        }
        text += &self.roots.extern_items();
        if edition == E2015 && !self.root_has_core(crates) {
            text += "extern crate core;\n";
        }

        let run = |setup: &str, flags: &[&str]| {
            let flags = flags.iter().chain(&["--crate-type=lib", "--cap-lints=allow"]);
            let lints = lints.iter().map(|lint| format!("--force-warn={lint}"));
            let compilation = self.compiler.run(&Job {
                crate_name: "bundle",
                purpose: &format!("{purpose}-{edition}-{setup}"),
                text: &text,
                edition,
                flags: flags.map(|flag| flag.to_string()).chain(lints).collect(),
                product: Product::Diagnostics,
            });
            compilation.map(|compilation| compilation.diagnostics)
        };
        let mut messages = run("judge", self.flags)?;
        for (setup, flags) in self.other_setups(&text)? {
            // Code that the judge never compiles need not compile.
            messages.extend(run(setup, &flags)?.into_iter().filter(|message| !message.is_error()));
        }

        let has_errors = messages.iter().any(Diagnostic::is_error);
        let place = |message: Diagnostic| {
            let offset = message.offset()?;
            let &(krate, start) = starts.iter().rfind(|&&(_, start)| start <= offset)?;
            Some(Remark { message, krate, offset: offset - start, start })
        };
        Ok(LintRun { remarks: messages.into_iter().filter_map(place).collect(), has_errors })
    }

    /// Whether the name `core` is taken at the root of a file that holds these crates.
    fn root_has_core(&self, crates: &BTreeSet<CrateId>) -> bool {
        let own = self.resolver.lookup(self.tree.root(PROGRAM), &"core".into(), Namespace::Type);
        self.roots.has_extern("core") || crates.contains(&PROGRAM) && !own.items.is_empty()
    }

    /// Lints see only the code that the cfgs leave. So each cfg that the code asks about, and that
    /// a flag can change, gets another run. This returns a name and the flags for each.
    fn other_setups(&self, text: &str) -> Result<Vec<(&'static str, Vec<&str>)>> {
        // This hint changes no code, and textcore has it in every bundle.
        let text = text.replace("cfg_attr(not(debug_assertions), inline(always))", "");
        let tokens = lex(&text.into())?;
        let asks_about = |option| any_token(&tokens, &|token| token.is(option));
        let mut setups = Vec::new();
        if asks_about("debug_assertions") {
            setups.push(("debug", vec!["-Cdebug-assertions=on"]));
        }
        if asks_about("ONLINE_JUDGE") {
            setups.push(match self.flags.contains(&"ONLINE_JUDGE") {
                true => ("offline", vec!["-O"]),
                false => ("online", [self.flags, &["--cfg=ONLINE_JUDGE"]].concat()),
            });
        }
        Ok(setups)
    }
}
