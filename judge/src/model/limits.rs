//! What a program may use, and what it used.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// An amount of memory or output.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Size(pub u64);

impl Size {
    pub const fn from_mib(mib: u64) -> Self {
        Self(mib << 20)
    }

    pub fn kib(self) -> u64 {
        self.0 >> 10
    }

    pub fn mib(self) -> f64 {
        self.0 as f64 / f64::from(1 << 20)
    }

    /// A limit that a user wrote, in MiB.
    pub fn limit(mib: f64) -> Result<Self, String> {
        if (0.001..=1e7).contains(&mib) {
            Ok(Self((mib * f64::from(1 << 20)) as u64))
        } else {
            Err("expected a number of MiB from 0.001 to 10000000".into())
        }
    }
}

/// A time that a user wrote, in seconds.
pub fn seconds(seconds: f64) -> Result<Duration, String> {
    if (0.001..=1e6).contains(&seconds) {
        Ok(Duration::from_secs_f64(seconds))
    } else {
        Err("expected a number of seconds from 0.001 to 1000000".into())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Limits {
    /// CPU time of the whole process tree.
    pub cpu: Duration,
    /// Time spent running or blocked. Waiting for a busy CPU does not count.
    pub wall: Duration,
    /// Peak resident memory of the largest process or, in the sandbox, of all together.
    pub memory: Size,
    pub output: Size,
}

impl Limits {
    /// For generators, validators, checkers and interactors.
    pub const HELPER: Self = Self {
        cpu: Duration::from_secs(10),
        wall: Duration::from_secs(10),
        memory: Size::from_mib(2048),
        output: Size::from_mib(1024),
    };

    /// For compilers and Cargo.
    pub const BUILD: Self = Self {
        cpu: Duration::from_secs(1800),
        wall: Duration::from_secs(1800),
        memory: Size::from_mib(8192),
        output: Size::from_mib(256),
    };

    /// The same limits with this CPU time, and the wall-clock limit that goes with it.
    pub fn with_cpu(self, cpu: Duration) -> Self {
        Self { cpu, wall: 2 * cpu + Duration::from_secs(1), ..self }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self { memory: Size::from_mib(256), output: Size::from_mib(64), ..Self::HELPER }
            .with_cpu(Duration::from_secs(2))
    }
}

/// One of the [`Limits`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Limit {
    Cpu,
    Wall,
    /// The real time of an interaction that goes on and on.
    Dialogue,
    Memory,
    Output,
    /// The sandbox's cap on processes and threads.
    Processes,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Usage {
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: Size,
    pub output: Size,
}

impl Usage {
    /// The limit that this usage comes closest to, and the share of it that is used.
    pub fn tightest(&self, limits: &Limits) -> (Limit, f64) {
        [
            (Limit::Memory, self.memory.mib() / limits.memory.mib()),
            (Limit::Output, self.output.mib() / limits.output.mib()),
        ]
        .into_iter()
        .fold((Limit::Cpu, self.cpu.div_duration_f64(limits.cpu)), |tightest, next| {
            if next.1 > tightest.1 {
                next
            } else {
                tightest
            }
        })
    }
}

/// Which limits the user has set. Those are final, so no site's allowance is added to them.
#[derive(Clone, Copy, Default)]
pub struct FinalLimits {
    pub time: bool,
    pub memory: bool,
}
