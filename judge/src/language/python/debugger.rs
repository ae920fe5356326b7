//! Debugs Python with pdb.

use crate::language::debugger::{Debuggee, Debugger, Debugging, Start, INPUT};

/// Python imports modules from the script's folder, so it has one without the files of the case.
const SCRIPT: &str = "judge-debugger/main.py";

pub const DEBUGGING: Debugging = Debugging {
    skips_breakpoints: Some("PYTHONBREAKPOINT=0"),
    debuggers: &[Debugger {
        name: "pdb",
        installation: None,
        commands: "n: next line, s: step in, p X: print, b LINE: breakpoint, c: continue, w: stack, q: quit",
        start,
    }],
    ..Debugging::NONE
};

fn start(debuggee: &Debuggee) -> Option<Start> {
    let script = debuggee.words.iter().position(|word| word == debuggee.script)?;
    let (interpreter, program) = debuggee.words.split_at(script);
    let style = if debuggee.is_function { "function" } else { "stdin" };
    let own = [debuggee.folder.join(SCRIPT).into(), INPUT.into(), style.into()];
    Some(Start {
        words: [interpreter, &own, program].concat(),
        files: vec![(SCRIPT, include_str!("templates/debugger.py").to_owned())],
        ..Start::default()
    })
}
