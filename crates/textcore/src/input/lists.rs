//! Lists of values. Each is a series of reads, so that its text need not stay in memory. If one of
//! them fails, the values before it have been consumed.

use crate::{Input, Readable, Result};
use std::{cell::Cell, convert::TryInto, mem::size_of, panic::Location};

/// The most bytes that are allocated on the word of a count alone.
const TRUSTED_BYTES: usize = 64 << 20;

/// Empty lists take memory but no input, so the end of the input would not stop a wrong count.
const MOST_EMPTY_LISTS: usize = TRUSTED_BYTES / size_of::<Vec<u8>>();

/// An empty vector with room for `count` values, as far as a count from the input can be trusted.
fn room_for<T>(count: usize) -> Vec<T> {
    Vec::with_capacity(count.min(TRUSTED_BYTES / size_of::<T>().max(1)))
}

/// Where in the buffer a list of `read!` has made its last empty list, and how many it has made
/// there.
#[derive(Default)]
pub struct EmptyLists(Cell<(usize, usize)>);

impl EmptyLists {
    /// The count of a list as a `usize`, and a vector with room for it.
    #[inline]
    #[track_caller]
    pub fn start_list<T>(
        &self,
        count: impl TryInto<usize>,
        input: &Input,
    ) -> Result<(usize, Vec<T>)> {
        let fault = match count.try_into() {
            Ok(count) if count > 0 || self.count_one(input) => return Ok((count, room_for(count))),
            Ok(_) => "there are too many empty lists",
            Err(_) => "a count is negative or too large",
        };
        Err(format!("{}, read at {}", fault, Location::caller()).into())
    }

    /// Returns false if there are too many.
    fn count_one(&self, input: &Input) -> bool {
        let (here, (last, made)) = (input.reader.open().position(), self.0.get());
        self.0.set((here, if here == last { made + 1 } else { 1 }));
        self.0.get().1 <= MOST_EMPTY_LISTS
    }
}

impl Input<'_> {
    /// The next `count` values. Any count is safe: the input ends before the memory does.
    ///
    /// ```
    /// assert_eq!(textcore::Input::new(&b"1 2 3"[..]).read_vec::<u8>(2)?, [1, 2]);
    /// assert!(textcore::Input::new(&b"1 2 3"[..]).read_vec::<u8>(usize::MAX).is_err());
    /// # textcore::Result::<()>::Ok(())
    /// ```
    #[inline]
    #[track_caller]
    pub fn read_vec<T: Readable>(&mut self, count: usize) -> Result<Vec<T>> {
        let _turn = self.reader.turn();
        let mut values = room_for(count);
        T::read_into(self, &mut values, count)?;
        Ok(values)
    }

    /// The next `rows` times `columns` values, row by row.
    ///
    /// ```
    /// let mut input = textcore::Input::new(&b"1 2\n3 4\n#.\n.#\n"[..]);
    /// assert_eq!(input.read_grid::<u8>(2, 2)?, [[1, 2], [3, 4]]);
    /// assert_eq!(input.read_grid::<char>(2, 2)?, [['#', '.'], ['.', '#']]);
    /// # textcore::Result::<()>::Ok(())
    /// ```
    #[track_caller]
    pub fn read_grid<T: Readable>(&mut self, rows: usize, columns: usize) -> Result<Vec<Vec<T>>> {
        if columns == 0 && rows > MOST_EMPTY_LISTS {
            return Err("the grid has too many empty rows".into());
        }
        let mut grid = Vec::new();
        for _ in 0..rows {
            grid.push(self.read_vec(columns)?);
        }
        Ok(grid)
    }

    /// All the values up to the end of the input, where a part of one is an error.
    ///
    /// ```
    /// let pairs: Vec<(u8, char)> = textcore::Input::new(&b"1 a\n2 b\n\n"[..]).read_all()?;
    /// assert_eq!(pairs, [(1, 'a'), (2, 'b')]);
    /// # textcore::Result::<()>::Ok(())
    /// ```
    #[track_caller]
    pub fn read_all<T: Readable>(&mut self) -> Result<Vec<T>> {
        let mut values = Vec::new();
        while T::is_next(self)? {
            values.push(self.read()?);
        }
        Ok(values)
    }
}
