//! Expands macro calls into nodes.

use crate::bundle::index::builder::{Builder, Context, Origin};
use crate::bundle::index::node::{Access, Call, FOREIGN, Id, Kind, Position};
use crate::bundle::syntax::items::call_len;
use crate::bundle::syntax::paths::Path;
use crate::error::Result;
use crate::source::tokens::{Name, Token, each_list};
use std::collections::HashSet;

/// Four times what rustc allows unless a crate asks for more.
const DEEPEST: usize = 512;

impl Builder<'_> {
    /// The kind of the node for the call that `tokens` start with.
    pub fn call_kind(&mut self, context: &Context, tokens: &[Token], position: Position) -> Kind {
        let (path, _) = Path::parse(tokens).expect("a call");
        path.head().inspect(|head| self.note_name(context, head));
        let tokens = tokens[..call_len(tokens).expect("a call")].to_vec();
        Kind::Call(Call {
            path,
            position,
            tokens,
            macros: Vec::new(),
            is_opaque: false,
            sensitivities: Vec::new(),
            included: None,
        })
    }

    pub fn call(&mut self, context: &Context) -> &mut Call {
        match &mut self.node(context).kind {
            Kind::Call(call) => call,
            _ => unreachable!("only calls wait to be expanded"),
        }
    }

    /// Expands the calls whose macros are known, and the calls that those make, in the order of the
    /// text. Gives the others.
    pub fn expand_calls(&mut self, mut calls: Vec<Context>) -> Result<Vec<Context>> {
        let mut unknown = Vec::new();
        calls.reverse();
        while let Some(context) = calls.pop() {
            let path = self.call(&context).path.clone();
            let found = self.index.resolve_macro(context.node, &path).items;
            let macros = Vec::from_iter(
                found.iter().copied().filter(|&id| self.index.nodes[id].definition().is_some()),
            );
            if macros.is_empty() {
                unknown.push(context);
                continue;
            }
            self.call(&context).macros = macros.clone();
            for of in macros {
                self.expand(&context, of)?;
            }
            if found.contains(&FOREIGN) {
                self.read_arguments(&context)?;
            }
            calls.extend(self.new_calls.drain(..).rev());
        }
        Ok(unknown)
    }

    fn expand(&mut self, context: &Context, of: Id) -> Result {
        self.expansions += 1;
        let (number, arguments) = (self.expansions, self.call(context).arguments().clone());
        let definition = self.index.nodes[of].definition().filter(|_| context.depth < DEEPEST);
        let Some(expansion) = definition
            .and_then(|definition| definition.expand(arguments.inner(), number, &mut self.budget))
        else {
            return self.keep_whole(context, of);
        };
        self.call(context).sensitivities.extend(expansion.sensitivities);
        let (position, depth) = (self.call(context).position, context.depth + 1);
        self.list(
            &Context { origin: Origin::Expansion { number, of }, depth, ..context.clone() },
            &expansion.tokens,
            position,
        )
    }

    /// Reads the arguments as the plain code that they are to std's macros.
    pub fn read_arguments(&mut self, context: &Context) -> Result {
        let arguments = self.call(context).arguments().clone();
        self.statements(
            &Context { origin: Origin::Arguments, depth: context.depth + 1, ..context.clone() },
            arguments.inner(),
        )
    }

    /// A call that cannot be expanded may do anything with any word of its own or of its macros.
    fn keep_whole(&mut self, context: &Context, of: Id) -> Result {
        self.call(context).is_opaque = true;
        let mut words: HashSet<Name> = HashSet::new();
        let mut unread = vec![self.call(context).arguments().clone()];
        unread.extend(self.index.nodes[of].definition().map(|definition| definition.body.clone()));
        while let Some(group) = unread.pop() {
            each_list(group.inner(), &mut |tokens| {
                for word in tokens
                    .iter()
                    .filter(|token| token.is_word() && words.insert(token.text.clone()))
                {
                    let macros = self
                        .index
                        .macros_named(&word.text)
                        .filter_map(|id| self.index.nodes[id].definition());
                    unread.extend(macros.map(|definition| definition.body.clone()));
                }
            });
        }
        for word in words {
            self.note_name(context, &word);
            self.node(context).mentions.members.insert((word.clone(), Access::Anyhow));
            self.node(context).mentions.loose.insert(word);
        }
        if let Some(scope) = self.index.holder(context.node) {
            self.index.mark_open(scope);
        }
        // Past the limit, the calls among the arguments would only lead further down.
        if context.depth < DEEPEST && self.call(context).position != Position::Members {
            self.read_arguments(context)
        } else {
            Ok(())
        }
    }
}
