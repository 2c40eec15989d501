//! Items whose loss would often still compile, each written out or made by a macro.

use crate::generated::workspace::Module;
use crate::project::HAS_CFG_SELECT;

/// Something that a module offers.
#[derive(Clone)]
pub struct Export {
    pub name: String,
    /// An expression of type `u32`, with `@` for the path of the item.
    pub usage: &'static str,
    /// The trait that must be in scope for that.
    pub needs: Option<String>,
}

/// Items, and how they are used. `NAME`, `OTHER` and `TRAIT` become names, and each `VALUE` an
/// expression.
const RECIPES: [(&[&str], &str); 16] = [
    // A statement that is turned off must not take the tail with it.
    (&["pub fn NAME(n: &u32) -> u32 { #[cfg(test)] { absent(); } *n + VALUE }"], "@(&1)"),
    (&["pub fn NAME() -> u32 { cfg_select! { test => { absent() } _ => { VALUE } } }"], "@()"),
    // Only inference picks the argument.
    (
        &[
            "pub struct OTHER;",
            "pub struct NAME<T>(pub u32, T);",
            "impl Default for NAME<OTHER> { fn default() -> Self { NAME(VALUE, OTHER) } }",
        ],
        "@::default().0",
    ),
    // Without the unused trait, the one that it hides would be in scope, and win.
    (
        &[
            "mod OTHER { pub trait OTHERExt { fn len(&self) -> usize { 9 } } impl OTHERExt for [u8; 1] {} }",
            "pub fn NAME() -> u32 { use self::OTHER::*; trait OTHERExt {} [0u8].len() as u32 + VALUE }",
        ],
        "@()",
    ),
    (&["pub fn NAME() -> u32 { VALUE }"], "@()"),
    // Without the constant, its pattern would be a binding.
    (
        &[
            "const OTHER: u32 = 7;",
            "pub fn NAME(n: u32) -> u32 { match n { OTHER => 0, _ => VALUE } }",
        ],
        "@(1)",
    ),
    (
        &[
            "pub struct NAME(pub u32);",
            "impl Drop for NAME { fn drop(&mut self) { let n = VALUE; print!(\"[{}]\", n); } }",
        ],
        "let value = @(1); value.0",
    ),
    (
        &[
            "pub struct NAME;",
            "fn OTHER() { impl Drop for NAME { fn drop(&mut self) { print!(\"~\"); } } }",
        ],
        "let _value = @; 2u32",
    ),
    // Without the override, the default would serve.
    (
        &[
            "pub struct NAME;",
            "pub trait TRAIT { fn get(&self) -> u32 { 1 } fn spare(&self) {} }",
            "impl TRAIT for NAME { fn get(&self) -> u32 { VALUE } }",
        ],
        "@.get()",
    ),
    // Without the type's own method, the trait's would serve.
    (
        &[
            "pub struct NAME;",
            "pub trait TRAIT { fn size(&self) -> u32 { 1 } }",
            "impl TRAIT for NAME {}",
            "impl NAME { pub fn size(&self) -> u32 { VALUE } }",
        ],
        "@::size(&@) + @.size()",
    ),
    // From other crates the method is private, so that of the target serves.
    (
        &[
            "pub struct NAME;",
            "pub struct OTHER;",
            "impl OTHER { pub fn pick(&self) -> u32 { VALUE } }",
            "impl NAME { pub(crate) fn pick(&self) -> u32 { 3 } pub fn both(&self) -> u32 { self.pick() } }",
            "impl ::std::ops::Deref for NAME { type Target = OTHER; fn deref(&self) -> &OTHER { &OTHER } }",
        ],
        "@.pick() + @.both()",
    ),
    (
        &[
            "pub struct NAME;",
            "impl From<NAME> for u32 { fn from(_: NAME) -> u32 { VALUE } }",
            "impl ::std::ops::Not for NAME { type Output = NAME; fn not(self) -> NAME { self } }",
        ],
        "u32::from(!@)",
    ),
    // Without the item, the one that it hides would serve.
    (
        &[
            "mod OTHER { pub fn NAME() -> u32 { 5 } pub fn OTHERMin(a: u32, _: u32) -> u32 { a } }",
            "use self::OTHER::*;",
            "pub fn NAME() -> u32 { OTHERMin(VALUE, 0) }",
        ],
        "@()",
    ),
    // Without the first impl, the call would find the second through a reference.
    (
        &[
            "pub struct NAME;",
            "pub trait TRAIT { fn level(self) -> u32; }",
            "impl TRAIT for NAME { fn level(self) -> u32 { VALUE } }",
            "impl<'a> TRAIT for &'a NAME { fn level(self) -> u32 { 4 } }",
        ],
        "@.level()",
    ),
    (
        &[
            "pub struct OTHER<T>(T);",
            "pub type NAME = OTHER<u8>;",
            "impl NAME { pub const N: u32 = 6; pub fn make() -> u32 { Self::N + VALUE } }",
        ],
        "@::make()",
    ),
    (
        &[
            "pub enum NAME { A, B }",
            "impl Iterator for NAME { type Item = u32; fn next(&mut self) -> Option<u32> { None } fn count(self) -> usize { (VALUE) as usize } }",
        ],
        "@::B.count() as u32",
    ),
];

