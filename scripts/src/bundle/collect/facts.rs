//! What some text means only under cargo, or only in its own crate.

use crate::source::cfg::Cfg;
use crate::source::tokens::Span;

#[derive(Clone)]
pub struct Fact {
    pub span: Span,
    pub meaning: Meaning,
}

#[derive(Clone)]
pub enum Meaning {
    /// A cfg turns this code off.
    Disabled,
    /// Once its cfgs are settled, this attribute stands for those with these contents, if any.
    Attributes { is_inner: bool, contents: Vec<Content> },
    /// This option of a cfg, such as `feature = "std"`, has a known value.
    CfgOption(bool),
    /// This call of one of std's macros has a known value.
    Value(Value),
    /// This `;` ends the declaration of a module of that name, which has no single file.
    MissingModule(String),
}

/// What is between the brackets of an attribute that applies under `condition`.
#[derive(Clone)]
pub struct Content {
    pub meta: String,
    /// Where that was written.
    pub span: Option<Span>,
    pub condition: Cfg,
}

#[derive(Clone)]
pub enum Value {
    /// What is left of the predicate of a `cfg!`.
    Predicate(Cfg),
    Number(usize),
    Text(String),
    /// What `option_env!` returns for a variable that is set.
    SomeText(String),
    Bytes(Vec<u8>),
    /// The call cannot work at the judge, for this reason.
    Failure(String),
}
