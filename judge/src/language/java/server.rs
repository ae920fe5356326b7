//! Runs `javac` in a JVM that stays alive between builds.

use std::ffi::OsString;
use std::path::Path;

use crate::files::RealPath;
use crate::language::{CompilerServer, Prebuilt};
use crate::process::find_program;

pub const SERVER: CompilerServer = CompilerServer {
    program: Prebuilt {
        files: &[("JudgeCompiler.java", include_str!("templates/JudgeCompiler.java"))],
        flags: &[],
        taken: None,
        archive: None,
    },
    split,
    exercise: ("Training.java", include_str!("templates/Training.java")),
    exercise_flags: &["-proc:none", "-nowarn", "-XDstringConcat=inline"],
};

/// The `javac` launcher expands wildcards and `@files`, and chooses a missing class path. An
/// annotation processor could keep state. So the server takes no command that needs one of these.
fn split(words: &[OsString], folder: &Path) -> Option<(Vec<OsString>, Vec<String>)> {
    let (compiler, arguments) = words.split_first()?;
    let arguments: Vec<&str> = arguments.iter().map(|word| word.to_str()).collect::<Option<_>>()?;
    let compiler = Path::new(compiler).real_path().ok()?;
    let is_plain = compiler.file_stem()? == "javac"
        && ["-cp", "-proc:none"].iter().all(|flag| arguments.contains(flag))
        && !arguments.iter().any(|word| {
            word.starts_with('@') || word.contains('*') || word.starts_with("-Xplugin")
        });
    let java = find_program(compiler.with_file_name("java").as_os_str()).filter(|_| is_plain)?;
    let (options, arguments): (Vec<&str>, Vec<&str>) =
        arguments.into_iter().partition(|word| word.starts_with("-J"));
    let mut server = vec![java.into()];
    server.extend(options.iter().map(|option| option[2..].into()));
    server.extend(["-cp".into(), folder.into(), "JudgeCompiler".into()]);
    Some((server, arguments.into_iter().map(str::to_owned).collect()))
}
