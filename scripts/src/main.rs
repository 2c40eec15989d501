//! Receives contest problems, tests Cargo binaries on them, and bundles each into one file.

mod bundle;
mod cargo;
mod check;
mod cli;
mod clipboard;
mod commands;
mod companion;
mod credentials;
mod error;
mod files;
mod ids;
mod inputs;
mod judges;
mod process;
mod runner;
mod rustc;
mod samples;
mod scaffold;
mod settings;
mod solver;
mod source;
mod status;
mod submission;
mod ui;

use crate::cli::Command;
use crate::error::Result;
use crate::process::signals;
use std::process::ExitCode;

fn main() -> ExitCode {
    #[cfg(unix)]
    process::serve_if_asked();
    #[cfg(windows)]
    process::terminal::allow_colour();
    let command = cli::parse();
    signals::install();
    let status = run_on_large_stack(command).unwrap_or_else(|error| {
        // Whoever presses Ctrl-C knows why the tool ends.
        if signals::exit_status().is_none() {
            ui::error(error);
        }
        1
    });
    signals::exit_status().unwrap_or(status).into()
}

fn run_on_large_stack(command: Command) -> Result<u8> {
    let thread = std::thread::Builder::new().stack_size(bundle::STACK_BYTES);
    thread.spawn(|| run(command))?.join().unwrap_or(Ok(1))
}

/// Returns the exit status.
fn run(command: Command) -> Result<u8> {
    let all_passed = match command {
        Command::Listen(listen) => listen.run(),
        Command::New(new) => new.run(),
        Command::Test(test, selection) => test.run(&selection),
        Command::Watch(watch) => watch.run(),
        Command::Run(run) => run.run(),
        Command::Stress(stress) => stress.run(),
        Command::Bundle(bundle, selection) => bundle.run(&selection),
        Command::Submit(submit, selection) => return submit.run(&selection),
    };
    Ok(u8::from(!all_passed?))
}
