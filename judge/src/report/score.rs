//! Scores, for people: a line for each group, and the total.

use super::escape;
use super::page::{paint, Page, ALARM, FAINT, GOOD};
use crate::model::Score;

/// Without the noise of binary fractions.
pub fn rounded(points: f64) -> f64 {
    format!("{points:.6}").parse().unwrap_or(points)
}

/// Such as `30 of 100`.
pub fn words(score: &Score) -> String {
    let most = score.max_score.map(|most| format!(" of {}", rounded(most)));
    format!("{}{}", rounded(score.score), most.unwrap_or_default())
}

pub fn table(page: &mut Page, scores: &[Score]) {
    let row = |score: &Score| {
        let style = if score.falls_short() { ALARM } else { GOOD };
        let lost_to = score.lost_to.as_ref().filter(|_| score.group.is_some());
        vec![
            format!("  {}", escape::line(score.group.as_deref().unwrap_or("total"))),
            paint(style, rounded(score.score)),
            score.max_score.map(|most| format!("of {}", rounded(most))).unwrap_or_default(),
            lost_to.map_or_else(String::new, |case| {
                paint(FAINT, format!("fails {}", escape::line(case)))
            }),
        ]
    };
    page.table(&scores.iter().map(row).collect::<Vec<_>>(), &[1]);
}
