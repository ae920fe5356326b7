//! `judge new`

use std::path::Path;

use anyhow::Result;

use super::{Place, Status};
use crate::cli::report;
use crate::engine::new::{check_unknown, give_letter, start_problem, Draft};

pub fn execute(place: &Place, word: &str, statement: Option<&Path>) -> Result<Status> {
    let workspace = place.any_workspace()?;
    check_unknown(&workspace, &Draft::named(word))?;
    let draft = match statement {
        Some(named) => {
            let mut problem = super::statement::load(&workspace, named, false)?;
            // A statement in a solution's comments comes with its function.
            super::run::infer(&workspace, &mut problem, named, None);
            Draft::stated(Draft::named(word), problem)?
        }
        None => Draft::named(word),
    };
    report::print(&report::workspace::created(&start_problem(&workspace, &draft)?));
    give_letter(&workspace, &draft.id, &draft, None)?;
    report::print(&match statement {
        Some(_) => report::workspace::kept(&draft),
        None => report::workspace::next_steps(&workspace, &draft.id),
    });
    Ok(Status::Success)
}
