//! Debugs JavaScript and TypeScript with Node's own inspector.

use std::ffi::OsString;

use crate::language::debugger::{quoted, Debuggee, Debugger, Debugging, Start, INPUT};

const SCRIPT: &str = "judge-debugger.cjs";

pub const DEBUGGING: Debugging = Debugging {
    debuggers: &[Debugger {
        name: "node inspect",
        installation: None,
        commands: "n: next line, s: step in, exec X: print, sb(LINE): breakpoint, c: continue, bt: stack, .exit: quit",
        start,
    }],
    ..Debugging::NONE
};

fn start(debuggee: &Debuggee) -> Option<Start> {
    let (node, arguments) = debuggee.words.split_first()?;
    let earlier =
        debuggee.environment.iter().find_map(|entry| entry.to_str()?.strip_prefix("NODE_OPTIONS="));
    let script = quoted(debuggee.folder.join(SCRIPT).to_str()?, "\"");
    let mut environment = vec![
        format!("NODE_OPTIONS={} --require {script}", earlier.unwrap_or_default()),
        format!("JUDGE_INPUT={INPUT}"),
    ];
    // The inspector stops at the first line of the script. That is no use if it is the judge's.
    if debuggee.words.iter().any(|word| *word == debuggee.build_folder.join(super::staging::MAIN)) {
        environment.push(format!("JUDGE_SOURCE={}", debuggee.source.to_str()?));
        environment.push("NODE_INSPECT_RESUME_ON_START=1".to_owned());
    }
    Some(Start {
        words: [&[node.clone(), "inspect".into(), "--port=0".into()], arguments].concat(),
        environment: environment.into_iter().map(OsString::from).collect(),
        files: vec![(SCRIPT, include_str!("templates/debugger.cjs").to_owned())],
    })
}
