//! A solver that prints in every way, and ends with `exit`. Its input is `1 5 a 2 7 8 true`.

use std::io::{Write, stdout};
use std::process::exit as end;
use textcore::*;

mod helper {
    use std::*;

    pub fn two() {
        print!(" {}", cmp::max(1, 2));
    }
}

fn main() {
    start(|| {
        read! { n: usize, edges: [(Index1, Vec<u8>); n], rows: [[u8]; n] }
        outln!(edges, rows);
    });
    out!(1);
    stdout().flush().unwrap();
    std::thread::spawn(helper::two).join().unwrap();
    std::println!(" 3");
    read! { is_set: bool }
    outln!((0..1).map(|_| is_set), std::net::Ipv4Addr::LOCALHOST);
    out!("last");
    end(0);
}
