//! The predicates of `#[cfg(..)]`.

use std::fmt::{self, Display};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cfg {
    /// A predicate that only the judge's compiler can decide, such as `target_os = "linux"`.
    Written(String),
    Not(Box<Cfg>),
    All(Vec<Cfg>),
    Any(Vec<Cfg>),
}

impl Cfg {
    /// `all()`. Older compilers have no `true` and `false` in a predicate.
    pub const TRUE: Cfg = Cfg::All(Vec::new());
    /// `any()`.
    pub const FALSE: Cfg = Cfg::Any(Vec::new());

    /// `all(..)` in its shortest form: `all(unix, TRUE)` is `unix`, and `all(unix, FALSE)` is
    /// false.
    pub fn all(parts: impl IntoIterator<Item = Cfg>) -> Cfg {
        Cfg::joined(parts, Cfg::All, Cfg::FALSE)
    }

    /// The same for `any(..)`.
    pub fn any(parts: impl IntoIterator<Item = Cfg>) -> Cfg {
        Cfg::joined(parts, Cfg::Any, Cfg::TRUE)
    }

    fn joined(
        parts: impl IntoIterator<Item = Cfg>,
        join: fn(Vec<Cfg>) -> Cfg,
        decisive: Cfg,
    ) -> Cfg {
        let neutral = join(Vec::new());
        let parts: Vec<_> = parts.into_iter().filter(|part| *part != neutral).collect();
        match &parts[..] {
            _ if parts.contains(&decisive) => decisive,
            [only] => only.clone(),
            _ => join(parts),
        }
    }

    /// Its value, unless that depends on the judge.
    pub fn known(&self) -> Option<bool> {
        [true, false].into_iter().find(|&value| *self == Cfg::from(value))
    }

    /// The line that puts an item under this predicate. One that always holds needs none.
    pub fn attribute(&self) -> String {
        if *self == Cfg::TRUE { String::new() } else { format!("#[cfg({self})]\n") }
    }

    /// The contents of an attribute that applies only under this predicate.
    pub fn applying(&self, meta: &str) -> String {
        if *self == Cfg::TRUE { meta.into() } else { format!("cfg_attr({self}, {meta})") }
    }
}

impl From<bool> for Cfg {
    fn from(holds: bool) -> Cfg {
        if holds { Cfg::TRUE } else { Cfg::FALSE }
    }
}

impl std::ops::Not for Cfg {
    type Output = Cfg;

    fn not(self) -> Cfg {
        match self.known() {
            Some(holds) => Cfg::from(!holds),
            None => Cfg::Not(Box::new(self)),
        }
    }
}

impl Display for Cfg {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let list = |parts: &[Cfg]| parts.iter().map(Cfg::to_string).collect::<Vec<_>>().join(", ");
        match self {
            Cfg::Written(text) => write!(formatter, "{text}"),
            Cfg::Not(inner) => write!(formatter, "not({inner})"),
            Cfg::All(parts) => write!(formatter, "all({})", list(parts)),
            Cfg::Any(parts) => write!(formatter, "any({})", list(parts)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Cfg;

    #[test]
    fn what_is_known_drops_out_of_a_predicate() {
        let unix = || Cfg::Written("unix".into());
        for (cfg, text) in [
            (Cfg::all([unix(), Cfg::TRUE]), "unix"),
            (Cfg::all([unix(), Cfg::FALSE]), "any()"),
            (Cfg::any([unix(), !Cfg::FALSE]), "all()"),
            (Cfg::any([unix(), Cfg::FALSE, !unix()]), "any(unix, not(unix))"),
        ] {
            assert_eq!(cfg.to_string(), text);
        }
    }
}
