//! A change to one of the authors' files.

use crate::source::tokens::{FileId, Span};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Edit {
    /// Takes code out, together with the lines that it leaves empty.
    Remove(Span),
    /// An empty span makes this an insertion.
    Replace(Span, String),
    /// Replaces a declaration or a call by the files that it stands for.
    Inline(Span, Vec<Inlined>),
    /// Leaves this text in the place of code that is [`Inlined::Moved`] elsewhere.
    Leave(Span, String),
    /// Says that one call of a macro needs this part of it as it is, so no other may change it.
    Keep(Span),
}

/// Code from another place, and the text around it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Inlined {
    /// The file is the body of a module, and gets braces.
    Module {
        heading: String,
        file: FileId,
    },
    /// The file is an expression, and gets parentheses.
    Expression(FileId),
    Items(FileId),
    /// It is a part of a file, with the edits that lie within it.
    Moved {
        before: String,
        code: Span,
        after: String,
    },
}

impl Edit {
    pub fn insert_before(span: Span, text: String) -> Edit {
        Edit::Replace(span.empty_at(span.start), text)
    }

    pub fn span(&self) -> Span {
        let (Edit::Remove(span)
        | Edit::Replace(span, _)
        | Edit::Inline(span, _)
        | Edit::Leave(span, _)
        | Edit::Keep(span)) = self;
        *span
    }
}
