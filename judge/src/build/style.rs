//! Decides whether a file runs as a function or as a stdin program, and why.
//!
//! [`intent`] says whether a function is to be inferred from the file. Once the problem's function
//! is known, [`choose`] gives the style.

use super::BuildRequest;
use crate::language::{Function, Source};
use crate::model::Site;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Style {
    #[default]
    Stdin,
    /// Called by a driver that the judge supplies.
    Function,
}

impl Style {
    pub fn other(self) -> Self {
        match self {
            Self::Stdin => Self::Function,
            Self::Function => Self::Stdin,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StyleReason {
    /// `--style`.
    Asked,
    /// It is a command, an executable, or in a language that has no driver.
    #[default]
    NoDriver,
    ProblemHasNoFunction,
    FileLacksFunction,
    /// It is all definitions, so it is meant to be called, though it lacks the function.
    NothingRuns,
    ReadsStdinWhenLoaded,
    DefinesFunction,
    /// It has the function and also reads stdin, and this is what it looks more like.
    Guessed,
    /// It could be either, and builds only in this way.
    OnlyBuilds,
    /// It could be either, and passes more of the smallest cases in this way.
    PassesMore,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct StyleChoice {
    pub style: Style,
    pub reason: StyleReason,
}

impl StyleChoice {
    /// Whether the file would also run in the other style.
    pub fn is_ambiguous(self) -> bool {
        matches!(
            self.reason,
            StyleReason::Guessed | StyleReason::OnlyBuilds | StyleReason::PassesMore
        )
    }
}

/// How a file is meant to run, as far as that shows before its function is known.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Intent {
    Program,
    /// It is called if the examples fit one of its functions.
    Either,
    /// It makes no sense as a stdin program.
    Function,
}

/// `are_calls` says that the cases are written as a function's arguments.
pub fn intent(
    source: &Source,
    asked: Option<Style>,
    site: Option<&Site>,
    are_calls: &dyn Fn() -> bool,
) -> Intent {
    match (asked, site.map(|site| site.calls_function)) {
        (Some(Style::Function), _) => return Intent::Function,
        (Some(Style::Stdin), _) | (_, Some(false)) => return Intent::Program,
        _ => {}
    }
    let has_solution_class = source.code.has(&["Solution"]);
    let are_calls = || site.is_some() || are_calls();
    if source.reads_stdin() {
        let may_be_called = (site.is_some() || has_solution_class) && are_calls();
        return if may_be_called { Intent::Either } else { Intent::Program };
    }
    let has_callee = || site.is_some() || !source.declarations().functions.is_empty();
    match (are_calls(), source.language.is_only_definitions(&source.code)) {
        (false, false) => Intent::Program,
        (true, true) => Intent::Function,
        (true, false) if has_callee() => Intent::Function,
        (false, true) if has_solution_class => Intent::Function,
        _ => Intent::Either,
    }
}

/// What the file's text says. Where that is only a guess, `Judge::solution` tries both styles.
pub fn choose(request: &BuildRequest, source: Option<&Source>) -> StyleChoice {
    let choice = |style, reason| StyleChoice { style, reason };
    if let Some(style) = request.style {
        return choice(style, StyleReason::Asked);
    }
    let Some(interface) = request.interface else {
        return choice(Style::Stdin, StyleReason::ProblemHasNoFunction);
    };
    let Some(source) = source else { return choice(Style::Stdin, StyleReason::NoDriver) };
    let (language, code) = (source.language, &source.code);
    let reads_stdin = source.reads_stdin();
    match Function::find(source, interface).ok() {
        None if !reads_stdin && language.is_only_definitions(code) => {
            choice(Style::Function, StyleReason::NothingRuns)
        }
        Some(_) if !reads_stdin => choice(Style::Function, StyleReason::DefinesFunction),
        Some(_) if language.reads_stdin_when_loaded(code) => {
            choice(Style::Stdin, StyleReason::ReadsStdinWhenLoaded)
        }
        // A stdin program may well have a function of the same name.
        Some(function) if function.fits() => {
            let style =
                if function.looks_like_site_code() { Style::Function } else { Style::Stdin };
            choice(style, StyleReason::Guessed)
        }
        _ => choice(Style::Stdin, StyleReason::FileLacksFunction),
    }
}
