//! Records what a solution and its interactor say to each other.

use std::time::{Duration, Instant};

use super::Tail;

/// The two sides of an interaction.
pub const SOLUTION: usize = 0;
pub const INTERACTOR: usize = 1;

/// An endless dialogue costs the solution almost no CPU time where the two sides have to wait for
/// a core, and is never blocked. So one of at least these many turns ends after these many times
/// the wall-clock limit, not counting the interactor's own work.
const MANY_TURNS: u64 = 200;
const DIALOGUE_FACTOR: u32 = 3;

/// The end of what was said, each line marked `<` if the solution read it and `>` if it wrote it.
#[derive(Default)]
pub struct Transcript {
    tail: Tail,
    speaker: usize,
    /// How often the speaker has changed.
    turns: u64,
    last_turn: Option<Instant>,
}

impl Transcript {
    const KEPT: usize = 1024;

    pub fn note(&mut self, side: usize, bytes: &[u8]) {
        let recent = &bytes[bytes.len().saturating_sub(Self::KEPT)..];
        for piece in recent.split_inclusive(|&byte| byte == b'\n') {
            let text = &mut self.tail.bytes;
            let mid_line = text.last().is_some_and(|&byte| byte != b'\n');
            if !mid_line || self.speaker != side {
                text.extend(mid_line.then_some(b'\n'));
                text.extend(if side == SOLUTION { b"> " } else { b"< " });
            }
            text.extend(piece);
            if self.speaker != side {
                (self.turns, self.last_turn) = (self.turns + 1, Some(Instant::now()));
            }
            self.speaker = side;
        }
        self.tail.keep(Self::KEPT);
    }

    /// Whether a dialogue that began at `started` has gone on for too long.
    pub fn is_endless(&self, started: Instant, wall: Duration, interactor_cpu: Duration) -> bool {
        self.turns >= MANY_TURNS && started.elapsed() > wall * DIALOGUE_FACTOR + interactor_cpu
    }

    /// Whether a long dialogue was still going on a moment ago, so that it was no deadlock.
    pub fn was_talking(&self, wall: Duration) -> bool {
        self.turns >= MANY_TURNS && self.last_turn.is_some_and(|turn| turn.elapsed() < wall / 4)
    }

    pub fn finish(self) -> Vec<u8> {
        let cut: &[u8] = if self.tail.dropped > 0 { "…".as_bytes() } else { &[] };
        [cut, &self.tail.bytes].concat()
    }
}
