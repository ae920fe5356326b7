//! Starts a problem, and a workspace where there is none. It only ever adds files, and no
//! `judge.toml`, which would hide the one in the user's config folder.
//!
//! A new problem gets no solution but the user's template, so it counts as not started and cannot
//! fail a run.

mod folders;
pub mod id;

use std::path::PathBuf;

use anyhow::{ensure, Result};

use super::stated::{self, quoted};
use crate::files::{self, shown};
use crate::load::Workspace;
use crate::model::limits::Limits;
use crate::model::{check_id, Case, Checking, Label, Problem, Site};
use crate::statement::input::for_manifest;

#[derive(Default)]
pub struct Draft {
    pub id: String,
    pub title: String,
    pub url: Option<String>,
    pub limits: Limits,
    /// Each input and its expected output.
    pub samples: Vec<(String, String)>,
    /// What its statement says besides: the site, the comparison and the constraints.
    pub stated: Problem,
}

impl Draft {
    /// The problem that a word names, which is an id in any letter case or an address.
    pub fn named(word: &str) -> Self {
        let url = match word.split_once("://") {
            Some(("http" | "https", _)) => Some(word.to_owned()),
            _ => Some(format!("https://{word}")).filter(|url| Site::at(url).is_some()),
        };
        let id = url.as_deref().map_or_else(|| word.to_ascii_lowercase(), id::from_address);
        let limits = Site::default_limits(url.as_deref().and_then(Site::at));
        Self { title: id.clone(), id, url, limits, ..Self::default() }
    }

    pub fn plain_title(&self) -> String {
        self.title.replace(char::is_control, " ")
    }

    /// The problem of a statement, with its examples as samples.
    pub fn stated(Self { id, url, .. }: Self, mut stated: Problem) -> Result<Self> {
        let sample = |case: &Case| {
            anyhow::Ok((files::read_text(&case.input)?, files::read_text(&case.expected_path())?))
        };
        let samples: Vec<_> = stated.cases.list.iter().map(sample).collect::<Result<_>>()?;
        let example = samples.first().map_or("", |(input, _)| input);
        stated.constraints = stated.constraints.map(|text| for_manifest(&text, example));
        // A line that clearly starts an explanation is not worth keeping.
        let Checking { unclear_lines, left_out_lines, .. } = &mut stated.checking;
        unclear_lines.retain(|line| {
            left_out_lines.iter().any(|start| line.starts_with(start))
                || samples.iter().any(|(_, output)| output.contains(line))
        });
        Ok(Self {
            title: if stated.title.is_empty() { id.clone() } else { stated.title.clone() },
            url: url.or(stated.url.clone()),
            limits: stated.running.limits,
            samples,
            id,
            stated,
        })
    }
}

/// Returns what it created.
pub fn start_problem(workspace: &Workspace, draft: &Draft) -> Result<Vec<PathBuf>> {
    let id = &draft.id;
    check_id(id)?;
    let (folder, cases) = (workspace.problem_folder(id), workspace.case_folder(id));
    // Two calls for one id must not mix their files.
    let _lock = files::lock_folder(&workspace.root);
    let manifest = folder.join("problem.toml");
    ensure!(
        !manifest.exists(),
        "{} already exists; choose another id, or move that problem away",
        shown(&manifest)
    );

    let title = draft.plain_title();
    let function = draft.stated.running.interface.as_ref().map(|interface| interface.to_toml());
    let settings = format!(
        include_str!("../templates/problem.toml.in"),
        title = quoted(&title),
        url = draft
            .url
            .as_ref()
            .map_or("# url = \"https://…\"".into(), |url| format!("url = {}", quoted(url))),
        seconds = draft.limits.cpu.as_secs_f64(),
        memory_mib = draft.limits.memory.mib(),
        extra_time = if draft.stated.running.no_extra_time { "\nextra_time = false" } else { "" },
        files = stated::files(&draft.stated.running.files),
        stated = stated::keys(&draft.stated),
        function =
            function.as_deref().unwrap_or(include_str!("../templates/function.toml.in")).trim_end(),
        check = stated::check(&draft.stated).unwrap_or_else(|| include_str!(
            "../templates/check.toml.in"
        )
        .trim_end()
        .to_owned()),
    );
    let readme = format!(include_str!("../templates/README.md.in"), title = title);
    let mut own = workspace.starting_files()?;
    own.extend([("README.md".into(), readme.into()), ("problem.toml".into(), settings.into())]);
    // The manifest comes last. Until it exists, a call that was killed can be repeated.
    let samples = folders::create_samples(&cases, &draft.samples)?;
    Ok([folders::create(&folder, &own)?, samples].concat())
}

/// Whether any file or folder of a problem with this id exists.
pub fn is_taken(workspace: &Workspace, id: &str) -> bool {
    let paths =
        [workspace.problem_folder(id), workspace.case_folder(id), workspace.default_solution(id)];
    paths.iter().any(|path| path.symlink_metadata().is_ok())
}

/// Fails if the address is of a problem that is here under another id.
pub fn check_unknown(workspace: &Workspace, draft: &Draft) -> Result<()> {
    let Some(code) = Label::of(draft.url.as_deref(), &draft.title).code else { return Ok(()) };
    let known = workspace.labelled(&code, &workspace.survey()?.0);
    known.map_or(Ok(()), |id| anyhow::bail!("that problem is already here, as {id}"))
}

/// For a problem that has no cases yet.
pub fn add_samples(workspace: &Workspace, id: &str, draft: &Draft) -> Result<()> {
    let _lock = files::lock_folder(&workspace.root);
    folders::create_samples(&workspace.case_folder(id), &draft.samples).map(drop)
}

/// Makes the problem answer to its letter, which it returns. `group` stands for its contest where
/// its address does not name one.
pub fn give_letter(
    workspace: &Workspace,
    id: &str,
    draft: &Draft,
    group: Option<&str>,
) -> Result<Option<String>> {
    let label = Label::of(draft.url.as_deref(), &draft.title);
    let Some(letter) = label.letter else { return Ok(None) };
    workspace.give_letter(label.contest.as_deref().or(group).unwrap_or_default(), &letter, id)?;
    Ok(Some(letter))
}
