//! The names that a piece of code may refer to, read from its tokens.

use super::tokens::{Cursor, Token, among, walk};
use std::collections::BTreeSet;

/// The segments of a path. One that starts with `::` has that as its first.
pub type Path = Vec<String>;

#[derive(Default)]
pub struct Mentions {
    /// To be resolved where the code stands.
    pub paths: BTreeSet<Path>,
    /// What may be a method or an associated constant.
    pub members: BTreeSet<String>,
    /// Macros' names and every word in macros, which may mean anything of that name anywhere.
    pub loose: BTreeSet<String>,
    /// Those of `loose` that are not the later part of a path.
    pub bare: BTreeSet<String>,
    /// The names after `fn`, `struct` and so on in macros, and `$` where one is a variable.
    pub defined: BTreeSet<String>,
    /// Whether one of those is a type or a trait.
    pub defines_type: bool,
    /// Whether a `use` stands among those, which may bind any name.
    pub imports: bool,
    /// What a call passes to a macro, which may become the value of such a variable.
    pub passed: BTreeSet<String>,
}

impl Mentions {
    pub fn add(&mut self, cursor: Cursor) {
        let Token { text, is_name, .. } = cursor.token();
        let before = cursor.text(-1);
        if cursor.in_macro {
            if before != "$" && (*is_name || among(text, "impl trait")) {
                self.add_loose(cursor);
                self.members.insert(text.clone());
            }
        } else if *is_name && before == "." {
            self.members.extend(among(cursor.text(1), "( ::").then(|| text.clone()));
        } else if *is_name && !among(before, ":: fn '") || text == "::" && !cursor.follows_name() {
            let rest = cursor.siblings[cursor.index + usize::from(*is_name)..].chunks_exact(2);
            let rest = rest.take_while(|pair| pair[0].text == "::" && pair[1].is_name);
            let path: Path =
                [text].into_iter().chain(rest.map(|pair| &pair[1].text)).cloned().collect();
            self.members.extend(path[1..].iter().cloned());
            self.paths.insert(path);
        }
        if cursor.call().is_some() {
            self.add_loose(cursor);
            self.members.extend(among(text, "write writeln").then(|| "write_fmt".into()));
        }
        for name in cursor.token().string().iter().flat_map(|string| format_names(string)) {
            self.paths.insert(vec![name.into()]);
            self.loose.extend(cursor.in_macro.then(|| name.into()));
        }
    }

    fn add_loose(&mut self, cursor: Cursor) {
        self.loose.insert(cursor.text(0).into());
        self.bare.extend((cursor.text(-1) != "::").then(|| cursor.text(0).into()));
    }

    /// Notes what the tokens of a macro may define, outside the bodies of impls and functions.
    pub fn add_definitions(&mut self, tokens: &[Token]) {
        let mut body_ahead = false;
        for (i, token) in tokens.iter().enumerate() {
            let before = tokens[..i].last().map_or("", |it| &it.text);
            let keywords = "fn struct enum union trait type const static mod macro_rules";
            if among(&token.text, keywords) && !among(before, "' $") {
                self.defines_type |= among(&token.text, "struct enum union trait type");
                let name = tokens[i + 1..].iter().find(|next| !among(&next.text, "! mut ref"));
                self.defined.extend(
                    name.filter(|it| it.is_name || it.text == "$").map(|it| it.text.clone()),
                );
            }
            self.imports |= token.text == "use";
            if before == "!" {
                walk(&token.inner, |cursor| {
                    self.passed.extend(cursor.name());
                    true
                });
            }
            if !(body_ahead && token.text == "{") {
                self.add_definitions(&token.inner);
            }
            body_ahead = among(&token.text, "impl fn") || body_ahead && !among(&token.text, "{ ;");
        }
    }
}

/// The words between braces, which a format string may take from the scope around it.
fn format_names(string: &str) -> impl Iterator<Item = &str> {
    let fields = string.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    let words = fields.flat_map(|field| field.split(|c: char| !c.is_alphanumeric() && c != '_'));
    // A width may follow the flag `0` directly.
    words.map(|word| word.trim_start_matches('0')).filter(|word| !word.is_empty())
}
