//! Writes each crate as one text. It edits the authors' own, so names and formatting stay.

mod assemble;
mod header;
mod sizes;
mod tidy;

pub use header::{header, name_in_header};
pub use sizes::largest_parts;

use crate::bundle::link::{Linked, gate};
use crate::cargo::graph::{CrateId, PROGRAM};
use crate::error::Result;
use crate::source::text::Text;
use assemble::Assembler;
use tidy::Style;

/// A crate's share of the bundle: the program's own text, or a module.
pub struct Part {
    pub krate: CrateId,
    pub text: Text,
}

/// The parts, the program first.
pub fn emit(linked: &Linked) -> Result<Vec<Part>> {
    let (index, mut assembler) = (&linked.pruned.index, Assembler::new(linked));
    let own_package = index.graph.program.package;
    let mut parts = vec![Part {
        krate: PROGRAM,
        text: tidy::tidy(assembler.crate_text(PROGRAM, Style::Solver)?, Style::Solver)?,
    }];
    for &krate in &linked.layout.libraries {
        // A package with one program is all solver. With several, its library is their toolbox.
        let is_solver = index.graph.crates[krate].package.id == own_package.id
            && own_package.programs().count() == 1;
        let (style, root) =
            (if is_solver { Style::Solver } else { Style::Library }, index.root(krate));
        let mut text = Text::from(format!(
            "{}#[allow(unused)]\npub mod {} ",
            gate(index, &[root]),
            linked.layout.names[&root]
        ));
        text.push(tidy::in_braces(assembler.crate_text(krate, style)?, style)?);
        let mut spaced = Text::from("\n");
        spaced.push(tidy::tidy(text, style)?);
        parts.push(Part { krate, text: spaced });
    }
    Ok(parts)
}
