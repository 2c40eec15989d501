//! Which of the user's files cargo and the build scripts have read.

use crate::cargo::graph::Graph;
use crate::cargo::metadata::{Package, Program};
use crate::error::shown;
use crate::inputs::Inputs;
use crate::ui;
use std::fs;
use std::path::{Path, PathBuf};

/// The files in `folder` and above it that may configure a package there.
fn configuration(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let names = ["Cargo.toml", ".cargo/config.toml"];
    folder.ancestors().flat_map(move |folder| names.map(|name| folder.join(name)))
}

/// Adds what cargo is sure to read for a program, before it does so.
pub fn add_manifests(program: Program, inputs: &Inputs) {
    let dependencies =
        program.package.dependencies.iter().filter_map(|entry| entry.path.as_deref());
    let folders = dependencies.chain([program.package.folder(), &program.workspace.root]);
    folders.flat_map(configuration).for_each(|path| inputs.add(&path));
    inputs.add(&program.target.src_path);
}

/// Adds what cargo has read to find the crates of a program, and to run their build scripts.
pub fn add_graph(graph: &Graph, inputs: &Inputs) {
    // Cargo has just brought this file up to date, and that is no save.
    inputs.add(&graph.program.workspace.root.join("Cargo.lock"));
    for krate in graph.crates.values().filter(|krate| krate.package.source.is_none()) {
        configuration(krate.package.folder()).for_each(|path| inputs.add_afterwards(&path));
        inputs.add_afterwards(&krate.target.src_path);
        for path in read_by_build_script(graph, &krate.package) {
            inputs.add_afterwards(&path);
        }
    }
}

/// The source of a package's build script, and the files that it names in `rerun-if-changed`.
fn read_by_build_script(graph: &Graph, package: &Package) -> Vec<PathBuf> {
    let Some(script) = package.build_script() else { return Vec::new() };
    let mut paths = vec![script.src_path.clone()];
    if let Some(run) = graph.known_report().and_then(|report| report.build_script(&package.id)) {
        // Cargo's report leaves these lines out, but it keeps all that the script has printed.
        // The second place is that of its newer layout.
        let places = ["output", "run/stdout"].map(|name| run.out_dir.with_file_name(name));
        let printed = places.iter().find_map(|path| fs::read_to_string(path).ok());
        let printed = printed.unwrap_or_default();
        let named = printed.lines().filter_map(|line| {
            line.strip_prefix("cargo:")?.trim_start_matches(':').strip_prefix("rerun-if-changed=")
        });
        paths.extend(named.map(|path| package.folder().join(path.trim())));
        if !printed.contains("rerun-if-") {
            ui::note_once(format!(
                "note: {} prints no `cargo::rerun-if-changed=FILE`, \
                 so `judge watch` does not notice saves of the files that it reads",
                shown(&script.src_path)
            ));
        }
    }
    paths
}
