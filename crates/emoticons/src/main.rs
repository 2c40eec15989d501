//! The program.

fn main() {
    textcore::run(emoticons::solve);
}
