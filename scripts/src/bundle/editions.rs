//! One file has one edition. rustc's own migration lints tell where that would change a meaning.

use super::{Part, Program, Text, text::Edit};
use crate::Result;
use crate::compiler::{Diagnostic, lint};
use crate::judges::Edition::{self, E2018, E2021, E2024};
use std::collections::BTreeSet;

/// Each change of edition, and its lints for code that compiles on both sides but acts differently.
const CHANGES: [(Edition, Edition, &[&str]); 2] = [
    (
        E2018,
        E2021,
        &[
            "array_into_iter",
            "rust_2021_incompatible_closure_captures",
            "rust_2021_incompatible_or_patterns",
        ],
    ),
    (E2021, E2024, &["boxed_slice_into_iter", "if_let_rescope", "tail_expr_drop_order"]),
];

/// Upgrades older crates to `target` as `cargo fix` would. Newer code that would act differently
/// in `target` is an error. `root` is what must stand before and after the parts.
pub fn reconcile(
    program: &Program,
    parts: &mut [Part],
    root: (&str, &str),
    target: Edition,
) -> Result {
    let edition = |part: &Part| program.crates[part.krate].edition();
    // This lint fires on harmless temporaries too; it can matter only to a `Drop` of the program's.
    let has_drop = parts.iter().any(|part| part.text.as_str().contains("Drop for"));
    let matters = |it: &Diagnostic, lints: &[&str]| {
        lints.contains(&it.code()) && (has_drop || it.code() != "tail_expr_drop_order")
    };
    let refuse = |text: &Text, diagnostic: &Diagnostic, own: Edition| {
        let advice = format!(
            "This is Rust {own}, and would act differently in the bundle, which is Rust {target}. \
             Rewrite it, or set `edition` under [package.metadata.judge]"
        );
        Err(format!("{}\n{advice}", diagnostic.render(text)).into())
    };

    for (old, new, lints) in CHANGES.into_iter().filter(|change| change.1 <= target) {
        let mut needed: BTreeSet<_> =
            parts.iter().filter(|it| edition(it) <= old).map(|it| it.krate).collect();
        for _ in 0..parts.len() {
            needed.extend(
                needed.clone().into_iter().flat_map(|it| program.crates[it].dependencies.values()),
            );
        }
        let mut chosen: Vec<&mut Part> =
            parts.iter_mut().filter(|it| needed.contains(&it.krate)).collect();
        if chosen.is_empty() {
            continue;
        }
        let (text, starts) = join(chosen.iter().map(|it| &it.text), root);
        let diagnostics = lint(&text, old, &[&format!("rust_{new}_compatibility")])?;
        for (part, start) in chosen.iter_mut().zip(starts).filter(|it| edition(it.0) <= old) {
            let range = start..start + part.text.as_str().len();
            let mut edits: Vec<Edit> = Vec::new();
            for diagnostic in
                diagnostics.iter().filter(|it| it.offset().is_some_and(|at| range.contains(&at)))
            {
                let fixes = diagnostic.fixes();
                if diagnostic.is_error() {
                    return Err(diagnostic.render(&text).into());
                } else if fixes.is_empty() && matters(diagnostic, lints) {
                    return refuse(&text, diagnostic, edition(part));
                } else if fixes.iter().all(|it| range.contains(&it.0.start))
                    && diagnostic.code() != "unsafe_op_in_unsafe_fn"
                {
                    edits.extend(
                        fixes
                            .into_iter()
                            .map(|(at, fix)| (at.start - start..at.end - start, fix.into())),
                    );
                }
            }
            part.text = part.text.edit(edits);
        }
    }

    let later = CHANGES
        .iter()
        .filter(|change| change.1 > target && parts.iter().any(|it| edition(it) >= change.1));
    let lints: Vec<&str> = later.flat_map(|change| change.2).copied().collect();
    if !lints.is_empty() {
        let (text, starts) = join(parts.iter().map(|it| &it.text), root);
        for diagnostic in lint(&text, target, &lints)? {
            let part = starts.iter().rposition(|&start| Some(start) <= diagnostic.offset());
            let own = edition(&parts[part.unwrap_or(0)]);
            if CHANGES.iter().any(|change| change.1 <= own && matters(&diagnostic, change.2)) {
                return refuse(&text, &diagnostic, own);
            }
        }
    }
    Ok(())
}

/// The parts as one text, and where each starts.
fn join<'a>(
    parts: impl Iterator<Item = &'a Text>,
    (before, after): (&str, &str),
) -> (Text, Vec<usize>) {
    let (mut text, mut starts) = (Text::from(before), Vec::new());
    for part in parts {
        starts.push(text.as_str().len());
        text.push(part.clone());
    }
    text.push(after);
    (text, starts)
}
