//! The roles that phrases have in a sentence, and the tags that carry them.

use super::predicate::{Predicate, Things};
use crate::statement::input::promises::{Claim, Quality, Sign};

/// What a phrase does in its sentence. `english.txt` describes each role.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Number,
    Line,
    Lines,
    Same,
    Then,
    Given,
    Case,
    Tests,
    Until,
    EndOfFile,
    Type,
    Count,
    Gloss,
    Break,
    And,
    Of,
    Topic,
    Particle,
    Length,
    Amount,
    Sum,
    OverTests,
    Absolute,
    All,
    Pair,
    Position,
    Rule,
    Graph,
    Letters,
    Consists,
    States,
    Guarantee,
    Setup,
    Task,
    Cue,
    If,
    Explains,
    Liberty,
    Remark,
    Alike,
    Filler,
    // The roles of pieces that no phrase matches.
    Noun,
    Math,
    Formula,
    Series,
    Quote,
    Sign,
}

impl Role {
    pub fn has_predicate(self) -> bool {
        matches!(self, Self::Rule | Self::Graph | Self::States)
    }

    pub fn is_particle(self) -> bool {
        matches!(self, Self::And | Self::Of | Self::Topic | Self::Particle)
    }
}

const ROLES: [(&str, Role); 41] = {
    use Role::*;
    [
        ("number", Number),
        ("line", Line),
        ("lines", Lines),
        ("same", Same),
        ("then", Then),
        ("given", Given),
        ("case", Case),
        ("tests", Tests),
        ("until", Until),
        ("eof", EndOfFile),
        ("type", Type),
        ("count", Count),
        ("gloss", Gloss),
        ("break", Break),
        ("and", And),
        ("of", Of),
        ("topic", Topic),
        ("particle", Particle),
        ("length", Length),
        ("amount", Amount),
        ("sum", Sum),
        ("over-tests", OverTests),
        ("absolute", Absolute),
        ("all", All),
        ("pair", Pair),
        ("position", Position),
        ("rule", Rule),
        ("graph", Graph),
        ("letters", Letters),
        ("consists", Consists),
        ("guarantee", Guarantee),
        ("setup", Setup),
        ("task", Task),
        ("states", States),
        ("cue", Cue),
        ("if", If),
        ("explains", Explains),
        ("liberty", Liberty),
        ("remark", Remark),
        ("alike", Alike),
        ("filler", Filler),
    ]
};

#[derive(Clone, Debug)]
pub struct Tag {
    pub role: Role,
    /// The heading's argument with its `$1` and `$2` filled in, or else the text of the piece.
    /// It is empty if the tag has a predicate.
    pub text: String,
    /// The phrase as written, in lower case and without spaces.
    pub word: String,
    /// What a rule says. Only the roles `Rule`, `Graph` and `States` have one.
    pub predicate: Option<Predicate>,
}

impl Tag {
    pub fn new(role: Role, text: &str, word: &str) -> Self {
        Self { role, text: text.to_owned(), word: word.to_owned(), predicate: None }
    }

    pub fn saying(role: Role, predicate: Option<Predicate>, word: &str) -> Self {
        Self { predicate, ..Self::new(role, "", word) }
    }

    /// The rule that a count gives in "a string of n letters".
    pub fn as_length(&self) -> Self {
        let length = Predicate::Length(Quality::bounded(Sign::Equal, &self.text));
        Self::saying(Role::Rule, Some(length), &self.word)
    }

    /// What a rule says of the subject itself, and not of its length.
    pub fn quality(&self) -> Option<&Quality> {
        let Some(Predicate::Has(quality)) = &self.predicate else { return None };
        Some(quality)
    }

    /// What a rule that needs no subject says.
    pub fn whole_claims(&self) -> Option<Vec<Claim>> {
        let Some(Predicate::Whole(claims)) = &self.predicate else { return None };
        Some(claims.clone())
    }

    pub fn has_upper_bound(&self) -> bool {
        self.predicate.as_ref().and_then(Predicate::quality).is_some_and(Quality::has_upper_bound)
    }

    /// Whether it is a rule that says how the elements of a sequence relate.
    pub fn is_arrangement(&self) -> bool {
        matches!(
            self.predicate,
            Some(
                Predicate::Distinct(_)
                    | Predicate::Permutation
                    | Predicate::Has(Quality::Sorted { .. })
            )
        )
    }

    /// Whether it calls its subject distinct.
    pub fn is_distinct(&self) -> bool {
        self.predicate == Some(Predicate::Distinct(Things::Subject))
    }

    pub fn is(&self, sign: &str) -> bool {
        self.role == Role::Sign && self.text == sign
    }
}

pub fn role_of(heading: &'static str) -> (Role, &'static str) {
    let (name, argument) = heading.split_once(' ').unwrap_or((heading, ""));
    let role = ROLES.iter().find(|(own, _)| *own == name).expect("a heading names a role").1;
    (role, argument)
}
