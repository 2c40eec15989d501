//! Lays out crates and modules, and reaches their items in all the ways that Rust has.

use crate::generated::items::{self, Export};

pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, end: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % end
    }

    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        &choices[self.below(choices.len())]
    }
}

/// One module that is being written.
pub struct Module<'a> {
    pub random: &'a mut Random,
    pub text: String,
    pub krate: &'static str,
    pub edition: u16,
    /// What earlier modules offer, each with the crate and the path of its module.
    offers: &'a [(&'static str, String, Export)],
    /// For names that must not collide.
    counter: &'a mut usize,
}

impl<'a> Module<'a> {
    fn new(
        random: &'a mut Random,
        krate: &'static str,
        edition: u16,
        offers: &'a [(&'static str, String, Export)],
        counter: &'a mut usize,
    ) -> Module<'a> {
        Module { random, text: String::new(), krate, edition, offers, counter }
    }

    pub fn fresh(&mut self, prefix: &str) -> String {
        *self.counter += 1;
        format!("{prefix}{}", self.counter)
    }

    /// An expression of type `u32`, from some earlier module if there is one.
    pub fn value(&mut self) -> String {
        if self.offers.is_empty() || self.random.below(5) == 0 {
            return format!("{}u32", self.random.below(100));
        }
        let (krate, module, export) = self.random.pick(self.offers).clone();
        let root = match self.random.below(3) {
            _ if krate == self.krate => "crate".to_string(),
            0 => format!("::{krate}"),
            _ if self.edition == 2015 => format!("::{krate}"),
            _ => krate.to_string(),
        };
        let (path, name) = (format!("{root}::{module}"), &export.name);
        let traits =
            String::from_iter(export.needs.iter().map(|needed| match self.random.below(3) {
                0 => format!("use {path}::{needed}; "),
                1 => format!("use {path}::{needed} as _; "),
                _ => format!("use {path}::*; "),
            }));
        let (alias, helper) = (self.fresh("Alias"), self.fresh("helper"));
        let (import, mention) = match self.random.below(7) {
            0 => (String::new(), format!("{path}::{name}")),
            1 => (format!("use {path}::{name};"), name.clone()),
            2 => (format!("use {path}::*;"), name.clone()),
            3 => (format!("use {path}::{{self as {helper}}};"), format!("{helper}::{name}")),
            4 => {
                let unused = if self.krate == "app" {
                    String::new()
                } else {
                    format!(", never_called as {helper}")
                };
                self.text += &format!("use {path}::{{{name} as {alias}{unused}}};\n");
                (String::new(), alias)
            }
            5 => {
                self.text += &format!("mod {helper} {{ pub(crate) use {path}::*; }}\n");
                (String::new(), format!("self::{helper}::{name}"))
            }
            _ => {
                self.text += &format!(
                    "mod {helper} {{ pub use {path}::*; pub use {path}::{name} as {alias}; }}\n"
                );
                (format!("use self::{helper}::*;"), alias)
            }
        };
        let import = if import.is_empty() { import } else { import + " " };
        format!("{{ {traits}{{ {import}{} }} }}", export.usage.replace('@', &mention))
    }
}

/// The text of a workspace, as `Project::new` takes it.
pub fn generate(seed: u64) -> String {
    let (mut random, mut counter) = (Random(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15)), 0);
    let (mut text, mut offers) = (String::new(), Vec::new());
    let crates = ["base", "kit", "app"];
    // The lints that upgrade a crate cannot run on it if its dependencies are newer.
    let mut editions = crates.map(|_| *random.pick(&[2015, 2018, 2021, 2021, 2024]));
    editions.sort();
    for (number, (krate, edition)) in crates.into_iter().zip(editions).enumerate() {
        let dependencies = String::from_iter(
            crates[..number].iter().map(|other| format!("{other}.path = '../{other}'\n")),
        );
        text += &format!(
            "//- {krate}/Cargo.toml\nedition = '{edition}'\n[dependencies]\n{dependencies}"
        );
        let mut root = String::from("#![allow(warnings)]\n");
        if edition == 2015 || random.below(3) == 0 {
            root.extend(crates[..number].iter().map(|other| format!("extern crate {other};\n")));
        }
        // The same names serve in every crate.
        for name in
            &["one", "two", "three", "four"][..if krate == "app" { 1 } else { 2 + random.below(3) }]
        {
            let mut module = Module::new(&mut random, krate, edition, &offers, &mut counter);
            let exports = items::fill(&mut module);
            let (body, hidden) = (module.text, format!("hidden_{name}"));
            root += &match random.below(3) {
                0 => format!("pub mod {name} {{\n{body}}}\n"),
                1 => format!(
                    "mod {hidden} {{\n{body}}}\npub mod {name} {{ pub use super::{hidden}::*; }}\n"
                ),
                _ => {
                    text += &format!("//- {krate}/src/{name}.rs\n{body}");
                    format!("pub mod {name};\n")
                }
            };
            offers.extend(exports.into_iter().map(|export| (krate, name.to_string(), export)));
        }
        if krate == "app" {
            let mut module = Module::new(&mut random, krate, edition, &offers, &mut counter);
            let prints = String::from_iter(
                (0..8).map(|_| format!("    println!(\"{{}}\", {});\n", module.value())),
            );
            root += &format!("{}fn main() {{\n{prints}}}\n", module.text);
        }
        text +=
            &format!("//- {krate}/src/{}.rs\n{root}", if krate == "app" { "main" } else { "lib" });
    }
    text
}
