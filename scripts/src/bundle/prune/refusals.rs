//! Stops at code that stays, but needs what no judge can be given.

use crate::bundle::collect::node::{Kind, NodeId};
use crate::bundle::collect::tree::Tree;
use crate::bundle::resolve::Resolver;
use crate::cargo::graph::Graph;
use crate::cargo::offers::difference;
use crate::error::{Result, bail};
use crate::source::tokens::{CrateId, PROGRAM};

/// What every program on the judges' systems is linked with anyway.
const SYSTEM_LIBRARIES: [&str; 9] =
    ["c", "m", "dl", "pthread", "rt", "util", "gcc_s", "kernel32", "msvcrt"];

const WITHOUT_FASTOUT: &str = "The tool can replace only that of proconio 0.4.5 to 0.6, \
    and not within a macro. Upgrade, or else remove `#[fastout]`, start the function with \
    `let mut out = std::io::BufWriter::new(std::io::stdout().lock());`, \
    and print with `writeln!(out, ..)`, which needs `use std::io::Write;`";

const WITHOUT_PROC_MACRO: &str = "Write out the code that it makes, or use `macro_rules!`. \
    If the judge has the crate that you take it from, name that in the setting `provided`";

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
        let krate = tree.nodes[culprit].krate;
        let package = &tree.graph.crates[krate].package.name;
        let advice = match (&**package, path.last()) {
            ("proconio-derive", "fastout") => WITHOUT_FASTOUT,
            _ => WITHOUT_PROC_MACRO,
        };
        Some(format!(
            "`{package}` is a proc macro, which cannot be bundled, and this code uses its `{}`. {}",
            path.last(),
            other_version(tree.graph, krate).unwrap_or(advice.into())
        ))
    })
}

/// What to do if the proc macro comes from a crate that the judge has in another version.
fn other_version(graph: &Graph, proc_macro: CrateId) -> Option<String> {
    let brings_it =
        |id: CrateId| id != PROGRAM && graph.with_dependencies([id]).contains(&proc_macro);
    let bundled = graph.with_dependencies([PROGRAM]).into_iter().filter(|&id| brings_it(id));
    bundled.map(|id| &graph.crates[id]).find_map(|krate| {
        let (name, version) = (&krate.package.name, krate.judges_version.as_ref()?);
        Some(format!(
            "It would stay out of the bundle with `{name}`, but {}. Upgrade to {version}, \
             or give `--provided {name}` if your code works with both",
            difference(krate)?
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
