//! Settles the cfgs that do not depend on the judge, and knows a crate's environment.

use crate::bundle::syntax::items::flattened;
use crate::cargo::build::BuildScript;
use crate::cargo::graph::Crate;
use crate::source::cfg::Cfg;
use crate::source::tokens::{Token, arguments};
use std::env::consts;

/// An option such as `feature = "std"`, and the value that it was found to have.
pub type Settled = (Vec<Token>, bool);

/// What textcore may assume of the rest of the program. It asks by two cfgs.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Allowance {
    /// Nothing else reads the standard input.
    pub may_read_ahead: bool,
    /// The program starts no thread of its own, so textcore needs no lock.
    pub has_one_thread: bool,
}

pub struct Config<'a> {
    pub krate: &'a Crate,
    pub allowance: Allowance,
    pub script: BuildScript,
}

impl Config<'_> {
    /// Returns the part of a predicate that only the judge can decide, and adds to `settled` each
    /// option whose value is known.
    pub fn evaluate(&self, predicate: &[Token], settled: &mut Vec<Settled>) -> Cfg {
        let predicate = flattened(predicate);
        let (name, value) = match &predicate[..] {
            [operator, list] if list.is("(") => {
                let parts: Vec<_> =
                    arguments(list.inner()).map(|part| self.evaluate(part, settled)).collect();
                return match &*operator.text {
                    "all" => Cfg::all(parts),
                    "any" => Cfg::any(parts),
                    "not" => !Cfg::all(parts),
                    unknown => Cfg::Written(format!("{unknown}({})", Cfg::all(parts))),
                };
            }
            [name] => (&*name.text, None),
            [name, _, value] => (&*name.text, value.string()),
            other => {
                return Cfg::Written(
                    other.iter().map(|token| &*token.text).collect::<Vec<_>>().join(" "),
                );
            }
        };
        match self.option(name, value.as_deref()) {
            Some(holds) => {
                settled.push((predicate.to_vec(), holds));
                holds.into()
            }
            None => Cfg::Written(value.map_or(name.into(), |value| format!("{name} = {value:?}"))),
        }
    }

    /// Whether an option is set, unless that depends on the judge.
    fn option(&self, name: &str, value: Option<&str>) -> Option<bool> {
        let as_script_says = value.map_or(name.into(), |value| format!("{name}=\"{value}\""));
        if name == "true"
            || self.script.cfgs.iter().any(|cfg| cfg.replace(" = ", "=") == as_script_says)
        {
            return Some(true);
        }
        // A value is off if neither a judge's machine nor this one can have it.
        let unless_among =
            |possible: &[&str]| (!possible.contains(&value.unwrap_or_default())).then_some(false);
        match name {
            "feature" => Some(value.is_some_and(|feature| self.krate.features.contains(feature))),
            "false" | "test" | "doc" | "doctest" | "docsrs" | "miri" | "clippy" | "proc_macro" => {
                Some(false)
            }
            "textcore_reads_ahead" => Some(self.allowance.may_read_ahead),
            "textcore_single_thread" => Some(self.allowance.has_one_thread),
            "target_os" => unless_among(&["linux", "windows", consts::OS]),
            "target_arch" => unless_among(&["x86_64", "x86", "aarch64", consts::ARCH]),
            "target_family" => unless_among(&["unix", "windows"]),
            "target_env" => unless_among(&["gnu", "musl", "msvc", ""]),
            "target_vendor" => unless_among(&[
                "unknown",
                "pc",
                if cfg!(target_vendor = "apple") { "apple" } else { "pc" },
            ]),
            "target_pointer_width" => unless_among(&["32", "64"]),
            "unix" | "windows" | "debug_assertions" | "overflow_checks" | "panic"
            | "ONLINE_JUDGE" => None,
            _ if name.starts_with("target_") => None,
            // An unknown cfg in the user's code may be one that a judge sets. In a downloaded
            // crate it is off.
            _ => self.krate.package.source.as_ref().map(|_| false),
        }
    }

    /// An environment variable as the compiler of this crate sees it under cargo.
    pub fn variable(&self, name: &str) -> Option<String> {
        let Crate { package, target, .. } = self.krate;
        match name {
            "CARGO_CRATE_NAME" => Some(target.crate_name()),
            "CARGO_BIN_NAME" if target.is("bin") || target.is("example") => {
                Some(target.name.clone())
            }
            "OUT_DIR" if package.build_script().is_some() => {
                self.script.out_dir.to_str().map(String::from)
            }
            _ => self
                .script
                .env
                .iter()
                .rfind(|(key, _)| key == name)
                .map(|(_, value)| value.clone())
                .or(package.variable(name)),
        }
    }
}