/// Adds a few recipes to the module, and gives what they offer.
pub fn fill(module: &mut Module) -> Vec<Export> {
    if module.krate != "app" {
        module.text += "pub fn never_called() {}\n";
    }
    let count = 2 + module.random.below(4);
    // The same names serve in every module.
    (0..count).map(|number| add_recipe(module, format!("Item{number}"))).collect()
}

fn add_recipe(module: &mut Module, name: String) -> Export {
    let mut recipes = RECIPES.to_vec();
    recipes.retain(|(items, _)| *HAS_CFG_SELECT || !items.concat().contains("cfg_select!"));
    let &(items, usage) = module.random.pick(&recipes);
    let (other, of_trait) = (format!("{name}Other"), format!("{name}Trait"));
    let with_names = |text: &str| text.replace("OTHER", &other).replace("TRAIT", &of_trait);
    let mut rest = items;
    while !rest.is_empty() {
        let (group, later) = rest.split_at(1 + module.random.below(rest.len()));
        let text = disguise(module, &with_names(&group.join("\n")), &name);
        module.text += &text;
        rest = later;
    }
    Export { name, usage, needs: items.concat().contains("TRAIT").then_some(of_trait) }
}

/// The items as they are, or as some macro makes them.
fn disguise(module: &mut Module, items: &str, name: &str) -> String {
    let (value, maker) = (module.value(), module.fresh("make"));
    let plain = items.replace("NAME", name).replace("VALUE", &value);
    let template = items.replace("NAME", "$name").replace("VALUE", "$value");
    let rule = match module.random.below(8) {
        0 => return format!("{plain}\n"),
        1 => {
            return format!(
                "#[cfg(not(test))]\n{plain}\n#[cfg(test)]\nfn {maker}() {{ absent() }}\n"
            );
        }
        2 => format!("() => {{ {plain} }}; }}\n{maker}!();"),
        3 => format!("($($item:item)*) => {{ $($item)* }}; }}\n{maker}! {{ {plain} }}"),
        4 => format!("($($token:tt)*) => {{ $($token)* }}; }}\n{maker}! {{ {plain} }}"),
        5 => format!(
            "($name:ident, $value:expr) => {{ {template} }}; }}\n{maker}!({name}, {value});"
        ),
        6 if template.contains('$') => format!(
            "($($name:ident = $value:block),*) => {{ $({template})* }}; }}\n{maker}!({name} = {{ {value} }});"
        ),
        _ => format!(
            "(@ $name:ident $value:tt) => {{ {template} }}; ($name:ident) => {{ {maker}!(@ $name ({value})); }}; }}\n{maker}!({name});"
        ),
    };
    let export = if module.random.below(4) == 0 { "#[macro_export]\n" } else { "" };
    format!("{export}macro_rules! {maker} {{ {rule}\n")
}
