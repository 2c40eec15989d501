//! The decisions of the watch, as stories of events and the actions that answer them.

mod walk;

use crate::clipboard::Clip;
use crate::commands::watch::focus::{Followed, Save};
use crate::commands::watch::state::{Action, Event, Look, WatchState};
use crate::inputs::Effect;
use crate::judges::Edition;
use crate::status::{Candidate, Evidence};
use std::time::{Duration, SystemTime};

/// `main` owns `src/`, `a` lies within that, and `new` has not been edited.
fn solvers() -> Vec<Followed> {
    let places = [("main", "src"), ("a", "src/bin/a.rs"), ("b", "b"), ("c", "c"), ("new", "new")];
    let follow = |(name, place): (&str, &str)| Followed {
        name: name.into(),
        places: vec![place.into()],
        is_template: name == "new",
    };
    places.map(follow).into()
}

/// What a look finds after saves at this `second`. Each is `PATH` if it changed the file, and
/// `=PATH` if not, and `-PATH` deletes it. A `!` at its end says that the last run has read it.
fn look_at(second: f64, saves: &str) -> Look {
    let save = |word: &str| Save {
        path: word.trim_matches(['=', '-', '!']).into(),
        time: SystemTime::UNIX_EPOCH + Duration::from_secs_f64(second),
        effect: if word.starts_with('=') { Effect::Rewritten } else { Effect::Changed },
        is_gone: word.starts_with('-'),
        is_input: word.ends_with('!'),
    };
    Look {
        saves: saves.split_whitespace().map(save).collect(),
        solvers: solvers(),
        ..Look::default()
    }
}

fn saved_at(second: f64, saves: &str) -> Event {
    Event::Looked(look_at(second, saves))
}

/// Saves that come long after the start of the story.
fn saved(saves: &str) -> Event {
    saved_at(9.0, saves)
}

fn clip(solver: &str, text: &str) -> Clip {
    Clip { solver: solver.into(), text: text.into() }
}

fn candidate(solver: &str, text: &str, evidence: Evidence) -> Candidate {
    let (warnings, unchecked_with) = Default::default();
    Candidate { clip: clip(solver, text), evidence, warnings, unchecked_with, edition: None }
}

/// A run of `a` has made `text`.
fn ended(text: &str, evidence: Evidence) -> Event {
    Event::RunEnded(Ok(candidate("a", text, evidence)))
}

fn failed(text: &str) -> Event {
    ended(text, Evidence::Failed("1 sample failed".into()))
}

const COPIED: Event = Event::CopyEnded { succeeded: true };

/// Asserts the answer to each event, which comes after `a` has been saved and has begun to run.
/// A look that the state asks for finds nothing, unless the story expects the word `look`.
#[track_caller]
fn check(copies_by_itself: bool, story: Vec<(Event, &str)>) {
    let mut state = WatchState::new(copies_by_itself);
    let start = (saved_at(0.0, "src/bin/a.rs"), "TESTING a | start a");
    for (event, expected) in [start].into_iter().chain(story) {
        let mut actions = state.next(event.clone());
        if actions == [Action::Look] && expected != "look" {
            actions = state.next(saved(""));
        }
        let describe = |action| match action {
            Action::Start { solver, keeps_inputs: false } => format!("start {solver}"),
            Action::Start { solver, keeps_inputs: true } => format!("resume {solver}"),
            Action::Cancel => "cancel".into(),
            Action::Look => "look".into(),
            Action::Copy(clip) => format!("copy {}", clip.text),
            Action::Say(status) => status.wording(true).1,
        };
        let actions = Vec::from_iter(actions.into_iter().map(describe));
        assert_eq!(actions.join(" | "), expected, "after {event:?}");
    }
}

/// The same, after version 1 of `a` has passed and has been copied.
#[track_caller]
fn check_when_ready(story: Vec<(Event, &str)>) {
    let start = [(ended("1", Evidence::Passed), "copy 1"), (COPIED, "READY a")];
    check(true, start.into_iter().chain(story).collect());
}

