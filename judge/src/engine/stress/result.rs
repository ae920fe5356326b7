//! The result of a stress test.

use super::trial::Failure;
use super::{Counts, Curve, Gap, Largest, Sanitized};
use crate::build::StyleChoice;
use crate::constraints::Constraints;
use crate::grade::Judgement;

#[derive(Default)]
pub struct Stress {
    pub finding: Finding,
    /// Why a search that found nothing proves little. The most important reason is first.
    pub gaps: Vec<Gap>,
    pub counts: Counts,
    pub style: StyleChoice,
    /// Whether the two programs gave different answers where several may be right.
    pub answers_differ: bool,
    /// The problem's constraints, if they made, checked or shrank inputs.
    pub constraints: Option<Constraints>,
    /// If there is a generator: whether the same arguments gave the same input.
    pub repeatable_generator: Option<bool>,
    /// The smallest size at which the reference was too slow for the search.
    pub too_large: Option<u64>,
    /// Whether the solution answered differently after other calls in the same process.
    pub keeps_state: bool,
    pub largest: Largest,
    pub sanitized: Sanitized,
    pub curve: Option<Curve>,
}

impl Stress {
    /// Whether it found a counterexample, or else tested enough for that to mean something.
    pub fn is_conclusive(&self) -> bool {
        match self.finding {
            Finding::Nothing => self.gaps.is_empty(),
            Finding::Counterexample(_) => true,
            Finding::DidNotBuild(_) | Finding::Broken(..) => false,
        }
    }
}

#[derive(Default)]
pub enum Finding {
    #[default]
    Nothing,
    DidNotBuild(String),
    Counterexample(Box<Counterexample>),
    /// The reference or a helper failed, so nothing is known about the solution. This holds what
    /// failed, in words, then the input and the judgement.
    Broken(String, Vec<u8>, Box<Judgement>),
}

pub struct Counterexample {
    pub input: Vec<u8>,
    pub failure: Failure,
    pub found_in: FoundIn,
    /// The rules that were not enforced, and that the input may break. With none, it is certain.
    pub rules_to_check: Vec<String>,
    /// Only the sanitized build is known to fail on it.
    pub needs_sanitizer: bool,
    /// The length of the first failing input, in bytes.
    pub original_length: usize,
    /// Shrinking changed the input.
    pub is_edited: bool,
    pub shrinking: Shrinking,
    pub drawing: Option<Vec<u8>>,
}

impl Counterexample {
    pub(super) fn new(input: Vec<u8>, failure: Failure, found_in: FoundIn) -> Self {
        Self {
            original_length: input.len(),
            input,
            failure,
            found_in,
            rules_to_check: Vec::new(),
            needs_sanitizer: false,
            is_edited: false,
            shrinking: Shrinking::NotTried,
            drawing: None,
        }
    }

    pub fn is_certain(&self) -> bool {
        self.rules_to_check.is_empty()
    }
}

/// Where the first failing input came from.
pub enum FoundIn {
    /// The problem's case of this name.
    Case(String),
    /// The generator, with these arguments.
    Generator(Vec<String>),
    Constraints,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shrinking {
    Finished,
    /// There is no validator and there are no constraints, so only smaller generator sizes were tried.
    OnlyRegenerated,
    CutShort,
    /// An exceeded limit is not shrunk, and neither is an example that no edit can safely change.
    NotTried,
}
