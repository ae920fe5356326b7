//! Debugs Java and Kotlin with jdb, through `JudgeDebugger.java`.

use std::ffi::OsString;

use crate::language::debugger::{quoted, Debuggee, Debugger, Debugging, Start, INPUT};
use crate::language::Prebuilt;

const CLASS: &str = "JudgeDebugger";
/// The program's command line is in this file, because jdb cannot pass on every word.
const ARGUMENTS: &str = "judge-arguments";

pub const DEBUGGING: Debugging = Debugging {
    flags: &["-g"],
    prebuilt: Some(Prebuilt {
        files: &[("JudgeDebugger.java", include_str!("templates/JudgeDebugger.java"))],
        flags: &[],
        taken: Some(CLASS),
        archive: None,
    }),
    debuggers: &[Debugger {
        name: "jdb",
        installation: Some("a full JDK, as in `apt install default-jdk`"),
        commands: "next: next line, step: step in, print X, locals, list, stop at CLASS:LINE, cont: continue, where: stack, exit",
        start,
    }],
    ..Debugging::NONE
};

fn start(debuggee: &Debuggee) -> Option<Start> {
    let words: Vec<&str> =
        debuggee.words.iter().map(|word| word.to_str()).collect::<Option<_>>()?;
    let class = words.iter().skip(1).position(|word| *word == debuggee.class)? + 1;
    let own = ["--add-opens=java.base/java.io=ALL-UNNAMED", CLASS, INPUT];
    let arguments = [&words[1..class], &own, &words[class..]].concat();
    let arguments = arguments.iter().map(|word| quoted(word, "\"").replace('\n', "\\n") + "\n");
    let property = |name: &str, value: &std::path::Path| {
        OsString::from_iter([format!("-Djudge.{name}=").as_ref(), value.as_os_str()])
    };
    Some(Start {
        words: vec![
            words[0].into(),
            property("jdb", debuggee.tool),
            property("sources", debuggee.build_folder),
            format!("@{ARGUMENTS}").into(),
        ],
        files: vec![(ARGUMENTS, arguments.collect())],
        ..Start::default()
    })
}
