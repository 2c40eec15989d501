//! Finds each `into_iter` that takes an array or a boxed slice by value, where rustc's lint cannot.
//!
//! In an older edition such a call yields references. If the type of its items matters, that is an
//! error, and no lint runs. So a trial build gives these types an `into_iter` of our own, with the
//! newer meaning. It is `unsafe`, which makes rustc point at each whole call.

use crate::bundle::editions::Reconciler;
use crate::bundle::emit::CrateText;
use crate::error::Result;
use crate::judges::Edition::{self, E2021, E2024};
use crate::rustc::Diagnostic;
use crate::source::text::insert;
use crate::source::tokens::{each_list, lex};

const UNSAFE_CALL: &str = "E0133";
const IMPORT: &str = " use crate::ByValue as _;";
const TRAIT: &str = "
trait ByValue: IntoIterator + Sized {
    unsafe fn into_iter(self) -> Self::IntoIter { IntoIterator::into_iter(self) }
}";

/// The edition in which each type got the newer meaning, and its impl.
const IMPLS: [(Edition, &str); 2] = [
    (E2021, "impl<T, const N: usize> ByValue for [T; N] {}"),
    (E2024, "impl<T> ByValue for Box<[T]> {}"),
];

impl Reconciler<'_> {
    /// Returns whether it has changed anything.
    ///
    /// ```text
    /// before, in 2021: let list: Vec<u8> = [1, 2].into_iter().collect();
    /// after, in 2018:  let list: Vec<u8> = IntoIterator::into_iter([1, 2]).collect();
    /// ```
    pub(super) fn iterate_by_value(&self, parts: &mut [CrateText]) -> Result<bool> {
        let mut has_changed = false;
        for (since, implementation) in IMPLS.into_iter().filter(|&(since, _)| self.edition < since)
        {
            let is_newer = |part: &CrateText| {
                since <= self.edition_of(part.krate) && part.text.as_str().contains("into_iter")
            };
            if !parts.iter().any(is_newer) {
                continue;
            }
            let (mut trial, imports): (Vec<_>, Vec<_>) =
                parts.iter().map(for_trial).collect::<Result<_>>()?;
            trial[0].text.push(format!("{TRAIT} {implementation}"));
            let crates = parts.iter().map(|part| part.krate).collect();
            let run =
                self.lint(&trial, &crates, self.edition, &[], &format!("by-value-{since}"))?;
            for (part, imports) in parts.iter_mut().zip(imports).filter(|(part, _)| is_newer(part))
            {
                let calls =
                    run.remarks.iter().filter(|it| it.krate == part.krate && is_ours(&it.message));
                let edits = Vec::from_iter(calls.flat_map(|call| {
                    let in_trial = [call.offset, call.offset + call.message.len()];
                    let [start, end] = in_trial.map(|offset| before_imports(&imports, offset));
                    let dot = part.text.as_str()[..end].rfind('.').unwrap_or(end);
                    [insert(start, "IntoIterator::into_iter("), (dot..end, ")".into())]
                }));
                has_changed |= !edits.is_empty();
                part.text = part.text.edit(edits);
            }
        }
        Ok(has_changed)
    }
}

/// Whether rustc points at a call of our own `into_iter`.
fn is_ours(message: &Diagnostic) -> bool {
    message.code() == UNSAFE_CALL && message.message.contains("ByValue::")
}

/// The crate with our trait in each module, and with no `unsafe` block or function that would hide
/// a call. Also returns where the imports have been put.
fn for_trial(part: &CrateText) -> Result<(CrateText, Vec<usize>)> {
    let (mut edits, mut imports) = (Vec::new(), Vec::new());
    each_list(&lex(&part.text)?, &mut |tokens| {
        for at in 0..tokens.len() {
            match &tokens[..=at] {
                [.., word, next] if word.is("unsafe") && (next.is("{") || next.is("fn")) => {
                    edits.push((word.span.range(), " ".repeat("unsafe".len()).into()))
                }
                [.., word, _, body] if word.is("mod") && body.is("{") => {
                    imports.push(body.span.end - 1)
                }
                _ => {}
            }
        }
    });
    imports.sort_unstable();
    edits.extend(imports.iter().map(|&at| insert(at, IMPORT)));
    Ok((CrateText { krate: part.krate, text: part.text.edit(edits) }, imports))
}

/// Where an offset of the trial was, before an import was put at each of `imports`.
fn before_imports(imports: &[usize], offset: usize) -> usize {
    imports
        .iter()
        .fold(offset, |offset, &at| if at < offset { offset - IMPORT.len() } else { offset })
}
