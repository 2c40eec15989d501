//! The solver against a plain reading of its rules.

#[path = "../../textcore/tests/support/mod.rs"]
mod support;

use proptest::prelude::*;
use support::{seeded, sources, tokens};

const PIECES: &[&[u8]] =
    &[b"a\n", b"x_X\n", b"007\r\n", b"twelve_chars\n", b"long", b"1", b"name "];

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn agrees_with_the_reference(mut source in sources(PIECES), surplus in -2..3isize) {
        source.raw.insert(0, b'\n');
        let text = source.spaced();
        let found = tokens(&text).count();
        let count = (found as isize - surplus).max(0) as usize;
        source.raw.splice(0..0, count.to_string().bytes());

        let chat = tokens(&text).take(count).flat_map(|name| [name, b": F\n"].concat());
        let too_few = format!("expected {count} names, found {found}");
        let outcome = if found < count { Err(too_few) } else { Ok(()) };
        source.check(bogart::solve, &chat.collect::<Vec<_>>(), outcome);
    }
}
