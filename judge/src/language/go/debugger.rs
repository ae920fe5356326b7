//! Debugs Go with Delve.

use crate::language::debugger::{Debuggee, Debugger, Debugging, Start, INPUT};

const SCRIPT: &str = "judge-commands";

pub const DEBUGGING: Debugging = Debugging {
    flags: &["-gcflags=-N -l"],
    dropped_flags: &["-ldflags=-s -w"],
    debuggers: &[Debugger {
        name: "dlv",
        installation: Some("`go install github.com/go-delve/delve/cmd/dlv@latest`"),
        commands: "n: next line, s: step in, p X: print, b LINE: breakpoint, c: continue, bt: stack, q: quit",
        start,
    }],
    ..Debugging::NONE
};

fn start(debuggee: &Debuggee) -> Option<Start> {
    let (program, arguments) = debuggee.words.split_first()?;
    let source = debuggee.source.to_str().filter(|path| !path.contains('\n'))?;
    let stops = match debuggee.lines {
        [] => "break main.main\n".to_owned(),
        lines => lines.iter().map(|line| format!("break {source}:{line}\n")).collect(),
    };
    let options = [
        "exec",
        "--check-go-version=false",
        "--allow-non-terminal-interactive",
        &format!("--init={SCRIPT}"),
        &format!("--redirect=stdin:{INPUT}"),
    ];
    let mut words = vec![debuggee.tool.into()];
    words.extend(options.map(Into::into));
    words.extend([program.clone(), "--".into()]);
    words.extend_from_slice(arguments);
    Some(Start { words, files: vec![(SCRIPT, stops + "continue\nclearall\n")], ..Start::default() })
}
