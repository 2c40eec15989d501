//! Reading: `buffer` owns the bytes, and the others build on it in this order.

pub mod buffer;

mod clean;
mod decode;

pub mod stream;

mod tokens;

mod integer;

pub mod read;
