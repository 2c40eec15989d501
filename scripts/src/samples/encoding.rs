//! Samples that were saved with a byte-order mark, or as UTF-16.

use crate::error::{Result, at, bail, shown};
use std::borrow::Cow;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

const MARKS: [&[u8]; 3] = [b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"];

/// Returns `path` if the file has no byte-order mark. Otherwise it writes the text to `copy` as
/// plain UTF-8, and returns that.
pub fn in_utf8(path: &Path, copy: &Path) -> Result<PathBuf> {
    let mut start = Vec::new();
    // A pipe could be read only once.
    if path.is_file() {
        File::open(path).and_then(|file| file.take(3).read_to_end(&mut start)).map_err(at(path))?;
    }
    if !MARKS.iter().any(|mark| start.starts_with(mark)) {
        return Ok(path.into());
    }
    let saved = fs::read(path).map_err(at(path))?;
    let text = decode(&saved);
    if *text == saved {
        bail!("{} starts like UTF-16, but is not: save it as UTF-8", shown(path));
    }
    fs::write(copy, text).map_err(at(copy))?;
    Ok(copy.into())
}

/// The text without a byte-order mark, in UTF-8 if it was UTF-16.
pub fn decode(file: &[u8]) -> Cow<'_, [u8]> {
    let unit = match file {
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        _ => return file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file).into(),
    };
    let (pairs, odd) = file[2..].as_chunks();
    match char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<String, _>>() {
        Ok(text) if odd.is_empty() => text.into_bytes().into(),
        _ => file.into(),
    }
}
