//! Prepares a package's own programs to be built, without writing to the package.

use std::path::{Path, PathBuf};

use anyhow::Result;
use walkdir::WalkDir;

use super::download;
use crate::cache::kept;
use crate::files;
use crate::language::imports::is_header;
use crate::language::{is_python_2, LanguageTable};
use crate::model::{Demand, Submission};
use crate::process::is_executable;

const TESTLIB: &str = "testlib.h";

/// Names in double braces, each with the text that it stands for.
pub type Constants = Vec<(String, String)>;

pub fn substitute(constants: &Constants, text: &str) -> String {
    constants.iter().fold(text.to_owned(), |text, (name, value)| text.replace(name, value))
}

/// The program itself, or a copy of it in the cache that has the constants filled in and
/// `testlib.h` beside it.
pub fn helper(root: &Path, source: &Path, constants: &Constants) -> Result<PathBuf> {
    helper_without(root, source, constants, &|_| false)
}

/// The same, without the files of a program's folder that are `ignored`.
pub fn helper_without(
    root: &Path,
    source: &Path,
    constants: &Constants,
    ignored: &dyn Fn(&Path) -> bool,
) -> Result<PathBuf> {
    // A zip often loses the permission to run a program, and a folder's `run` needs none.
    if source.is_file() && source.extension().is_none() && !is_executable(source) {
        return filled(source, &[("run".into(), source.to_owned())], constants);
    }
    let mut own = files::tree_or_file(source)?;
    let is_whole = own.extract_if(.., |(_, path)| ignored(path)).count() == 0;
    let texts = own.iter().map(|(_, path)| files::read_text(path)).collect::<Result<Vec<_>>>()?;
    let mentions = |word: &str| texts.iter().any(|text| text.contains(word));
    let beside =
        if source.is_dir() { source.join(TESTLIB) } else { source.with_file_name(TESTLIB) };
    let is_reached = beside.is_file() && (source.is_dir() || !mentions("<testlib.h>"));
    let header = (mentions(TESTLIB) && !is_reached).then(|| find(root, TESTLIB)).flatten();
    if is_whole && header.is_none() && !constants.iter().any(|(name, _)| mentions(name)) {
        return Ok(source.to_owned());
    }
    if let Some(folder) = source.parent().filter(|_| source.is_file()) {
        own.extend(headers(folder)?);
    }
    own.retain(|(name, _)| header.is_none() || name != Path::new(TESTLIB));
    own.extend(header.map(|path| (TESTLIB.into(), path)));
    filled(source, &own, constants)
}

/// Whether a testlib checker asks for its case's group or testset. Only such a checker may be
/// given `--group` and `--testset`, because an older testlib refuses them.
pub fn asks_for_group(checker: &Path) -> bool {
    const SIGNS: [&str; 6] =
        ["checker.group(", "checker.testset(", "getGroup(", "getTestset(", "--group", "--testset"];
    let text = files::read_text(checker).unwrap_or_default();
    let embeds_old_testlib = text.contains("class Validator") && !text.contains("class Checker");
    SIGNS.iter().any(|sign| text.contains(sign)) && !embeds_old_testlib
}

/// A copy of these files, with the constants filled in, in a folder that is named as `original` is.
pub fn filled(
    original: &Path,
    own: &[(PathBuf, PathBuf)],
    constants: &Constants,
) -> Result<PathBuf> {
    let copy = kept::copies(original.file_name().unwrap_or_default(), own, |content| {
        match std::str::from_utf8(&content) {
            Ok(text) => substitute(constants, text).into_bytes(),
            Err(_) => content,
        }
    })?;
    download::note_origin(&copy, original);
    Ok(copy)
}

/// The file of this name that is nearest to the root.
fn find(root: &Path, name: &str) -> Option<PathBuf> {
    let walk = WalkDir::new(root).sort_by_file_name().into_iter().flatten();
    let named = walk.filter(|entry| entry.file_name() == name && entry.path().is_file());
    named.min_by_key(walkdir::DirEntry::depth).map(walkdir::DirEntry::into_path)
}

/// The programs in a folder, without the executables that were built there from their sources.
pub fn listed(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut found = files::entries(folder)?;
    found.retain(|path| is_program(path));
    let sources = found.iter().filter(|path| path.extension().is_some());
    let built: Vec<PathBuf> = sources.map(|path| path.with_extension("")).collect();
    found.retain(|path| path.is_dir() || !built.contains(path));
    Ok(found)
}

/// A folder of programs may also hold headers, notes, data and disabled files.
fn is_program(path: &Path) -> bool {
    const OTHERS: &str = "md txt pdf tex yaml disabled template class o pyc exe in ans out";
    let name = files::name(path);
    !is_header(path)
        && !["README", "Makefile"].iter().any(|start| name.starts_with(start))
        && !path.extension().is_some_and(|ending| OTHERS.split(' ').any(|other| ending == other))
}

/// The C and C++ headers in a folder, each with its name.
pub fn headers(folder: &Path) -> Result<Vec<(PathBuf, PathBuf)>> {
    Ok(files::entries(folder)?.into_iter().filter(|path| is_header(path)).map(named).collect())
}

pub fn named(path: PathBuf) -> (PathBuf, PathBuf) {
    (path.file_name().unwrap_or_default().into(), path)
}

pub const NO_PYTHON_2: &str = "it is in Python 2";

pub fn submission(name: String, source: PathBuf, demand: Option<Demand>) -> Submission {
    let skipped = is_python_2(&source).then(|| NO_PYTHON_2.to_owned());
    Submission { skipped, ..Submission::new(name, source, demand) }
}

/// The first accepted submission in the language that is likeliest to be installed and fast.
pub fn reference(submissions: &[Submission], languages: &LanguageTable) -> Option<PathBuf> {
    let rank = |source: &&PathBuf| {
        let name = languages.of(source).map(|commands| commands.name.as_str());
        let place = ["cpp", "c", "python", "java"].iter().position(|known| name == Some(known));
        (place.is_none(), place, name.is_none())
    };
    let right = submissions.iter().filter(|one| one.must_pass() && one.skipped.is_none());
    right.map(|submission| &submission.source).min_by_key(rank).cloned()
}
