//! Writing: `buffer` owns the bytes, and the others build on it in this order.

pub mod buffer;

pub mod stream;

mod integer;

pub mod print;
