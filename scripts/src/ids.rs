//! Lists whose positions have types of their own, so that a crate's number cannot be taken for a
//! file's.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

/// A position in a [`List`].
pub trait Id: Copy {
    fn at(position: usize) -> Self;
    fn position(self) -> usize;
}

/// Declares a type of [`Id`].
macro_rules! id_type {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(usize);

        impl $crate::ids::Id for $name {
            fn at(position: usize) -> $name {
                $name(position)
            }

            fn position(self) -> usize {
                self.0
            }
        }
    };
}
pub(crate) use id_type;

/// Values that are only ever added, each found by an id of type `I`.
pub struct List<I, T> {
    values: Vec<T>,
    id: PhantomData<I>,
}

impl<I: Id, T> List<I, T> {
    pub fn len(&self) -> usize {
        self.values.len()
    }

    /// The id that the next value will get.
    pub fn next_id(&self) -> I {
        I::at(self.values.len())
    }

    pub fn push(&mut self, value: T) -> I {
        let id = self.next_id();
        self.values.push(value);
        id
    }

    /// The ids from `first` to the end.
    pub fn ids_from(&self, first: I) -> impl Iterator<Item = I> + use<I, T> {
        (first.position()..self.values.len()).map(I::at)
    }

    pub fn iter(&self) -> impl Iterator<Item = (I, &T)> {
        (0..).map(I::at).zip(&self.values)
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.values.iter()
    }
}

impl<I, T> Default for List<I, T> {
    fn default() -> Self {
        List { values: Vec::new(), id: PhantomData }
    }
}

impl<I, T> FromIterator<T> for List<I, T> {
    fn from_iter<V: IntoIterator<Item = T>>(values: V) -> Self {
        List { values: values.into_iter().collect(), id: PhantomData }
    }
}

impl<I: Id, T> Index<I> for List<I, T> {
    type Output = T;

    fn index(&self, id: I) -> &T {
        &self.values[id.position()]
    }
}

impl<I: Id, T> IndexMut<I> for List<I, T> {
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.values[id.position()]
    }
}
