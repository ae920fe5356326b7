//! Why a problem's expected outputs cannot show, without a checker, that a solution is wrong.

use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Doubt {
    /// Nothing says whether the order of the answer matters.
    Order,
    /// Only some elements of the answer may move, such as those that are equal by a sort key.
    Ties,
    SeveralAnswers,
    /// The statement asks for something that meets conditions, and does not say that only one does.
    Construction,
    /// Only some words of the output may be in any letter case.
    LetterCase,
    /// Copied text does not show whether a line is output or explanation. Only a judgement has this.
    #[serde(skip)]
    SampleEnd,
    Random,
    /// The solution calls something that only the site has.
    HiddenApi,
    /// The samples are transcripts of a dialogue.
    Interactive,
}

impl Doubt {
    /// Whether it covers only one kind of difference, so that any other still shows a wrong answer.
    pub fn is_narrow(self) -> bool {
        matches!(self, Self::Order | Self::Ties | Self::LetterCase | Self::SampleEnd)
    }

    /// As a manifest spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Order => "order",
            Self::SeveralAnswers => "several-answers",
            Self::Ties => "ties",
            Self::Construction => "construction",
            Self::LetterCase => "letter-case",
            Self::SampleEnd => "sample-end",
            Self::Random => "random",
            Self::HiddenApi => "hidden-api",
            Self::Interactive => "interactive",
        }
    }
}
