//! The back end that works on every Unix: a program is its process group, and `ps` watches it.
//! A descendant that leaves the group is neither measured nor ended.

use std::io::{self, Read};
use std::process::{Command, Stdio};
use std::time::Duration;

use super::exec::{self, Exec};
use super::{checked, reap, Backend, Filtering, Pid, Sample};
use crate::model::limits::Size;

pub struct Groups;

impl Backend for Groups {
    fn start(&mut self, exec: &Exec, kind: Filtering, meanwhile: &dyn Fn()) -> io::Result<Pid> {
        if kind != Filtering::None {
            return Err(io::ErrorKind::Unsupported.into());
        }
        // Its write end closes when the child becomes the program, or exits.
        let (mut over, child_end) = io::pipe()?;
        // SAFETY: the supervisor has one thread, and the child only runs the prepared plan.
        let pid = unsafe {
            match checked(libc::fork())? {
                0 => exec::run(exec.plan.as_ptr()),
                pid => pid,
            }
        };
        drop(child_end);
        meanwhile();
        over.read_to_end(&mut Vec::new())?;
        let (_, result) = exec.result();
        if result.is_err() {
            reap(pid, true);
        }
        result.map(|()| pid)
    }

    fn adopts_orphans(&self) -> bool {
        false
    }

    fn leftovers(&self) -> Vec<Pid> {
        Vec::new()
    }

    /// Low, because `ps` misses children that come and go, whose time looks like waiting.
    fn starvation_factor(&self) -> u32 {
        5
    }

    fn sample(&self, groups: &[Pid]) -> Vec<Sample> {
        let columns = ["pid=", "pgid=", "time=", "rss=", "state="].map(|column| ["-o", column]);
        let mut ps = Command::new("/bin/ps");
        ps.arg("-A").args(columns.as_flattened()).env("LC_ALL", "C").stdin(Stdio::null());
        let listing = ps.output().map(|ps| ps.stdout).unwrap_or_default();
        let listing = String::from_utf8_lossy(&listing);
        listing.lines().filter_map(parse).filter(|sample| groups.contains(&sample.family)).collect()
    }
}

fn parse(line: &str) -> Option<Sample> {
    let mut fields = line.split_whitespace();
    Some(Sample {
        pid: fields.next()?.parse().ok()?,
        family: fields.next()?.parse().ok()?,
        cpu: clock(fields.next()?)?,
        children_cpu: Duration::ZERO,
        resident: Size(fields.next()?.parse::<u64>().ok()? * 1024),
        threads: 1,
        runnable: fields.next()?.starts_with(['R', 'D', 'U']),
    })
}

/// `MM:SS.hh` on macOS, `HH:MM:SS` elsewhere.
fn clock(text: &str) -> Option<Duration> {
    let add = |total: f64, part: &str| Some(total * 60.0 + part.parse::<f64>().ok()?);
    Duration::try_from_secs_f64(text.split(':').try_fold(0.0, add)?).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_listing_of_macos_and_of_procps() {
        let mac = parse("  812   810   1:02.50  20480 R+  ").unwrap();
        assert_eq!((mac.pid, mac.family, mac.runnable), (812, 810, true));
        assert_eq!((mac.cpu, mac.resident), (Duration::from_millis(62_500), Size::from_mib(20)));
        let procps = parse("7 7 01:00:03 4 S").unwrap();
        assert_eq!((procps.cpu, procps.runnable), (Duration::from_secs(3603), false));
    }
}
