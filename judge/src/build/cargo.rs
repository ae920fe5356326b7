//! Hands the source files that are Cargo's binary targets to Cargo, one call for each package.

use std::collections::BTreeMap;

use anyhow::{anyhow, Result};

use super::debugger::DebugBuild;
use super::opened_files::OpenedFiles;
use super::{BuildRequest, Builder, Built, Program, Style, StyleReason};
use crate::files;
use crate::language::cargo::{Batch, Binary, Executable, Packages};
use crate::language::file_names;
use crate::process::{Rights, Runner};

/// One result for each request that is a Cargo target, from one call for each package.
pub fn build(
    builder: &Builder,
    runner: &mut Runner,
    requests: &[BuildRequest],
) -> Vec<Option<Result<Built>>> {
    let mut packages = Packages::default();
    let mut results: Vec<Option<Result<Built>>> = requests.iter().map(|_| None).collect();
    let mut batches: BTreeMap<_, (Rights, Vec<(usize, Binary)>)> = BTreeMap::new();
    for (index, request) in requests.iter().enumerate() {
        if !request.may_be_cargo_target() {
            continue;
        }
        let found = builder.rights(request, None).and_then(|rights| {
            Ok(packages.binary(runner, request.source, &rights)?.map(|binary| (binary, rights)))
        });
        match found {
            Ok(None) => {}
            Ok(Some((binary, _))) if needs_driver(builder, request, &binary) => {}
            Ok(Some((binary, rights))) => {
                let key = (
                    binary.package.clone(),
                    binary.folder.clone(),
                    rights.is_confined(),
                    request.sanitize,
                    request.for_debugger,
                );
                batches.entry(key).or_insert((rights, Vec::new())).1.push((index, binary));
            }
            Err(error) => results[index] = Some(Err(error)),
        }
    }
    for ((.., sanitize, for_debugger), (rights, batch)) in batches {
        let (indices, binaries): (Vec<usize>, Vec<Binary>) = batch.into_iter().unzip();
        let built =
            Batch { binaries, sanitize, for_debugger, rights: rights.clone() }.build(runner);
        let into_built = |target| match target {
            Ok(Executable { path, sources }) => Built::Ready(
                Program { sanitized: sanitize, sources, ..Program::new(path, rights.clone()) }
                    .with_snapshot(),
            ),
            Err(error) => Built::Failed(error),
        };
        for (position, index) in indices.into_iter().enumerate() {
            let own = built.as_ref().map(|built| built[position].clone());
            let finish = |mut built| {
                if let Built::Ready(program) = &mut built {
                    let BuildRequest { source, debug, .. } = requests[index];
                    let text = files::read_text(source).unwrap_or_default();
                    let language = builder.languages.of(source).and_then(|each| each.language);
                    program.opened_files = OpenedFiles::new(file_names(&text, language), debug);
                    program.is_debug = debug;
                    let commands = builder.languages.of(source).filter(|_| for_debugger);
                    program.debug_build = commands.map(|commands| {
                        DebugBuild::of_executable(
                            builder,
                            commands,
                            source,
                            program.executable.as_ref(),
                        )
                        .into()
                    });
                }
                built
            };
            results[index] =
                Some(own.map(into_built).map(finish).map_err(|error| anyhow!("{error:#}")));
        }
    }
    results
}

/// Whether the file is site code that only happens to be a Cargo target.
fn needs_driver(builder: &Builder, request: &BuildRequest, binary: &Binary) -> bool {
    let uses_library = || {
        let text = files::read_text(request.source).unwrap_or_default();
        binary.library.as_ref().is_some_and(|(name, _)| text.contains(&format!("{name}::")))
    };
    builder.choose_style(request).is_ok_and(|choice| match choice.reason {
        StyleReason::Asked => choice.style == Style::Function,
        StyleReason::DefinesFunction => !uses_library(),
        _ => false,
    })
}
