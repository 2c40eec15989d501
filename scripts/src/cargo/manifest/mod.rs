//! Finds keys in a manifest that cargo has accepted, so that one can be changed and every other
//! byte kept. cargo itself rewrites line ends when it edits, and tells nothing of layout.

mod scanner;

use scanner::{Entry, is_bare};
use serde_json::{Map, Value};

type Table = Map<String, Value>;

const MEMBERS: [&str; 2] = ["workspace", "members"];

pub struct Manifest<'a> {
    text: &'a str,
    entries: Vec<Entry>,
}

impl<'a> Manifest<'a> {
    pub fn parse(text: &'a str) -> Manifest<'a> {
        Manifest { text, entries: scanner::entries(text) }
    }

    /// The names of the keys of a table, in order.
    pub fn keys(&self, table: &[&str]) -> Vec<&str> {
        let mut keys = Vec::new();
        for entry in self.entries.iter().filter(|entry| entry.is_within(table)) {
            keys.extend(
                entry.path.get(table.len()).map(String::as_str).filter(|key| !keys.contains(key)),
            );
        }
        keys
    }

    /// The text with `member` added to the members of the workspace, which is begun if need be.
    pub fn with_member(&self, member: &str) -> String {
        let line_end = self.line_end();
        let (member, workspace) = (quoted(member), ["workspace"]);
        let key = format!("members = [{member}]");
        let dotted = self.entries.iter().find(|entry| {
            entry.is_within(&workspace) && entry.value.is_some() && entry.inherited == 0
        });

        let (at, addition) = match (self.find(&MEMBERS), self.find(&workspace), dotted) {
            (Some(Entry { elements, range, .. }), ..) if !elements.is_empty() => {
                let end = &elements[elements.len() - 1].end;
                // A list that has a line for each member gets another line.
                let own_line = self.text[range.start..*end].rsplit_once('\n').map(|(_, line)| line);
                let indent = own_line.map(|line| &line[..line.len() - line.trim_start().len()]);
                (
                    *end,
                    indent.map_or(format!(", {member}"), |indent| {
                        format!(",{line_end}{indent}{member}")
                    }),
                )
            }
            (Some(Entry { value: Some(empty), .. }), ..) => (empty.start + 1, member),
            (_, Some(Entry { value: Some(inline), .. }), _) => {
                let has_keys =
                    self.entries.iter().any(|entry| entry.is_inline && entry.is_within(&workspace));
                (inline.start + 1, format!(" {key}{}", if has_keys { "," } else { " " }))
            }
            (_, Some(header), _) => {
                let rest = &self.text[header.range.end..];
                (
                    header.range.end + rest.find(['\r', '\n']).unwrap_or(rest.len()),
                    format!("{line_end}{key}"),
                )
            }
            (_, _, Some(sibling)) => (sibling.range.start, format!("workspace.{key}{line_end}")),
            _ => return self.with_table("workspace", &key),
        };
        [&self.text[..at], &addition, &self.text[at..]].concat()
    }

    /// Each string that is a value or an element of one, with its line number and its keys.
    pub fn strings(&self) -> Vec<(usize, Vec<&str>, String)> {
        let mut strings = Vec::new();
        for entry in &self.entries {
            for range in entry.value.iter().chain(&entry.elements) {
                let written = &self.text[range.clone()];
                let literal = written.strip_prefix('\'').map(|it| it.trim_matches('\'').into());
                let line = 1 + self.text[..range.start].matches('\n').count();
                let keys = entry.path.iter().map(String::as_str).collect();
                let value = literal.or_else(|| serde_json::from_str(written).ok());
                strings.extend(value.map(|value| (line, keys, value)));
            }
        }
        strings
    }

    /// The text with a dependency that the members can share, unless an inline table forbids that.
    pub fn with_shared_dependency(&self, name: &str, source: &Table) -> Option<String> {
        let shared = ["workspace", "dependencies"];
        let has_value = |path| self.find(path).is_some_and(|entry| entry.value.is_some());
        if has_value(&shared[..1]) || has_value(&shared) {
            return None;
        } else if !self.keys(&shared[..1]).contains(&shared[1]) {
            return Some(self.with_table(&shared.join("."), &pair(name, &source.clone().into())));
        }
        // A table cannot be opened twice, but one within it can be.
        let lines = Vec::from_iter(source.iter().map(|(key, value)| pair(key, value)));
        Some(self.with_table(&format!("{}.{name}", shared.join(".")), &lines.join(self.line_end())))
    }

    fn find(&self, path: &[&str]) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.path == path)
    }

    fn line_end(&self) -> &'static str {
        if self.text.contains("\r\n") { "\r\n" } else { "\n" }
    }

    /// The text with a new table at its end.
    fn with_table(&self, name: &str, lines: &str) -> String {
        let (text, line_end) = (self.text, self.line_end());
        let unfinished = if text.ends_with('\n') { "" } else { line_end };
        format!("{text}{unfinished}{line_end}[{name}]{line_end}{lines}{line_end}")
    }
}