fn switch_to(solver: &str) -> String {
    format!("SWITCHED from a to {solver}, which was saved | TESTING {solver} | start {solver}")
}

const RERUN: &str = "TESTING a | start a";

#[test]
fn a_template_takes_nothing_away_until_it_is_edited() {
    let mut edited = look_at(20.0, "new/main.rs");
    edited.solvers[4].is_template = false;
    check_when_ready(vec![
        (saved("new/main.rs"), ""),
        (Event::Enter, "copy 1"),
        (COPIED, "READY a: copied again"),
        (Event::Looked(edited), &switch_to("new")),
    ]);
}

#[test]
fn deleting_another_solver_does_not_turn_to_it() {
    check_when_ready(vec![(saved("-b/main.rs -b/Cargo.toml"), "")]);
}

#[test]
fn a_save_of_an_input_never_turns_to_another_solver() {
    check_when_ready(vec![(saved("src/lib.rs!"), RERUN)]);
    check_when_ready(vec![(saved("src/other.rs"), &switch_to("main"))]);
    check_when_ready(vec![(saved("notes.rs"), "")]);
}

#[test]
fn of_saves_that_come_together_only_the_change_of_one_solver_switches() {
    for (saves, expected) in [
        ("=b/main.rs", &*switch_to("b")),
        ("b/main.rs b/Cargo.toml kit.rs!", &switch_to("b")),
        ("b/main.rs =c/main.rs =src/bin/a.rs!", &switch_to("b")),
        ("b/main.rs c/main.rs", ""),
        ("=b/main.rs =c/main.rs", ""),
        ("src/bin/a.rs! b/main.rs", RERUN),
        ("src/bin/a.rs! =b/main.rs", RERUN),
        ("kit.rs! =b/main.rs", RERUN),
    ] {
        check_when_ready(vec![(saved(saves), expected)]);
    }
}

#[test]
fn saves_come_together_even_if_a_look_falls_between_them() {
    let first = (saved_at(9.0, "src/bin/a.rs!"), RERUN);
    check_when_ready(vec![first.clone(), (saved_at(9.1, "b/main.rs"), "")]);
    check_when_ready(vec![(saved_at(0.1, "b/main.rs"), &switch_to("b"))]);
    let switch = "SWITCHED from a to b, which was saved | cancel";
    check_when_ready(vec![first, (saved_at(9.3, "b/main.rs"), switch)]);
    check_when_ready(vec![
        (saved_at(9.0, "b/main.rs"), &switch_to("b")),
        (saved_at(9.1, "c/main.rs"), "SWITCHED from b to a, which was saved | cancel"),
    ]);
}

#[test]
fn at_the_start_the_solver_that_was_saved_last_is_taken() {
    let mut look = look_at(2.0, "b/main.rs");
    look.saves.extend(look_at(1.0, "c/main.rs").saves);
    let actions = WatchState::new(true).next(Event::Looked(look));
    assert_eq!(actions[1], Action::Start { solver: "b".into(), keeps_inputs: false });
}

#[test]
fn a_run_that_a_save_has_overtaken_is_never_copied() {
    let (passed, resume) = (ended("1", Evidence::Passed), "TESTING a | resume a");
    check(true, vec![(saved("table.txt!"), "cancel"), (passed.clone(), resume)]);
    check(true, vec![(passed, "look"), (saved("table.txt!"), resume)]);
    check_when_ready(vec![(Event::Enter, "look"), (saved("table.txt!"), RERUN)]);
}

