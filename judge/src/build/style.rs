//! Decides whether a file runs as a function or as a stdin program, and why.

use super::SourceFile;
use crate::interface::Interface;
use crate::language::Function;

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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct StyleChoice {
    pub style: Style,
    pub reason: StyleReason,
}

impl StyleChoice {
    /// What the file's text says. Where that is only a guess, `Judge::solution` tries both styles.
    pub fn new(
        asked: Option<Style>,
        interface: Option<&Interface>,
        file: Option<&SourceFile>,
    ) -> Self {
        let choice = |style, reason| Self { style, reason };
        if let Some(style) = asked {
            return Self::asked(style);
        }
        let Some(interface) = interface else {
            return choice(Style::Stdin, StyleReason::ProblemHasNoFunction);
        };
        let Some(source) = &file.and_then(SourceFile::source) else {
            return choice(Style::Stdin, StyleReason::NoDriver);
        };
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

    pub fn asked(style: Style) -> Self {
        Self { style, reason: StyleReason::Asked }
    }

    /// The style, if it was asked for and the file's text had no say.
    pub fn if_asked(self) -> Option<Style> {
        (self.reason == StyleReason::Asked).then_some(self.style)
    }

    /// Whether the file would also run in the other style.
    pub fn is_ambiguous(self) -> bool {
        matches!(
            self.reason,
            StyleReason::Guessed | StyleReason::OnlyBuilds | StyleReason::PassesMore
        )
    }
}
