//! Hands the files that belong to a project to their language's own build tool.

use anyhow::Result;

use super::debugger::DebugBuild;
use super::opened_files::OpenedFiles;
use super::{BuildRequest, Builder, Program, Readiness, Style, StyleChoice, StyleReason};
use crate::files;
use crate::language::{file_names, Commands, Executable, ProjectFile};
use crate::process::{Rights, Runner};

impl Builder {
    /// One result for each request that such a tool has built or has failed on.
    pub(super) fn build_projects(
        &self,
        runner: &mut Runner,
        requests: &[BuildRequest],
    ) -> Vec<Option<Result<Readiness>>> {
        let mut results: Vec<_> = requests.iter().map(|_| None).collect();
        for commands in self.languages.entries() {
            let Some(tool) = commands.tools().project_tool else { continue };
            let (mut indices, mut files) = (Vec::new(), Vec::new());
            for (index, request) in requests.iter().enumerate() {
                let BuildRequest { source, choice, sanitize, for_debugger, .. } = *request;
                if choice == StyleChoice::asked(Style::Function) || !self.is_in(commands, source) {
                    continue;
                }
                let defines_function = choice.reason == StyleReason::DefinesFunction;
                match self.rights(request, None) {
                    Ok(rights) => {
                        indices.push(index);
                        files.push(ProjectFile {
                            source,
                            defines_function,
                            sanitize,
                            for_debugger,
                            rights,
                        });
                    }
                    Err(error) => results[index] = Some(Err(error)),
                }
            }
            for ((built, file), index) in tool(runner, &files).into_iter().zip(files).zip(indices) {
                let ready = |made| {
                    Readiness::Ready(self.program_of(commands, &requests[index], made, file.rights))
                };
                results[index] =
                    built.map(|built| Ok(built?.map_or_else(Readiness::DidNotBuild, ready)));
            }
        }
        results
    }

    fn program_of(
        &self,
        commands: &Commands,
        request: &BuildRequest,
        Executable { path, sources }: Executable,
        rights: Rights,
    ) -> Program {
        let text = files::read_text(request.source).unwrap_or_default();
        let debug_build = || DebugBuild::of_executable(self, commands, request, &path).into();
        let program = Program {
            sanitized: request.sanitize,
            sources,
            opened_files: OpenedFiles::new(file_names(&text, commands.language), request.debug),
            is_debug: request.debug,
            debug_build: request.for_debugger.then(debug_build),
            ..Program::new(path, rights)
        };
        program.with_snapshot()
    }
}
