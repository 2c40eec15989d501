//! Shows where a wrong output differs from the answer, and which setting would accept it.

use crate::check::compare::{Comparison, Mismatch, is_blank, readings};
use crate::judges::Layout;
use crate::settings::{Settings, Tolerance};
use crate::ui::{count, is_short};

/// How many characters of a line are shown on each side of a difference.
const WINDOW: usize = 30;

/// The tolerances that statements usually give.
const USUAL_TOLERANCES: [f64; 5] = [1e-9, 1e-6, 1e-5, 1e-4, 1e-3];

/// The start of the line of a report that names a setting which would accept the output.
pub const HINT: &str = "If the problem allows this output";

/// The report on an output that the `settings` do not accept.
pub fn describe(settings: &Settings, answer_file: &[u8], actual: &[u8]) -> String {
    let comparison = Comparison::of(settings);
    let [_, _, expected] = &readings(answer_file);
    let Some(mismatch) = comparison.mismatch(expected, actual) else { return String::new() };
    // A wrong integer is wrong, however near it is.
    let may_round = !has_wrong_integer(expected, actual);
    let lenient = more_lenient(comparison)
        .filter(|lenient| may_round || lenient.tolerance == comparison.tolerance)
        .find(|lenient| lenient.mismatch(expected, actual).is_none());

    let mut report = match missing_line(expected, actual, mismatch) {
        Some(report) => report,
        None => side_by_side(
            expected,
            actual,
            mismatch,
            lenient.map_or("", |lenient| what_differs(comparison, lenient)),
        ),
    };
    if !is_short(answer_file) || !is_short(actual) {
        report += &format!("\n{}", differing_lines(comparison, expected, actual));
    }
    if let Some(lenient) = lenient {
        let keys = keys(comparison, lenient);
        let remedy = settings.how_to_set(&Vec::from_iter(keys.iter().map(String::as_str)));
        report += &format!("\n{HINT}, {remedy}");
    }
    report
}

/// Such as `3 of 500 lines differ`. A line that only one text has differs too.
fn differing_lines(comparison: Comparison, expected: &[u8], actual: &[u8]) -> String {
    let [theirs, ours] =
        [expected, actual].map(|text| text.trim_ascii_end().split(|&byte| byte == b'\n'));
    let total = theirs.clone().count().max(ours.clone().count());
    let same = theirs.zip(ours).filter(|(a, b)| comparison.mismatch(a, b).is_none()).count();
    let verb = if total - same == 1 { "differs" } else { "differ" };
    format!("{} of {} {verb}", total - same, count(total, "line"))
}

/// Whether the texts have two different integers in the same place.
fn has_wrong_integer(expected: &[u8], actual: &[u8]) -> bool {
    let is_integer =
        |token: &[u8]| token.strip_prefix(b"-").unwrap_or(token).iter().all(u8::is_ascii_digit);
    let [theirs, ours] =
        [expected, actual].map(|text| text.split(is_blank).filter(|it| !it.is_empty()));
    theirs.zip(ours).any(|(theirs, ours)| theirs != ours && is_integer(theirs) && is_integer(ours))
}

/// The comparisons that accept more than `own`, those that need the least change first.
fn more_lenient(own: Comparison) -> impl Iterator<Item = Comparison> {
    let layouts = [Layout::Exact, Layout::Lines, Layout::Tokens]
        .into_iter()
        .skip_while(move |&layout| layout != own.layout);
    let wider = USUAL_TOLERANCES.map(|epsilon| Some(Tolerance(epsilon))).into_iter();
    let tolerances =
        [own.tolerance].into_iter().chain(wider.filter(move |_| own.tolerance.is_none()));
    tolerances.flat_map(move |tolerance| {
        let layouts = layouts.clone();
        [own.ignore_case, true].into_iter().flat_map(move |ignore_case| {
            layouts.clone().map(move |layout| Comparison { layout, ignore_case, tolerance })
        })
    })
}

fn what_differs(own: Comparison, lenient: Comparison) -> &'static str {
    match (own.layout != lenient.layout, own.ignore_case != lenient.ignore_case) {
        _ if own.tolerance != lenient.tolerance => "",
        (true, false) => "; only the spacing differs",
        (false, true) => "; only the letter case differs",
        _ => "; only the spacing and the letter case differ",
    }
}

