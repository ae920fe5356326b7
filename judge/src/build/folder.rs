//! Builds a program of several files: a folder, or a solution with the files that its problem adds.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure, Context, Result};

use super::{
    compile, Author, BuildRequest, Builder, Program, Reach, Readiness, SourceFile, StyleChoice,
};
use crate::cache::kept;
use crate::files::{self, shown};
use crate::language::{crash, imports, Commands, Joining};
use crate::model::Included;
use crate::process::{
    find_program, is_executable, lock, make_executable, script_command, Ending, Launch, Rights,
    Runner,
};

/// Each file's name in the program's folder, and where it is.
type Files = Vec<(PathBuf, PathBuf)>;

impl Builder {
    /// What this machine lacks to build and run the program, if anything.
    pub fn lack(&self, source: &Path) -> Option<String> {
        let files = files::tree_or_file(source).ok()?;
        let Some(commands) = self.language_of(&files) else {
            let runs =
                has_scripts(&files) || (source.extension().is_none() && is_executable(source));
            return (!runs).then(|| "its language is not known".to_owned());
        };
        let tools = [commands.build.first(), commands.run.first()].into_iter().flatten();
        let mut tools = tools.filter(|tool| !tool.contains(['{', '/']));
        let missing = tools.find(|tool| !self.is_installed(tool, commands))?;
        Some(format!("`{missing}` is not installed"))
    }

    /// A Mac has a `javac` that only says that there is no JDK, and the like for other tools.
    fn is_installed(&self, tool: &str, commands: &Commands) -> bool {
        let Some(path) = find_program(tool.as_ref()) else { return false };
        let probe = commands.tools().probes.iter().find(|(name, _)| *name == tool);
        let Some((_, flag)) = probe else { return true };
        let mut probed = lock(&self.probed);
        *probed.entry(path.clone()).or_insert_with(|| {
            let Ok(rights) = self.own_rights() else { return true };
            let outcome = Runner::new(&self.cancel)
                .run(Launch::for_build(vec![path.into(), flag.into()], rights), None);
            !outcome.is_ok_and(|outcome| matches!(outcome.ending, Ending::Exited(1..)))
        })
    }

    /// Whether the problem has something to add to this file, or to say against its language.
    pub(super) fn takes_included(&self, request: &BuildRequest) -> bool {
        let commands = self.languages.of(request.source);
        commands.is_some_and(|commands| !matches!(self.included_for(commands, request), Ok(None)))
    }

    pub(super) fn build_folder(
        &self,
        runner: &mut Runner,
        request: &BuildRequest,
    ) -> Result<Readiness> {
        let source = request.source;
        let mut files = files::tree_or_file(source)?;
        if source.is_dir() && has_scripts(&files) {
            return run_scripts(runner, source, &files, self.rights(request, None)?);
        }
        let commands = self.language_of(&files).with_context(|| {
            format!("{} is in no known language; add its language to judge.toml", shown(source))
        })?;
        let rights = self.rights(request, Some(commands))?;
        let is_source = |name: &Path| self.is_in(commands, name);
        let included = self.included_for(commands, request)?;
        if let Some(included) = included {
            if let (Some(stem), [(name, _)]) = (&included.solution_name, &mut files[..]) {
                let own = included.extension.as_deref().unwrap_or_default();
                *name = format!("{stem}.{own}").into();
            }
            files.retain(|(name, _)| included.files.iter().all(|(other, _)| other != name));
            files.extend(included.files.iter().cloned());
        }
        let folder = kept::copies(OsStr::new("program"), &files, |content| content)?;
        let (sources, others): (Files, Files) =
            files.iter().cloned().partition(|(name, _)| is_source(name));
        let mut sources: Vec<PathBuf> = sources.iter().map(|(name, _)| folder.join(name)).collect();
        let stated = included.and_then(|included| Some(folder.join(included.entry.as_ref()?)));
        let stated = sources.iter().position(|path| Some(path) == stated.as_ref());
        let entry =
            sources.remove(stated.unwrap_or_else(|| entry_index(&sources, source.is_dir())));

        let mut commands = commands.clone();
        let beside = if source.is_dir() { source } else { source.parent().unwrap_or(source) };
        let joining = commands.tools().joining;
        if joining == Joining::SourcesAndHeaders {
            commands.include.push(folder.clone());
            let is_alone = request.author == Author::Stranger(Reach::File);
            commands.include.extend((!is_alone).then(|| beside.to_owned()));
        }
        let place = commands.build.iter().position(|word| word == "{source}");
        if let Some(place) = place.filter(|_| joining != Joining::Imports) {
            let others = sources.iter().map(|path| path.display().to_string());
            commands.build.splice(place + 1..place + 1, others);
        }
        // The copy's folder holds only this program's files.
        let author = match request.author {
            Author::Stranger(_) => Author::Stranger(Reach::Folder),
            author => author,
        };
        // Only now is it known which file starts the program.
        let file = SourceFile::of_solution(&entry, &self.languages);
        let choice =
            StyleChoice::new(request.choice.if_asked(), request.interface, file.as_deref());
        let request = BuildRequest {
            source: &entry,
            file: file.as_ref(),
            choice,
            author,
            included: &[],
            ..*request
        };
        Ok(match compile::build(self, runner, &commands, &request, rights)? {
            Readiness::Ready(mut program) => {
                program.sources.extend(files.into_iter().map(|(_, original)| original));
                program.access.read.push(folder.into());
                program.working_files = others;
                Readiness::Ready(program)
            }
            Readiness::DidNotBuild(error) => {
                Readiness::DidNotBuild(files.iter().fold(error, |error, (name, path)| {
                    error.replace(&shown(&folder.join(name)), &shown(path))
                }))
            }
            unready => unready,
        })
    }

