//! Compiles a C++ file with its precompiled header, once that has been made.

use std::ffi::OsString;
use std::fs;

use anyhow::{Context, Result};

use super::header::{self, Header, Opening};
use crate::files;
use crate::language::compiled::linker;
use crate::language::toolchain::Family;
use crate::language::{Compilation, Compiled};
use crate::process::Runner;

/// The copy of a file that lacks its precompiled opening.
const REST: &str = "judge-rest.cpp";

pub fn compile(
    compilation: &Compilation,
    runner: &mut Runner,
    words: &[OsString],
) -> Result<Compiled> {
    with_header(compilation, runner)?
        .map_or_else(|| linker::compile(compilation, runner, words), Ok)
}

/// `None` if there is no header yet, or if the compiler refuses it.
fn with_header(compilation: &Compilation, runner: &mut Runner) -> Result<Option<Compiled>> {
    let Compilation { staging, file, compiler, builder, .. } = *compilation;
    if compilation.is_retry
        || compiler.family != Some(Family::Gcc)
        || !staging.also_built.is_empty()
    {
        return Ok(None);
    }
    let staged = staging.built.as_ref().map(|_| fs::read(file)).transpose()?;
    let bytes = staged.as_deref().unwrap_or(compilation.bytes);
    let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
    // After the whole library, a file's own includes would only make headers differ.
    let has_library = staging.header.contains("<bits/stdc++.h>");
    let opening = if has_library { Opening::default() } else { Opening::of(bytes) };
    let header =
        Header::new(&staging.header, &opening, compiler, compilation.flags, compilation.root);
    let Some(header) = header else { return Ok(None) };
    let access = || builder.access(&builder.words(file));
    let provide =
        || compilation.headers.provide(&header, compilation.rights, &access, runner.cancel_token());
    let Some(entry) = header.find().or_else(provide) else { return Ok(None) };
    let rest = compilation.folder.join(REST);
    fs::write(&rest, opening.rest(bytes, file)).context("cannot write to the build cache")?;
    let mut words = builder.words(&rest);
    words.extend(["-include".into(), entry.folder.join(header::FILE).into()]);
    let compiled = linker::compile(compilation, runner, &words)?;
    if compiled.failed() && (!entry.folder.exists() || header.is_refused(&compiled.messages)) {
        return Ok(None);
    }
    let messages = (compiled.messages.replace(&*entry.folder.join("").to_string_lossy(), ""))
        .replace(REST, &files::name(file));
    Ok(Some(Compiled { messages, inputs: entry.inputs, ..compiled }))
}
