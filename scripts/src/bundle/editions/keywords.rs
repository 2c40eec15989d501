//! A name that has become a keyword can still be written with `r#`.
//!
//! ```text
//! before, in 2021: rng.gen()
//! after, in 2024:  rng.r#gen()
//! ```

use crate::bundle::collect::node::Call;
use crate::bundle::editions::{Reconciler, Warning};
use crate::judges::Edition::{self, E2018, E2024};
use crate::source::text::{Splice, insert};
use crate::source::tokens::{Token, any_token, each_list};

/// Names that became keywords, and when.
const NEW_KEYWORDS: [(&str, Edition); 4] =
    [("async", E2018), ("await", E2018), ("try", E2018), ("gen", E2024)];

fn keyword_since(token: &Token) -> Option<Edition> {
    NEW_KEYWORDS.iter().find(|(word, _)| token.is(word)).map(|&(_, since)| since)
}

pub fn escape(token: &Token, from: Edition, to: Edition) -> Option<Splice> {
    let since = keyword_since(token)?;
    (from < since && since <= to).then(|| insert(token.span.start, "r#"))
}

impl Reconciler<'_> {
    /// The words in calls whose macro can tell whether they have got an `r#`.
    pub(super) fn noticed_escapes(&self) -> Vec<Warning> {
        let mut warnings = Vec::new();
        for call in self.live.ids().filter_map(|id| self.tree.nodes[id].call()) {
            each_list(call.arguments().inner(), &mut |tokens| {
                let words = tokens.iter().filter(|token| keyword_since(token).is_some());
                let noticed = words.filter(|word| self.notices_escape(call, word));
                warnings.extend(noticed.filter_map(|word| self.warning_about(word)));
            });
        }
        warnings
    }

    /// `stringify!` shows the `r#`. And a rule that has the word itself no longer matches if only
    /// one of the two is escaped.
    fn notices_escape(&self, call: &Call, word: &Token) -> bool {
        let differs =
            |other: &Token| other.is(&word.text) && self.is_escaped(other) != self.is_escaped(word);
        let definitions = call.macros.iter().filter_map(|&of| self.tree.nodes[of].definition());
        let mut rules = definitions.flat_map(|definition| definition.sides());
        call.is_stringify() && self.is_escaped(word)
            || rules.any(|(matcher, _)| any_token(matcher.inner(), &differs))
    }

    fn is_escaped(&self, word: &Token) -> bool {
        let krate = self.tree.crate_of_file(word.span.file);
        krate.is_some_and(|krate| escape(word, self.edition_of(krate), self.edition).is_some())
    }

    fn warning_about(&self, word: &Token) -> Option<Warning> {
        Some(Warning {
            krate: self.tree.crate_of_file(word.span.file)?,
            location: self.tree.sources.location(word.span)?,
            what: format!("`{0}` is a keyword, and this macro can tell it from `r#{0}`", word.text),
        })
    }
}
