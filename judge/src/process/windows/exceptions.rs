//! Tells a crash from an exit, and names it. A program that crashes exits with its exception's code.

use crate::process::Ending;

/// Each code with its name, and what it usually means in a solution.
const KNOWN: [(u32, &str, &str); 17] = [
    (0xC000_0005, "an access violation", "a bad memory access"),
    (0xC000_00FD, "a stack overflow", "recursion that is too deep, or a large local array"),
    (0xC000_0409, "an abort", "a failed assertion or an uncaught exception"),
    (0x4000_0015, "an abort", "a failed assertion or an uncaught exception"),
    (0xE06D_7363, "an abort", "an uncaught exception"),
    (0x2047_4343, "an abort", "an uncaught exception"),
    (0xC000_0094, "an arithmetic error", "division by zero"),
    (0xC000_0095, "an arithmetic error", "integer overflow in a division"),
    (0xC000_008E, "an arithmetic error", "floating-point division by zero"),
    (0xC000_001D, "an illegal instruction", "such as after a missing return"),
    (0x8000_0003, "a trap", "such as after a missing return"),
    (0xC000_0374, "heap corruption", "a write outside an array, or a double free"),
    (0xC000_0017, "a lack of memory", "the system could not give it more"),
    (0xC000_013A, "Ctrl-C", "interrupted"),
    (0xC000_0135, "a missing DLL", "put its compiler's folder on PATH"),
    (0xC000_0139, "a wrong DLL", "put its compiler's folder first on PATH"),
    (0xC000_007B, "a wrong DLL", "a 32-bit and a 64-bit file do not work together"),
];

pub(super) fn ending(code: u32) -> Ending {
    // The system's errors start with this digit. A small negative status, such as -1, starts with F.
    if code >> 28 == 0xC || KNOWN.iter().any(|(known, ..)| *known == code) {
        Ending::Signaled(code as i32)
    } else {
        Ending::Exited(code as i32)
    }
}

pub fn describe_signal(code: i32) -> String {
    match KNOWN.iter().find(|(known, ..)| *known == code as u32) {
        Some((code, name, cause)) => format!("{name} ({code:#X}: {cause})"),
        None => format!("exception {code:#X}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_negative_status_is_no_crash() {
        assert_eq!(ending(u32::MAX).to_string(), "exited with status -1");
        assert_eq!(
            ending(0xC000_0094).to_string(),
            "was killed by an arithmetic error (0xC0000094: division by zero)"
        );
        assert_eq!(ending(0xC000_0096).to_string(), "was killed by exception 0xC0000096");
    }
}
