//! The debuggers of C, C++ and Rust.

use std::ffi::OsString;

use crate::language::debugger::{quoted, Debuggee, Debugger, Start, INPUT};

const COMMANDS: &str =
    "n: next line, s: step in, p X: print, b LINE: breakpoint, c: continue, bt: stack, q: quit";

pub const GDB: Debugger = Debugger {
    name: "gdb",
    installation: Some("`apt install gdb`"),
    commands: COMMANDS,
    start: |debuggee| gdb(debuggee, &["skip -rfunction ^std::"]),
};

pub const LLDB: Debugger = Debugger {
    name: "lldb",
    installation: Some("`apt install lldb`, or `xcode-select --install` on a Mac"),
    commands: COMMANDS,
    start: |debuggee| lldb(debuggee, &[]),
};

/// `setup` are the language's own commands, which run first.
pub fn gdb(debuggee: &Debuggee, setup: &[&str]) -> Option<Start> {
    let (program, arguments) = debuggee.words.split_first()?;
    let arguments: Vec<&str> = arguments.iter().map(|word| word.to_str()).collect::<Option<_>>()?;
    let source = debuggee.source.display();
    let stops =
        debuggee.lines.iter().map(|line| format!("tbreak -source \"{source}\" -line {line}"));
    let mut commands = Vec::from_iter(setup.iter().map(|&command| command.to_owned()).chain(stops));
    // As a setting, the redirection also holds for each later `run`.
    commands.push(format!("set args {} < {INPUT}", shlex::try_join(arguments).ok()?));
    commands.push(if debuggee.lines.is_empty() { "start" } else { "run" }.to_owned());
    let mut words = vec![debuggee.tool.into(), "-quiet".into()];
    words.extend(with_flag("-ex", commands));
    words.push(program.clone());
    // gdb hands the arguments to this shell, and they are quoted for it.
    Some(Start { words, environment: vec!["SHELL=/bin/sh".into()], files: Vec::new() })
}

pub fn lldb(debuggee: &Debuggee, setup: &[&str]) -> Option<Start> {
    let source = quoted(debuggee.source.to_str()?, "\"`");
    let places = debuggee.lines.iter().map(|line| format!("--file {source} --line {line}"));
    let places = places.chain(debuggee.lines.is_empty().then(|| "--name main".to_owned()));
    let mut commands = Vec::from_iter(setup.iter().map(|&command| command.to_owned()));
    commands.extend(places.map(|place| format!("breakpoint set --one-shot true {place}")));
    commands.extend([format!("settings set target.input-path {INPUT}"), "run".to_owned()]);
    let mut words = vec![debuggee.tool.into()];
    words.extend(with_flag("-o", commands));
    words.push("--".into());
    words.extend_from_slice(debuggee.words);
    Some(Start { words, ..Start::default() })
}

fn with_flag(flag: &str, commands: Vec<String>) -> impl Iterator<Item = OsString> + '_ {
    commands.into_iter().flat_map(move |command| [flag.into(), command.into()])
}
