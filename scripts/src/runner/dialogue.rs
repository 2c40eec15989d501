//! Lets a solver and an interactor talk, and listens in.

use crate::check::helper::Helper;
use crate::check::outside::Referee;
use crate::check::verdict::{Ruling, Verdict};
use crate::error::Result;
use crate::process::{Ending, Finished, Limits, POLL, Process, Watch};
use crate::samples::Case;
use crate::ui::EXCERPT_WIDTH;
use std::collections::VecDeque;
use std::io::{Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};

const MOST_LINES_KEPT: usize = 10_000;
/// Enough to fill a line of an excerpt, since a character has at most four bytes.
const MOST_BYTES_KEPT_OF_A_LINE: usize = 4 * EXCERPT_WIDTH;

pub struct Dialogue {
    pub solver: Finished,
    /// The interactor's.
    pub ruling: Ruling,
    pub interactor_ended_first: bool,
    /// The last lines, each after the name of its speaker.
    pub exchanges: String,
    /// What one of testlib's interactors leaves for a checker.
    pub log: Vec<u8>,
}

pub fn converse(
    solver: Command,
    limits: Limits,
    referee: &Referee,
    case: &Case,
) -> Result<Dialogue> {
    let hearing = referee.hear(case)?;
    let start = |mut command: Command, limits| {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Process::spawn(command).map(|process| Watch::start(process, limits))
    };
    // The interactor waits for as long as the solver may think.
    let patience = Limits {
        cpu_time: limits.cpu_time.saturating_add(Helper::limits().cpu_time),
        ..Helper::limits()
    };
    let mut interactor =
        start(hearing.command()?, patience).map_err(|error| referee.helper.cannot_run(error))?;
    let mut solver = start(solver, limits)?;
    let transcript = Arc::default();
    let mut solver_is_running =
        Some(relay(Speaker::Solver, &mut solver, &mut interactor, &transcript)?);
    let mut interactor_is_running =
        Some(relay(Speaker::Interactor, &mut interactor, &mut solver, &transcript)?);

    let mut interactor_ended_first = false;
    while solver_is_running.is_some() || interactor_is_running.is_some() {
        solver.share_idle_time(&interactor);
        if let Some(ending) = solver.look(POLL / 2)?
            && solver_is_running.take().is_some()
            && !matches!(ending, Ending::Exit(_))
        {
            interactor.stop(Ending::Dismissed)?;
        }
        if let Some(ending) = interactor.look(POLL / 2)?
            && interactor_is_running.is_some()
        {
            interactor_ended_first = solver_is_running.is_some();
            if hearing.verdict(ending) != Ok(Verdict::Accepted) {
                solver.stop(Ending::Dismissed)?;
            }
            interactor_is_running = None;
        }
    }
    let (solver, ruling) = (solver.finish()?, hearing.ruling(&interactor.finish()?));
    let exchanges = transcript.lock().map(|transcript| transcript.render()).unwrap_or_default();
    let log = std::fs::read(hearing.output()).unwrap_or_default();
    Ok(Dialogue { solver, ruling, interactor_ended_first, exchanges, log })
}

#[derive(Clone, Copy, PartialEq)]
enum Speaker {
    Solver,
    Interactor,
}

/// Passes on what one program prints. The listener sees the end of it only after the result of this
/// has been dropped, so it cannot react to an end that we have not seen yet.
fn relay(
    speaker: Speaker,
    from: &mut Watch,
    to: &mut Watch,
    transcript: &Arc<Mutex<Transcript>>,
) -> Result<Sender<()>> {
    let mut source = from.process.child.stdout.take().ok_or("no pipe")?;
    let mut sink = to.process.child.stdin.take().ok_or("no pipe")?;
    let (transcript, (is_running, has_ended)) = (transcript.clone(), mpsc::channel());
    std::thread::spawn(move || {
        let mut buffer = vec![0; 1 << 16];
        while let Ok(len @ 1..) = source.read(&mut buffer) {
            if let Ok(mut transcript) = transcript.lock() {
                transcript.record(speaker, &buffer[..len]);
            }
            // If the listener has gone, the speaker may still finish in peace.
            let _ = sink.write_all(&buffer[..len]);
        }
        let _ = has_ended.recv();
    });
    Ok(is_running)
}

#[derive(Default)]
struct Transcript {
    lines: VecDeque<(Speaker, Vec<u8>)>,
    last_is_unfinished: bool,
}

impl Transcript {
    fn record(&mut self, speaker: Speaker, bytes: &[u8]) {
        for part in bytes.split_inclusive(|&byte| byte == b'\n') {
            match self.lines.back_mut() {
                Some((last_speaker, line))
                    if self.last_is_unfinished && *last_speaker == speaker =>
                {
                    line.extend(part)
                }
                _ => self.lines.push_back((speaker, part.into())),
            }
            self.last_is_unfinished = !part.ends_with(b"\n");
            if let Some((_, line)) = self.lines.back_mut() {
                line.truncate(MOST_BYTES_KEPT_OF_A_LINE);
            }
            if self.lines.len() > MOST_LINES_KEPT {
                self.lines.pop_front();
            }
        }
    }

    fn render(&self) -> String {
        let render = |(speaker, line): &(Speaker, Vec<u8>)| {
            let name = if *speaker == Speaker::Solver { "solver:    " } else { "interactor:" };
            format!("{name} {}\n", String::from_utf8_lossy(line).trim_end())
        };
        self.lines.iter().map(render).collect()
    }
}
