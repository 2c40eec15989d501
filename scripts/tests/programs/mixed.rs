//! A solver that prints in every way, and ends with `exit`. Its input is `1 5 a 2 7 8 true`.

use textcore::*;

mod helper {
    pub fn two() {
        print!(" {}", 2);
    }
}

fn solve() {
    read! { n: usize, edges: [(Index1, Vec<u8>); n], rows: [[u8]; n], is_set: bool }
    outln!(edges, rows);
    out!(1);
    helper::two();
    println!(" 3");
    outln!((0..1).map(|_| is_set), std::net::Ipv4Addr::LOCALHOST);
    out!("last");
    std::process::exit(0);
}

fn main() {
    start(solve);
}
