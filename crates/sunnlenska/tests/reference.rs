//! The solver against a plain reading of its rules.

#[path = "../../textcore/tests/support/mod.rs"]
mod support;

use support::{replaced, seeded, sources};

const PIECES: &[&[u8]] = &[
    b"flatbaka",
    b"bauk",
    b"Flatbaka",
    b"Bauk",
    b"flatbak",
    b"flat",
    b"bau",
    b"bayk",
    b"flatbaya",
    b"a",
    b"uk",
    b"k",
    b"y",
    b"KY",
    b" ",
];

proptest::proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn agrees_with_the_reference(source in sources(PIECES)) {
        let rules: [(&[u8], &[u8]); 4] =
            [(b"flatbaka", b"petsa"), (b"bauk", b"dos"), (b"k", b"g"), (b"y", b"u")];
        source.check(sunnlenska::solve, &replaced(&source.spaced(), &rules), Ok(()));
    }
}
