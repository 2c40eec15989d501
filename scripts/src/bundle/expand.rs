//! Turns the files of a crate into one text, with its modules in place.

use super::config::{Disabled, refuse, settle};
use super::crates::Crate;
use super::text::{Edit, Text, remove};
use super::tokens::{Cursor, Token, among, arguments, extent, lex, parse, walk};
use crate::{Result, at, shown};
use std::fs;
use std::path::{Path, PathBuf};
use syn::{spanned::Spanned, visit::Visit};

const MOST_OPEN_FILES: usize = 128;
const MOST_FILES: usize = 20_000;

/// The crate as one text. Every file that it reads is added to `read`.
pub fn expand(krate: &Crate, read: &mut Vec<PathBuf>) -> Result<Text> {
    let root = &krate.target.src_path;
    Expander { krate, read, open: Vec::new() }.file(&Place::owning(root, krate.name()), false)
}

pub struct Expander<'a> {
    pub krate: &'a Crate,
    read: &'a mut Vec<PathBuf>,
    /// The files that are being expanded, outermost first.
    open: Vec<PathBuf>,
}

/// Where some code stands.
#[derive(Clone)]
pub struct Place {
    pub file: PathBuf,
    /// What `module_path!` says.
    pub module: String,
    /// Where `mod name;` looks.
    children: PathBuf,
    /// What `#[path]` is relative to.
    base: PathBuf,
    /// Whether the judge's compiler may never look here, so that a missing file is no fault yet.
    conditional: bool,
}

impl Place {
    /// The top of a file whose modules lie beside it.
    pub fn owning(file: &Path, module: String) -> Place {
        let base = file.parent().unwrap_or(file).to_path_buf();
        Place { file: file.into(), module, children: base.clone(), base, conditional: false }
    }

    /// The top of the file of this module, which `path` gives or else its `name`.
    fn module_file(&self, name: &str, path: Option<&Path>) -> Result<Place, String> {
        let flat = self.children.with_file_name(format!("{name}.rs"));
        let files = path.map_or(vec![flat, self.children.join("mod.rs")], |it| vec![it.into()]);
        let listed = Vec::from_iter(files.iter().map(|it| shown(it))).join(" or ");
        match Vec::from_iter(files.iter().filter(|it| it.is_file()))[..] {
            [] => Err(format!("no file for module `{name}`: create {listed}")),
            [file] => {
                let mut place = Place::owning(file, self.module.clone());
                place.conditional = self.conditional;
                if path.is_none() {
                    place.children = self.children.clone();
                }
                Ok(place)
            }
            _ => Err(format!("module `{name}` has two files: keep {listed}")),
        }
    }
}

