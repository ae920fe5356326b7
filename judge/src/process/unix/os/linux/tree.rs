//! Reads the process tree below the supervisor from `/proc`.

use std::collections::HashSet;
use std::ffi::c_int;
use std::fs;
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use crate::model::limits::Size;
use crate::process::unix::os::{Pid, Sample};

/// The supervisor's children, among them every orphan below it, without the `starters`.
pub fn leftovers(starters: &[Pid]) -> Vec<Pid> {
    let supervisor = std::process::id() as Pid;
    children(supervisor, &[supervisor]).into_iter().filter(|pid| !starters.contains(pid)).collect()
}

/// Every process below the supervisor. Parents are read before their children, so the time of
/// a child that is reaped meanwhile is missed once and never counted twice.
pub fn sample(starters: &[Pid]) -> Vec<Sample> {
    let mut pending: Vec<_> = leftovers(starters).into_iter().map(|pid| (pid, None)).collect();
    let mut seen = HashSet::new();
    let mut samples = Vec::new();
    while let Some((pid, family)) = pending.pop() {
        let Some(status) = Status::of(pid).filter(|_| seen.insert(pid)) else { continue };
        let family = family.unwrap_or(status.number(Status::GROUP) as Pid);
        let threads = match status.number(Status::THREADS) {
            1 => vec![pid],
            _ => numbered_entries(&format!("/proc/{pid}/task")),
        };
        let runnable = status.runnable
            || threads.iter().any(|&thread| {
                thread != pid
                    && Status::read(&format!("/proc/{pid}/task/{thread}/stat"))
                        .is_some_and(|status| status.runnable)
            });
        samples.push(Sample {
            pid,
            family,
            cpu: status.time(Status::OWN_TIME),
            children_cpu: status.time(Status::CHILDREN_TIME),
            resident: Size(status.number(Status::RESIDENT) * setting(libc::_SC_PAGESIZE)),
            threads: threads.len(),
            runnable,
        });
        pending.extend(children(pid, &threads).into_iter().map(|pid| (pid, Some(family))));
    }
    samples
}

/// Whether the process sleeps on a timer, rather than waiting for someone else.
pub fn is_napping(pid: Pid) -> bool {
    fs::read_to_string(format!("/proc/{pid}/wchan")).is_ok_and(|call| call.contains("nanosleep"))
}

fn children(parent: Pid, threads: &[Pid]) -> Vec<Pid> {
    /// The lists need CONFIG_PROC_CHILDREN, which most kernels have.
    static LISTED: LazyLock<bool> =
        LazyLock::new(|| Path::new("/proc/thread-self/children").exists());
    if !*LISTED {
        let is_child =
            |pid: &Pid| Status::of(*pid).is_some_and(|s| s.number(Status::PARENT) == parent as u64);
        return numbered_entries("/proc").into_iter().filter(is_child).collect();
    }
    let list = |thread| fs::read_to_string(format!("/proc/{parent}/task/{thread}/children")).ok();
    let lists: String = threads.iter().filter_map(list).collect();
    lists.split_whitespace().filter_map(|pid| pid.parse().ok()).collect()
}

fn numbered_entries(folder: &str) -> Vec<Pid> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect()
}

fn setting(name: c_int) -> u64 {
    // SAFETY: takes no pointers.
    unsafe { libc::sysconf(name) }.max(1) as u64
}

/// A `stat` file. Its fields are numbered as in proc_pid_stat(5).
struct Status {
    runnable: bool,
    from_parent: Vec<u64>,
}

impl Status {
    const PARENT: usize = 4;
    const GROUP: usize = 5;
    const OWN_TIME: usize = 14;
    const CHILDREN_TIME: usize = 16;
    const THREADS: usize = 20;
    const RESIDENT: usize = 24;

    fn of(pid: Pid) -> Option<Self> {
        Self::read(&format!("/proc/{pid}/stat"))
    }

    fn read(path: &str) -> Option<Self> {
        let bytes = fs::read(path).ok()?;
        // The second field is the program's name in parentheses, and may hold anything.
        let after_name = &bytes[memchr::memrchr(b')', &bytes)? + 1..];
        let mut fields = std::str::from_utf8(after_name).ok()?.split_ascii_whitespace();
        // `D` is a wait for the disk or a kernel lock, which a busy machine lengthens too.
        let runnable = matches!(fields.next()?, "R" | "D");
        let numbers = fields.take(Self::RESIDENT).map(|field| field.parse().unwrap_or(0));
        Some(Self { runnable, from_parent: numbers.collect() })
    }

    fn number(&self, field: usize) -> u64 {
        self.from_parent.get(field - Self::PARENT).copied().unwrap_or(0)
    }

    /// User time is in `field`, and system time in the next.
    fn time(&self, field: usize) -> Duration {
        let ticks = self.number(field) + self.number(field + 1);
        Duration::from_millis(ticks * 1000 / setting(libc::_SC_CLK_TCK))
    }
}
