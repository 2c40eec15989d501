//! What users stored with a released version still opens: a workspace with every key and every
//! layout of samples that each version of the format had.

use crate::project::{Project, assert_has};

/// It serves as the solver, a checker, an interactor, a generator and a reference.
const PROGRAM: &str = "fn main() {}";

/// Asserts that a workspace with these tables and samples is tested and bundled whole.
fn opens(defaults: &str, table: &str, samples: &[(&str, &str)]) -> Project {
    let project = Project::with_main("");
    for helper in ["src/bin/helper", "examples/app-generator", "examples/app-reference"] {
        project.write(&format!("app/{helper}.rs"), PROGRAM);
    }
    project.write("template.rs", PROGRAM);
    let defaults = format!("[workspace.metadata.judge]\n{defaults}\n");
    project.write("Cargo.toml", project.read("Cargo.toml") + &defaults);
    project.write("app/Cargo.toml", project.read("app/Cargo.toml") + "[features]\nfast = []\n");
    project.set_table(table);
    for (input, answer) in samples {
        project.write(&format!("samples/app/{input}"), "a");
        project.write(&format!("samples/app/{answer}"), "\r\n");
    }
    let passed = format!(", {} samples passed", samples.len());
    assert_has(&project.judge("bundle app").succeeds(), &["submissions/app.rs", &passed]);
    project
}

const FIRST_LAYOUTS: [(&str, &str); 2] = [("1.in", "1.ans"), ("2.in", "2.out")];

const KEYS_OF_2: &str = "url = 'u'\ntime-limit = 60\nmemory-limit = 256\nignore-case = true
    tolerance = 1e-6\nchecker = 'helper'\nprotocol = 'testlib'";

const KEYS_OF_3: &str = "title = 'A'\nfeatures = ['fast']\nno-default-features = true\nstack = 64
    input-file = 'a.in'\noutput-file = 'a.out'\ninteractive = true";

const KEYS_OF_4: &str = "judge = 'atcoder'\nedition = '2024'\nprovided = []\nsource-limit = 999
    compare = 'any'\nchecker-args = ['a b']\ninteractor = 'app/helper'";

const TEMPLATE: &str = "template = 'template.rs'\ndependencies = {}";

const DEFAULTS_OF_4: &str =
    "judge = 'atcoder'\nsource-limit = 9999\nprovided = ['itertools', 'proconio@0.5.0']";

const HELPERS: &str = "judge = 'codeforces'\nedition = 2021\ncompare = 'lines'
    interactor = 'helper'\ngenerator = 'helper'\nreference = 'helper'";

/// Commit d2e3a44.
#[test]
fn version_1() {
    let table = "judge = 'spoj'\nurl = 'https://example.com/p'\ntime-limit = 50.5
        compare = 'tokens'\nedition = '2021'";
    let project = opens("", table, &FIRST_LAYOUTS);
    // A bundle of that version may be replaced.
    project.write("out.rs", "// app: https://example.com/p (Rust 2021)\n\nfn main() {}\n");
    project.judge("bundle app --output out.rs").succeeds();
}

/// Commit c61404d.
#[test]
fn version_2() {
    opens("", &[KEYS_OF_2, HELPERS].join("\n"), &FIRST_LAYOUTS);
}

/// Commit d2b8bc4.
#[test]
fn version_3() {
    let layouts = [("in/2.txt", "out/2.txt"), ("input3.txt", "output3.txt"), ("04", "04.a")];
    let project = opens(TEMPLATE, &[KEYS_OF_2, KEYS_OF_3, HELPERS].join("\n"), &layouts);
    project.judge("new next").succeeds();
    assert_eq!(project.read("next/src/main.rs"), PROGRAM);
}

/// Commit dc14169, whose `stress --init` wrote the names of its programs into the table.
#[test]
fn version_4() {
    let stress = "generator = 'app-generator'\nreference = 'app-reference'";
    let table = [KEYS_OF_2, KEYS_OF_3, KEYS_OF_4, stress].join("\n");
    let layouts = [("app/in/1.in", "app/out/1.out"), ("app/2.in", "app/2.ans")];
    let project = opens(&[TEMPLATE, DEFAULTS_OF_4].join("\n"), &table, &layouts);
    project.set_table(stress);
    assert_has(&project.judge("stress app --runs 2").succeeds(), &["2 runs passed"]);
}

/// Commits fd1a12f and dc5c2b5, whose `stress --init` wrote only the programs.
#[test]
fn version_5() {
    let table = [KEYS_OF_2, KEYS_OF_3, KEYS_OF_4, "generator = 'helper'"].join("\n");
    let project = opens(&[TEMPLATE, DEFAULTS_OF_4].join("\n"), &table, &FIRST_LAYOUTS);
    project.set_table("");
    assert_has(&project.judge("stress app --runs 2").succeeds(), &["2 runs passed"]);
}

/// It adds `submit`.
#[test]
fn version_6() {
    let submit = "submit = ['client', '{file}', '{url}']";
    let table = [KEYS_OF_2, KEYS_OF_3, KEYS_OF_4, "generator = 'helper'", submit].join("\n");
    opens(&[TEMPLATE, DEFAULTS_OF_4, submit].join("\n"), &table, &FIRST_LAYOUTS);
}
