//! The items of all crates as one tree, down to single imports and methods.

use crate::bundle::collect::facts::Fact;
use crate::bundle::macros::{Definition, Sensitivity};
use crate::bundle::syntax::headers::{ImplHeader, Signature};
use crate::bundle::syntax::paths::Path;
use crate::ids::id_type;
use crate::source::cfg::Cfg;
use crate::source::tokens::{CrateId, FileId, Name, Span, Token};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

id_type! {
    /// A position in the list of nodes. Siblings are numbered in the order of the text.
    NodeId
}

/// The first node stands for everything outside the bundle, such as the items of std.
pub const FOREIGN: NodeId = NodeId(0);

pub struct Node {
    pub krate: CrateId,
    pub parent: Option<NodeId>,
    pub children: Vec<NodeId>,
    pub kind: Kind,
    /// Its name, which is empty for an impl, a block or a call.
    pub name: Name,
    pub visibility: Visibility,
    /// The span of its name, or else of its first token.
    pub span: Span,
    /// The text to delete in order to remove the node. Without one, it goes only with its parent.
    pub cut: Option<Cut>,
    /// The predicates of its own cfgs that only the judge can decide.
    pub conditions: Vec<Cfg>,
    /// Only a function with a body has one.
    pub body_start: Option<BodyStart>,
    /// Whether the linker may use it although no code names it.
    pub is_linked: bool,
    /// What its own tokens mention, apart from those of its children.
    pub mentions: Mentions,
    /// The parts of its own text that would mean something else in a bundle.
    pub facts: Vec<Fact>,
    /// The parts that may mean something else, and for which no rewrite is known.
    pub warnings: Vec<(Span, String)>,
}

/// Where a statement can be added at the start of a function.
#[derive(Clone, Copy)]
pub struct BodyStart {
    pub span: Span,
    /// Whether that is in the definition of a macro, where the caller's code cannot see its names.
    pub is_in_macro: bool,
}

/// The text that can be taken out to remove a node.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cut {
    pub span: Span,
    /// The macro whose definition holds the text. The nodes from all its calls share this cut.
    pub in_macro: Option<NodeId>,
}

pub enum Kind {
    Foreign,
    /// Code that a cfg turns off, or a test.
    Disabled,
    Module(Module),
    /// A block that may hold items.
    Block,
    /// A function, constant or static.
    Value,
    Struct {
        is_also_value: bool,
    },
    Enum {
        /// The word `enum`.
        keyword: Span,
        variants: Vec<Name>,
    },
    Alias {
        target: Option<Path>,
    },
    Trait,
    Impl(ImplHeader),
    /// An item of a trait or an impl.
    Member(Signature),
    ExternBlock {
        library: Option<String>,
    },
    /// A `use`, or a list in braces within one.
    Imports {
        braces: Option<Span>,
    },
    Import(Import),
    Macro {
        definition: Rc<Definition>,
        is_exported: bool,
    },
    ProcMacro,
    /// An arm of `cfg_select!`, whose children are what it holds.
    Arm,
    /// Its children are what it expands to.
    Call(Call),
}

pub struct Module {
    /// The place before its first item.
    pub start: Span,
    /// Whether its macros stay in scope after it, by `#[macro_use]`.
    pub leaks_macros: bool,
    pub file: Option<ModuleFile>,
}

pub struct ModuleFile {
    pub file: FileId,
    /// The root of a crate has none.
    pub declaration: Option<Declaration>,
    /// The predicate under which this is the file, if `cfg_attr` gives the module a choice of
    /// paths.
    pub guard: Option<Cfg>,
}

/// The parts of `pub mod name;`.
#[derive(Clone, Copy)]
pub struct Declaration {
    /// The text before the `;`, unless a macro has put that together from several places.
    pub heading: Option<Span>,
    pub semicolon: Span,
}

pub struct Import {
    pub path: Path,
    pub form: ImportForm,
    /// Any `::` before the path.
    pub colons: Option<Span>,
    /// Its first segment.
    pub head: Span,
    /// The `$name` in a macro's definition, if the first segment comes from that variable.
    pub head_variable: Option<Span>,
    /// Where ` as name` can be added, unless the import has an `as` already.
    pub unnamed_end: Option<Span>,
}

#[derive(PartialEq)]
pub enum ImportForm {
    Name,
    /// `{self}`, which brings no function or macro of that name.
    OnlyType,
    Glob,
    ExternCrate {
        /// The words `extern crate`.
        keywords: Span,
        macros: MacroUse,
    },
}

#[derive(PartialEq)]
pub enum MacroUse {
    None,
    All,
    Only(Vec<Name>),
}

pub struct Call {
    pub path: Path,
    pub position: Position,
    /// The tokens from its path through its arguments.
    pub tokens: Vec<Token>,
    /// The macros that it may mean. There are several only under cfgs, and none if it is std's.
    pub macros: Vec<NodeId>,
    /// For a macro of std or of a provided crate: its name before any renaming with `as`.
    pub foreign_name: Option<Name>,
    /// Whether it could not be expanded.
    pub is_opaque: bool,
    pub sensitivities: Vec<Sensitivity>,
    /// The file of an `include!`, and the text that it replaces.
    pub included: Option<(FileId, Span)>,
}

