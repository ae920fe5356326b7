//! Links with gold where that is possible. It is about three times as quick as GNU's default linker.

use std::ffi::OsString;

use anyhow::Result;

use crate::language::toolchain::Family;
use crate::language::{Compilation, Compiled};
use crate::process::Runner;

/// With one of these, the command has made its own choices about linking.
const LINKER_FLAGS: [&str; 7] =
    ["-fuse-ld", "--ld-path", "-flto", "-static", "-Wl,", "-Xlinker", "-B"];

/// If gold cannot link the program, the default linker tries, unless a definition is missing.
pub fn compile(
    compilation: &Compilation,
    runner: &mut Runner,
    words: &[OsString],
) -> Result<Compiled> {
    let Compilation { compiler, flags, builder, .. } = compilation;
    let concerns_linker = |word: &String| LINKER_FLAGS.iter().any(|flag| word.starts_with(flag));
    let has_gold =
        compiler.family == Some(Family::Gcc) && compiler.path.with_file_name("ld.gold").exists();
    if has_gold && !flags.iter().any(concerns_linker) {
        let compiled = builder.execute(runner, [words, &["-fuse-ld=gold".into()]].concat())?;
        if !compiled.failed_to_link() || compiled.messages.contains("undefined reference") {
            return Ok(compiled);
        }
    }
    builder.execute(runner, words.to_vec())
}
