//! The decisions of the watch, as stories of events and the actions that answer them.

use crate::clipboard::Clip;
use crate::commands::watch::state::{Action, Event, Followed, Save, State};
use crate::inputs::Effect;
use crate::judges::Edition;
use crate::status::{Candidate, Evidence};

/// `main` owns `src/`, `a` lies within that, and `new` has not been edited.
fn solvers() -> Vec<Followed> {
    let places = [("main", "src"), ("a", "src/bin/a.rs"), ("b", "b"), ("new", "new")];
    let follow = |(name, place): (&str, &str)| Followed {
        name: name.into(),
        places: vec![place.into()],
        is_template: name == "new",
    };
    places.map(follow).into()
}

fn saved(saves: &[(&str, Option<Effect>)]) -> Event {
    Event::Saved(saves.iter().map(|&(path, effect)| Save { path: path.into(), effect }).collect())
}

fn clip(solver: &str, text: &str) -> Clip {
    Clip { solver: solver.into(), text: text.into() }
}

/// A run of `a` has made `text`.
fn ended(text: &str, evidence: Evidence) -> Event {
    Event::RunEnded(Ok(Candidate { clip: clip("a", text), evidence, edition: None }))
}

fn failed(text: &str) -> Event {
    ended(text, Evidence::Failed("1 sample failed".into()))
}

const CHANGED: Option<Effect> = Some(Effect::Changed);
const COPIED: Event = Event::CopyEnded { succeeded: true };

/// Asserts the answer to each event, which comes after `a` has been saved and has begun to run.
#[track_caller]
fn check(copies_by_itself: bool, story: Vec<(Event, &str)>) {
    let mut state = State::new(copies_by_itself);
    let start = [
        (Event::WorkspaceChanged(solvers()), ""),
        (saved(&[("src/bin/a.rs", None)]), "TESTING a | start a"),
    ];
    for (event, expected) in start.into_iter().chain(story) {
        let describe = |action| match action {
            Action::Start(solver) => format!("start {solver}"),
            Action::Cancel => "cancel".into(),
            Action::Copy(clip) => format!("copy {}", clip.text),
            Action::Say(status) => status.wording(true).1,
        };
        let actions = Vec::from_iter(state.next(event.clone()).into_iter().map(describe));
        assert_eq!(actions.join(" | "), expected, "after {event:?}");
    }
}

/// The same, after version 1 of `a` has passed and has been copied.
#[track_caller]
fn check_when_ready(story: Vec<(Event, &str)>) {
    let start = [(ended("1", Evidence::Passed), "copy 1"), (COPIED, "READY a")];
    check(true, start.into_iter().chain(story).collect());
}

#[test]
fn a_template_takes_nothing_away_until_it_is_edited() {
    let mut edited = solvers();
    edited[3].is_template = false;
    check_when_ready(vec![
        (saved(&[("new/main.rs", None)]), ""),
        (Event::Enter, "copy 1"),
        (COPIED, "READY a: copied again"),
        (Event::WorkspaceChanged(edited), ""),
        (saved(&[("new/main.rs", None)]), "TESTING new | start new"),
    ]);
}

#[test]
fn a_save_of_an_input_never_turns_to_another_solver() {
    check_when_ready(vec![(saved(&[("src/lib.rs", CHANGED)]), "TESTING a | start a")]);
    check_when_ready(vec![(saved(&[("src/other.rs", None)]), "TESTING main | start main")]);
    check_when_ready(vec![(saved(&[("notes.rs", None)]), "")]);
}

#[test]
fn of_several_saves_the_last_in_a_solvers_own_place_decides() {
    let (a, b, library) = (("src/bin/a.rs", CHANGED), ("b/main.rs", None), ("kit.rs", CHANGED));
    check_when_ready(vec![(saved(&[a, b, library]), "TESTING b | start b")]);
    check_when_ready(vec![(saved(&[b, a, library]), "TESTING a | start a")]);
}

