//! The pieces of text that a bundle must replace, since their meaning depends on cargo or on their
//! own crate.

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
    /// This attribute must be replaced by one attribute for each of these contents.
    Attributes { is_inner: bool, contents: Vec<Content> },
    /// This option of a cfg, such as `feature = "std"`, has a known value.
    CfgOption(bool),
    /// This call of one of std's macros has a known value.
    Value(Value),
    /// This is the `;` of `mod name;`, and that module has no file, or has two.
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
    /// The predicate of a `cfg!`, without its settled parts.
    Predicate(Cfg),
    Number(usize),
    Text(String),
    /// What `option_env!` returns for a variable that is set.
    SomeText(String),
    Bytes(Vec<u8>),
    /// The call cannot work at the judge, for this reason.
    Failure(String),
}
