//! Finds the first listed pattern that starts at each position of a text, in linear time.
//!
//! An Aho-Corasick automaton tells which patterns end where it stands. This one is built on the
//! reversed patterns and reads the text backwards, so it tells which of them start there.
//!
//! ```text
//! patterns  0: ab   1: abc   2: bc
//! text      x a b c a b
//! state     · abc bc c ab b    the longest end of a pattern that starts here
//! first     · 0   2  · 0  ·    the first listed pattern that this state starts with
//! ```

use super::endings::Endings;

/// A position in the table of states.
type Id = u32;

/// The state of the empty string.
const ROOT: Id = 0;

/// This is greater than the index of any pattern.
const NO_PATTERN: u32 = u32::MAX;

/// The key of a slot that holds no state.
const VACANT: u64 = u64::MAX;

/// A string that some pattern ends with.
#[derive(Clone, Copy)]
struct State {
    /// What [`key`] makes of the rest of this string and its first byte, or else [`VACANT`].
    key: u64,
    /// The longest shorter state that this string starts with.
    fallback: Id,
    /// The first listed pattern that this string starts with.
    first: u32,
}

#[derive(Clone)]
pub struct Automaton {
    /// A hash table with linear probing, in which each state is found by its key.
    states: Vec<State>,
    endings: Endings,
}

impl Automaton {
    /// Returns `None` if a pattern is empty, or if the states could not be numbered.
    pub fn new(patterns: &[&[u8]]) -> Option<Automaton> {
        let total: usize = patterns.iter().map(|pattern| pattern.len()).sum();
        if total > 1 << 30 || patterns.iter().any(|pattern| pattern.is_empty()) {
            return None;
        }
        // Searches in a small table should end at once, while a large one should save memory.
        let slots = total + total / 2 + (32 * total).min(1 << 14) + 2;
        let empty = State { key: VACANT, fallback: ROOT, first: NO_PATTERN };
        let mut automaton =
            Automaton { states: vec![empty; slots], endings: Endings::new(patterns) };

        // All patterns grow by one byte in each round, so that the shorter states are finished.
        let mut growing: Vec<_> = (0..).zip(patterns).map(|(i, &rest)| (i, rest, ROOT)).collect();
        while !growing.is_empty() {
            for (index, rest, id) in &mut growing {
                *id = automaton.extend(*id, rest[rest.len() - 1]);
                *rest = &rest[..rest.len() - 1];
                if rest.is_empty() {
                    let state = &mut automaton.states[*id as usize];
                    state.first = state.first.min(*index);
                }
            }
            growing.retain(|(_, rest, _)| !rest.is_empty());
        }
        Some(automaton)
    }

    /// Returns the state that is `byte` followed by the state `id`, and adds it if it is new.
    fn extend(&mut self, id: Id, byte: u8) -> Id {
        let slot = self.slot(id, byte);
        if self.states[slot].key == VACANT {
            let shorter = self.states[id as usize].fallback;
            let fallback = if id == ROOT { ROOT } else { self.step(shorter, byte) };
            let first = self.states[fallback as usize].first;
            self.states[slot] = State { key: key(id, byte), fallback, first };
        }
        slot as Id
    }

    /// The slot that has this key, or else the empty one where it belongs. It is never the root's.
    #[inline]
    fn slot(&self, id: Id, byte: u8) -> usize {
        let mut slot = 1 + hash(key(id, byte), self.states.len() - 1);
        while self.states[slot].key != key(id, byte) && self.states[slot].key != VACANT {
            slot = if slot + 1 < self.states.len() { slot + 1 } else { 1 };
        }
        slot
    }

    /// The longest state that `byte`, followed by the state `id`, starts with.
    #[inline]
    fn step(&self, mut id: Id, byte: u8) -> Id {
        loop {
            let slot = self.slot(id, byte);
            if self.states[slot].key != VACANT {
                return slot as Id;
            } else if id == ROOT {
                return ROOT;
            }
            id = self.states[id as usize].fallback;
        }
    }

    /// Each position at which patterns start, from last to first, with the first listed of them.
    pub fn find_backwards(&self, text: &[u8]) -> Vec<(usize, usize)> {
        let mut matches = Vec::new();
        let mut at = text.len();
        while let Some(end) = self.endings.last_in(&text[..at]) {
            at = end;
            let mut id = ROOT;
            while at > 0 {
                at -= 1;
                id = self.step(id, text[at]);
                match self.states[id as usize].first {
                    _ if id == ROOT => break,
                    NO_PATTERN => {}
                    first => matches.push((at, first as usize)),
                }
            }
        }
        matches
    }
}

fn key(id: Id, byte: u8) -> u64 {
    u64::from(id) << 8 | u64::from(byte)
}

/// Spreads keys evenly over `0..len`, by the top bits of a product with the golden ratio.
fn hash(key: u64, len: usize) -> usize {
    (((key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) * len as u64) >> 32) as usize
}
