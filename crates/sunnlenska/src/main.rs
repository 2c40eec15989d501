//! The program.

fn main() {
    textcore::run(sunnlenska::solve);
}
