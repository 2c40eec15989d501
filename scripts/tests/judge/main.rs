//! The tool and the solvers, run as a user runs them.

mod broken;
mod bundle;
mod cache;
mod debugging;
mod dialogues;
mod fixtures;
mod generated;
#[cfg(unix)]
mod helpers;
mod identity;
mod listen;
mod manual;
mod new;
mod problems;
mod project;
mod provided;
mod referees;
mod released;
#[cfg(unix)]
mod round;
mod samples;
#[cfg(target_os = "linux")]
mod signals;
mod solvers;
mod streams;
#[cfg(target_os = "linux")]
mod submit;
mod verdicts;
mod warnings;
#[cfg(target_os = "linux")]
mod watch;
mod workspaces;
