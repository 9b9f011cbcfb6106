//! Messages to and from Python, which are lists of 64-bit words.
//! `devils_widget/solver/packing.py` is the other end.

/// Takes the words of a message in order. A message that is too short is a fault, and panics.
pub struct Reader<'a>(std::slice::Iter<'a, i64>);

impl<'a> Reader<'a> {
    pub fn new(words: &'a [i64]) -> Self {
        Self(words.iter())
    }

    pub fn read<T: Read>(&mut self) -> T {
        T::read(self)
    }

    pub fn is_at_end(&self) -> bool {
        self.0.len() == 0
    }
}

pub trait Read {
    fn read(words: &mut Reader) -> Self;
}

impl Read for i64 {
    fn read(words: &mut Reader) -> Self {
        *words.0.next().expect("the message is too short")
    }
}

macro_rules! read_as_one_word {
    ($($number:ty),*) => {$(
        impl Read for $number {
            fn read(words: &mut Reader) -> Self {
                i64::read(words).try_into().expect("a number is out of range")
            }
        }
    )*};
}
read_as_one_word!(u8, u16, i32, u32, u64, usize);

impl Read for bool {
    fn read(words: &mut Reader) -> Self {
        i64::read(words) != 0
    }
}

/// A list comes after its length.
impl<T: Read> Read for Vec<T> {
    fn read(words: &mut Reader) -> Self {
        (0..usize::read(words)).map(|_| words.read()).collect()
    }
}

/// A list of none or one.
impl<T: Read> Read for Option<T> {
    fn read(words: &mut Reader) -> Self {
        bool::read(words).then(|| words.read())
    }
}

impl<A: Read, B: Read> Read for (A, B) {
    fn read(words: &mut Reader) -> Self {
        (words.read(), words.read())
    }
}

/// Declares a struct that a message gives field by field, in order.
macro_rules! message {
    ($(#[$about:meta])* pub struct $name:ident {
        $($(#[$note:meta])* pub $field:ident: $type:ty,)*
    }) => {
        $(#[$about])*
        pub struct $name { $($(#[$note])* pub $field: $type,)* }

        impl $crate::wire::Read for $name {
            fn read(words: &mut $crate::wire::Reader) -> Self {
                Self { $($field: words.read(),)* }
            }
        }
    };
}
pub(crate) use message;

#[derive(Default)]
pub struct Writer(pub Vec<i64>);

impl Writer {
    pub fn word(&mut self, word: impl Into<i64>) {
        self.0.push(word.into());
    }

    pub fn count(&mut self, count: usize) {
        self.0.push(count as i64);
    }

    pub fn list<T: Copy + Into<i64>>(&mut self, items: &[T]) {
        self.count(items.len());
        self.0.extend(items.iter().map(|&item| item.into()));
    }
}
