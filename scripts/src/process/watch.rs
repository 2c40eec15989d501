//! Holds a running program to its limits.

use crate::error::Result;
use crate::process::collector::{Collector, Overflow};
use crate::process::signals;
use crate::process::system::{Process, physical_bytes};
use crate::process::usage::Usage;
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

pub const OUTPUT_LIMIT: usize = 256 << 20;
const STDERR_KEPT: usize = 16 << 20;
pub const POLL: Duration = Duration::from_millis(5);

/// More than any judge gives. Without a limit of its own, a program is stopped here.
const MOST_MEMORY: u64 = 4 << 30;

/// Between two looks at a program, any longer time was spent stopped or asleep, and does not count.
const LONGEST_TICK: Duration = Duration::from_millis(200);

#[derive(Clone, Copy)]
pub struct Limits {
    pub cpu_time: Duration,
    pub memory_bytes: u64,
}

impl Limits {
    pub fn new(cpu_time: Duration, memory_bytes: Option<u64>) -> Limits {
        Limits {
            cpu_time,
            memory_bytes: memory_bytes.unwrap_or(MOST_MEMORY.min(physical_bytes() / 2)),
        }
    }

    /// How long a program may go without any work. It allows for a virus scanner at a first launch.
    fn idle_time(self) -> Duration {
        self.cpu_time.saturating_add(Duration::from_secs(4))
    }

    /// How long a program may take by the clock. It allows for a very busy machine.
    fn wall_time(self) -> Duration {
        self.cpu_time.saturating_mul(10).saturating_add(Duration::from_secs(10))
    }
}

#[derive(Clone, Copy)]
pub enum Ending {
    Exit(ExitStatus),
    CpuLimit,
    /// It was stopped after this long by the clock, with CPU time to spare.
    Stalled(Duration),
    MemoryLimit,
    OutputLimit,
    /// It was stopped because it wrote much more than its partner would read.
    PipeFull,
    /// It was stopped because its result no longer mattered.
    Dismissed,
}

/// A running program. Dropping it kills the program.
pub struct Watch {
    pub process: Process,
    limits: Limits,
    usage: Usage,
    stderr: Option<Collector>,
    ending: Option<Ending>,
    last_look: Instant,
    wall_time: Duration,
    idle_time: Duration,
}

pub struct Finished {
    pub ending: Ending,
    pub usage: Usage,
    pub stdout: Vec<u8>,
    /// The end of it.
    pub stderr: Vec<u8>,
}

impl Watch {
    /// Standard error is collected, if the command has a pipe for it.
    pub fn start(mut process: Process, limits: Limits) -> Watch {
        let stderr = process
            .child
            .stderr
            .take()
            .map(|pipe| Collector::start(pipe, Overflow::DropOldest(STDERR_KEPT)));
        let (wall_time, idle_time, usage) = Default::default();
        Watch {
            process,
            limits,
            usage,
            stderr,
            ending: None,
            last_look: Instant::now(),
            wall_time,
            idle_time,
        }
    }

    /// How the program has ended, if it does within `time` or has passed a limit.
    pub fn look(&mut self, time: Duration) -> Result<Option<Ending>> {
        signals::check()?;
        if self.ending.is_some() {
            return Ok(self.ending);
        }
        if let Some((status, usage)) = self.process.wait(time)? {
            self.usage = usage;
            self.ending = Some(self.passed_limit().unwrap_or(Ending::Exit(status)));
            return Ok(self.ending);
        }
        let tick =
            std::mem::replace(&mut self.last_look, Instant::now()).elapsed().min(LONGEST_TICK);
        self.wall_time += tick;
        self.idle_time += tick;
        if let Some(usage) = self.process.usage() {
            if usage.cpu_time > self.usage.cpu_time {
                self.idle_time = Duration::ZERO;
            }
            self.usage = usage;
        }
        if let Some(ending) = self.passed_limit() {
            self.stop(ending)?;
        } else if self.idle_time > self.limits.idle_time()
            || self.wall_time > self.limits.wall_time()
        {
            self.stop(Ending::Stalled(self.wall_time))?;
        }
        Ok(self.ending)
    }

    /// Two programs that take turns are idle only while both are.
    pub fn share_idle_time(&mut self, partner: &Watch) {
        self.idle_time = self.idle_time.min(partner.idle_time);
    }

    fn passed_limit(&self) -> Option<Ending> {
        if self.usage.peak_bytes > self.limits.memory_bytes {
            Some(Ending::MemoryLimit)
        } else {
            (self.usage.cpu_time > self.limits.cpu_time).then_some(Ending::CpuLimit)
        }
    }

    /// Kills the program for this reason, unless it has ended.
    pub fn stop(&mut self, ending: Ending) -> Result {
        while self.ending.is_none() {
            self.process.kill();
            if let Some((_, usage)) = self.process.wait(POLL)? {
                (self.usage, self.ending) = (usage, Some(ending));
            }
        }
        Ok(())
    }

    /// Waits for the end. Standard output is collected, if its pipe is still there.
    pub fn finish(mut self) -> Result<Finished> {
        let overflow = Overflow::DropNewest(OUTPUT_LIMIT + 1);
        let stdout = self.process.child.stdout.take().map(|pipe| Collector::start(pipe, overflow));
        let ending = loop {
            if stdout.as_ref().is_some_and(|stdout| stdout.len() > OUTPUT_LIMIT) {
                self.stop(Ending::OutputLimit)?;
            }
            if let Some(ending) = self.look(POLL)? {
                break ending;
            }
        };
        let [stdout, stderr] =
            [stdout, self.stderr].map(|pipe| pipe.map(Collector::finish).unwrap_or_default());
        let ending = if stdout.len() > OUTPUT_LIMIT { Ending::OutputLimit } else { ending };
        Ok(Finished { ending, usage: self.usage, stdout, stderr })
    }
}

impl Finished {
    pub fn succeeded(&self) -> bool {
        matches!(self.ending, Ending::Exit(status) if status.success())
    }
}

/// Runs a [`command`](super::command) to its end, and collects what it prints.
pub fn run(mut command: Command, limits: Limits) -> Result<Finished> {
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    Watch::start(Process::spawn(command)?, limits).finish()
}
