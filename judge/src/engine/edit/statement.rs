//! Stores a pasted statement as a problem, and changes the text that its rules are read from.

use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail, Context, Result};
use toml::de::DeTable;

use super::{ensure_unchanged, version};
use crate::engine::import::identity::known_problem;
use crate::engine::inspect::STATEMENT_FILES;
use crate::engine::new::{self, id, Draft};
use crate::engine::stated;
use crate::files::{self, shown};
use crate::load::{statement, Workspace};
use crate::model::{OriginKind, Problem};
use crate::statement::Statement;

const PASTED: &str = "the pasted statement";

/// Stores a paste, which a clipboard holds as HTML and as plain text. The first of these that has
/// examples is used. It becomes a new problem, unless `owner` is given or the workspace has that
/// problem already. Returns the problem's id.
pub fn store(workspace: &Workspace, forms: [&str; 2], owner: Option<&str>) -> Result<String> {
    let read = |text: &str| {
        let path = statement::keep(text.as_bytes(), PASTED)?;
        let problem = Statement::read(&path)?.problem(OriginKind::Pasted, &path)?;
        let is_of_use =
            !problem.cases.list.is_empty() || (owner.is_some() && problem.constraints.is_some());
        anyhow::ensure!(is_of_use, "{}", statement::no_examples(PASTED));
        Ok(problem)
    };
    let (form, stated) = match read(forms[0]) {
        Ok(problem) => (0, problem),
        Err(error) if forms[1].is_empty() => return Err(error),
        Err(_) => (1, read(forms[1])?),
    };
    let name = match &stated.url {
        Some(url) => id::from_address(url),
        None => id::from_name(&with_site(&stated), None),
    };
    let mut draft = Draft::stated(Draft::named(&name), stated)?;
    let known = match owner {
        Some(id) => Some(workspace.load(&workspace.resolve(id)?)?),
        None => known_problem(workspace, &draft, &[])?,
    };
    let id = match &known {
        Some(problem) => problem.name(),
        None => free_id(workspace, &name, STATEMENT_FILES[form], forms[form]),
    };
    let path = workspace.problem_folder(&id).join(STATEMENT_FILES[form]);
    if holds(&path, forms[form]) {
        return Ok(id);
    }
    let mut kept = STATEMENT_FILES.iter().map(|name| path.with_file_name(name));
    if let Some(kept) = kept.find(|path| path.exists()) {
        bail!("{id} has a statement already; to replace it, delete {} first", shown(&kept));
    }
    match known {
        Some(problem) => complete(workspace, &problem, &draft)?,
        None => {
            draft.id.clone_from(&id);
            new::start_problem(workspace, &draft)?;
            new::give_letter(workspace, &id, &draft, None)?;
        }
    }
    files::create(&path, forms[form].as_bytes())?;
    Ok(id)
}

/// A title in another script gives no id, but the site's prefix and the problem's number do.
fn with_site(stated: &Problem) -> String {
    let number = stated.title.split(|letter: char| !letter.is_ascii_digit()).next();
    match (stated.site.and_then(|site| site.id_prefix), number) {
        (Some(prefix), Some(number)) if !number.is_empty() && !stated.title.is_ascii() => {
            format!("{prefix}-{number}")
        }
        _ => stated.title.clone(),
    }
}

fn holds(path: &Path, text: &str) -> bool {
    files::read(path).is_ok_and(|bytes| bytes == text.as_bytes())
}

/// The first id that is unused, or that has this very statement in the file `name`.
fn free_id(workspace: &Workspace, wanted: &str, name: &str, text: &str) -> String {
    let fits = |id: &String| {
        !new::is_taken(workspace, id) || holds(&workspace.problem_folder(id).join(name), text)
    };
    let numbered = (2..).map(|number| format!("{wanted}-{number}"));
    [wanted.to_owned()].into_iter().chain(numbered).find(fits).unwrap_or_default()
}

