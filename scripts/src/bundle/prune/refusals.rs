//! Stops at code that stays, but needs what no judge can be given.

use crate::bundle::collect::node::{Kind, NodeId};
use crate::bundle::collect::tree::Tree;
use crate::bundle::resolve::Resolver;
use crate::error::{Result, bail};

/// What every program on the judges' systems is linked with anyway.
const SYSTEM_LIBRARIES: [&str; 9] =
    ["c", "m", "dl", "pthread", "rt", "util", "gcc_s", "kernel32", "msvcrt"];

pub fn check(tree: &Tree, resolver: Resolver, live: impl Iterator<Item = NodeId>) -> Result {
    for id in live {
        if let Some(refusal) = proc_macro(tree, resolver, id).or_else(|| native_library(tree, id)) {
            bail!("{}", tree.sources.point(tree.nodes[id].span, refusal));
        }
    }
    Ok(())
}

fn proc_macro(tree: &Tree, resolver: Resolver, id: NodeId) -> Option<String> {
    let node = &tree.nodes[id];
    let attributes = node.mentions.attributes.iter().filter(|it| !resolver.is_fastout(id, it));
    let attributes = attributes.map(|it| (&it.path, resolver.resolve_attribute(id, &it.path)));
    let call = node.call().map(|call| (&call.path, resolver.resolve_macro(id, &call.path)));
    attributes.chain(call).find_map(|(path, found)| {
        // A macro that we cannot see is still one of the crate that its path leads into.
        let candidates = if found.items.is_empty() { &found.route } else { &found.items };
        let culprit = *candidates.iter().find(|&&item| tree.is_in_proc_macro(item))?;
        let package = &tree.graph.crates[tree.nodes[culprit].krate].package.name;
        let advice = match (&**package, path.last()) {
            ("proconio-derive", "fastout") => {
                "remove `#[fastout]`, start the function with \
                 `let mut out = std::io::BufWriter::new(std::io::stdout().lock());`, \
                 and print with `writeln!(out, ..)`, which needs `use std::io::Write;`"
            }
            _ => {
                "write out the code that it makes, or use `macro_rules!`. \
                  If the judge has the crate that you take it from, \
                  name that in the setting `provided`"
            }
        };
        Some(format!(
            "`{package}` is a proc macro, which cannot be bundled, \
             and this code uses its `{}`: {advice}",
            path.last()
        ))
    })
}

fn native_library(tree: &Tree, id: NodeId) -> Option<String> {
    let Kind::ExternBlock { library } = &tree.nodes[id].kind else { return None };
    // Under a cfg it may be for another system, and the compiler will tell.
    if tree.conditions(id).next().is_some() {
        return None;
    }
    let config = &tree.crates[&tree.nodes[id].krate].config;
    // A build script says `name` or `kind=name`.
    let by_script =
        config.script.linked_libs.iter().filter_map(|request| request.rsplit('=').next());
    let library = library
        .as_deref()
        .into_iter()
        .chain(by_script)
        .find(|library| !SYSTEM_LIBRARIES.contains(library))?;
    Some(format!(
        "`{}` links the native library `{library}`, which a judge may lack: use plain Rust instead",
        config.krate.package.name
    ))
}
