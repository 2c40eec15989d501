//! Runs the solver on the standard streams.

fn main() {
    textcore::run(emoticons::solve);
}