/// What some tokens are a list of.
#[derive(Clone, Copy, PartialEq)]
pub enum Position {
    Items,
    Members,
    /// Statements, or a part of one.
    Code,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Visibility {
    Private,
    /// Visible to some part of its crate, which counts as all of it.
    Restricted,
    Public,
}

#[derive(Default)]
pub struct Mentions {
    /// The paths of types and values, to be resolved where the code stands.
    pub paths: BTreeMap<Path, Vec<Spelling>>,
    pub attributes: Vec<AttributeUse>,
    pub members: BTreeSet<(Name, Access)>,
    pub fields: BTreeSet<Name>,
    /// The words of a call that could not be expanded, which may mean anything of that name.
    pub loose: BTreeSet<Name>,
    /// Its string literals.
    pub strings: Vec<Span>,

    pub root_references: Vec<RootReference>,
}

/// One place at which a path is written. A path that is only inferred from a word has none.
pub struct Spelling {
    /// Its first token.
    pub start: Span,
    /// All of it, unless a macro has put it together.
    pub whole: Option<Span>,
}

/// The path of an attribute or of a derive.
pub struct AttributeUse {
    pub path: Path,
    /// The text of the path, if it has no arguments.
    pub span: Option<Span>,
    /// The predicate under which it applies.
    pub condition: Cfg,
}

/// How code gets at a member, which narrows down those that it may mean.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Access {
    /// `.name(..)`, with the number of arguments if that is sure.
    Method(Option<usize>),
    /// `Type::name`.
    Through(NodeId),
    /// The same where `Type` is a parameter or a type of std, so the member can only be a trait's.
    ThroughTrait,
    /// In a way that is not known.
    Anyhow,
}

/// Code whose meaning depends on where the root of its crate is.
pub enum RootReference {
    /// The keyword at the start of a path.
    Crate(Span),
    /// `::name`.
    Global { colons: Span, name: Token, may_continue_type: bool },
    /// The brackets of `pub(crate)`, and the item's name. That is `None` for traits and imports,
    /// which work without being named.
    Restriction { brackets: Span, name: Option<Name> },
}

#[derive(Clone, Copy, PartialEq)]
pub enum Namespace {
    Type,
    Value,
    Macro,
}

impl Namespace {
    pub const ALL: [Namespace; 3] = [Namespace::Type, Namespace::Value, Namespace::Macro];
}

impl Node {
    pub fn new(krate: CrateId, kind: Kind, span: Span) -> Node {
        Node {
            krate,
            parent: None,
            children: Vec::new(),
            kind,
            name: "".into(),
            visibility: Visibility::Private,
            span,
            cut: None,
            conditions: Vec::new(),
            body_start: None,
            is_linked: false,
            mentions: Mentions::default(),
            facts: Vec::new(),
            warnings: Vec::new(),
        }
    }

    pub fn module(&self) -> Option<&Module> {
        if let Kind::Module(module) = &self.kind { Some(module) } else { None }
    }

    pub fn import(&self) -> Option<&Import> {
        if let Kind::Import(import) = &self.kind { Some(import) } else { None }
    }

    pub fn call(&self) -> Option<&Call> {
        if let Kind::Call(call) = &self.kind { Some(call) } else { None }
    }

    pub fn definition(&self) -> Option<&Rc<Definition>> {
        if let Kind::Macro { definition, .. } = &self.kind { Some(definition) } else { None }
    }

    /// The file of a module or of an `include!`.
    pub fn file(&self) -> Option<FileId> {
        match &self.kind {
            Kind::Module(module) => Some(module.file.as_ref()?.file),
            Kind::Call(call) => Some(call.included?.0),
            _ => None,
        }
    }

    pub fn is_exported_macro(&self) -> bool {
        matches!(self.kind, Kind::Macro { is_exported: true, .. })
    }

    pub fn is_scope(&self) -> bool {
        matches!(self.kind, Kind::Module(_) | Kind::Block)
    }

    /// Whether its own name means it in that namespace.
    pub fn defines(&self, namespace: Namespace) -> bool {
        match self.kind {
            Kind::Struct { is_also_value: true } => namespace != Namespace::Macro,
            Kind::Module(_)
            | Kind::Struct { .. }
            | Kind::Enum { .. }
            | Kind::Alias { .. }
            | Kind::Trait => namespace == Namespace::Type,
            Kind::Value => namespace == Namespace::Value,
            Kind::Macro { .. } | Kind::ProcMacro => namespace == Namespace::Macro,
            _ => false,
        }
    }

    /// The path of an import or a call.
    pub fn own_path(&self) -> Option<&Path> {
        self.import().map(|import| &import.path).or(self.call().map(|call| &call.path))
    }

    /// Every path that it has.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        let attributes = self.mentions.attributes.iter().map(|attribute| &attribute.path);
        self.mentions.paths.keys().chain(attributes).chain(self.own_path())
    }
}

impl Import {
    /// Where ` as name` would go, if the import is of one name and does not rename it.
    pub fn end_of_lone_name(&self) -> Option<Span> {
        if self.path.segments.len() == 1 { self.unnamed_end } else { None }
    }
    pub fn is_extern_crate(&self) -> bool {
        matches!(self.form, ImportForm::ExternCrate { .. })
    }
}

impl Call {
    pub fn is_stringify(&self) -> bool {
        self.foreign_name.as_deref() == Some("stringify")
    }

    /// The arguments, in their brackets.
    pub fn arguments(&self) -> &Token {
        &self.tokens[self.tokens.len() - 1]
    }
}
