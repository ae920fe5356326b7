//! The sanitizers of GCC and Clang: their options, their cost and their messages.

use crate::model::limits::{Limits, Size};

/// A harmless leak is no fault in a contest, and the legend only pushes the error out of sight.
/// Handling an abort gives a failed assertion a trace.
pub const OPTIONS: &str = "ASAN_OPTIONS=detect_leaks=0:print_legend=0:handle_abort=1";

/// With these, a finding ends the program with a signal, at which a debugger stops.
pub const DEBUGGER_OPTIONS: [&str; 2] = [
    "ASAN_OPTIONS=detect_leaks=0:print_legend=0:abort_on_error=1",
    "UBSAN_OPTIONS=abort_on_error=1",
];

/// How many times as much time and memory a sanitized build gets.
const FACTOR: u32 = 5;
/// The address sanitizer holds freed memory back for a while.
const QUARANTINE: Size = Size::from_mib(512);

pub fn raised(limits: Limits) -> Limits {
    let memory = Size(limits.memory.0 * u64::from(FACTOR) + QUARANTINE.0);
    Limits { memory, ..limits.with_cpu(limits.cpu * FACTOR) }
}

/// The address sanitizer needs more memory and more stack, so running out of them is no finding.
pub fn found_bad_address(stderr: &str) -> bool {
    let harmless = ["stack-overflow", "out-of-memory", "allocation-size"];
    let summary = stderr.split_once("SUMMARY: AddressSanitizer: ");
    summary.is_some_and(|(_, kind)| !harmless.iter().any(|each| kind.starts_with(each)))
}

/// The address sanitizer reserves terabytes of virtual memory before `main`.
pub fn could_not_start(stderr: &str) -> bool {
    let signs = ["ReserveShadowMemoryRange failed", "AddressSanitizer failed to allocate"];
    signs.iter().any(|sign| stderr.contains(sign))
}
