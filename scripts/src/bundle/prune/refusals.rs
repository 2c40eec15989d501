//! Stops at code that stays, but needs what no judge can be given.

use crate::bundle::collect::node::{Kind, NodeId};
use crate::bundle::prune::Pruned;
use crate::bundle::resolve::Index;
use crate::error::{Result, bail};

/// What every program on the judges' systems is linked with anyway.
const SYSTEM_LIBRARIES: [&str; 9] =
    ["c", "m", "dl", "pthread", "rt", "util", "gcc_s", "kernel32", "msvcrt"];

pub fn check(pruned: &Pruned) -> Result {
    let index = &pruned.index;
    for id in pruned.live() {
        if let Some(refusal) = proc_macro(index, id).or_else(|| native_library(index, id)) {
            bail!("{}", index.sources.point(index.nodes[id].span, refusal));
        }
    }
    Ok(())
}

fn proc_macro(index: &Index, id: NodeId) -> Option<String> {
    let node = &index.nodes[id];
    let attributes =
        node.mentions.attributes.iter().map(|path| (path, index.resolve_attribute(id, path)));
    let call = node.call().map(|call| (&call.path, index.resolve_macro(id, &call.path)));
    attributes.chain(call).find_map(|(path, found)| {
        let is_unresolved = found.items.is_empty();
        let mut candidates = found.items.iter().chain(found.route.iter().filter(|_| is_unresolved));
        let culprit = *candidates.find(|&&item| index.is_in_proc_macro(item))?;
        let package = &index.graph.crates[index.nodes[culprit].krate].package.name;
        let advice = match (&**package, path.last()) {
            ("proconio-derive", "fastout") => {
                "remove `#[fastout]`, start the function with \
                 `let mut out = std::io::BufWriter::new(std::io::stdout().lock());`, \
                 and print with `writeln!(out, ..)`, which needs `use std::io::Write;`"
            }
            _ => "write out the code that it makes, or use `macro_rules!`",
        };
        Some(format!(
            "`{package}` is a proc macro, which a judge cannot run, \
             and this uses its `{}`: {advice}",
            path.last()
        ))
    })
}

fn native_library(index: &Index, id: NodeId) -> Option<String> {
    let Kind::ExternBlock { library } = &index.nodes[id].kind else { return None };
    // Under a cfg it may be for another system, and the compiler will tell.
    if index.conditions(id).next().is_some() {
        return None;
    }
    let config = &index.crates[&index.nodes[id].krate].config;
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
