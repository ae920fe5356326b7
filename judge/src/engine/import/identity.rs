//! Tells whether a problem that arrives is one that the workspace has already.

use anyhow::Result;

use crate::engine::new::Draft;
use crate::files;
use crate::load::Workspace;
use crate::model::{Label, Problem};

/// An address does not settle it: the page of a whole contest sends its own for every problem.
/// `siblings` are the ids of the problems that came earlier in the same batch.
pub fn known_problem(
    workspace: &Workspace,
    draft: &Draft,
    siblings: &[String],
) -> Result<Option<Problem>> {
    let address = |url: &Option<String>| {
        url.as_deref().map(|url| url.trim_end_matches('/').to_owned()).filter(|url| !url.is_empty())
    };
    let label = Label::of(draft.url.as_deref(), &draft.title);
    let is_same = |known: &Problem| {
        let other = Label::of(known.url.as_deref(), &known.title);
        if label.code.is_some() && other.code.is_some() {
            return label.code == other.code;
        }
        let has_its_sample = || {
            let input = draft.samples.first().map(|(input, _)| input.replace('\r', ""));
            known.cases.list.iter().any(|case| files::read_text(&case.input).ok() == input)
        };
        // Its title may have been edited, or be in another language.
        let may_be_renamed = !siblings.contains(&known.name())
            && (label.letter.is_none() || other.letter.is_none() || label.letter == other.letter);
        address(&known.url).is_some_and(|url| Some(url) == address(&draft.url))
            && (known.title == draft.plain_title()
                || (may_be_renamed && (known.cases.list.is_empty() || has_its_sample())))
    };
    let ids = workspace.survey()?.0;
    Ok(ids.iter().filter_map(|id| workspace.load(id).ok()).find(is_same))
}
