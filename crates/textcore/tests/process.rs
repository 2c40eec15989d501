//! The entry points that own the standard streams. Each test starts itself again as the solver.

mod support;

use std::io::{Write, stdin};
use std::process::{Command, Stdio, exit};
use std::{env, fmt, net::Ipv4Addr, sync::mpsc, thread};
use support::manual::{documented_rows, example_of};
use textcore::*;

const IS_SOLVER: &str = "TEXTCORE_IS_SOLVER";

/// The exit status, standard output and standard error of `solver` on the input `text`. `wrapper`
/// is a command that the process is started through.
fn ending(text: &str, wrapper: &[&str], solver: fn()) -> (Option<i32>, String, String) {
    if env::var_os(IS_SOLVER).is_some() {
        println!("START");
        solver();
        exit(0);
    }
    let (own, thread) = (env::current_exe().unwrap(), thread::current());
    let test = thread.name().expect("the name of the test");
    let words = [wrapper, &[own.to_str().unwrap(), test, "--exact", "--nocapture"]].concat();
    let mut command = Command::new(words[0]);
    command.args(&words[1..]).env(IS_SOLVER, "1").stdin(Stdio::piped());
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    (output.status.code(), stdout.split_once("START\n").unwrap().1.into(), stderr)
}

#[test]
fn a_failure_is_one_line_after_the_output() {
    let ending = ending("21", &[], || {
        run(|input, output| {
            output.println(2 * input.read::<u8>()?)?;
            warn("odd");
            Err("two\nlines".into())
        })
    });
    assert_eq!(ending, (Some(1), "42\n".into(), "warning: odd\nerror: two lines\n".into()));
}

/// What `solver` prints for `text`, where it succeeds.
fn printed(text: &str, solver: fn()) -> String {
    let (status, stdout, stderr) = ending(text, &[], solver);
    assert_eq!((status, &*stderr), (Some(0), ""));
    stdout
}

#[test]
fn each_row_of_the_table_for_the_macros() {
    macro_rules! rows {
        ($n:ident $list:ident $bytes:ident $ten_times:ident: $($code:expr,)*) => {
            let printed = printed("", || {
                let ($n, $list, $bytes) = (2, std::collections::BTreeSet::from([2, 1]), *b"ab");
                let $ten_times = |number| 10 * number;
                $($code;)*
            });
            let mut rows = documented_rows("## Output in one line");
            assert_eq!(printed, [$(example_of(&mut rows, stringify!($code))),*].concat());
            assert_eq!(rows, []);
        };
    }
    rows! { n list bytes ten_times:
        outln!(n, "apples"),
        outln!(),
        outln!(list),
        outln!((0..n).map(ten_times)),
        outln!(Ipv4Addr::LOCALHOST),
        outln!(Joined(&list, "\n")),
        outln!(Text(&bytes)),
        outln!(Decimals(0.5, 3)),
        outln!(Index1(n)),
        println!("Case #{}:", n),
    }
}

#[test]
fn collections_print_behind_any_reference_and_with_any_separator() {
    let printed = printed("", || {
        let set = &mut std::collections::BTreeSet::from([2, 1]);
        outln!(set, &*set, set.len());
        let mut numbers = 0..3;
        outln!(&mut numbers, numbers.len());
        let addresses = [Ipv4Addr::BROADCAST; 3];
        outln!(Joined(&addresses[1..], ","), addresses, Joined([0u8; 0], "x"));
        outln!(f64::MIN_POSITIVE.to_string().len(), -f64::MIN_POSITIVE == 0.0, 0.1f32, i128::MIN);
    });
    let address = "255.255.255.255";
    let addresses = format!("{address},{address} {address} {address} {address} ");
    assert_eq!(printed, format!("1 2 1 2 2\n0 1 2 0\n{addresses}\n326 false 0.1 {}\n", i128::MIN));
}