#[test]
fn a_save_that_changes_nothing_ends_a_run_but_not_for_ever() {
    let rewrite = saved("=src/bin/a.rs!");
    let round = [(rewrite.clone(), "cancel"), (failed("1"), "TESTING a | resume a")];
    let mut story = [round.clone(), round.clone(), round].concat();
    story.extend([(rewrite.clone(), ""), (ended("1", Evidence::Passed), "copy 1")]);
    story.extend([(COPIED, "READY a"), (rewrite, RERUN)]);
    check(true, story);
}

#[test]
fn a_run_that_has_failed_early_hands_its_inputs_on() {
    let failure = (Event::RunEnded(Err("no".into())), "NOT COPIED a: no");
    check(true, vec![failure.clone(), (saved("kit.rs!"), "TESTING a | resume a")]);
    check(true, vec![failure, (saved("b/main.rs"), &switch_to("b"))]);
}

#[test]
fn a_new_answer_of_cargo_outdates_a_run_and_a_broken_workspace_a_result() {
    let reloaded = Look { has_reloaded: true, ..look_at(9.0, "") };
    let broken = Event::Looked(Look { is_broken: true, ..reloaded.clone() });
    check(true, vec![(Event::Looked(reloaded.clone()), "cancel")]);
    check_when_ready(vec![
        (Event::Looked(reloaded.clone()), ""),
        (broken.clone(), RERUN),
        (Event::RunEnded(Err("no".into())), "look"),
        (broken, "TESTING a | resume a"),
    ]);
}

#[test]
fn enter_copies_in_spite_of_samples_but_not_without_a_bundle() {
    let save = saved("src/bin/a.rs!");
    let earlier = "Last copied: an earlier save of a";
    let refusal = format!("NOT COPIED a: it does not compile. {earlier}");
    check_when_ready(vec![
        (save.clone(), "TESTING a | start a"),
        (failed("2"), &format!("NOT COPIED a: 1 sample failed. Enter copies it anyway. {earlier}")),
        (Event::Enter, "copy 2"),
        (COPIED, "COPIED ANYWAY a: 1 sample failed"),
        (saved("Cargo.toml!"), "TESTING a | start a"),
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
    check_when_ready(vec![(saved("samples/a!"), "TESTING a | start a"), (failed("1"), status)]);
}

#[test]
fn enter_during_a_run_copies_its_bundle_only_if_that_passes() {
    let refusal = "NOT COPIED a: 1 sample failed. Enter copies it anyway";
    check(false, vec![(Event::Enter, ""), (ended("1", Evidence::Passed), "copy 1")]);
    check(false, vec![(Event::Enter, ""), (failed("1"), refusal)]);
}

#[test]
fn without_the_flag_only_enter_copies() {
    let status = "NOT COPIED a: the samples passed. Enter copies it";
    check(false, vec![(ended("1", Evidence::Passed), status), (Event::Enter, "copy 1")]);
}

#[test]
fn what_was_not_checked_is_not_called_ready() {
    let passed = candidate("a", "1", Evidence::Passed);
    let (edition, unchecked_with) = (Some(Edition::E2024), vec!["Rust 1.89".into()]);
    for (candidate, status) in [
        (candidate("a", "1", Evidence::Unchecked), "COPIED a: no output was checked"),
        (Candidate { warnings: vec!["line 3".into()], ..passed.clone() }, "COPIED a: line 3"),
        (
            Candidate { edition, unchecked_with, ..passed },
            "READY a: submit as Rust 2024; not checked with Rust 1.89",
        ),
    ] {
        check(true, vec![(Event::RunEnded(Ok(candidate)), "copy 1"), (COPIED, status)]);
    }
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
fn a_solver_that_is_gone_is_dropped_until_it_comes_back() {
    let waiting = "WAITING: edit a solver, and save it";
    let gone = Event::Looked(Look::default());
    check_when_ready(vec![
        (gone.clone(), waiting),
        (Event::Enter, waiting),
        (saved("src/bin/a.rs! b/main.rs"), RERUN),
    ]);
    check(true, vec![(gone, "cancel"), (ended("1", Evidence::Passed), waiting)]);
}
