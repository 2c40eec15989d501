//! Takes from std's standard input no more than the current line, so that other code finds the next
//! one there.
//!
//! Under [`buffered`](crate::buffered), the reader gets all the lines that std has ready. But they
//! also stay in std's buffer until the next read, so those that are left over can be given back.

use super::input::{Input, buffer::Reader};
use super::simd::{BLOCK, find};
use std::io::{self, BufRead, Read};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// How many values of [`ReadingAhead`] there are.
static ALLOWANCES: AtomicUsize = AtomicUsize::new(0);

/// The reader has a copy of this many bytes at the start of std's buffer.
static COPIED: AtomicUsize = AtomicUsize::new(0);

pub struct Lines(pub io::Stdin);

impl Read for Lines {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        let mut stdin = self.0.lock();
        stdin.consume(COPIED.load(Relaxed));
        COPIED.store(0, Relaxed);
        let ready = stdin.fill_buf()?;
        let ready = &ready[..ready.len().min(room.len())];
        let may_read_ahead = ALLOWANCES.load(Relaxed) > 0;
        let last = if may_read_ahead { last_line_feed(ready) } else { first_line_feed(ready) };
        let len = last.map_or(ready.len(), |last| last + 1);
        room[..len].copy_from_slice(&ready[..len]);
        if may_read_ahead {
            COPIED.store(len, Relaxed);
        } else {
            stdin.consume(len);
        }
        Ok(len)
    }
}

/// While this lives, the input may be read ahead.
pub struct ReadingAhead(fn() -> Input<'static>);

impl ReadingAhead {
    pub fn begin(input: fn() -> Input<'static>) -> ReadingAhead {
        ALLOWANCES.fetch_add(1, Relaxed);
        ReadingAhead(input)
    }
}

impl Drop for ReadingAhead {
    fn drop(&mut self) {
        // A thread that waits for input has no copy, so this does not wait for that thread.
        if ALLOWANCES.fetch_sub(1, Relaxed) == 1 && COPIED.load(Relaxed) > 0 {
            give_back(&mut self.0().reader.open());
        }
    }
}

/// Takes the whole lines after the current one out of the reader, and leaves only them in std's
/// buffer. Lines are counted and not bytes, since `read_as` may have shortened the reader's copy.
fn give_back(reader: &mut Reader) {
    let stdin = io::stdin();
    let mut stdin = stdin.lock();
    let copied = COPIED.swap(0, Relaxed);
    // With a copy, std's buffer is not empty, and so this does not read.
    let ready = if copied > 0 { stdin.fill_buf().unwrap_or_default() } else { &[] };
    let original = &ready[..copied.min(ready.len())];
    let is_at_line_start = reader.last_consumed() == b'\n';
    let ours = line_starts(reader.unread()).chain(is_at_line_start.then(|| 0));
    // Both texts end at the same place, so their lines pair up from the end.
    let first = ours.zip(line_starts(original).chain([0])).last();
    let (kept, consumed) = match first {
        Some(starts) if original.ends_with(b"\n") => starts,
        _ => (reader.unread().len(), original.len()),
    };
    reader.edit_from(0, |_| kept);
    stdin.consume(consumed);
}

/// The offset after each LF, from the last to the first.
fn line_starts(text: &[u8]) -> impl Iterator<Item = usize> + '_ {
    (1..=text.len()).rev().filter(move |&start| text[start - 1] == b'\n')
}

fn first_line_feed(text: &[u8]) -> Option<usize> {
    // std's buffer has no padding, so its last block is searched byte by byte.
    let padded_len = text.len().saturating_sub(BLOCK);
    find(text, 0..padded_len, |byte| byte == b'\n')
        .or_else(|| (padded_len..text.len()).find(|&at| text[at] == b'\n'))
}

fn last_line_feed(text: &[u8]) -> Option<usize> {
    // The search forwards is the faster one, where one long line fills the text.
    first_line_feed(text).and_then(|_| text.iter().rposition(|&byte| byte == b'\n'))
}
