//! Finds the attributes that apply to an item. A cfg is *settled* if its value is the same on every
//! judge. Any other cfg stays in the bundle, for the judge's compiler to decide.

use crate::bundle::collect::collector::{Collector, Origin};
use crate::bundle::collect::config::{Config, Settled};
use crate::bundle::collect::facts::{Content, Fact, Meaning};
use crate::bundle::collect::node::AttributeUse;
use crate::bundle::syntax::items::flattened;
use crate::bundle::syntax::paths::Path;
use crate::error::{Result, bail};
use crate::source::cfg::Cfg;
use crate::source::tokens::{Span, Token, TokenKind, arguments, span_of, symbol_at};

/// An attribute that applies on some judge.
pub struct Attribute {
    /// What is between its brackets, without any `cfg_attr` or `unsafe` around it.
    pub meta: Vec<Token>,
    /// The predicates of those `cfg_attr`s, without their settled parts.
    pub condition: Cfg,
}

/// The attributes of one item.
#[derive(Default)]
pub struct Attributes {
    pub list: Vec<Attribute>,
    /// The predicates of the item's `cfg`s that are not settled.
    pub conditions: Vec<Cfg>,
    pub is_disabled: bool,
    pub facts: Vec<Fact>,
}

impl Attribute {
    pub fn name(&self) -> &str {
        symbol_at(&self.meta, 0)
    }

    fn content(&self, meta: String) -> Content {
        Content { meta, span: span_of(&self.meta), condition: self.condition.clone() }
    }

    /// What is between its parentheses.
    pub fn arguments(&self) -> &[Token] {
        self.meta.last().map_or(&[], Token::inner)
    }
}

impl Attributes {
    fn add(&mut self, mut attribute: Attribute) {
        self.is_disabled |=
            matches!(attribute.name(), "test" | "bench") && attribute.condition == Cfg::TRUE;
        if attribute.name() == "unsafe" {
            attribute.meta = attribute.arguments().into();
        }
        self.list.push(attribute);
    }

    /// Adds a `cfg(predicate)` that applies under `condition`.
    fn add_cfg(&mut self, predicate: Cfg, condition: Cfg) {
        match condition.known() {
            Some(_) if predicate == Cfg::FALSE => self.is_disabled = true,
            Some(_) => self.conditions.push(predicate),
            None => self.conditions.push(Cfg::Any(vec![!condition, predicate])),
        }
    }

    pub fn find(&self, name: &str) -> Option<&Attribute> {
        self.list.iter().find(|attribute| attribute.name() == name)
    }

    /// The paths of the attributes and the derives, since any of them may name a proc macro.
    pub fn uses(&self) -> Vec<AttributeUse> {
        let mut uses = Vec::new();
        for attribute in &self.list {
            let mut lists = vec![&attribute.meta[..]];
            if attribute.name() == "derive" {
                lists.extend(arguments(attribute.arguments()));
            }
            for tokens in lists.into_iter().map(flattened) {
                let Some((path, len)) = Path::parse(&tokens) else { continue };
                let span = if len == tokens.len() { span_of(&tokens) } else { None };
                uses.push(AttributeUse { path, span, condition: attribute.condition.clone() });
            }
        }
        uses
    }
}

/// Reads a run of outer or inner attributes. Those named in `dropped` leave the bundle.
pub fn read_attributes(
    collector: &Collector,
    tokens: &[Token],
    dropped: &[&str],
) -> Result<Attributes> {
    let (mut attributes, sources) = (Attributes::default(), &collector.tree.sources);
    for written in tokens.split_inclusive(|token| token.is("[")) {
        let meta = written[written.len() - 1].inner();
        if is_doc_comment(meta) {
            continue;
        }
        let config = collector.config();
        let (mut parts, mut settled) = (Vec::new(), Vec::new());
        unwrap(config, meta, &Cfg::TRUE, &mut parts, &mut settled);

        // In the bundle, one written attribute becomes an attribute for each of these contents.
        let mut contents = Vec::new();
        for part in parts {
            let name = part.name();
            // Documentation that a macro makes may name a file that the judge lacks.
            let is_dropped = dropped.contains(&name)
                || name == "doc" && collector.context.origin == Origin::File;
            if name == "cfg" {
                let predicate = arguments(part.arguments()).next().unwrap_or_default();
                let predicate = config.evaluate(predicate, &mut settled);
                if predicate != Cfg::TRUE {
                    contents.push(part.content(format!("cfg({predicate})")));
                    attributes.add_cfg(predicate, part.condition);
                }
                continue;
            }
            if !is_dropped {
                contents.push(part.content(sources.written_code(&part.meta).into()));
            }
            attributes.add(part);
        }

        let is_plain = !matches!(symbol_at(&flattened(meta), 0), "cfg" | "cfg_attr");
        let span = sources.written_span(written);
        // All calls share the text of a macro. So an attribute there can be replaced only if it
        // holds no cfg and no macro variable.
        let is_constant = |&span: &Span| is_plain && !sources.code(span).contains('$');
        match span.filter(|span| collector.context.origin == Origin::File || is_constant(span)) {
            Some(span) if contents.is_empty() || !is_plain => {
                let meaning = Meaning::Attributes { is_inner: written.len() == 3, contents };
                attributes.facts.push(Fact { span, meaning });
            }
            _ => attributes.facts.extend(option_facts(collector, &settled)?),
        }
    }
    Ok(attributes)
}

fn is_doc_comment(meta: &[Token]) -> bool {
    matches!(meta, [name, _, text] if name.is("doc") && text.unwrapped().kind == TokenKind::Literal)
}

/// Records the value of each settled option, such as `feature = "std"`, at the place where it was
/// written. A macro may match on a predicate's tokens, so the predicate cannot be replaced whole.
pub fn option_facts(collector: &Collector, settled: &[Settled]) -> Result<Vec<Fact>> {
    const UNWRITTEN: &str = "cannot bundle this, because a macro variable gives the name \
        of the feature: write the name itself";
    let sources = &collector.tree.sources;
    let mut facts = Vec::new();
    for (option, holds) in settled {
        match sources.written_span(option) {
            Some(span) => facts.push(Fact { span, meaning: Meaning::CfgOption(*holds) }),
            None if *holds => bail!("{}", sources.point(option[0].span, UNWRITTEN)),
            None => {}
        }
    }
    Ok(facts)
}

/// Adds to `parts` the attributes that `meta` stands for under `condition`. That is `meta` itself,
/// unless it is a `cfg_attr`:
///
/// ```text
/// cfg_attr(unix, cold, cfg_attr(test, inline), cfg_attr(debug_assertions, cfg(A)))
/// cold under unix; cfg(A) under all(unix, debug_assertions)
/// ```
fn unwrap(
    config: &Config,
    meta: &[Token],
    condition: &Cfg,
    parts: &mut Vec<Attribute>,
    settled: &mut Vec<Settled>,
) {
    let whole = Attribute { meta: flattened(meta).into(), condition: condition.clone() };
    if whole.name() != "cfg_attr" {
        return parts.push(whole);
    }
    let mut inner = arguments(whole.arguments());
    let predicate = config.evaluate(inner.next().unwrap_or_default(), settled);
    let condition = Cfg::all([condition.clone(), predicate]);
    if condition != Cfg::FALSE {
        for meta in inner {
            unwrap(config, meta, &condition, parts, settled);
        }
    }
}
