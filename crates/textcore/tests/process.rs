//! The entry points that own the standard streams. Each test starts itself again as the solver.

use std::process::{Command, Stdio};
use std::{env, io::Write};

const IS_SOLVER: &str = "TEXTCORE_IS_SOLVER";

/// The exit status, standard output and standard error of `solver` on the input `21`. `test` is the
/// name of the caller, and `wrapper` is a command that the process is started through.
fn ending(test: &str, wrapper: &[&str], solver: fn()) -> (Option<i32>, String, String) {
    if env::var_os(IS_SOLVER).is_some() {
        println!("START");
        solver();
        std::process::exit(0);
    }
    let own = env::current_exe().unwrap();
    let words = [wrapper, &[own.to_str().unwrap(), test, "--exact", "--nocapture"]].concat();
    let mut command = Command::new(words[0]);
    command.args(&words[1..]).env(IS_SOLVER, "1").stdin(Stdio::piped());
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"21").unwrap();
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    (output.status.code(), stdout.split_once("START\n").unwrap().1.into(), stderr)
}

#[test]
fn a_failure_is_one_line_after_the_output() {
    let ending = ending("a_failure_is_one_line_after_the_output", &[], || {
        textcore::run(|input, output| {
            output.println(2 * input.read::<u8>()?)?;
            textcore::warn("odd");
            Err("two\nlines".into())
        })
    });
    assert_eq!(ending, (Some(1), "42\n".into(), "warning: odd\nerror: two lines\n".into()));
}

#[cfg(target_os = "linux")]
#[allow(clippy::incompatible_msrv, reason = "tests use current Rust")]
mod with_limited_address_space {
    use super::ending;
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
        let test = "with_limited_address_space::a_deep_stack_takes_at_most_half";
        let ending = ending(test, &LIMITED, || {
            textcore::run_deep(|input, output| {
                output.println((recurse(20 * input.read::<u32>()?), allocate(600 << 20).is_some()))
            })
        });
        assert_eq!(ending, (Some(0), "420 true\n".into(), String::new()));
    }

    #[test]
    fn without_room_for_a_thread_the_own_stack_serves() {
        let test = "with_limited_address_space::without_room_for_a_thread_the_own_stack_serves";
        let ending = ending(test, &LIMITED, || {
            let mut all = Vec::with_capacity(2048);
            all.extend(std::iter::from_fn(|| allocate(1 << 20)));
            // This leaves enough for the buffers.
            all.pop();
            textcore::run_deep(|input, output| output.println(recurse(input.read::<u32>()? / 2)))
        });
        assert_eq!(ending, (Some(0), "10\n".into(), String::new()));
    }
}