impl Expander<'_> {
    /// The file at `place`, which holds items or else an `expression`.
    pub fn file(&mut self, place: &Place, expression: bool) -> Result<Text> {
        let path = self.note(&place.file)?;
        if let Some(first) = self.open.iter().position(|open| *open == path) {
            let cycle: Vec<_> =
                self.open[first..].iter().chain([&path]).map(|it| shown(it)).collect();
            bail!("modules or includes form a cycle: {}", cycle.join(" -> "));
        } else if self.open.len() == MOST_OPEN_FILES || self.read.len() > MOST_FILES {
            bail!("{}: the modules are nested too deeply to bundle", shown(&path));
        }
        self.open.push(path);
        let text = self.configure(Text::read(&place.file)?, expression)?;
        let edits = self.edits(&text, place, &lex(&text)?, None)?;
        self.open.pop();
        Ok(text.edit(edits))
    }

    pub fn note(&mut self, path: &Path) -> Result<PathBuf> {
        let path = fs::canonicalize(path).map_err(at(path))?;
        self.read.push(path.clone());
        Ok(path)
    }

    /// Settles the cfgs, and removes what they turn off.
    fn configure(&self, text: Text, expression: bool) -> Result<Text> {
        let mut edits = Vec::new();
        walk(&lex(&text)?, |cursor| {
            settle(self.krate, text.as_str(), cursor, &mut edits);
            // Those are settled for the crate that calls the macro, once it is known.
            !cursor.is_exported_macro()
        });
        let text = text.edit(edits);
        let (file, expr);
        let mut disabled = Disabled::new(text.as_str());
        if expression {
            expr = parse(&text)?;
            disabled.visit_expr(&expr);
        } else {
            file = parse(&text)?;
            disabled.visit_file(&file);
            let code = |it: &syn::Attribute| &text.as_str()[it.span().byte_range()];
            if file.attrs.iter().any(|it| code(it) == "#![cfg(any())]") {
                return Ok("#![cfg(any())]\n".into());
            }
        }
        Ok(text.edit(disabled.edits))
    }

    /// The edits for a whole file's `tokens`, or for those of the inline module at `within`.
    fn edits(
        &mut self,
        text: &Text,
        place: &Place,
        tokens: &[Token],
        within: Option<Cursor>,
    ) -> Result<Vec<Edit>> {
        let mut results = Vec::new();
        let mut visit = |cursor: Cursor| {
            let is_module =
                cursor.text(-2) == "mod" && cursor.follows_name() && among(cursor.text(0), "; {");
            if results.last().is_none_or(Result::is_ok) {
                results.push(match is_module {
                    true => self.module(text, place, cursor),
                    false => self.builtin(text, place, cursor).map(Vec::from_iter),
                });
            }
            !is_module
        };
        match within {
            Some(cursor) => cursor.walk_inner(&mut visit),
            None => walk(tokens, visit),
        }
        Ok(results.into_iter().collect::<Result<Vec<_>>>()?.concat())
    }

    /// Expands the module whose `;` or `{` is at `cursor`.
    fn module(&mut self, text: &Text, outer: &Place, cursor: Cursor) -> Result<Vec<Edit>> {
        let (name, body) = (cursor.text(-1), cursor.token());
        let (attributes, start) = Cursor { index: cursor.index - 2, ..cursor }.item_attributes();
        let mut place = Place { module: format!("{}::{name}", outer.module), ..outer.clone() };
        place.conditional |= cursor.in_macro;
        let (mut choices, mut edits) = (Vec::new(), Vec::new());
        for (contents, range) in attributes.into_iter().rev() {
            place.conditional |= contents.first().is_some_and(|name| name.text == "cfg");
            if let Some((when, path)) = path_attribute(text.as_str(), contents) {
                choices.push((when, Some(outer.base.join(path))));
                edits.push(remove(range));
            }
        }
        // The judge's compiler picks the first `path` whose condition holds, or else the default.
        choices.push((None, None));
        choices.truncate(1 + choices.iter().take_while(|(when, _)| when.is_some()).count());
        place.children.push(name);
        if body.is_group() {
            place.children = choices.remove(0).1.unwrap_or(place.children);
            place.base = place.children.clone();
            return Ok([edits, self.edits(text, &place, &[], Some(cursor))?].concat());
        }

        place.conditional |= choices.len() > 1;
        let after = body.range.start..text.as_str().len();
        edits.extend([(0..start, "".into()), (after, " {\n".into())]);
        let (opening, mut all, mut earlier) = (text.edit(edits), Text::default(), Vec::new());
        for (when, path) in &choices {
            let contents = match place.module_file(name, path.as_deref()) {
                Ok(place) => self.file(&place, false)?,
                Err(_) if place.conditional => {
                    format!("{};", refuse(&format!("no single file for module `{name}`"))).into()
                }
                Err(message) => bail!("{}", text.point(start, message)),
            };
            if choices.len() > 1 {
                let (own, others) = (when.unwrap_or("all()"), earlier.join(", "));
                all.push(format!("#[cfg(all({own}, not(any({others}))))]\n"));
                earlier.extend(*when);
            }
            let closing = if contents.as_str().ends_with('\n') { "}" } else { "\n}" };
            [opening.clone(), contents, closing.into()].into_iter().for_each(|it| all.push(it));
        }
        Ok(vec![(start..body.range.end, all)])
    }
}

/// The condition, if any, and the value of a `path` attribute.
fn path_attribute<'a>(source: &'a str, contents: &[Token]) -> Option<(Option<&'a str>, String)> {
    match contents {
        [name, _, value] if name.text == "path" => Some((None, value.string()?)),
        [name, list] if name.text == "cfg_attr" => {
            let mut parts = arguments(&list.inner);
            Some((Some(&source[extent(parts.next()?)]), path_attribute(source, parts.next()?)?.1))
        }
        _ => None,
    }
}
