//! Writes what cargo would have told rustc, features and environment, into the source.

use super::crates::Crate;
use super::text::{Edit, REMOVED, Text, remove};
use super::tokens::{Cursor, Token, among, arguments, extent, lex};
use std::ops::Range;
use syn::{spanned::Spanned, visit, visit::Visit};

const TRUE: &str = "all()";
const FALSE: &str = "any()";

/// Code that fails the bundle with `message`, but only if it is used.
pub fn refuse(message: &str) -> String {
    format!("compile_error!({message:?})")
}

pub fn build_script_refusal(krate: &Crate) -> String {
    let name = &krate.package.name;
    let advice = "put what it makes in the sources";
    format!("`{name}` needs its build script, which a judge cannot run: {advice}")
}

/// Settles the `cfg`, `cfg_attr`, `cfg!` or `env!` at `cursor` as far as `krate` decides it.
pub fn settle(krate: &Crate, source: &str, cursor: Cursor, edits: &mut Vec<Edit>) {
    if let Some((contents, range)) = cursor.attribute() {
        if let Some(attributes) = attribute(krate, source, contents) {
            let open = if cursor.text(1) == "!" { "#![" } else { "#[" };
            let all: Vec<_> = attributes.iter().map(|it| format!("{open}{it}]")).collect();
            edits.push((range, if all.is_empty() { REMOVED.into() } else { all.join(" ").into() }));
        }
    } else if let Some((inner, range)) = cursor.call() {
        let settled = match (cursor.text(0), arguments(inner).next()) {
            ("cfg", Some(test)) => match &*predicate(krate, source, test) {
                TRUE => Some("true".into()),
                FALSE => Some("false".into()),
                rest => Some(format!("cfg!({rest})")),
            },
            ("env", Some([name])) => name.string().map(|name| variable(krate, &name, true)),
            ("option_env", Some([name])) => name.string().map(|name| variable(krate, &name, false)),
            _ => None,
        };
        edits.extend(settled.map(|settled| (range, settled.into())));
    } else if cursor.in_macro && (cursor.text(0), cursor.text(1)) == ("feature", "=") {
        // An argument on its way to a `cfg`. A feature that is off is off at the judge too.
        let on =
            cursor.get(2).filter(|it| it.string().is_some_and(|it| krate.features.contains(&it)));
        edits.extend(on.map(|name| (cursor.token().range.start..name.range.end, TRUE.into())));
    }
}

/// What a `cfg` or `cfg_attr` comes to.
fn attribute(krate: &Crate, source: &str, contents: &[Token]) -> Option<Vec<String>> {
    let [name, group] = contents else { return None };
    let test = arguments(&group.inner).next().filter(|_| among(&name.text, "cfg cfg_attr"))?;
    let settled = predicate(krate, source, test);
    let rest = arguments(&group.inner).skip(1);
    let applied =
        rest.flat_map(|it| attribute(krate, source, it).unwrap_or(vec![source[extent(it)].into()]));
    Some(match (&*name.text, &*settled) {
        ("cfg_attr", FALSE) => Vec::new(),
        _ if group.inner.iter().any(|token| token.text == "$") => {
            vec![format!("{}({settled}{}", name.text, &source[extent(test).end..group.range.end])]
        }
        ("cfg_attr", TRUE) => applied.collect(),
        ("cfg_attr", _) => applied.map(|it| format!("cfg_attr({settled}, {it})")).collect(),
        _ => vec![format!("cfg({settled})")],
    })
}

