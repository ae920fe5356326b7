//! What `generate` wrote and refused, for people.

use super::page::{paint, Page, STRONG};
use super::{escape, words};
use crate::engine::generate::{Change, Generated, Refusal};
use crate::files::shown;
use crate::grade::input::Coverage;

pub fn page(generated: &Generated) -> Page {
    let mut page = Page::default();
    let (mut written, mut unchanged) = (0, 0);
    for (_, change) in &generated.cases {
        match change {
            Ok(Change::Written { path, witness, replaced }) => {
                written += 1;
                let witness = witness
                    .as_ref()
                    .and_then(|path| path.file_name())
                    .map(|name| format!(" ({} agrees)", name.display()));
                page.line(escape::line(&format!(
                    "{} {}{}",
                    if *replaced { "replaced" } else { "wrote" },
                    shown(path),
                    witness.unwrap_or_default()
                )));
            }
            Ok(Change::None) => unchanged += 1,
            Err(_) => {}
        }
    }
    let mut parts = vec![
        format!("{} written", words::count(written, "case")),
        format!("{unchanged} unchanged"),
    ];
    let refused = generated.cases.len() - written - unchanged;
    parts.extend((refused > 0).then(|| format!("{refused} refused")));
    parts.extend(unvalidated(&generated.coverage).filter(|_| written > 0));
    page.line(format!("{}: {}", paint(STRONG, &generated.id), parts.join(", ")));
    page
}

/// Says which rules the inputs were not checked against, if any.
pub fn unvalidated(coverage: &Coverage) -> Option<String> {
    Some(match coverage {
        Coverage::Whole => return None,
        Coverage::Except(lines) => {
            format!("not checked against `{}`", super::escape::line(&lines.join("`, `")))
        }
        Coverage::Nothing(None) => "not validated, because there is no validator".to_owned(),
        Coverage::Nothing(Some(reason)) => {
            format!("not validated: {}", super::escape::line(reason))
        }
    })
}

pub fn refusals(generated: &Generated) -> impl Iterator<Item = String> + '_ {
    generated.cases.iter().filter_map(|(name, change)| {
        let cause = match change.as_ref().err()? {
            Refusal::Invalid(reason) => format!("the input is invalid: {reason}"),
            Refusal::Failed(source, judgement) => {
                let verb = if judgement.verdict() == crate::model::Verdict::WrongAnswer {
                    "disagrees with the reference"
                } else {
                    "gave no answer"
                };
                format!("{} {verb}: {}", shown(source), words::reason(judgement))
            }
            Refusal::Fault(error) => format!("{error:#}"),
        };
        Some(format!("nothing was written for {} {name}: {cause}", generated.id))
    })
}
