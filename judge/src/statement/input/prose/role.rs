//! The roles that phrases have in a sentence, and the tags that carry them.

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
    pub text: String,
    /// The phrase as written, in lower case and without spaces.
    pub word: String,
}

impl Tag {
    pub fn is(&self, sign: &str) -> bool {
        self.role == Role::Sign && self.text == sign
    }
}

pub fn role_of(heading: &'static str) -> (Role, &'static str) {
    let (name, argument) = heading.split_once(' ').unwrap_or((heading, ""));
    let role = ROLES.iter().find(|(own, _)| *own == name).expect("a heading names a role").1;
    (role, argument)
}