    /// The language of the most files.
    fn language_of(&self, files: &Files) -> Option<&Commands> {
        let count = |commands: &&Commands| {
            files.iter().filter(|(name, _)| self.is_in(commands, name)).count()
        };
        files.iter().filter_map(|(name, _)| self.languages.of(name)).max_by_key(count)
    }

    pub(super) fn is_in(&self, commands: &Commands, file: &Path) -> bool {
        self.languages.of(file).is_some_and(|own| own.name == commands.name)
    }

    pub(super) fn included_for<'a>(
        &self,
        commands: &Commands,
        request: &BuildRequest<'a>,
    ) -> Result<Option<&'a Included>> {
        let all = request.included;
        let fits =
            |ending: &String| self.is_in(commands, &Path::new("file").with_extension(ending));
        let own = all.iter().find(|included| included.extension.as_ref().is_some_and(fits));
        let found = own.or_else(|| all.iter().find(|included| included.extension.is_none()));
        if found.is_none() && all.iter().any(|included| included.solution_name.is_some()) {
            let endings: Vec<&str> =
                all.iter().filter_map(|one| one.extension.as_deref()).collect();
            bail!(
                "the task has no grader for {}; it has them for .{}",
                shown(request.source),
                endings.join(", .")
            );
        }
        Ok(found)
    }
}

fn has_scripts(files: &Files) -> bool {
    files.iter().any(|(name, _)| name == Path::new("build") || name == Path::new("run"))
}

/// By its name or else, in a folder, one that seems to have a `main` or that no other imports.
/// Otherwise it is the first, which is a lone solution's own.
fn entry_index(sources: &[PathBuf], is_folder: bool) -> usize {
    let named = |name: &&str| {
        let is_named = |stem: &OsStr| stem.eq_ignore_ascii_case(name);
        sources.iter().position(|path| path.file_stem().is_some_and(is_named))
    };
    let likeliest = || {
        let texts: Vec<String> =
            sources.iter().map(|path| files::read_text(path).unwrap_or_default()).collect();
        (0..sources.len()).min_by_key(|&own| {
            let stem = files::stem(&sources[own]);
            let is_imported =
                (0..texts.len()).any(|other| other != own && imports::loads(&texts[other], &stem));
            (is_imported, !imports::has_main(&texts[own]))
        })
    };
    ["grader"]
        .iter()
        .chain(&imports::ENTRY_NAMES)
        .find_map(named)
        .or_else(|| is_folder.then(likeliest)?)
        .unwrap_or(0)
}

/// `build` works in a copy of the folder, and must leave `run` there.
fn run_scripts(
    runner: &mut Runner,
    source: &Path,
    files: &Files,
    rights: Rights,
) -> Result<Readiness> {
    let original = kept::copies(OsStr::new("program"), files, |content| content)?;
    let built =
        kept::folder("programs", &("scripts", &original, rights.is_confined()), |folder| {
            for (name, path) in files::tree(&original)? {
                let copy = folder.join(&name);
                fs::create_dir_all(copy.parent().unwrap_or(folder))?;
                fs::copy(path, &copy)?;
                // A zip often loses the permission, of these scripts and of those that they call.
                make_executable(&copy)?;
            }
            if folder.join("build").exists() {
                let mut launch =
                    Launch::for_build(script_command(&folder.join("build"))?, rights.clone());
                launch.access.write.push(folder.into());
                launch.set_variable("TMPDIR", folder);
                let outcome =
                    runner.run(Launch { directory: Some(folder.into()), ..launch }, None)?;
                let (name, said) = (shown(&source.join("build")), crash::said(&outcome));
                ensure!(outcome.ending == Ending::SUCCESS, "{name} {}:\n{said}", outcome.ending);
            }
            ensure!(
                folder.join("run").is_file(),
                "{} makes no `run`",
                shown(&source.join("build"))
            );
            Ok(())
        })?;
    let mut words = script_command(&built.join("run"))?;
    let mut program = Program::new(words.remove(0).into(), rights);
    program.arguments = words;
    program.access.read.push(built.into());
    Ok(Readiness::Ready(program))
}
