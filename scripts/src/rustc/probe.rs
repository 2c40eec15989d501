//! Asks the compiler about its standard library.

use crate::error::Result;
use crate::judges::Edition;
use crate::rustc::compiler::{Compiler, Job, Product};
use std::collections::{BTreeSet, HashSet};

/// Returns those of `paths` that rustc rejects when they are used as traits.
pub fn non_traits(compiler: &Compiler, paths: BTreeSet<String>) -> Result<HashSet<String>> {
    const EXPECTED_TRAIT: &str = "E0404";
    if paths.is_empty() {
        return Ok(HashSet::new());
    }
    let probes =
        paths.iter().enumerate().map(|(line, path)| format!("trait T{line}: {path} {{}}\n"));
    let text = probes.collect::<String>() + "extern crate alloc;\n";
    let outcome = compiler.run(&Job {
        crate_name: "probe",
        purpose: "traits",
        text: &text,
        edition: Edition::E2021,
        flags: vec!["--crate-type=lib".into()],
        product: Product::Diagnostics,
    })?;
    let rejections = outcome.diagnostics.iter().filter(|message| message.code() == EXPECTED_TRAIT);
    let lines =
        rejections.filter_map(|message| Some(text[..message.offset()?].matches('\n').count()));
    Ok(lines.filter_map(|line| paths.iter().nth(line).cloned()).collect())
}
