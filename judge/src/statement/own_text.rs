//! Cuts a whole page down to the problem's own text, so that menus, tags, comments and the site's
//! footer decide nothing.

use super::examples::{starts_other_footer, Found};
use super::header;
use super::page::{Line, Mark};
use super::phrases::Phrase;

/// Labels and buttons may stand between a title and the limits.
const MOST_LINES_TO_LIMITS: usize = 4;

/// The line of the title, on a site that puts the limits right under it.
pub fn start(lines: &[Line], found: &Found) -> Option<usize> {
    found.site.filter(|site| !site.calls_function)?;
    let limits = lines[..found.first_line?].iter().position(|line| {
        let text = line.text.to_lowercase();
        Phrase::TimeLimit
            .words()
            .any(|label| text.trim_start_matches(['|', '*', '#', ' ']).starts_with(label))
    })?;
    let above = (0..limits).rev().filter(|&at| lines[at].text.contains(char::is_alphabetic));
    let above: Vec<usize> = above.take(MOST_LINES_TO_LIMITS).collect();
    let is_label = |at: &usize| Phrase::SpecialJudge.lists(lines[*at].rest());
    let numbered = above.iter().find(|&&at| header::is_numbered(&lines[at].prose()));
    let title = *numbered.or_else(|| above.iter().find(|at| !is_label(at)))?;
    // A sentence there is part of the problem, whose limits then come later than usual.
    (numbered.is_some() || !lines[title].rest().ends_with(['.', '。'])).then_some(title)
}

/// The first line after the examples that has one of these marks, or that starts the site's footer.
pub fn end(lines: &[Line], found: &Found, marks: &[Mark]) -> usize {
    let is_end = |line: &Line| {
        let is_footer = || {
            let text = line.text.trim();
            found.site.is_some_and(|site| site.page.starts_footer(text))
                || starts_other_footer(found.site, text)
        };
        line.mark.is_some_and(|mark| marks.contains(&mark))
            || (marks.contains(&Mark::Footer) && !line.is_data && is_footer())
    };
    let first_output = || lines.iter().position(|line| line.mark == Some(Mark::Output));
    let first = found.first_line.or_else(first_output).unwrap_or(lines.len());
    (first..lines.len()).find(|&at| is_end(&lines[at])).unwrap_or(lines.len())
}
