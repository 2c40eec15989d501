//! Decides what textcore may do with the standard streams.
//!
//! By itself, textcore is right beside any other code, but slow. A bundle is the whole program, so
//! it can allow more, if all that prints or exits can be sent to textcore:
//!
//! ```text
//! before: fn main() { println!("NO"); std::process::exit(0) }
//! after:  fn main() {
//!             let _buffered = textcore::buffered();
//!             textcore::hooks::println!("NO"); textcore::hooks::std::process::exit(0)
//!         }
//! ```
//!
//! What counts is what a path may mean, in the code that `main` can reach. Where that is not known,
//! nothing is allowed, and the user is told why.

mod bypass;
mod hooks;
mod outside;
mod provided;
mod survey;

use crate::bundle::collect::config::Allowance;
use crate::bundle::collect::node::{Namespace, NodeId};
use crate::bundle::collect::tree::Tree;
use crate::bundle::prune::{self, Live};
use crate::bundle::resolve::Resolver;
use crate::bundle::rewrite::edit::Edit;
use crate::bundle::rewrite::roots::Roots;
use crate::bundle::rewrite::shapes;
use crate::source::text::Text;
use crate::source::tokens::{CrateId, PROGRAM, Span};
use bypass::{Bypass, Reach};
use hooks::{Hooks, Sign};
use survey::{Redirection, Survey, survey};

const TOO_OLD: &str = "the output is not buffered, because this textcore is too old for the tool. \
    Change its `rev`, or run `cargo update textcore`";

/// What a bundle does about the streams.
#[derive(Default)]
pub struct Streams {
    /// The copy of textcore that has them.
    pub textcore: Option<CrateId>,
    pub allowance: Allowance,
    /// The nodes of textcore that the edits need.
    pub helpers: Vec<NodeId>,
    pub conduct: Conduct,
    /// The start of the body of `main`, under each cfg, if the bundle buffers.
    mains: Vec<Span>,
    redirections: Vec<Redirection>,
}

/// What explains a bundle's behaviour when it runs.
#[derive(Clone, Default)]
pub struct Conduct {
    /// A warning, if the program prints through textcore without a buffer.
    pub unbuffered: Option<String>,
    /// Whether it calls `start`.
    pub has_deep_stack: bool,
}

impl Streams {
    pub fn of(tree: &Tree, resolver: Resolver) -> Streams {
        let hooks_of = |&krate: &CrateId| Hooks::of(tree, resolver, krate);
        let copies = Vec::from_iter(tree.crates.keys().filter_map(hooks_of));
        let is_old = |krate: &CrateId| {
            tree.graph.crates[*krate].package.name == "textcore" && hooks_of(krate).is_none()
        };
        // Without a user of textcore's streams, any allowance is as good as the one assumed.
        let mut streams = Streams { allowance: tree.allowance, ..Streams::default() };
        if copies.is_empty() && !tree.crates.keys().any(is_old) {
            return streams;
        }
        let reached = &prune::reached_from_main(tree, resolver);
        let any_copy = |sign| copies.iter().any(|hooks| hooks.shows(sign, reached));
        streams.textcore = copies.first().map(|hooks| hooks.krate);
        // To this copy, any other is code like the rest, which uses std's streams.
        if let Some(&hooks) = copies.iter().find(|hooks| hooks.shows(Sign::Streams, reached)) {
            let bypass = streams.arrange(tree, resolver, reached, hooks);
            let is_slow = any_copy(Sign::Printing) && !hooks.is_buffered_by_hand(reached);
            let warning = |it| format!("the output is not buffered, because of {it}");
            streams.conduct.unbuffered = bypass.filter(|_| is_slow).map(warning);
        }
        if tree.crates.keys().any(|krate| is_old(krate) && reached.contains(tree.root(*krate))) {
            streams.conduct.unbuffered = Some(TOO_OLD.into());
        }
        streams.conduct.has_deep_stack = any_copy(Sign::DeepStack);
        streams
    }

    /// Allows textcore what is safe. Returns the first use that keeps it from buffering.
    fn arrange(
        &mut self,
        tree: &Tree,
        resolver: Resolver,
        reached: &Live,
        hooks: Hooks,
    ) -> Option<Bypass> {
        let Survey { bypasses, redirections, starts_threads } =
            survey(tree, resolver, reached, hooks.krate);
        self.textcore = Some(hooks.krate);
        self.allowance = Allowance {
            may_read_ahead: bypasses.iter().all(|bypass| bypass.reach < Reach::Input),
            has_one_thread: !starts_threads,
        };
        let bypass = |what: &str, span| Bypass {
            reach: Reach::Output,
            what: what.into(),
            location: tree.sources.location(span),
        };
        if let Some(first) = bypasses.into_iter().next() {
            return Some(first);
        }
        let edits = Vec::from_iter(redirections.iter().map(|it| it.edit(hooks::MODULE)));
        if let Some((call, _)) = shapes::warnings(tree, reached, &edits).first() {
            return Some(bypass("a macro that would notice a change of its argument", *call));
        }
        let root = tree.root(PROGRAM);
        let mains = resolver.lookup(root, &"main".into(), Namespace::Value).items;
        let starts = Option::from_iter(mains.iter().map(|&id| tree.nodes[id].body_start));
        let Some(starts): Option<Vec<_>> = starts.filter(|_| !mains.is_empty()) else {
            return Some(bypass("a `main` that cannot be found", tree.nodes[root].span));
        };

        self.mains = starts.into_iter().map(|start| start.span).collect();
        let mut names = Vec::from_iter(redirections.iter().map(|it| it.hook));
        let prints = names.iter().any(|name| hooks::PRINTERS.contains(name));
        names.extend(prints.then_some(hooks::PRINT_FORMATTED).into_iter().chain([hooks::BUFFERED]));
        names.sort_unstable();
        names.dedup();
        self.helpers = names.into_iter().flat_map(|name| hooks.needed_for(name)).collect();
        self.redirections = redirections;
        None
    }

    /// The edits that start the buffering, and send std's calls to textcore.
    pub fn edits(&self, tree: &Tree, roots: &Roots) -> Vec<Edit> {
        let Some(textcore) = self.textcore else { return Vec::new() };
        let root = roots.path(tree.root(textcore));
        let module = format!("{root}::{}", hooks::MODULE);
        let guard = format!("\n    let _buffered = {root}::{}();", hooks::BUFFERED);
        let redirect = |it: &Redirection| {
            // In `return::std::process::exit(0)`, the new path needs a space before it.
            let follows_word = tree.sources.before(it.span).ends_with(char::is_alphanumeric);
            it.edit(&format!("{}{module}", if follows_word { " " } else { "" }))
        };
        let guards = self.mains.iter().map(|&start| Edit::Replace(start, guard.clone()));
        guards.chain(self.redirections.iter().map(redirect)).collect()
    }
}

/// The text of a bundle, changed so that textcore sends each piece of output at once. Nothing is
/// then lost if the program is killed.
pub fn without_waiting(bundle: &Text) -> Text {
    let is_in_textcore =
        |at| bundle.location(at).is_some_and(|place| place.path.ends_with(hooks::WAITING_FILE));
    let calls = bundle.as_str().match_indices(hooks::WAITING).filter(|&(at, _)| is_in_textcore(at));
    bundle.edit(calls.map(|(at, call)| (at..at + call.len(), hooks::NOT_WAITING.into())).collect())
}

impl Redirection {
    fn edit(&self, module: &str) -> Edit {
        Edit::Replace(self.span, format!("{module}::{}", self.path))
    }
}
