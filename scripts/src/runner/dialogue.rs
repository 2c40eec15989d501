//! Lets a solver and an interactor talk, and finds out whose ending counts.

use crate::check::helper::Helper;
use crate::check::outside::Hearing;
use crate::check::verdict::{Ruling, Verdict};
use crate::error::Result;
use crate::process::{Ending, Finished, Limits, OUTPUT_LIMIT, POLL, Process, Watch};
use crate::runner::relay::Relay;
use crate::runner::transcript::{Speaker, Transcript};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// How long an interactor that has had the last word gets to end by itself, after a crash.
const TIME_TO_DECIDE: Duration = Duration::from_secs(1);

/// How long an interactor may go on printing once the solver has ended.
const TIME_TO_FALL_SILENT: Duration = Duration::from_secs(2);

pub struct Dialogue {
    pub solver: Finished,
    /// What the interactor has decided.
    pub ruling: Ruling,
    /// Whether it did so without knowing that the solver had ended.
    pub interactor_ended_first: bool,
    /// The last lines, each after the name of its speaker.
    pub exchanges: String,
}

/// A program, and the relay that carries what it says.
struct Party {
    watch: Watch,
    voice: Relay,
}

pub fn converse(solver: Command, limits: Limits, hearing: &Hearing) -> Result<Dialogue> {
    let start = |mut command: Command, limits| {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Process::spawn(command).map(|process| Watch::start(process, limits))
    };
    // The interactor waits for as long as the solver may think.
    let cpu_time = limits.cpu_time.saturating_add(Helper::limits().cpu_time);
    let patience = Limits { cpu_time, ..Helper::limits() };
    let mut interactor =
        start(hearing.command()?, patience).map_err(|error| hearing.helper().cannot_run(error))?;
    let mut solver = start(solver, limits)?;
    let transcript = Arc::default();
    let solvers_voice = relay(Speaker::Solver, &mut solver, &mut interactor, &transcript)?;
    let interactors_voice = relay(Speaker::Interactor, &mut interactor, &mut solver, &transcript)?;
    let mut solver = Party { watch: solver, voice: solvers_voice };
    let mut interactor = Party { watch: interactor, voice: interactors_voice };

    let interactor_ended_first = match first_ending(&mut solver, &mut interactor, limits)? {
        (Speaker::Interactor, ending) => {
            if hearing.verdict(ending) != Ok(Verdict::Accepted) {
                solver.watch.stop(Ending::Dismissed)?;
            }
            interactor.voice.close();
            while solver.look()?.is_none() {}
            true
        }
        (Speaker::Solver, Ending::Exit(status)) => {
            let had_decided =
                !status.success() && had_decided(&solver, &mut interactor, &transcript)?;
            solver.voice.close();
            hear_out(&mut interactor)?;
            had_decided
        }
        (Speaker::Solver, _) => {
            interactor.watch.stop(Ending::Dismissed)?;
            false
        }
    };
    Ok(Dialogue {
        solver: solver.watch.finish()?,
        ruling: hearing.ruling(&interactor.watch.finish()?),
        interactor_ended_first,
        exchanges: transcript.lock().map(|transcript| transcript.render()).unwrap_or_default(),
    })
}

fn relay(
    speaker: Speaker,
    from: &mut Watch,
    to: &mut Watch,
    transcript: &Arc<Mutex<Transcript>>,
) -> Result<Relay> {
    let source = from.process.child.stdout.take().ok_or("no pipe")?;
    let sink = to.process.child.stdin.take().ok_or("no pipe")?;
    let transcript = transcript.clone();
    Ok(Relay::start(source, sink, move |bytes| {
        if let Ok(mut transcript) = transcript.lock() {
            transcript.record(speaker, bytes);
        }
    }))
}

impl Party {
    fn look(&mut self) -> Result<Option<Ending>> {
        if self.voice.bytes_heard() > OUTPUT_LIMIT {
            self.watch.stop(Ending::OutputLimit)?;
        }
        self.watch.look(POLL / 2)
    }
}

/// Waits until one of the two ends. A solver that spends too long in front of a full pipe is
/// flooding its partner, and is stopped for that.
fn first_ending(
    solver: &mut Party,
    interactor: &mut Party,
    limits: Limits,
) -> Result<(Speaker, Ending)> {
    let mut time_blocked = Duration::ZERO;
    loop {
        let start = Instant::now();
        solver.watch.share_idle_time(&interactor.watch);
        if let Some(ending) = solver.look()? {
            return Ok((Speaker::Solver, ending));
        } else if let Some(ending) = interactor.look()? {
            return Ok((Speaker::Interactor, ending));
        }
        if solver.voice.is_full() {
            // A longer time was spent stopped, by Ctrl-Z.
            time_blocked += start.elapsed().min(10 * POLL);
        }
        if time_blocked > limits.cpu_time.saturating_add(TIME_TO_FALL_SILENT) {
            solver.watch.stop(Ending::PipeFull)?;
        }
    }
}

/// Whether the solver crashed on a farewell such as `-1`: the interactor had the last word, and
/// ends although its input is still open. Which of the two is seen to end first is mere chance.
fn had_decided(
    solver: &Party,
    interactor: &mut Party,
    transcript: &Mutex<Transcript>,
) -> Result<bool> {
    let start = Instant::now();
    // Only once the solver's last bytes are in the transcript does that tell who spoke last.
    let had_last_word =
        || transcript.lock().is_ok_and(|it| it.last_speaker() == Some(Speaker::Interactor));
    while start.elapsed() < TIME_TO_DECIDE && (!solver.voice.has_heard_all() || had_last_word()) {
        if interactor.look()?.is_some() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Waits for an interactor whose solver has ended. It may think for long, but not print for long.
fn hear_out(interactor: &mut Party) -> Result {
    let start = Instant::now();
    let mut bytes_heard = interactor.voice.bytes_heard();
    let mut late_pieces = 0;
    while interactor.look()?.is_none() {
        let before = std::mem::replace(&mut bytes_heard, interactor.voice.bytes_heard());
        late_pieces += usize::from(bytes_heard > before && start.elapsed() > TIME_TO_FALL_SILENT);
        // A few late pieces may be its last words.
        if late_pieces > 2 {
            interactor.watch.stop(Ending::OutputLimit)?;
        }
    }
    Ok(())
}
