//! Expands `macro_rules!` calls, for the analysis only. The bundle keeps each call and its macro as
//! they were written, so hygiene stays rustc's job.

#[cfg(test)]
mod against_rustc;
mod definition;
mod fragment;
mod glance;
mod matcher;
mod template;

pub use definition::Definition;
pub use matcher::Sensitivity;
pub use template::{is_bare_call, repetition_len};