/// `TRUE`, `FALSE`, or what is left for the judge's compiler to decide.
fn predicate(krate: &Crate, source: &str, tokens: &[Token]) -> String {
    let known = |value| if value { TRUE } else { FALSE }.to_string();
    match tokens {
        [name] if among(&name.text, "true false test doc doctest") => known(name.text == "true"),
        [name, _, value] if name.text == "feature" => {
            known(value.string().is_some_and(|feature| krate.features.contains(&feature)))
        }
        [name, list]
            if among(&name.text, "all any not") && list.inner.iter().all(|it| it.text != "$") =>
        {
            let mut parts: Vec<_> =
                arguments(&list.inner).map(|it| predicate(krate, source, it)).collect();
            let has = |value| parts.contains(&known(value));
            match &*name.text {
                "not" if has(true) || has(false) => return known(has(false)),
                "all" if has(false) => return known(false),
                "any" if has(true) => return known(true),
                _ => parts.retain(|part| part != TRUE && part != FALSE),
            }
            format!("{}({})", name.text, parts.join(", "))
        }
        [name, list] if list.is_group() && name.is_name => {
            // A macro's repetition hides where the commas are, so they stay where they were.
            let mut text = source[extent(tokens)].to_string();
            for part in arguments(&list.inner).collect::<Vec<_>>().into_iter().rev() {
                let (range, start) = (extent(part), name.range.start);
                text.replace_range(
                    range.start - start..range.end - start,
                    &predicate(krate, source, part),
                );
            }
            text
        }
        _ => source[extent(tokens)].into(),
    }
}

/// The code for `env!(name)` if it is `required`, or else for `option_env!(name)`.
fn variable(krate: &Crate, name: &str, required: bool) -> String {
    let value = match name {
        "CARGO_CRATE_NAME" => Some(krate.name()),
        "CARGO_BIN_NAME" if krate.target.is("bin") => Some(krate.target.name.clone()),
        _ => krate.package.variable(name),
    };
    match value {
        Some(value) if required => format!("{value:?}"),
        Some(value) => format!("Some({value:?})"),
        None if krate.has_build_script() && name != "ONLINE_JUDGE" => {
            refuse(&build_script_refusal(krate))
        }
        None if required => {
            refuse(&format!("the judge will not set `{name}`: write its value here"))
        }
        None => format!("option_env!({name:?})"),
    }
}

/// Finds what settled cfgs turn off, the tests, and the cfgs that no longer say anything.
pub struct Disabled<'a> {
    source: &'a str,
    enclosing: Option<&'a dyn Spanned>,
    pub edits: Vec<Edit>,
}

impl<'a> Disabled<'a> {
    pub fn new(source: &'a str) -> Self {
        Disabled { source, enclosing: None, edits: Vec::new() }
    }

    /// The range of the enclosing node, if the attribute at `start` is its own and not a part's.
    fn owner(&self, start: usize) -> Option<Range<usize>> {
        let range = self.enclosing?.span().byte_range();
        let before = lex(&Text::from(self.source.get(range.start..start)?)).ok()?;
        let comma = usize::from(self.source[range.end..].starts_with(','));
        before
            .iter()
            .all(|token| among(&token.text, "# ["))
            .then_some(range.start..range.end + comma)
    }
}

macro_rules! removable {
    ($($visit:ident: $node:ident),*) => {$(
        fn $visit(&mut self, node: &'a syn::$node) {
            let outer = self.enclosing.replace(node);
            visit::$visit(self, node);
            self.enclosing = outer;
        }
    )*};
}

impl<'a> Visit<'a> for Disabled<'a> {
    removable!(
        visit_item: Item, visit_impl_item: ImplItem, visit_trait_item: TraitItem, visit_stmt: Stmt,
        visit_foreign_item: ForeignItem, visit_arm: Arm, visit_field: Field, visit_variant: Variant,
        visit_field_value: FieldValue
    );

    fn visit_attribute(&mut self, attribute: &'a syn::Attribute) {
        let range = attribute.span().byte_range();
        match &self.source[range.clone()] {
            "#[cfg(all())]" | "#![cfg(all())]" => self.edits.push(remove(range)),
            "#[cfg(any())]" | "#[test]" | "#[bench]" => {
                self.edits.extend(self.owner(range.start).map(remove))
            }
            _ => {}
        }
    }
}
