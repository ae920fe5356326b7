//! A program that stays alive between requests, and answers each with lines.

use anyhow::Result;

use super::job::Answers;
use super::system::Resident;
use super::{Cancel, Launch, Runner};
use crate::model::limits::Limits;

/// The program is started on first use, and again after it has ended.
pub struct Session(Resident);

impl Session {
    /// `greeting` is what each new process reads first.
    pub fn new(launch: Launch, greeting: &'static [u8], cancel: &Cancel) -> Self {
        Self(Resident::new(launch, greeting, cancel))
    }

    /// Feeds the program `requests`, and waits for these many lines. Each line has `limits` to
    /// itself. The time counts as a run of `host`.
    pub fn exchange(
        &mut self,
        host: &Runner,
        requests: &[&[u8]],
        lines: usize,
        limits: Limits,
    ) -> Result<Answers> {
        let _turn = host.turn(1)?;
        self.0.exchange(host.core, requests, lines, limits)
    }
}