/// Gives a stored problem the examples, constraints and comparison that it lacks.
fn complete(workspace: &Workspace, problem: &Problem, draft: &Draft) -> Result<()> {
    let id = problem.name();
    if problem.cases.list.is_empty() && !draft.samples.is_empty() {
        new::add_samples(workspace, &id, draft)?;
    }
    let path = workspace.problem_folder(&id).join("problem.toml");
    let mut manifest = read_manifest(&path)?;
    let has_check = parse(&manifest)?.iter().any(|(key, _)| key.get_ref() == "check");
    let is_compared = problem.checking.judging.comparison().is_some();
    if let Some(check) = stated::check(&draft.stated).filter(|_| is_compared && !has_check) {
        manifest += &format!("\n{check}\n");
    }
    if let (None, Some(constraints)) = (&problem.constraints, &draft.stated.constraints) {
        manifest = with_constraints(&manifest, constraints)?;
    }
    files::replace(&path, manifest.as_bytes())
}

/// The text that a problem's rules are read from, and the file that holds it.
pub struct RulesSource {
    pub path: PathBuf,
    pub text: String,
    pub version: String,
    is_manifest: bool,
}

impl RulesSource {
    /// `None` if the rules are in a package or in a solution's comments.
    pub fn of(problem: &Problem) -> Result<Option<Self>> {
        let is_stored = problem.id.is_some() && !problem.is_published();
        let manifest = problem.folder.as_ref().filter(|_| is_stored);
        let manifest = manifest.map(|folder| folder.join("problem.toml"));
        let Some(path) = manifest.clone().or_else(|| problem.stated_in()) else { return Ok(None) };
        let version = version(&[&path]);
        let text = match manifest {
            Some(_) => problem.constraints.clone().unwrap_or_default(),
            None => files::read_text(&path)?,
        };
        Ok(Some(Self { path, text, version, is_manifest: manifest.is_some() }))
    }

    /// In a manifest, every other line stays as it is.
    pub fn replace(&self, text: &str, seen: &str) -> Result<()> {
        let text = match self.is_manifest {
            true => with_constraints(&read_manifest(&self.path)?, text)?,
            false => text.to_owned(),
        };
        ensure_unchanged(&[&self.path], seen)?;
        files::replace(&self.path, text.as_bytes())
    }
}

/// A problem needs no manifest.
fn read_manifest(path: &Path) -> Result<String> {
    if path.exists() {
        return files::read_text(path);
    }
    Ok(String::new())
}

fn parse(manifest: &str) -> Result<DeTable<'_>> {
    let table = DeTable::parse(manifest).map_err(|error| anyhow!("{error}"));
    Ok(table.context("cannot read problem.toml")?.into_inner())
}

fn with_constraints(manifest: &str, constraints: &str) -> Result<String> {
    let table = parse(manifest)?;
    let span = |name: &str| {
        table.iter().find(|(key, _)| key.get_ref() == name).map(|(_, value)| value.span())
    };
    let value = stated::block(&format!("{}\n", constraints.trim_end()));
    let mut changed = manifest.to_owned();
    if let Some(old) = span("constraints") {
        changed.replace_range(old, &value);
    } else {
        let next_line = |at: usize| Some(at + manifest[at..].find('\n')? + 1);
        let place = span("title").and_then(|title| next_line(title.end)).unwrap_or(0);
        changed.insert_str(place, &format!("constraints = {value}\n"));
    }
    Ok(changed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn new_constraints_leave_the_rest_of_a_manifest_alone() {
        let manifest = "# mine\ntitle = \"A\" # short\n[limits]\nseconds = 1\n";
        let added = with_constraints(manifest, "1 <= n").unwrap();
        let expected = manifest.replace("[limits]", "constraints = '''\n1 <= n\n'''\n[limits]");
        assert_eq!(added, expected);
        assert_eq!(with_constraints(&added, "2 <= n").unwrap(), expected.replace("1 <=", "2 <="));
    }
}
