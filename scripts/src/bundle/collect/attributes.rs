//! Attributes: which apply once the cfgs are settled.

use crate::bundle::collect::collector::{Collector, Context, Origin};
use crate::bundle::collect::config::Settled;
use crate::bundle::collect::facts::{Fact, Meaning, Truth};
use crate::bundle::syntax::items::flattened;
use crate::bundle::syntax::paths::Path;
use crate::error::{Result, bail};
use crate::source::tokens::{Span, Token, TokenKind, arguments, symbol_at};

/// An attribute that applies, or may.
pub struct Attribute {
    /// What is between its brackets, without any `cfg_attr` or `unsafe` around it.
    pub meta: Vec<Token>,
    /// The predicate of that `cfg_attr`, if it is left for the judge.
    pub condition: Option<String>,
}

/// The attributes of one item.
#[derive(Default)]
pub struct Attributes {
    pub list: Vec<Attribute>,
    /// The predicates of its `cfg`s that are left for the judge.
    pub conditions: Vec<String>,
    pub is_disabled: bool,
    pub facts: Vec<Fact>,
}

impl Attribute {
    pub fn name(&self) -> &str {
        symbol_at(&self.meta, 0)
    }

    /// What is between its parentheses.
    pub fn arguments(&self) -> &[Token] {
        self.meta.get(1).map_or(&[], Token::inner)
    }
}

impl Attributes {
    pub fn find(&self, name: &str) -> Option<&Attribute> {
        self.list.iter().find(|attribute| attribute.name() == name)
    }

    /// The paths that may be those of proc macros.
    pub fn paths(&self) -> impl Iterator<Item = Path> {
        let derives = self
            .list
            .iter()
            .filter(|attribute| attribute.name() == "derive")
            .flat_map(|derive| arguments(derive.arguments()));
        let all = self.list.iter().map(|attribute| &attribute.meta[..]).chain(derives);
        all.filter_map(|tokens| Some(Path::parse(&flattened(tokens))?.0))
    }
}

/// Reads a run of outer or inner attributes. Those named in `dropped` leave the bundle.
pub fn read_attributes(
    collector: &Collector,
    context: &Context,
    tokens: &[Token],
    dropped: &[&str],
) -> Result<Attributes> {
    let mut attributes = Attributes::default();
    for written in tokens.split_inclusive(|token| token.is("[")) {
        let meta = written[written.len() - 1].inner();
        if matches!(meta, [name, _, text] if name.is("doc") && text.unwrapped().kind == TokenKind::Literal)
        {
            continue;
        }
        let mut reader = Reader {
            collector,
            context,
            dropped,
            attributes: &mut attributes,
            settled: Vec::new(),
        };
        let results = reader.read(meta, None);
        let settled = reader.settled;
        let is_plain = !matches!(symbol_at(&flattened(meta), 0), "cfg" | "cfg_attr");
        let span = collector.tree.sources.written_span(written);
        // In a macro, only an attribute that is the same for all calls can be edited whole.
        let is_constant =
            |&span: &Span| is_plain && !collector.tree.sources.code(span).contains('$');
        match span.filter(|span| context.origin == Origin::File || is_constant(span)) {
            Some(span) if results.is_empty() || !is_plain => {
                let meaning =
                    Meaning::Attributes { is_inner: written.len() == 3, contents: results };
                attributes.facts.push(Fact { span, meaning });
            }
            _ => attributes.facts.extend(option_facts(collector, &settled)?),
        }
    }
    Ok(attributes)
}

/// In a macro the shape of a predicate must stay, so each option is settled where it was written.
pub fn option_facts(collector: &Collector, settled: &[Settled]) -> Result<Vec<Fact>> {
    const UNWRITTEN: &str = "cannot bundle a feature that a macro variable names: use a literal";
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

/// Takes apart one attribute as it was written.
struct Reader<'a, 'b> {
    collector: &'a Collector<'a, 'b>,
    context: &'a Context,
    dropped: &'a [&'a str],
    attributes: &'a mut Attributes,
    settled: Vec<Settled>,
}

impl Reader<'_, '_> {
    /// Returns the contents of the attributes that stand for it in the bundle.
    fn read(&mut self, meta: &[Token], condition: Option<&str>) -> Vec<String> {
        let meta = flattened(meta);
        let (name, inner) = (symbol_at(&meta, 0), meta.get(1).map_or(&[][..], Token::inner));
        let mut parts = arguments(inner);
        let result = match name {
            "cfg" => match self.evaluate(parts.next()) {
                Truth::Known(true) => return Vec::new(),
                Truth::Known(false) if condition.is_none() => {
                    self.attributes.is_disabled = true;
                    "cfg(any())".into()
                }
                truth => {
                    let rest = if let Truth::Open(rest) = truth { rest } else { "any()".into() };
                    self.attributes.conditions.push(
                        condition
                            .map_or(rest.clone(), |outer| format!("any(not({outer}), {rest})")),
                    );
                    format!("cfg({rest})")
                }
            },
            "cfg_attr" => {
                let inner_condition = match self.evaluate(parts.next()) {
                    Truth::Known(false) => return Vec::new(),
                    Truth::Known(true) => condition.map(String::from),
                    Truth::Open(rest) => Some(
                        condition.map_or(rest.clone(), |outer| format!("all({outer}, {rest})")),
                    ),
                };
                return parts
                    .flat_map(|part| self.read(part, inner_condition.as_deref()))
                    .collect();
            }
            _ => {
                self.attributes.is_disabled |=
                    matches!(name, "test" | "bench") && condition.is_none();
                let bare = if name == "unsafe" { inner } else { &meta };
                self.attributes
                    .list
                    .push(Attribute { meta: bare.into(), condition: condition.map(String::from) });
                // Documentation that a macro makes may name a file that the judge lacks.
                if self.dropped.contains(&name)
                    || name == "doc" && self.context.origin == Origin::File
                {
                    return Vec::new();
                }
                let sources = &self.collector.tree.sources;
                sources.written_span(&meta).map_or("", |span| sources.code(span)).to_string()
            }
        };
        vec![
            condition
                .map_or(result.clone(), |condition| format!("cfg_attr({condition}, {result})")),
        ]
    }

    fn evaluate(&mut self, predicate: Option<&[Token]>) -> Truth {
        self.collector
            .config(self.context)
            .evaluate(predicate.unwrap_or_default(), &mut self.settled)
    }
}
