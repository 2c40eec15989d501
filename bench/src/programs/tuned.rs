//! Sums of pairs in the style of the fastest submissions: the input is mapped and trusted, digits
//! are parsed eight at a time with no checks, and written four at a time from a table.

#![allow(unsafe_code)]

use std::fs::File;
use std::io::{Result, Write};
use std::os::fd::AsFd;

const OUTPUT_BYTES: usize = 64 * 1024;
const POWERS_OF_TEN: [u64; 8] = [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000];

static FOUR_DIGITS: [[u8; 4]; 10_000] = {
    let mut table = [[0; 4]; 10_000];
    let mut n = 0;
    while n < table.len() {
        let digits = [n / 1000, n / 100 % 10, n / 10 % 10, n % 10];
        let mut i = 0;
        while i < 4 {
            table[n][i] = b'0' + digits[i] as u8;
            i += 1;
        }
        n += 1;
    }
    table
};

unsafe extern "C" {
    fn mmap(at: *mut u8, len: usize, access: i32, flags: i32, fd: i32, offset: i64) -> *const u8;
}

/// The position in the input.
struct Reader(*const u8);

impl Reader {
    fn map_standard_input() -> Result<Reader> {
        const READ: i32 = 1;
        const PRIVATE: i32 = 2;
        const POPULATE: i32 = if cfg!(target_os = "linux") { 0x8000 } else { 0 };
        let len = File::from(std::io::stdin().as_fd().try_clone_to_owned()?).metadata()?.len();
        // SAFETY: a new mapping touches no memory that is in use.
        let text =
            unsafe { mmap(std::ptr::null_mut(), len as usize, READ, PRIVATE | POPULATE, 0, 0) };
        Ok(Reader(text))
    }

    #[inline(always)]
    fn integer<const SIGNED: bool>(&mut self) -> i64 {
        // SAFETY: the benchmark's input is valid, and does not end within a word of a page's end.
        unsafe {
            let is_negative = SIGNED && *self.0 == b'-';
            self.0 = self.0.add(usize::from(is_negative));
            let mut value = 0;
            loop {
                let word = self.0.cast::<u64>().read_unaligned();
                // Digits have bit 4 set, and the space and LF do not.
                let separators = !word & 0x1010_1010_1010_1010;
                if separators == 0 {
                    value = value * 100_000_000 + eight_digits(word);
                    self.0 = self.0.add(8);
                    continue;
                }
                let count = separators.trailing_zeros() as usize / 8;
                value = value * POWERS_OF_TEN[count] + eight_digits(word << (56 - 8 * count) << 8);
                self.0 = self.0.add(count + 1);
                return if is_negative { -(value as i64) } else { value as i64 };
            }
        }
    }
}

#[inline(always)]
fn eight_digits(word: u64) -> u64 {
    let pairs = (word & 0x0f0f_0f0f_0f0f_0f0f).wrapping_mul(10 << 8 | 1) >> 8;
    let fours = (pairs & 0x00ff_00ff_00ff_00ff).wrapping_mul(100 << 16 | 1) >> 16;
    (fours & 0x0000_ffff_0000_ffff).wrapping_mul(10_000 << 32 | 1) >> 32
}

/// The position in the output's buffer, which has room for a line.
struct Writer(*mut u8);

impl Writer {
    /// Stores a word, of which `len` bytes count.
    #[inline(always)]
    fn put(&mut self, word: u64, len: usize) {
        // SAFETY: the buffer is emptied while it still has room for the longest line and a word.
        unsafe {
            self.0.cast::<u64>().write_unaligned(word);
            self.0 = self.0.add(len);
        }
    }

    #[inline(always)]
    fn first_group(&mut self, group: u64) {
        let text = eight_characters(group);
        let zeros = (text & 0x0f0f_0f0f_0f0f_0f0f | 1 << 56).trailing_zeros() as usize / 8;
        self.put(text >> (8 * zeros), 8 - zeros);
    }

    #[inline(always)]
    fn line<const SIGNED: bool>(&mut self, number: i64) {
        const GROUP: u64 = 100_000_000;
        if SIGNED {
            self.put(b'-'.into(), usize::from(number < 0));
        }
        let magnitude = if SIGNED { number.unsigned_abs() } else { number as u64 };
        if magnitude < GROUP {
            self.first_group(magnitude);
        } else {
            if magnitude < GROUP * GROUP {
                self.first_group(magnitude / GROUP);
            } else {
                self.first_group(magnitude / GROUP / GROUP);
                self.put(eight_characters(magnitude / GROUP % GROUP), 8);
            }
            self.put(eight_characters(magnitude % GROUP), 8);
        }
        self.put(b'\n'.into(), 1);
    }
}

#[inline(always)]
fn eight_characters(group: u64) -> u64 {
    let four = |n: u32| u64::from(u32::from_le_bytes(FOUR_DIGITS[n as usize]));
    four(group as u32 / 10_000) | four(group as u32 % 10_000) << 32
}

fn sums<const SIGNED: bool>() -> Result<()> {
    let mut stdout = File::from(std::io::stdout().as_fd().try_clone_to_owned()?);
    let mut reader = Reader::map_standard_input()?;
    let mut buffer = vec![0; OUTPUT_BYTES + 64];
    let mut len = 0;
    for _ in 0..reader.integer::<false>() {
        let start = buffer[len..].as_mut_ptr();
        let mut writer = Writer(start);
        writer.line::<SIGNED>(reader.integer::<SIGNED>() + reader.integer::<SIGNED>());
        len += writer.0.addr() - start.addr();
        if len >= OUTPUT_BYTES {
            stdout.write_all(&buffer[..OUTPUT_BYTES])?;
            buffer.copy_within(OUTPUT_BYTES..len, 0);
            len -= OUTPUT_BYTES;
        }
    }
    stdout.write_all(&buffer[..len])
}

/// A submission knows from its statement whether there are signs. This is told by an argument.
pub fn main() -> Result<()> {
    if std::env::args().any(|argument| argument == "signed") {
        sums::<true>()
    } else {
        sums::<false>()
    }
}