#[test]
#[allow(dead_code, non_upper_case_globals, non_camel_case_types)]
fn no_name_of_the_solvers_matters() {
    const e: u8 = 0;
    static count: u8 = 0;
    enum Own {
        None,
        Some,
        Ok,
        input,
        values,
        standard,
    }
    #[allow(unused_imports)]
    use Own::*;
    struct Default;
    struct Vec;
    mod std {}
    fn drop() {}
    let printed = printed("1 2 3 true x", || {
        read! { n: usize, rows: [[(u16, Index1); n]; n], is_set: bool }
        out!(rows, is_set, "");
        outln!(read!([char; 1]));
    });
    assert_eq!(printed, "2 2 true x\n");
}

#[test]
fn bad_input_to_the_macro_is_one_line_with_both_places() {
    const LINE: u32 = line!() + 4;
    let (status, stdout, stderr) = ending("1\n\nx", &[], || {
        start(|| {
            outln!("so far");
            read! { _: u8, _: [u8] }
        })
    });
    assert_eq!((status, &*stdout, stderr.lines().count()), (Some(1), "so far\n", 1));
    let error = r#"error: expected type usize, found "x" on line 3, read at"#;
    assert!(stderr.starts_with(&format!("{error} {}:{LINE}:", file!())), "{stderr}");
}

#[test]
fn all_ways_to_print_keep_their_order_up_to_an_exit() {
    let ending = ending("", &[], || {
        run(|_, output| {
            out!(1);
            print!("2");
            output.print(3)?;
            println!("4");
            std::io::stdout().write_all(b"5")?;
            out!(6);
            exit(7)
        })
    });
    assert_eq!(ending, (Some(7), "1234\n56".into(), String::new()));
}

/// It reads and prints by itself, in each place where the macros call a solver's code.
struct Nested(u32);

fn next() -> u32 {
    read! { number: u32 }
    number
}

impl Readable for Nested {
    fn read_from(_: &mut Input) -> Result<Nested> {
        Ok(Nested(next() + input().read::<u32>()?))
    }
}

impl fmt::Display for Nested {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        outln!("first", next());
        self.0.fmt(formatter)
    }
}

#[test]
fn calls_may_nest() {
    let printed = printed("1 2 3 4 5 6 7 8", || {
        start(|| {
            let mut outer = input();
            read! { nested: [Nested; next()] }
            outln!(nested, next(), (0..2).map(|_| next()), outer.read::<u32>().unwrap());
        })
    });
    assert_eq!(printed, "first 4\n5 5 6 7 8\n");
}

#[test]
fn a_test_of_bytes_that_reads_too_fails_and_does_not_hang() {
    let (status, stdout, _) = ending("ab", &[], || {
        let _ = input().read_while(|byte| {
            outln!(byte);
            input().at_end().unwrap()
        });
    });
    assert_eq!((status, stdout.lines().next()), (Some(101), Some("97")));
}

#[test]
fn threads_read_whole_declarations_and_print_whole_lines() {
    let text = String::from_iter((0..4000).map(|n| format!("{n} {n} {n}\n")));
    let printed = printed(&text, || {
        let copy_lines = || {
            for _ in 0..1000 {
                read! { a: u32, rest: [String; 2] }
                outln!(a, rest);
            }
        };
        for thread in [(); 4].map(|()| thread::spawn(copy_lines)) {
            thread.join().unwrap();
        }
    });
    let mut lines = Vec::from_iter(printed.lines());
    lines.sort_by_key(|line| (line.len(), *line));
    assert!(lines.into_iter().eq(text.lines()));
}

fn line_of_std() -> String {
    let mut line = String::new();
    stdin().read_line(&mut line).unwrap();
    line.trim_end().into()
}

#[test]
fn std_gets_the_next_line_and_the_macro_goes_on_after_it() {
    let long = "9 ".repeat(10_000);
    let printed = printed(&format!("1 2\r\nfor std\n{long}\n3\nlast\n"), || {
        read! { a: u8 }
        let first = line_of_std();
        read! { b: u8, nines: [u8; 10_000], c: u8 }
        outln!(a, first, b, nines.len(), c, line_of_std());
    });
    assert_eq!(printed, "1 for std 2 10000 3 last\n");
}