#[test]
fn a_run_that_a_save_has_overtaken_is_never_copied() {
    check(
        true,
        vec![
            (Event::Enter, ""),
            (saved(&[("table.txt", CHANGED)]), "cancel"),
            (ended("1", Evidence::Passed), "TESTING a | start a"),
            (failed("2"), "NOT COPIED a: 1 sample failed. Enter copies it anyway"),
        ],
    );
}

#[test]
fn a_save_that_changes_nothing_repeats_a_run_but_does_not_end_one() {
    let save = saved(&[("src/bin/a.rs", Some(Effect::Rewritten))]);
    check(true, vec![(save.clone(), "")]);
    check_when_ready(vec![(save, "TESTING a | start a")]);
}

#[test]
fn enter_copies_in_spite_of_samples_but_not_without_a_bundle() {
    let save = saved(&[("src/bin/a.rs", CHANGED)]);
    let earlier = "Last copied: an earlier save of a";
    let refusal = format!("NOT COPIED a: it does not compile. {earlier}");
    check_when_ready(vec![
        (save.clone(), "TESTING a | start a"),
        (failed("2"), &format!("NOT COPIED a: 1 sample failed. Enter copies it anyway. {earlier}")),
        (Event::Enter, "copy 2"),
        (COPIED, "COPIED ANYWAY a: 1 sample failed"),
        (saved(&[("Cargo.toml", CHANGED)]), "TESTING a | start a"),
        (failed("2"), "COPIED ANYWAY a: 1 sample failed"),
        (save, "TESTING a | start a"),
        (Event::RunEnded(Err("it does not compile".into())), &refusal),
        (Event::Enter, &refusal),
    ]);
}

#[test]
fn a_new_sample_that_fails_ends_the_readiness() {
    let status = "NOT COPIED a: 1 sample failed. Enter copies it anyway. \
                  Last copied: an earlier save of a";
    check_when_ready(vec![
        (saved(&[("samples/a", CHANGED)]), "TESTING a | start a"),
        (failed("1"), status),
    ]);
}

#[test]
fn enter_during_a_run_copies_its_bundle() {
    check(true, vec![(Event::Enter, ""), (failed("1"), "copy 1")]);
}

#[test]
fn without_the_flag_only_enter_copies() {
    let status = "NOT COPIED a: the samples passed. Enter copies it";
    check(false, vec![(ended("1", Evidence::Passed), status), (Event::Enter, "copy 1")]);
}

#[test]
fn what_was_not_checked_is_not_called_ready() {
    let (evidence, edition) = (Evidence::Unchecked, Some(Edition::E2024));
    check(
        true,
        vec![
            (Event::RunEnded(Ok(Candidate { clip: clip("a", "1"), evidence, edition })), "copy 1"),
            (COPIED, "COPIED a: no output was checked; submit as Rust 2024"),
        ],
    );
}

#[test]
fn after_a_failed_copy_nothing_is_claimed() {
    check_when_ready(vec![
        (Event::Enter, "copy 1"),
        (Event::CopyEnded { succeeded: false }, "NOT COPIED a: the clipboard program failed"),
        (Event::Enter, "copy 1"),
        (COPIED, "READY a"),
    ]);
}

#[test]
fn a_copy_by_another_run_of_the_tool_ends_the_readiness() {
    check_when_ready(vec![
        (Event::CopiedElsewhere(Some(clip("a", "1"))), ""),
        (
            Event::CopiedElsewhere(Some(clip("b", "1"))),
            "NOT COPIED a: the samples passed. Enter copies it. Last copied: b",
        ),
    ]);
}

#[test]
fn a_solver_that_is_gone_is_dropped() {
    let waiting = "WAITING: edit a solver, and save it";
    let gone = Event::WorkspaceChanged(Vec::new());
    check_when_ready(vec![(gone.clone(), waiting), (Event::Enter, waiting)]);
    check(true, vec![(gone, "cancel"), (ended("1", Evidence::Passed), waiting)]);
}
