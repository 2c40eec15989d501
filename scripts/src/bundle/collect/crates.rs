//! Loads the crates that some code names.

use crate::bundle::collect::collector::{Collector, Contents, Context, Origin, Progress};
use crate::bundle::collect::config::Config;
use crate::bundle::collect::lists::finish_work;
use crate::bundle::collect::node::{Kind, Module, ModuleFile, Node, Visibility};
use crate::bundle::collect::place::Place;
use crate::bundle::collect::tree::{LoadedCrate, Tree};
use crate::error::Result;
use crate::source::tokens::{CrateId, Token, each_list, symbol_at};
use std::rc::Rc;

pub fn load_named_crates(tree: &mut Tree, progress: &mut Progress) -> Result {
    while let Some(&krate) = progress.named_crates.iter().find(|it| !tree.crates.contains_key(it)) {
        load_crate(tree, progress, krate)?;
        finish_work(tree, progress)?;
    }
    Ok(())
}

fn load_crate(tree: &mut Tree, progress: &mut Progress, id: CrateId) -> Result {
    let graph = tree.graph;
    let (krate, root) = (&graph.crates[id], tree.nodes.next_id());
    let is_proc_macro = krate.target.is("proc-macro");
    let script = if is_proc_macro { Default::default() } else { graph.build_script(id)? };
    let (file, tokens) = tree.sources.read(&krate.target.src_path)?;

    let start = tree.sources.whole(file).empty_at(0);
    let module = Module {
        start,
        leaks_macros: false,
        file: Some(ModuleFile { file, declaration: None, guard: None }),
    };
    tree.nodes.push(Node {
        name: krate.target.crate_name().into(),
        ..Node::new(id, Kind::Module(module), start)
    });
    let config = Config { krate, allowance: tree.allowance, script };
    tree.crates.insert(id, LoadedCrate { root, config, root_attributes: Vec::new() });
    let place =
        Place::crate_root(tree.sources.files, &krate.target.src_path, krate.target.crate_name());
    let context = Context { node: root, place: Rc::new(place), origin: Origin::File, depth: 0 };
    let mut collector = Collector { tree, progress, context };
    if is_proc_macro {
        add_proc_macros(&mut collector, &tokens)
    } else {
        collector.read_later(tokens, Contents::Module)
    }
    Ok(())
}

/// Of a proc-macro crate only the names matter, to tell whether a program uses any.
fn add_proc_macros(collector: &mut Collector, tokens: &[Token]) {
    each_list(tokens, &mut |list| {
        for (at, attribute) in list.iter().enumerate().filter(|(_, token)| token.is("[")) {
            let name = match symbol_at(attribute.inner(), 0) {
                "proc_macro_derive" => {
                    attribute.inner().get(1).and_then(|list| list.inner().first())
                }
                "proc_macro" | "proc_macro_attribute" => {
                    list[at..].iter().skip_while(|token| !token.is("fn")).nth(1)
                }
                _ => None,
            };
            if let Some(name) = name {
                let node = collector.new_node(Kind::ProcMacro, name.span);
                collector.add(Node {
                    name: name.text.clone(),
                    visibility: Visibility::Public,
                    ..node
                });
            }
        }
    });
}
