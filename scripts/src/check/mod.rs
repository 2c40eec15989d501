//! Decides whether an output is right, and says why not.

pub mod compare;
pub mod difference;
pub mod helper;
pub mod outside;
pub mod verdict;