/// The lines of a table that turn `own` into `lenient`.
fn keys(own: Comparison, lenient: Comparison) -> Vec<String> {
    let mut keys = Vec::new();
    if own.layout != lenient.layout {
        keys.push(format!("compare = \"{:?}\"", lenient.layout).to_lowercase());
    }
    if own.ignore_case != lenient.ignore_case {
        keys.push("ignore-case = true".into());
    }
    if let (None, Some(Tolerance(epsilon))) = (own.tolerance, lenient.tolerance) {
        keys.push(format!("tolerance = {epsilon:e}"));
    }
    keys
}

/// The report, if one text has ended where the other goes on with a new line.
fn missing_line(expected: &[u8], actual: &[u8], mismatch: Mismatch) -> Option<String> {
    let has_ended = |text: &[u8], at: usize| text[at..].iter().all(is_blank);
    // The number and the text of the next line that is not blank, if nothing else comes first.
    let next_line = |text: &[u8], at: usize| {
        let start = at + text[at..].iter().take_while(|byte| is_blank(byte)).count();
        let before = line_before(text, start);
        let number = line_number(text, start);
        before.iter().all(is_blank).then(|| (number, window(text, start - before.len()).1))
    };
    if has_ended(expected, mismatch.expected) == has_ended(actual, mismatch.actual) {
        None
    } else if has_ended(actual, mismatch.actual) {
        let (number, line) = next_line(expected, mismatch.expected)?;
        Some(format!("line {number} is missing\nexpected: {line}\n  actual: (end of output)"))
    } else {
        let (number, line) = next_line(actual, mismatch.actual)?;
        Some(format!("line {number} is extra\nexpected: (end of output)\n  actual: {line}"))
    }
}

fn side_by_side(expected: &[u8], actual: &[u8], mismatch: Mismatch, remark: &str) -> String {
    // Back to the start of the character, if the difference lies within one.
    let is_continuation =
        |text: &[u8], at: usize| text.get(at).is_some_and(|byte| byte.leading_ones() == 1);
    let most = mismatch.expected.min(mismatch.actual).min(3);
    let back = (0..most).take_while(|back| is_continuation(actual, mismatch.actual - back)).count();
    let (expected_at, actual_at) = (mismatch.expected - back, mismatch.actual - back);

    let column = 1 + String::from_utf8_lossy(line_before(actual, actual_at)).chars().count();
    let (above, below) = (window(expected, expected_at), window(actual, actual_at));
    let width = above.0.chars().count().max(below.0.chars().count());
    let rows = [
        format!("line {}, column {column}{remark}", line_number(actual, actual_at)),
        format!("expected: {:>width$}{}", above.0, above.1),
        format!("  actual: {:>width$}{}", below.0, below.1),
        format!("          {:width$}^", ""),
    ];
    rows.join("\n")
}

fn line_number(text: &[u8], at: usize) -> usize {
    1 + text[..at].iter().filter(|&&byte| byte == b'\n').count()
}

fn line_before(text: &[u8], at: usize) -> &[u8] {
    text[..at].rsplit(|&byte| byte == b'\n').next().unwrap_or_default()
}

/// What is shown of the line before `at`, and from it on.
fn window(text: &[u8], at: usize) -> (String, String) {
    // Enough for one character more than is shown, however long they are.
    const BYTES: usize = 4 * (WINDOW + 1);
    let before = line_before(text, at);
    let before = visible(&before[before.len().saturating_sub(BYTES)..]);
    let rest = &text[at..text.len().min(at + BYTES)];
    let after = visible(rest.split_inclusive(|&byte| byte == b'\n').next().unwrap_or(rest));
    let cut = before.len().saturating_sub(WINDOW);
    let start = if cut > 0 { "..." } else { "" };
    let end = match after.len() {
        0 => "(end of output)",
        len if len > WINDOW => "...",
        _ => "",
    };
    (format!("{start}{}", before[cut..].concat()), after[..after.len().min(WINDOW)].concat() + end)
}

/// Each character, in a form that can be seen.
fn visible(text: &[u8]) -> Vec<String> {
    let mut shown = Vec::new();
    for chunk in text.utf8_chunks() {
        shown.extend(chunk.valid().chars().map(|character| match character {
            ' ' => "\u{b7}".into(),
            '"' | '\'' => character.to_string(),
            _ => character.escape_debug().to_string(),
        }));
        shown.extend(chunk.invalid().iter().map(|byte| format!("\\x{byte:02x}")));
    }
    shown
}
