//! The tables of the library's page, whose rows the tests run.

pub const MANUAL: &str = include_str!("../../../../docs/library.md");

/// The rows of a table in the manual, as their example and their code.
pub fn documented_rows(heading: &str) -> Vec<(String, &'static str)> {
    let section = MANUAL.split(heading).nth(1).unwrap();
    let lines = section.lines().take_while(|line| !line.starts_with("## "));
    let rows = lines.filter(|line| line.ends_with("` |")).map(|row| Vec::from_iter(row.split('`')));
    rows.map(|parts| (parts[1].replace('↵', "\n"), parts[parts.len() - 2])).collect()
}

/// Asserts that the next row of the table has just this code, and gives its example.
pub fn example_of(rows: &mut Vec<(String, &str)>, code: &str) -> String {
    let (example, documented) = rows.remove(0);
    let without_spaces = |code: &str| code.replace([' ', '\n', ';'], "");
    assert_eq!(without_spaces(documented), without_spaces(code));
    example
}