#[test]
fn what_has_been_read_ahead_goes_back_to_std() {
    let text =
        "1\nfor std\na b\nc rest\nalso\n\u{a0}x  y\n#\nlast\n2\n".to_string() + &"3\n".repeat(9000);
    let printed = printed(&text, || {
        run(|input, output| {
            let buffering = buffered();
            output.println(input.read::<u8>()?)?;
            drop(buffering);
            println!("{}", line_of_std());
            suffix_tokens(input, output, b"!", 3)?;
            output.println((input.read::<String>()?, line_of_std()))?;
            Squeeze::blanks().until_line(b"#").run(input, output)?;
            output.println((line_of_std(), input.read_all::<u32>()?.iter().sum::<u32>()))
        })
    });
    assert_eq!(printed, "1\nfor std\na!b!c!rest also\nx y\nlast 27002\n");
}

#[test]
fn the_output_waits_until_the_outermost_guard_ends() {
    let printed = printed("", || {
        print!("0");
        let outer = buffered();
        out!(2);
        drop(buffered());
        println!("1");
        drop(outer);
        out!(3);
        println!("4");
    });
    assert_eq!(printed, "01\n234\n");
}

/// It takes the two streams in one order to be read, and in the other to be printed.
struct Crossing;

impl Readable for Crossing {
    fn read_from(input: &mut Input) -> Result<Crossing> {
        outln!(input.read::<u32>()?);
        Ok(Crossing)
    }
}

impl Printable for Crossing {
    fn print_to(&self, output: &mut Output) -> Result {
        output.print(next())
    }
}

#[test]
fn threads_may_take_the_streams_in_either_order() {
    let printed = printed(&"7\n".repeat(6000), || {
        let printer = thread::spawn(|| (0..3000).for_each(|_| outln!(Crossing)));
        read! { _: [Crossing; 3000] }
        printer.join().unwrap();
    });
    assert_eq!(printed, "7\n".repeat(6000));
}

#[test]
fn a_thread_that_has_the_input_lets_another_print() {
    let printed = printed("1", || {
        let (has_the_input, news) = mpsc::channel();
        // It never lets go of the input.
        let wait = move |_| -> bool {
            has_the_input.send(()).unwrap();
            loop {
                thread::park();
            }
        };
        thread::spawn(|| drop(input().read_while(wait)));
        news.recv().unwrap();
        outln!("done");
    });
    assert_eq!(printed, "done\n");
}

#[cfg(target_os = "linux")]
#[allow(clippy::incompatible_msrv, reason = "tests use current Rust")]
mod with_limited_address_space {
    use super::{ending, run_deep};
    use std::hint::black_box;

    /// It allows 1.5 GiB.
    const LIMITED: [&str; 4] = ["sh", "-c", "ulimit -v 1572864 && exec \"$@\"", "sh"];

    /// Each level takes at least 64 KiB of the stack.
    fn recurse(depth: u32) -> u32 {
        let frame = [0u8; 1 << 16];
        if depth == 0 { 0 } else { recurse(depth - 1) + u32::from(black_box(&frame)[0] == 0) }
    }

    fn allocate(bytes: usize) -> Option<Vec<u8>> {
        let mut memory = Vec::new();
        black_box(&mut memory).try_reserve(bytes).ok().map(|()| memory)
    }

    #[test]
    fn a_deep_stack_takes_at_most_half() {
        let ending = ending("21", &LIMITED, || {
            run_deep(|input, output| {
                output.println((recurse(20 * input.read::<u32>()?), allocate(600 << 20).is_some()))
            })
        });
        assert_eq!(ending, (Some(0), "420 true\n".into(), String::new()));
    }

    #[test]
    fn without_room_for_a_thread_the_own_stack_serves() {
        let ending = ending("21", &LIMITED, || {
            let mut all = Vec::with_capacity(2048);
            all.extend(std::iter::from_fn(|| allocate(1 << 20)));
            // This leaves enough for the buffers.
            all.pop();
            run_deep(|input, output| output.println(recurse(input.read::<u32>()? / 2)))
        });
        assert_eq!(ending, (Some(0), "10\n".into(), String::new()));
    }
}
