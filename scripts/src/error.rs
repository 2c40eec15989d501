//! Failures, which are messages for a person.

use std::fmt::Display;
use std::path::Path;

pub type Error = Box<dyn std::error::Error + Send + Sync>;
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

/// Returns an error with a formatted message.
macro_rules! bail {
    ($($message:tt)*) => { return Err(format!($($message)*).into()) };
}
pub(crate) use bail;

/// A path for a person to read: from the current folder, if it lies below.
pub fn shown(path: &Path) -> String {
    let relative = std::env::current_dir().ok().and_then(|here| path.strip_prefix(here).ok());
    relative.filter(|rest| !rest.as_os_str().is_empty()).unwrap_or(path).display().to_string()
}

/// Adds the path to an error about it.
pub fn at<E: Display>(path: &Path) -> impl Fn(E) -> String {
    move |error| format!("{}: {error}", shown(path))
}
