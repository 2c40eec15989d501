//! The program.

fn main() {
    textcore::run(|input, output| {
        bogart::solve(input, output)?;
        if !input.at_end()? {
            output.flush()?;
            textcore::warn("there are more names than the count says; the rest are ignored");
        }
        Ok(())
    });
}
