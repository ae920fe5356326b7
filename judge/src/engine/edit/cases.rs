//! Adds, changes and deletes cases.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{bail, ensure, Context, Error, Result};

use super::ensure_unchanged;
use crate::cache;
use crate::engine::inspect::Described;
use crate::engine::last_input::{new_case, unused_case};
use crate::files::{self, pair, shown};
use crate::model::{check_case_name, Case, Problem};

pub fn version(case: &Case) -> String {
    super::version(&[&case.input, &case.expected_path()])
}

/// Whether the file is the judge's own copy of something inside a statement or a zip.
pub fn is_copy(path: &Path) -> bool {
    ["examples", files::UNPACKED_ZIPS].iter().any(|part| cache::entry_holding(part, path).is_some())
}

/// Fails with the reason if the case's files must not be changed.
pub fn ensure_editable(problem: &Problem, case: &Case) -> Result<()> {
    ensure!(!problem.is_published(), "the judge never writes to a package");
    ensure!(!is_copy(&case.input), "this case is a part of another file; change it there");
    Ok(())
}

/// Adds a case, and overwrites nothing. With no name, it takes the first free one that starts with
/// `stem`. Returns the name.
pub fn add(
    described: &Described,
    (name, stem): (Option<&str>, &str),
    mut input: &[u8],
    mut expected: Option<&[u8]>,
) -> Result<String> {
    let Described { problem, source, .. } = described;
    let is_free = |name: &String| {
        !problem.cases.list.iter().any(|case| case.name.rsplit('/').next() == Some(name))
    };
    let name = match name {
        Some(name) => check_case_name(name).map_err(Error::msg)?,
        None => (1..).map(|number| format!("{stem}-{number}")).find(is_free).unwrap_or_default(),
    };
    // An interactor's input is a case, though a dialogue is not.
    let is_for_interactor = problem.checking.judging.is_interactive() && problem.id.is_some();
    let [input_path, expected_path] = match is_for_interactor && !problem.is_published() {
        true => unused_case(problem, &problem.cases.folder, &name)?,
        false => new_case(problem, source.as_deref(), &name)?,
    };
    let answer = expected.as_mut().map(|bytes| (expected_path.as_path(), bytes as &mut dyn Read));
    pair::create((&input_path, &mut input), answer)?;
    Ok(name)
}

/// Replaces the files whose new text is given. The other one keeps its bytes.
pub fn change(problem: &Problem, case: &Case, seen: &str, texts: [Option<&str>; 2]) -> Result<()> {
    ensure_editable(problem, case)?;
    let paths = [case.input.as_path(), &case.expected_path()];
    ensure_unchanged(&paths, seen)?;
    match texts.map(|text| text.map(str::as_bytes)) {
        [Some(mut input), Some(mut answer)] => {
            pair::replace((paths[0], &mut input), Some((paths[1], &mut answer)))
        }
        [Some(input), None] => files::replace(paths[0], input),
        [None, Some(answer)] => files::replace(paths[1], answer),
        [None, None] => Ok(()),
    }
}

/// A deleted case. Copies of its files stay in the cache for as long as an unused build does.
pub struct Deleted {
    case: Case,
    copies: PathBuf,
}

pub fn delete(problem: &Problem, case: &Case, seen: &str) -> Result<Deleted> {
    ensure_editable(problem, case)?;
    let copies = cache::private_to(&("deleted case", &case.input, SystemTime::now()))?;
    let parts = [("answer", case.expected.as_ref()), ("input", Some(&case.input))];
    let parts = || parts.into_iter().filter_map(|(name, path)| Some((name, path?)));
    for (name, path) in parts() {
        files::create_from(&copies.join(name), &mut files::open(path)?)?;
    }
    ensure_unchanged(&[&case.input, &case.expected_path()], seen)?;
    for (_, path) in parts() {
        files::remove_file(path).with_context(|| format!("cannot delete {}", shown(path)))?;
    }
    Ok(Deleted { case: case.clone(), copies })
}

impl Deleted {
    /// Puts the case back, unless its name has been used again.
    pub fn restore(&self) -> Result<()> {
        let Self { case, copies } = self;
        let mut input = files::open(&copies.join("input"))?;
        let open_answer = |path| anyhow::Ok((path, files::open(&copies.join("answer"))?));
        let mut answer = case.expected.as_deref().map(open_answer).transpose()?;
        let answer = answer.as_mut().map(|(path, file)| (*path, file as &mut dyn Read));
        if let Err(error) = pair::create((&case.input, &mut input), answer) {
            bail!("{error:#}. The deleted files are in {}", copies.display());
        }
        Ok(())
    }
}
