//! Debugs Rust with gdb or lldb, which then also stop at a panic.

use crate::language::compiled::debuggers::{gdb, lldb, GDB, LLDB};
use crate::language::debugger::{Debuggee, Debugger, Debugging, Start};
use crate::process::find_program;

pub const DEBUGGING: Debugging = Debugging {
    // Without optimisation, rustc would turn on overflow checks that the sites do not have.
    flags: &["-g", "-Copt-level=0", "-Cdebug-assertions=off"],
    dropped_flags: &["-O"],
    debuggers: &[
        Debugger { start: with_printers, ..GDB },
        Debugger {
            start: |debuggee| lldb(debuggee, &["breakpoint set --name rust_panic"]),
            ..LLDB
        },
    ],
    ..Debugging::NONE
};

/// Rust's own wrapper around gdb prints a `Vec` or a `String` by its content.
fn with_printers(debuggee: &Debuggee) -> Option<Start> {
    let wrapper = find_program("rust-gdb".as_ref());
    let debuggee = Debuggee { tool: wrapper.as_deref().unwrap_or(debuggee.tool), ..*debuggee };
    gdb(&debuggee, &["break rust_panic", "skip -rfunction ^<?(core|alloc|std)::"])
}
