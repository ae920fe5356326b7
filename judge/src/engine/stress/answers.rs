//! Watches whether the reference's answers differ from each other.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::OnceLock;

use xxhash_rust::xxh3::xxh3_64;

#[derive(Default)]
pub struct Answers {
    /// The hashes of the first answer, and of the first line that was not blank.
    first: OnceLock<u64>,
    first_line: OnceLock<u64>,
    has_other: AtomicBool,
    has_other_line: AtomicBool,
}

impl Answers {
    pub fn add(&self, answer: &[u8]) {
        if self.are_varied() {
            return;
        }
        let differs = |first: &OnceLock<u64>, text: &[u8]| {
            let hash = xxh3_64(text);
            *first.get_or_init(|| hash) != hash
        };
        self.has_other.fetch_or(differs(&self.first, answer.trim_ascii()), Relaxed);
        let lines = answer.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
        let mut filled = lines.filter(|line| !line.is_empty());
        self.has_other_line.fetch_or(filled.any(|line| differs(&self.first_line, line)), Relaxed);
    }

    pub fn are_all_blank(&self) -> bool {
        self.first.get().is_some() && self.first_line.get().is_none()
    }

    /// Answers that only repeat one line, once for each test, are not varied.
    pub fn are_varied(&self) -> bool {
        self.has_other.load(Relaxed) && self.has_other_line.load(Relaxed)
    }
}
