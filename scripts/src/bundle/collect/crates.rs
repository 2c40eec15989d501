//! Loads the crates that some code names.

use crate::bundle::collect::collector::{Collector, Contents, Context, Origin};
use crate::bundle::collect::config::Config;
use crate::bundle::collect::lists::finish_work;
use crate::bundle::collect::node::{Kind, Module, ModuleFile, Node, Visibility};
use crate::bundle::collect::place::Place;
use crate::bundle::collect::tree::LoadedCrate;
use crate::error::Result;
use crate::source::tokens::{CrateId, Token, each_list, symbol_at};
use std::rc::Rc;

pub fn load_named_crates(collector: &mut Collector) -> Result {
    while let Some(&krate) = collector
        .progress
        .named_crates
        .iter()
        .find(|krate| !collector.tree.crates.contains_key(krate))
    {
        load_crate(collector, krate)?;
        finish_work(collector)?;
    }
    Ok(())
}

fn load_crate(collector: &mut Collector, id: CrateId) -> Result {
    let graph = collector.tree.graph;
    let (krate, root) = (&graph.crates[id], collector.tree.nodes.next_id());
    let is_proc_macro = krate.target.is("proc-macro");
    let script = if is_proc_macro { Default::default() } else { graph.build_script(id)? };
    let (file, tokens) = collector.tree.sources.read(&krate.target.src_path)?;

    let start = collector.tree.sources.whole(file).empty_at(0);
    let module = Module {
        start,
        leaks_macros: false,
        file: Some(ModuleFile { file, declaration: None, guard: None }),
    };
    collector.tree.nodes.push(Node {
        name: krate.target.crate_name().into(),
        ..Node::new(id, Kind::Module(module), start)
    });
    let config = Config { krate, allowance: collector.tree.allowance, script };
    collector.tree.crates.insert(id, LoadedCrate { root, config, root_attributes: Vec::new() });
    let place = Rc::new(Place::crate_root(
        collector.tree.sources.files,
        &krate.target.src_path,
        krate.target.crate_name(),
    ));
    let context = Context { node: root, place, origin: Origin::File, depth: 0 };
    if is_proc_macro {
        add_proc_macros(collector, &context, &tokens)
    } else {
        collector.read_later(context, tokens, Contents::Module)
    }
    Ok(())
}

/// Of a proc-macro crate only the names matter, to tell whether a program uses any.
fn add_proc_macros(collector: &mut Collector, context: &Context, tokens: &[Token]) {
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
                let node = Node::new(collector.krate(context), Kind::ProcMacro, name.span);
                collector.add(
                    context,
                    Node { name: name.text.clone(), visibility: Visibility::Public, ..node },
                );
            }
        }
    });
}
