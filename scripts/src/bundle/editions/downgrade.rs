//! Brings newer crates down to the bundle's edition. rustc's lints were made for the other way, so
//! they find the places, but few of their fixes serve.

use crate::bundle::editions::lints::{self, Remark, SILENT_CHANGES};
use crate::bundle::editions::{Reconciler, Warning, captures};
use crate::bundle::emit::CrateText;
use crate::error::{Result, bail};
use crate::judges::Edition;
use crate::rustc::Suggestion;

/// The error for an `impl Trait` that borrows from a lifetime which it does not name.
const UNNAMED_CAPTURE: &str = "E0700";

/// The lint for a type whose lifetime is left out, as in `Chars` for `Chars<'_>`.
const HIDDEN_LIFETIME: &str = "elided_lifetimes_in_paths";

impl Reconciler<'_> {
    pub(super) fn downgrade(&self, parts: &mut [CrateText]) -> Result<Vec<Warning>> {
        let crosses = |krate, since| self.edition < since && since <= self.edition_of(krate);
        let changes = SILENT_CHANGES
            .iter()
            .filter(|change| parts.iter().any(|part| crosses(part.krate, change.since)));
        let lints: Vec<_> = changes.map(|change| change.lint).collect();
        if lints.is_empty() {
            return Ok(Vec::new());
        }
        let crates = parts.iter().map(|part| part.krate).collect();
        let mut run = self.lint(parts, &crates, self.edition, &lints, "downgrade")?;
        if run.has_errors && self.iterate_by_value(parts)? {
            run = self.lint(parts, &crates, self.edition, &lints, "downgrade-by-value")?;
        }
        if run.remarks.iter().any(|remark| remark.message.code() == UNNAMED_CAPTURE) {
            for part in parts.iter_mut().filter(|part| crosses(part.krate, Edition::E2024)) {
                part.text = captures::name_lifetimes(&part.text)?;
            }
            parts[0].text.push(captures::TRAIT);
            let lints = [&lints[..], &[HIDDEN_LIFETIME]].concat();
            run = self.lint(parts, &crates, self.edition, &lints, "downgrade-again")?;
            self.refuse_hidden_lifetime(parts, &run.remarks)?;
        }
        run.remarks.retain(|remark| {
            remark.silent_change().is_some_and(|change| crosses(remark.krate, change.since))
        });
        Ok(lints::fix(parts, &run.remarks, |_, fix| iterates_by_value(fix)))
    }

    /// Only a lifetime that is written can be given a name. rustc's own error would quote the
    /// names that we have added.
    fn refuse_hidden_lifetime(&self, parts: &[CrateText], remarks: &[Remark]) -> Result {
        let with_code = |code| remarks.iter().filter(move |it| it.message.code() == code);
        for error in with_code(UNNAMED_CAPTURE) {
            // The error points at the parameter, and then at the value that is returned.
            let function = error.message.first_offset()..error.message.offset();
            let hidden =
                with_code(HIDDEN_LIFETIME).find(|it| function.contains(&it.message.offset()));
            let part = parts.iter().find(|part| part.krate == error.krate);
            if let Some((hidden, CrateText { text, .. })) = hidden.zip(part) {
                let rest = &text.as_str()[hidden.offset..];
                let mut words = rest.split(|c: char| !c.is_alphanumeric() && !"_:".contains(c));
                let name = words.next().unwrap_or_default();
                let message = format!(
                    "in the bundle's Rust {}, an `impl Trait` cannot borrow through a hidden \
                     lifetime: write `{name}<'_>`",
                    self.edition
                );
                bail!("{}", text.point(hidden.offset, message));
            }
        }
        Ok(())
    }
}

/// Whether a fix is the one that gives `into_iter` its newer meaning in every edition. rustc offers
/// up to three for that lint, and only their text tells them apart.
///
/// ```text
/// before, in 2021: [1, 2].into_iter()
/// after, in 2018:  IntoIterator::into_iter([1, 2])
/// ```
fn iterates_by_value(fix: &Suggestion) -> bool {
    fix.replacements.iter().any(|(_, new)| new.starts_with("IntoIterator::into_iter("))
}
