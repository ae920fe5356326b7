//! Explains why a failure does not prove that the solution is wrong, and how to get a verdict.

use super::escape;
use super::page::{paint, Page, CAUTION};
use crate::model::{Doubt, Problem};

pub fn cause(doubt: Doubt) -> &'static str {
    match doubt {
        Doubt::Order => "the statement does not say whether order matters",
        Doubt::SeveralAnswers => "several answers are valid",
        Doubt::Ties => "some other orders of the answer are valid",
        Doubt::Construction => "the statement asks for a construction, and several may be valid",
        Doubt::LetterCase => "only some words of the output may be in any letter case",
        Doubt::SampleEnd => "the copied text does not show where this sample ends",
        Doubt::Random => "the answers are random",
        Doubt::HiddenApi => "the problem needs an API or a setup that only its site has",
        Doubt::Interactive => "the problem is interactive",
    }
}

/// The first line of a failure that is in doubt.
pub fn preface(doubt: Doubt) -> String {
    let remedy = match doubt {
        Doubt::Order => "--compare unordered or --compare lines",
        Doubt::SeveralAnswers | Doubt::Random | Doubt::Ties | Doubt::Construction => {
            "a checker (--checker FILE)"
        }
        Doubt::LetterCase => "the sample's letter case, or --compare caseless",
        Doubt::SampleEnd => "the page saved as HTML, or the sample in a Markdown fence",
        Doubt::HiddenApi => "your own version of that API and a checker",
        Doubt::Interactive => "an interactor (--interactor FILE)",
    };
    format!("{}, so a verdict needs {remedy}", cause(doubt))
}

/// Quotes the statement's sentence, and prints a checker to start from if one would help.
pub fn recipe(page: &mut Page, problem: &Problem, doubt: Doubt) {
    if let Some(sentence) =
        problem.checking.doubted_by.as_ref().filter(|_| problem.checking.doubt == Some(doubt))
    {
        page.note(&format!("the statement says: {sentence}"));
    }
    let place = match problem.id {
        Some(_) => format!("as {}", escape::line(&problem.shown_file("check.py"))),
        None => "as check.py. Then add --checker check.py to the command".to_owned(),
    };
    let to_do = paint(CAUTION, "to do:");
    match doubt {
        Doubt::Order | Doubt::LetterCase | Doubt::SampleEnd | Doubt::Interactive => return page.gap(),
        Doubt::SeveralAnswers | Doubt::Random | Doubt::Ties | Doubt::Construction => page.line(format!("{to_do} finish this checker, and save it {place}")),
        Doubt::HiddenApi => page.line(format!("{to_do} wrap the solution in a function that takes the example's arguments and supplies the API. If that cannot return the example's answer, finish this checker, and save it {place}")),
    }
    include_str!("checker.py.in").lines().for_each(|line| page.line(format!("    {line}")));
    page.gap();
}
