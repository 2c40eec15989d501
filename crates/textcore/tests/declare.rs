//! The macro `read!`.

mod support;

use support::read_everywhere;
use textcore::{Index1, Input, Line, Readable, Result, read};

#[test]
fn lists_and_tuples_nest_with_a_plain_index_at_every_depth() -> Result {
    let text = "2  1 2 7  3 4 8  2 1 5 0  1 2 3 4  6 1 9 x";
    let (edges, lists, grid, deep) = read_everywhere(text, |input| {
        read! {
            from input,
            n: usize,
            edges: [(Index1, Index1, u32); n],
            lists: [[Index1]; n],
            grid: [[u8; n]; n],
            deep: (textcore::Index1, [(Index1, (char,))]),
        }
        Ok((edges, lists, grid, deep))
    })?;
    assert_eq!(edges, [(0, 1, 7), (2, 3, 8)]);
    assert_eq!(lists, [vec![0, 4], vec![]]);
    assert_eq!(grid, [[1, 2], [3, 4]]);
    assert_eq!(deep, (5, vec![(8, ('x',))]));
    Ok(())
}

#[test]
fn any_readable_type_and_any_pattern_serve() -> Result {
    struct Doubled(u8);
    impl Readable for Doubled {
        fn read_from(input: &mut Input) -> Result<Self> {
            Ok(Doubled(2 * input.read::<u8>()?))
        }
    }
    let input = &mut Input::new(&b"4 9 1 ab #. .# 1 cd\nthe end"[..]);
    read!(from input, own: Doubled, _: u8, (a, mut word): (u8, Vec<char>), rows: [Vec<u8>; 2]);
    read!(from input, words: [Vec<u8>], line: Line);
    word.reverse();
    assert_eq!((own.0, a, word, &*line), (8, 1, vec!['b', 'a'], "the end"));
    assert_eq!((rows, words), (vec![b"#.".to_vec(), b".#".to_vec()], vec![b"cd".to_vec()]));
    Ok(())
}

#[test]
fn any_other_type_that_has_from_str_is_parsed() {
    let flags = |text| {
        read_everywhere(text, |input| {
            read!(from input, first: bool, rest: [(Index1, std::num::NonZeroU8)]);
            Ok((first, rest[0].0, rest[0].1.get()))
        })
    };
    assert_eq!(flags("true 1 5 7"), Ok((true, 4, 7)));
    assert_eq!(flags("\nyes").unwrap_err(), r#"expected type bool, found "yes" on line 2"#);
}

#[test]
fn a_count_is_any_integer_and_a_bad_one_is_an_error() {
    let list = |text| {
        read_everywhere(text, |input| {
            read!(from input, n: i64, values: [u8; n - 1]);
            Ok(values)
        })
    };
    assert_eq!(list("3 1 2").unwrap(), [1, 2]);
    assert_eq!(list("\n0\n1").unwrap_err(), "a count is negative or too large");
    assert!(list("9000000000000000000 1").unwrap_err().contains("end of the input"));
}

#[test]
fn empty_lists_are_limited_as_in_read_grid_unless_values_come_between_them() -> Result {
    const MOST: usize = (64 << 20) / std::mem::size_of::<Vec<u8>>();
    let grid = |rows: usize| -> Result<usize> {
        let mut input = Input::new(&b"0"[..]);
        read!(from input, columns: usize, grid: [[u8; columns]; rows]);
        Ok(grid.len())
    };
    for rows in [MOST, MOST + 1, 1_000_000_000] {
        let by_call = Input::new(std::io::empty()).read_grid::<u8>(rows, 0);
        assert_eq!(grid(rows).ok(), (rows == MOST).then(|| rows));
        assert_eq!(by_call.is_ok(), rows == MOST);
    }
    let nested = || -> Result {
        let mut input = Input::new(std::io::empty());
        read!(from input, _: [[([u8; 0],); 100_000]; 100_000]);
        Ok(())
    };
    assert!(nested().unwrap_err().to_string().contains("too many empty lists"));

    let counts = "0\n".repeat(MOST + 1);
    let mut input = Input::new(counts.as_bytes());
    read!(from input, lists: [[u8]; MOST + 1]);
    assert_eq!(lists.len(), MOST + 1);
    Ok(())
}

#[test]
fn an_error_names_the_line_of_the_solver() {
    const LINE: u32 = line!() + 2;
    fn solve(input: &mut Input) -> Result<Vec<(u8, usize)>> {
        read!(from input, n: i8, _: [u8; n], pairs: [(u8, Index1)]);
        Ok(pairs)
    }
    for text in ["-1", "0 x", "0 1 x", "0 1 1 0", ""] {
        let error = solve(&mut Input::new(text.as_bytes())).unwrap_err().to_string();
        assert!(error.contains(&format!("read at {}:{LINE}:", file!())), "{error}");
    }
}

#[test]
fn a_type_alone_is_an_expression_and_a_line_is_a_string() -> Result {
    let input = &mut Input::new(&b"2 ab 1 5 7 x\npea soup\n-1.5 2 3 #.\n"[..]);
    assert_eq!(read!(from input, usize) + 1, 3);
    assert_eq!(read!(from input, Vec<u8>), b"ab");
    assert_eq!(read!(from input, [(Index1, std::num::NonZeroU8)])[0].0, 4);
    read!(from input, mut rest: textcore::Rest, lines: [Line; 1]);
    rest.push('!');
    assert!(rest == "x!" && lines[0].as_str() == "pea soup");
    assert_eq!(read!(from input, (f64, [u8; 2], [char; 2])), (-1.5, vec![2, 3], vec!['#', '.']));
    Ok(())
}

#[test]
fn a_list_of_characters_is_a_series_of_single_ones() {
    let text = "ab".repeat(50) + "\n\n#. þ\u{a0}x\n" + &".".repeat(70) + "\nrest";
    let wanted = Vec::from_iter(text.chars().filter(|it| !it.is_whitespace()));
    for count in [0, 1, 100, 103, 174, 175] {
        let read =
            |input: &mut Input| Ok((read!(from input, [char; count]), input.read::<char>()?));
        support::check(&text, read, Ok((wanted[..count].to_vec(), wanted[count])));
    }
}
