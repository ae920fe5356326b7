//! Runs a solution against an interactor, and finds out which of them failed first.
//!
//! As on Unix, the judge carries every byte between the two, and keeps a crash of the solution from
//! the interactor. If that still rejects, the crash was not the cause.

use std::os::windows::io::AsHandle;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::monitor::{Event, Monitor};
use super::pipes;
use super::scratch::ScratchFolder;
use crate::model::limits::Limit;
use crate::process::transcript::{Transcript, INTERACTOR, SOLUTION};
use crate::process::{Ending, Launch, Outcome, Output, Stream};

/// A dying process closes its pipes first, so one that still runs gets this long to end.
const TIME_TO_END: Duration = Duration::from_millis(200);

/// After the solution has crashed, an interactor that uses no CPU for this long is waiting for it.
const TIME_TO_REJECT: Duration = Duration::from_secs(1);

pub fn run(
    mut monitor: Monitor,
    scratch: &mut ScratchFolder,
    solution: &Launch,
    interactor: &Launch,
    accepts: i32,
) -> Result<[Outcome; 2]> {
    let mut start = |launch| -> Result<_> {
        let (stdin, to) = pipes::feed()?;
        monitor.start(launch, stdin.as_handle(), scratch).map(|()| Some(to))
    };
    // Where each side's output goes, and when that output ended.
    let [to_solution, to_interactor] = [start(solution)?, start(interactor)?];
    let (mut links, mut closed) = ([to_interactor, to_solution], [None::<Instant>; 2]);
    let (mut transcript, started) = (Transcript::default(), Instant::now());
    let (mut last_activity, mut interactor_cpu) = (started, Duration::ZERO);
    let mut was_talking = false;
    while !monitor.is_finished() {
        match monitor.next()? {
            Event::Wrote(side, Stream::Stdout, piece) if piece.is_empty() => {
                closed[side] = Some(Instant::now());
            }
            Event::Wrote(side, Stream::Stdout, piece) => {
                transcript.note(side, &piece);
                // The other side may have ended.
                let _ = links[side].as_ref().map(|link| link.send(piece));
                last_activity = Instant::now();
            }
            Event::Exited(..) => last_activity = Instant::now(),
            Event::Wrote(..) | Event::Sampled => {}
        }
        let trees = &mut monitor.trees;
        if trees[INTERACTOR].counted_cpu > interactor_cpu {
            (last_activity, interactor_cpu) = (Instant::now(), trees[INTERACTOR].counted_cpu);
        }
        for (side, success) in [(SOLUTION, 0), (INTERACTOR, accepts)] {
            // Under Kattis's protocol, which alone accepts with another status than 0, a solution
            // that closes its stdout has not ended: it may yet crash or run out of time.
            let is_held = side == SOLUTION && accepts != 0;
            let passes_on_end = |closed: Instant| match trees[side].ending() {
                Some(ending) => ending == Ending::Exited(success),
                None => !is_held && closed.elapsed() > TIME_TO_END,
            };
            if closed[side].is_some_and(passes_on_end) {
                links[side] = None;
            }
        }
        if transcript.is_endless(started, solution.limits.wall, interactor_cpu) {
            trees[SOLUTION].stop(Ending::Exceeded(Limit::Dialogue));
        }
        let is_decided = match (trees[SOLUTION].ending(), trees[INTERACTOR].ending()) {
            (Some(Ending::Exceeded(_)), None) => true,
            (None, Some(ending)) => ending != Ending::Exited(accepts),
            (Some(ending), None) => {
                ending != Ending::SUCCESS && last_activity.elapsed() > TIME_TO_REJECT
            }
            _ => false,
        };
        if is_decided {
            was_talking = transcript.was_talking(solution.limits.wall);
            trees.iter_mut().for_each(|tree| tree.stop(Ending::Stopped));
        }
    }
    let mut outcome = monitor.trees[SOLUTION].outcome(Output::Short(transcript.finish()));
    // Short waits that add up to the wall-clock limit are no deadlock.
    if was_talking && outcome.ending == Ending::Exceeded(Limit::Wall) {
        outcome.ending = Ending::Exceeded(Limit::Dialogue);
    }
    Ok([outcome, monitor.trees[INTERACTOR].outcome(Output::Short(Vec::new()))])
}
