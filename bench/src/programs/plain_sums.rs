//! The smallest solver that reads and prints values.

pub fn main() {
    textcore::run(|input, output| {
        for _ in 0..input.read::<usize>()? {
            let (a, b): (i64, i64) = input.read()?;
            output.println(a + b)?;
        }
        Ok(())
    });
}
