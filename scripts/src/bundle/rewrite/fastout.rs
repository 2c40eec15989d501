//! Does what proconio's `#[fastout]` does, since a judge cannot run that proc macro.
//!
//! ```text
//! before: #[fastout] fn main() { println!("Yes") }
//! after:  #[allow(unused_macros)] fn main() { PRELUDE println!("Yes") }
//! ```
//!
//! As with the attribute, only the function's own body prints through the buffer. What the
//! functions that it calls print comes out earlier.

use crate::bundle::rewrite::linker::Linker;
use crate::source::cfg::Cfg;
use crate::source::tokens::Span;
use std::collections::BTreeSet;

/// What takes the place of the attribute. Few functions use both macros.
pub const STAND_IN: &str = "allow(unused_macros)";

const COMMENT: &str = "// As with #[fastout], this buffer is flushed at a return or a panic.";

/// The statements that the function starts with. They compile on Rust 1.56, in every edition.
const PRELUDE: [&str; 4] = [
    "let fastout_stream = ::std::io::stdout();",
    "let mut fastout = ::std::io::BufWriter::new(fastout_stream.lock());",
    "macro_rules! print {
        ($($text:tt)*) => {{
            ::std::io::Write::write_fmt(&mut fastout, format_args!($($text)*)).unwrap();
        }};
    }",
    "macro_rules! println {
        () => { print!(\"\\n\") };
        ($($text:tt)*) => { print!(\"{}\\n\", format_args!($($text)*)) };
    }",
];

/// Returns the spans of the attributes that it has replaced.
pub fn rewrite(linker: &mut Linker) -> BTreeSet<Span> {
    let Linker { tree, resolver, live, .. } = *linker;
    let mut replaced = BTreeSet::new();
    for id in live.ids() {
        let node = &tree.nodes[id];
        let Some(start) = node.body_start else { continue };
        let mut conditions = Vec::new();
        for attribute in node.mentions.attributes.iter().filter(|it| resolver.is_fastout(id, it)) {
            replaced.extend(attribute.span);
            conditions.push(attribute.condition.clone());
        }
        if conditions.is_empty() {
            continue;
        }
        let gate = Cfg::any(conditions).attribute().replace('\n', " ");
        let statements = PRELUDE.map(|statement| format!("\n    {gate}{statement}")).concat();
        linker.replace(start.span, format!("\n    {COMMENT}{statements}\n"));
    }
    for &span in &replaced {
        linker.replace(span, STAND_IN);
    }
    replaced
}
