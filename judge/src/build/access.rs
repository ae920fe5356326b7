//! What a build and its program need in the sandbox.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::job::Job;
use super::{Author, BuildRequest, Reach};
use crate::cache;
use crate::files::RealPath;
use crate::language::imports::neighbours;
use crate::language::{Commands, LanguageTable};
use crate::process::{Access, Sandbox};

/// What compilers and build scripts start in turn.
const BASIC_TOOLS: [&str; 4] = ["sh", "cc", "ld", "make"];

/// The sandbox in which every language of the table works.
pub fn sandbox(languages: &LanguageTable, root: &Path) -> Sandbox {
    let named = languages.tools().chain(BASIC_TOOLS);
    let tools: Vec<PathBuf> =
        named.map(|name| if name.contains('/') { root.join(name) } else { name.into() }).collect();
    let extensions = languages.extensions().into_iter().map(str::to_owned).collect();
    Sandbox::new(&tools, cache::tool_folders(), extensions, root)
}

/// For a compiler with this command line, which builds in `folder`.
pub fn for_compiler(job: &Job, words: &[OsString], folder: &Path) -> Access {
    let source = job.request.source;
    let mut code = Vec::from_iter(source.parent().map(Path::to_owned));
    code.extend(words.iter().flat_map(|word| named_folders(&word.to_string_lossy())));
    if let Author::Stranger(reach) = job.request.author {
        let home = source.parent().unwrap_or(source);
        code.retain(|folder| reach != Reach::File || folder != home);
        // These paths are real ones, so `..` and links cannot hide where a header lies.
        let is_allowed = |path: &PathBuf| {
            job.builder.languages.of(path).is_none()
                && (reach == Reach::FolderAndHeaders || path.starts_with(home))
        };
        code.extend(neighbours(source, &job.file.text, true).into_iter().filter(is_allowed));
        code.push(source.to_owned());
    } else {
        code.extend(
            neighbours(source, &job.file.text, false).into_iter().filter(|path| path.is_file()),
        );
    }
    code.sort();
    code.dedup();
    // The user has said that these hold libraries, whose headers may have no extension.
    let libraries = job.command.folder_flags.iter().flat_map(|flag| named_folders(flag));
    Access {
        read: libraries.map(Into::into).collect(),
        code: code.into_iter().map(Into::into).collect(),
        write: vec![folder.into()],
    }
}

/// For the program that was built in `folder`. An interpreter reads its modules now.
pub fn for_program(request: &BuildRequest, folder: &Path, is_interpreted: bool) -> Access {
    let is_alone = request.author == Author::Stranger(Reach::File);
    let beside = if is_alone { Some(request.source) } else { request.source.parent() };
    let beside = beside.filter(|_| is_interpreted);
    Access {
        read: vec![folder.into()],
        code: Vec::from_iter(beside.map(Into::into)),
        write: Vec::new(),
    }
}

/// The first word of these commands that would let them read something outside `workspace`.
pub fn outside_path(commands: &Commands, workspace: &Path, sandbox: &Sandbox) -> Option<String> {
    let holds_home = std::env::home_dir().is_some_and(|home| home.starts_with(workspace));
    let is_outside = |path: &Path| {
        path.real_path().is_ok_and(|real| {
            (real.is_file() || real.is_dir())
                && (holds_home || !real.starts_with(workspace))
                && !sandbox.shows(&real)
        })
    };
    // Where a placeholder leads is known only later, so a path may only start with one.
    let is_unknown = |part: &str| {
        part.split_once('{').is_some_and(|(start, _)| start.contains('/') || part.contains(".."))
    };
    let leads_outside = |word: &String| {
        (word.starts_with(['-', '/', '{']) && word.split(':').any(is_unknown))
            || (word.contains('/') && is_outside(&workspace.join(word)))
            || named_folders(word).iter().any(|folder| is_outside(folder))
    };
    let words = [&commands.build, &commands.flags, &commands.debug_flags, &commands.run];
    let included = commands.include.iter().map(|folder| folder.display().to_string());
    words.into_iter().flatten().cloned().chain(included).find(leads_outside)
}

/// The folders in a word such as `-I/a` or `/a:/b`.
fn named_folders(word: &str) -> Vec<PathBuf> {
    let paths = word.find('/').map_or("", |start| &word[start..]);
    let is_flag_or_path = word.starts_with(['-', '/']);
    let whole = Some(PathBuf::from(paths)).filter(|path| path.is_dir());
    let folders = whole.map_or_else(|| std::env::split_paths(paths).collect(), |path| vec![path]);
    folders.into_iter().filter(|path| is_flag_or_path && path.is_dir()).collect()
}
