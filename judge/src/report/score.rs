//! Scores, for people: a line for each group, and the total.

use super::escape;
use super::page::{paint, Page, ALARM, FAINT, GOOD};
use crate::model::{Forfeit, Score};

/// Without the noise of binary fractions.
pub fn rounded(points: f64) -> f64 {
    format!("{points:.6}").parse().unwrap_or(points)
}

/// Such as `30 of 100`.
pub fn words(score: &Score) -> String {
    let most = score.max_score.map(|most| format!(" of {}", rounded(most)));
    format!("{}{}", rounded(score.score), most.unwrap_or_default())
}

/// Why points were lost.
fn remark(score: &Score) -> Option<String> {
    Some(match &score.forfeit {
        Some(Forfeit::MustPass(part)) => format!(
            "the package gives no points because {part} fails (its grader_flags lack accept_if_any_accepted)"
        ),
        Some(Forfeit::StoppedAt(part)) => {
            format!("fails {part}, and the package counts nothing after a failure (on_reject: break)")
        }
        None => format!("fails {}", score.lost_to.as_ref().filter(|_| score.group.is_some())?),
    })
}

pub fn table(page: &mut Page, scores: &[Score]) {
    let row = |score: &Score| {
        let style = if score.falls_short() { ALARM } else { GOOD };
        vec![
            format!("  {}", escape::line(score.group.as_deref().unwrap_or("total"))),
            paint(style, rounded(score.score)),
            score.max_score.map(|most| format!("of {}", rounded(most))).unwrap_or_default(),
            remark(score).map_or_else(String::new, |text| paint(FAINT, escape::line(&text))),
        ]
    };
    page.table(&scores.iter().map(row).collect::<Vec<_>>(), &[1]);
}
