//! Bundles `app` in each workspace under `fixtures/`, whose special files say what must happen:
//!
//! - `expected`: what it prints, built by cargo and as a bundle alike;
//! - `expected-online`: what the bundle prints with `--cfg ONLINE_JUDGE`;
//! - `refused`: lines that the error must hold.
//!
//! No bundle may hold the word `marker`, which the fixtures put in all that should be removed.

use crate::project::{Project, repository, run};
use std::{fs, thread};

fn check(text: &str) {
    let project = Project::new(text);
    let bundled = project.judge("bundle app -o -");
    if project.path("refused").exists() {
        return bundled.fails(&project.read("refused").lines().collect::<Vec<_>>());
    }
    let expected = project.read("expected");
    let by_cargo =
        run(project.command(env!("CARGO")).args(["run", "--quiet", "--bin=app", "--package=app"]));
    assert_eq!(by_cargo.succeeds(), expected, "the fixture itself is wrong");
    let source = bundled.succeeds();
    assert_eq!(project.output_of(&source, &[]), expected, "{source}");
    assert!(!source.to_lowercase().contains("marker"), "{source}");
    if project.path("expected-online").exists() {
        assert_eq!(
            project.output_of(&source, &["--cfg=ONLINE_JUDGE"]),
            project.read("expected-online")
        );
    }
}

#[test]
fn every_fixture() {
    let folder = fs::read_dir(repository().join("scripts/tests/fixtures")).unwrap();
    let paths = Vec::from_iter(folder.map(|entry| entry.unwrap().path()));
    let mut failed = Vec::new();
    for batch in paths.chunks(thread::available_parallelism().map_or(1, usize::from)) {
        let threads = Vec::from_iter(batch.iter().map(|path| {
            let text = fs::read_to_string(path).unwrap();
            thread::Builder::new().name(path.display().to_string()).spawn(move || check(&text))
        }));
        let results = threads.into_iter().map(|thread| thread.unwrap().join());
        failed.extend(batch.iter().zip(results).filter(|it| it.1.is_err()).map(|it| it.0));
    }
    assert!(!paths.is_empty() && failed.is_empty(), "failed: {failed:?}");
}
