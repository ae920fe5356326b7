//! Catches signals, and names them.

use std::io::{self, PipeReader};
use std::os::fd::IntoRawFd;
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering::SeqCst};

use super::{checked, set_nonblocking};

static ASKED_TO_END: AtomicBool = AtomicBool::new(false);
static PIPE: AtomicI32 = AtomicI32::new(-1);

extern "C" fn handle(signal: libc::c_int) {
    // SAFETY: `write` and `_exit` may be called from a handler. The pipe is never closed and is
    // drained or near empty, so the write does not fail and leaves `errno` alone.
    unsafe {
        if signal != libc::SIGCHLD && ASKED_TO_END.swap(true, SeqCst) && signal == libc::SIGINT {
            // A second Ctrl-C does not wait. Supervisors clean up by themselves.
            libc::_exit(130);
        }
        libc::write(PIPE.load(SeqCst), [0_u8].as_ptr().cast(), 1);
    }
}

/// A pipe that gets a byte for each request to end and, if asked, for each child that ends.
pub fn catch_signals(children_too: bool) -> io::Result<PipeReader> {
    let (reader, writer) = io::pipe()?;
    set_nonblocking(&reader)?;
    set_nonblocking(&writer)?;
    PIPE.store(writer.into_raw_fd(), SeqCst);
    let signals = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGCHLD];
    // SAFETY: all-zero bytes are a valid `sigaction`, and every pointer is to a live local.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigemptyset(&mut action.sa_mask);
        checked(libc::sigprocmask(libc::SIG_SETMASK, &action.sa_mask, std::ptr::null_mut()))?;
        action.sa_sigaction = handle as *const () as libc::sighandler_t;
        action.sa_flags = libc::SA_RESTART | libc::SA_NOCLDSTOP;
        for signal in signals.into_iter().filter(|&signal| children_too || signal != libc::SIGCHLD)
        {
            let mut before: libc::sigaction = std::mem::zeroed();
            checked(libc::sigaction(signal, &action, &mut before))?;
            if signal == libc::SIGHUP && before.sa_sigaction == libc::SIG_IGN {
                // `nohup` keeps its meaning.
                libc::signal(signal, libc::SIG_IGN);
            }
        }
    }
    Ok(reader)
}

pub fn asked_to_end() -> bool {
    ASKED_TO_END.load(SeqCst)
}

/// The signal's name, and what it usually means in a solution.
pub fn describe_signal(signal: i32) -> String {
    let known = match signal {
        libc::SIGSEGV => "SIGSEGV (segmentation fault: a bad memory access or a stack overflow)",
        libc::SIGABRT => "SIGABRT (aborted: a failed assertion or an uncaught exception)",
        libc::SIGFPE => "SIGFPE (arithmetic error, such as division by zero)",
        libc::SIGILL => "SIGILL (illegal instruction, such as after a missing return)",
        libc::SIGTRAP => "SIGTRAP (trap, such as after a missing return)",
        libc::SIGBUS => "SIGBUS (bus error: a bad memory access)",
        libc::SIGPIPE => "SIGPIPE (wrote to a closed pipe)",
        libc::SIGKILL => "SIGKILL (killed, perhaps by a system that ran out of memory)",
        libc::SIGTERM => "SIGTERM (asked to end)",
        libc::SIGINT => "SIGINT (interrupted)",
        libc::SIGALRM => "SIGALRM (its alarm went off)",
        libc::SIGXCPU => "SIGXCPU (over the system's CPU limit)",
        libc::SIGXFSZ => "SIGXFSZ (over the system's file size limit)",
        _ => return format!("signal {signal}"),
    };
    known.to_owned()
}
