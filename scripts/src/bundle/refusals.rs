//! Stops at used code that cannot be bundled, and that the compiler might not catch.

use super::Program;
use super::config::build_script_refusal;
use super::crates::Crate;
use super::items::node_at;
use super::tokens::{Cursor, Token, among, arguments, walk};
use crate::Result;

/// The cfg names that need no build script, beside those that start with `target_`.
const BUILT_IN_CFGS: &str = "all any not unix windows debug_assertions panic overflow_checks \
    proc_macro miri clippy docsrs feature test ONLINE_JUDGE";

pub fn check(program: &Program) -> Result {
    for id in program.used() {
        let (krate, source) = (&program.crates[id], &program.sources[&id]);
        if let Some(refusal) = krate.refusal() {
            return Err(refusal.into());
        }
        let mut found = Vec::new();
        walk(&source.tokens, |cursor| {
            found.extend(refusal(krate, cursor).map(|it| (cursor.token().range.start, it)));
            true
        });
        let is_live = |at| program.is_live[node_at(&program.nodes, source.root, at)];
        if let Some((at, refusal)) = found.into_iter().find(|it| is_live(it.0)) {
            bail!("{}", source.text.point(at, refusal));
        }
    }
    Ok(())
}

fn refusal(krate: &Crate, cursor: Cursor) -> Option<String> {
    match (cursor.text(0), cursor.text(1), cursor.text(2)) {
        ("cfg" | "cfg_attr", next, _) if krate.has_build_script() => {
            let test = arguments(&cursor.get(1 + isize::from(next == "!"))?.inner).next()?;
            has_custom_cfg(test).then(|| build_script_refusal(krate))
        }
        ("feature", "=", "$") if !krate.features.is_empty() => {
            Some("cannot bundle a feature that a macro variable names: use a literal".into())
        }
        ("mod", "$", _) if cursor.text(3) == ";" => Some(
            "cannot bundle a module file that a macro variable names: write `mod name;`".into(),
        ),
        ("#", "[", _) => {
            let [name, list] = cursor.attribute()?.0 else { return None };
            let library = list.inner.iter().find_map(Token::string)?;
            let is_native = name.text == "link" && !among(&library, "c m kernel32");
            is_native.then(|| krate.native_refusal(&library))
        }
        _ => None,
    }
}

fn has_custom_cfg(tokens: &[Token]) -> bool {
    tokens.iter().enumerate().any(|(i, token)| {
        let is_known = among(&token.text, BUILT_IN_CFGS) || token.text.starts_with("target_");
        token.is_name && !is_known && (i == 0 || tokens[i - 1].text == ",")
            || has_custom_cfg(&token.inner)
    })
}
