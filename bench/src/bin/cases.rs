//! Writes each benchmark's input and answer into a folder, as `PROBLEM/SHAPE.in` and `.ans`.

use std::{fs, io, path::PathBuf};

fn main() -> io::Result<()> {
    let folder = std::env::args_os().nth(1).ok_or(io::Error::other("usage: cases FOLDER"))?;
    for case in bench::cases() {
        let path = PathBuf::from(&folder).join(case.name());
        fs::create_dir_all(path.with_file_name(""))?;
        fs::write(path.with_extension("in"), case.input)?;
        fs::write(path.with_extension("ans"), case.expected)?;
    }
    Ok(())
}