/// A TOML string. Its escapes are JSON's, and one more.
pub fn quoted(text: &str) -> String {
    Value::from(text).to_string().replace('\u{7f}', "\\u007f")
}

/// A value in TOML, on one line.
pub fn inline(value: &Value) -> String {
    match value {
        Value::String(text) => quoted(text),
        Value::Array(elements) => {
            format!("[{}]", elements.iter().map(inline).collect::<Vec<_>>().join(", "))
        }
        Value::Object(table) => format!(
            "{{ {} }}",
            table.iter().map(|(key, value)| pair(key, value)).collect::<Vec<_>>().join(", ")
        ),
        other => other.to_string(),
    }
}

/// `key = value`.
pub fn pair(key: &str, value: &Value) -> String {
    let key = if !key.is_empty() && key.chars().all(is_bare) { key.into() } else { quoted(key) };
    format!("{key} = {}", inline(value))
}

#[cfg(test)]
mod tests {
    use super::Manifest;

    #[test]
    fn a_member_is_added_to_each_way_of_writing_a_workspace() {
        for (before, after) in [
            ("[workspace]\nmembers = ['a'] # ]\n", "[workspace]\nmembers = ['a', \"b\"] # ]\n"),
            (
                "\u{feff}[ 'workspace' ] # c\r\n",
                "\u{feff}[ 'workspace' ] # c\r\nmembers = [\"b\"]\r\n",
            ),
            (
                "[workspace]\nmembers = [\n\t'a', # c\n]",
                "[workspace]\nmembers = [\n\t'a',\n\t\"b\", # c\n]",
            ),
            ("workspace . members = [ ]", "workspace . members = [\"b\" ]"),
            (
                "workspace.resolver = '2'\n",
                "workspace.members = [\"b\"]\nworkspace.resolver = '2'\n",
            ),
            ("workspace = { resolver = '2' }", "workspace = { members = [\"b\"], resolver = '2' }"),
            ("workspace = {}", "workspace = { members = [\"b\"] }"),
            ("[workspace.lints]", "[workspace.lints]\n\n[workspace]\nmembers = [\"b\"]\n"),
            (
                "a = \"\"\"\\\"\n[workspace]\"\"\"\"\n",
                "a = \"\"\"\\\"\n[workspace]\"\"\"\"\n\n[workspace]\nmembers = [\"b\"]\n",
            ),
        ] {
            assert_eq!(Manifest::parse(before).with_member("b"), after);
        }
    }

    #[test]
    fn a_shared_dependency_is_added_where_toml_allows_it() {
        let source = super::Table::from_iter([("git".into(), "u".into())]);
        for (before, addition) in [
            ("[workspace]\n", Some("\n[workspace.dependencies]\nt = { git = \"u\" }\n")),
            ("[workspace.dependencies]\n", Some("\n[workspace.dependencies.t]\ngit = \"u\"\n")),
            ("workspace = {}\n", None),
            ("[workspace]\ndependencies = {}\n", None),
        ] {
            let after = addition.map(|addition| format!("{before}{addition}"));
            assert_eq!(Manifest::parse(before).with_shared_dependency("t", &source), after);
        }
    }

    #[test]
    fn keys_are_found_in_headers_and_dotted_or_inline() {
        let text =
            "[workspace]\ndependencies.a = { x = 1, y = [2] }\n[workspace.dependencies.b]\nx = 1";
        assert_eq!(Manifest::parse(text).keys(&["workspace", "dependencies"]), ["a", "b"]);
    }
}
