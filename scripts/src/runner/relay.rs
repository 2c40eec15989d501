//! Carries what one program prints to another, like a pipe that we can look into and close.

use std::io::{Read, Write};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::thread;

/// What the pipes of a judge hold. A speaker that is further ahead than this has to wait.
pub const CAPACITY: usize = 1 << 20;

/// The listener sees the end of its input only after [`close`](Relay::close), so it cannot react to
/// an end that we have not seen yet. Dropping a relay closes it too.
pub struct Relay(Arc<Shared>);

#[derive(Default)]
struct Shared {
    state: Mutex<RelayState>,
    has_changed: Condvar,
}

#[derive(Default)]
struct RelayState {
    /// The bytes that the writing thread has not taken yet.
    waiting: Vec<u8>,
    bytes_heard: usize,
    bytes_delivered: usize,
    speaker_has_ended: bool,
    is_closed: bool,
}

impl RelayState {
    fn is_full(&self) -> bool {
        self.bytes_heard - self.bytes_delivered >= CAPACITY
    }
}

impl Shared {
    fn state(&self) -> MutexGuard<'_, RelayState> {
        self.state.lock().expect("no panic")
    }

    fn update(&self, change: impl FnOnce(&mut RelayState)) {
        change(&mut self.state());
        self.has_changed.notify_all();
    }

    fn wait_until(&self, is_ready: impl Fn(&RelayState) -> bool) -> MutexGuard<'_, RelayState> {
        self.has_changed.wait_while(self.state(), |state| !is_ready(state)).expect("no panic")
    }
}

impl Relay {
    /// `overhear` gets each piece before the listener does.
    pub fn start(
        speaker: impl Read + Send + 'static,
        listener: impl Write + Send + 'static,
        overhear: impl Fn(&[u8]) + Send + 'static,
    ) -> Relay {
        let shared = Arc::<Shared>::default();
        let (for_reader, for_writer) = (shared.clone(), shared.clone());
        thread::spawn(move || hear(speaker, overhear, &for_reader));
        thread::spawn(move || deliver(listener, &for_writer));
        Relay(shared)
    }

    /// Ends the listener's input, once all that the speaker has said is delivered.
    pub fn close(&self) {
        self.0.update(|state| state.is_closed = true);
    }

    pub fn bytes_heard(&self) -> usize {
        self.0.state().bytes_heard
    }

    pub fn is_full(&self) -> bool {
        self.0.state().is_full()
    }

    /// Whether all that the speaker will ever say has been heard.
    pub fn has_heard_all(&self) -> bool {
        self.0.state().speaker_has_ended
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.close();
    }
}

fn hear(mut speaker: impl Read, overhear: impl Fn(&[u8]), shared: &Shared) {
    let mut buffer = vec![0; 1 << 16];
    while let Ok(len @ 1..) = speaker.read(&mut buffer) {
        overhear(&buffer[..len]);
        shared.update(|state| {
            state.waiting.extend(&buffer[..len]);
            state.bytes_heard += len;
        });
        drop(shared.wait_until(|state| !state.is_full()));
    }
    shared.update(|state| state.speaker_has_ended = true);
}

fn deliver(mut listener: impl Write, shared: &Shared) {
    let is_over = |state: &RelayState| state.speaker_has_ended && state.is_closed;
    loop {
        let mut state = shared.wait_until(|state| !state.waiting.is_empty() || is_over(state));
        let bytes = std::mem::take(&mut state.waiting);
        drop(state);
        if bytes.is_empty() {
            return;
        }
        for piece in bytes.chunks(1 << 16) {
            // If the listener has gone, the speaker may still finish in peace.
            let _ = listener.write_all(piece);
            shared.update(|state| state.bytes_delivered += piece.len());
        }
    }
}
