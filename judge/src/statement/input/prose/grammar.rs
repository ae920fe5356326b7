//! Loads the phrases of `english.txt` and `korean.txt`, and tags a sentence's pieces with their roles.
//!
//! The files give both languages the same roles, so all later steps serve both. `english.txt`
//! explains the notation.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::formula;
use super::pattern::{start_of, Pattern};
use super::pieces::{is_hangul, Class, Piece};

pub const FILES: [&str; 2] = [include_str!("english.txt"), include_str!("korean.txt")];
/// Stands for "or" in a formula, where a word would pass for a name.
pub const OR: &str = "∨";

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
    fn is_particle(self) -> bool {
        matches!(self, Self::And | Self::Of | Self::Topic | Self::Particle)
    }
}

const ROLES: [(&str, Role); 40] = {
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

struct Phrase {
    pattern: Pattern,
    role: Role,
    argument: &'static str,
    /// A second role, as `자연수` is both a bound and a type.
    also: Option<(Role, &'static str)>,
}

#[derive(Default)]
struct Grammar {
    phrases: Vec<Phrase>,
    lists: HashMap<&'static str, Pattern>,
    /// The phrases that may start with a word, by its first two letters, and with a slot under "".
    starts: HashMap<&'static str, Vec<usize>>,
}

static GRAMMAR: LazyLock<Grammar> = LazyLock::new(|| {
    let mut grammar = Grammar::default();
    let (mut heading, mut also) = ((Role::Filler, ""), None);
    for line in FILES.iter().flat_map(|file| file.lines()) {
        if let Some(text) = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            let mut roles = text.split("] [").map(role_of);
            (heading, also) = (roles.next().unwrap_or(heading), roles.next());
        } else if let Some((name, text)) = line.split_once(" = ").filter(|_| line.starts_with('<'))
        {
            let earlier = grammar.lists.remove(name);
            let pattern = grammar.parse(&mut text.split_whitespace());
            grammar
                .lists
                .insert(name, Pattern::Choice(earlier.into_iter().chain([pattern]).collect()));
        } else if line.starts_with("    ") {
            let (pattern, mut starts) = (grammar.parse(&mut line.split_whitespace()), Vec::new());
            pattern.starts(&mut starts);
            for start in starts {
                let (phrases, own) =
                    (grammar.starts.entry(start).or_default(), grammar.phrases.len());
                phrases.extend((phrases.last() != Some(&own)).then_some(own));
            }
            grammar.phrases.push(Phrase { pattern, role: heading.0, argument: heading.1, also });
        }
    }
    grammar
});

pub fn role_of(heading: &'static str) -> (Role, &'static str) {
    let (name, argument) = heading.split_once(' ').unwrap_or((heading, ""));
    let role = ROLES.iter().find(|(own, _)| *own == name).expect("a heading names a role").1;
    (role, argument)
}

impl Grammar {
    /// Parses up to the end of the line, or up to a closing bracket.
    fn parse(&self, parts: &mut dyn Iterator<Item = &'static str>) -> Pattern {
        let (mut choices, mut sequence, mut suffix) = (Vec::new(), Vec::new(), "");
        while let Some(part) = parts.next() {
            match part {
                "|" => choices.push(Pattern::Sequence(std::mem::take(&mut sequence))),
                "(" => sequence.push(self.parse(parts)),
                "!(" => sequence.push(Pattern::Not(self.parse(parts).into())),
                ")" | ")?" | ")*" => {
                    suffix = part;
                    break;
                }
                _ => {
                    let words = part.trim_start_matches('!').trim_end_matches(['?', '*']);
                    let choice =
                        Pattern::Choice(words.split('|').map(|word| self.word(word)).collect());
                    sequence.push(if part.starts_with('!') {
                        Pattern::Not(choice.into())
                    } else {
                        choice.repeated(part)
                    });
                }
            }
        }
        choices.push(Pattern::Sequence(sequence));
        Pattern::Choice(choices).repeated(suffix)
    }

    fn word(&self, word: &'static str) -> Pattern {
        match word {
            "#" => Pattern::Slot(Class::Math),
            "@" => Pattern::Slot(Class::Quote),
            "&" => Pattern::Slot(Class::IndexRange),
            "_" => Pattern::AnyWord,
            _ if word.starts_with('<') => self.lists[word].clone(),
            _ if word.starts_with('\'') => Pattern::Word(&word[1..word.len() - 1]),
            _ if word.starts_with(is_hangul) => {
                let syllables = word.split_inclusive(|_| true);
                Pattern::Sequence(
                    syllables
                        .map(|each| if each == "~" { Pattern::Ending } else { Pattern::Word(each) })
                        .collect(),
                )
            }
            _ => word.strip_suffix('~').map_or(Pattern::Word(word), Pattern::Prefix),
        }
    }

    /// The longest phrase at `at` whose role and end are wanted. The earlier one wins a tie.
    fn longest(
        &self,
        pieces: &[Piece],
        at: usize,
        wanted: &dyn Fn(Role) -> bool,
        ends_well: &dyn Fn(usize) -> bool,
    ) -> Option<(usize, Vec<Tag>)> {
        let starts = [
            Some(start_of(&pieces.get(at)?.word)),
            (pieces[at].class != Class::Word).then_some(""),
        ];
        let mut best: Option<(usize, usize, Vec<usize>)> = None;
        for &index in starts.iter().flatten().filter_map(|start| self.starts.get(start)).flatten() {
            if wanted(self.phrases[index].role) {
                self.phrases[index].pattern.walk(pieces, at, &mut Vec::new(), &mut |end, slots| {
                    let is_better = best
                        .as_ref()
                        .map_or(end > at, |best| end > best.0 || end == best.0 && index < best.1);
                    if is_better && ends_well(end) {
                        best = Some((end, index, slots.clone()));
                    }
                });
            }
        }
        let (end, index, slots) = best?;
        let Phrase { role, argument, also, .. } = self.phrases[index];
        let fill = |text: String, (slot, number): (&usize, usize)| {
            text.replace(&format!("${number}"), &pieces[*slot].text)
        };
        let text = slots.iter().zip(1..).fold(argument.to_owned(), fill);
        let tag = |(role, text): (Role, &str)| Tag {
            role,
            text: text.to_owned(),
            word: written(&pieces[at..end]),
        };
        Some((end, [(role, text.as_str())].into_iter().chain(also).map(tag).collect()))
    }

    /// Whether a word ends here, or has only a particle left.
    fn is_boundary(&self, pieces: &[Piece], at: usize) -> bool {
        let is_end = |at: usize| pieces.get(at).is_none_or(|piece| !piece.is_inner);
        is_end(at) || self.longest(pieces, at, &Role::is_particle, &is_end).is_some()
    }
}

fn written(pieces: &[Piece]) -> String {
    pieces.iter().map(|piece| piece.word.as_str()).collect()
}

fn is_listed(list: &str, word: &str) -> bool {
    let mut is_found = false;
    GRAMMAR.lists[format!("<{list}>").as_str()].walk(
        &[Piece::new(Class::Word, word)],
        0,
        &mut Vec::new(),
        &mut |_, _| is_found = true,
    );
    is_found
}

/// Whether an `a` before this word is a name, and no article.
pub fn follows_name(word: &str) -> bool {
    is_listed("after_name", word)
}

/// Whether a Korean bound has a unit that counts things, as `3명 이상` has.
pub fn has_counter(phrase: &str) -> bool {
    phrase.split_inclusive(|_| true).any(|syllable| is_listed("counter", syllable))
}

/// Whether the noun names a graph or a part of one.
pub fn is_of_graph(noun: &str) -> bool {
    is_listed("of_graph", noun)
}

/// Whether an `i` after this word is the name of a value.
pub fn precedes_name(word: &str) -> bool {
    is_listed("before_name", word)
}

/// Whether `2 n` after this word is a product.
pub fn precedes_count(word: &str) -> bool {
    is_listed("before_count", word)
}

/// Whether the word is never a name, even beside a formula.
pub fn is_common(word: &str) -> bool {
    is_listed("common", word) || follows_name(word)
}

pub fn tags(pieces: Vec<Piece>) -> Vec<Tag> {
    let pieces = formula::join(with_numbers(&pieces));
    let (mut tags, mut at) = (Vec::new(), 0);
    while let Some(piece) = pieces.get(at) {
        let ends_well = |end: usize| GRAMMAR.is_boundary(&pieces, end);
        let is_wanted = |role: Role| {
            if piece.is_inner {
                role.is_particle() || matches!(role, Role::Amount | Role::Filler)
            } else {
                role != Role::Number
            }
        };
        let (end, found) =
            GRAMMAR.longest(&pieces, at, &is_wanted, &ends_well).unwrap_or_else(|| {
                let end = (at + 1..).find(|&end| ends_well(end)).unwrap_or(at + 1);
                let role = match piece.class {
                    Class::Word => Role::Noun,
                    Class::Math => Role::Math,
                    Class::Formula => Role::Formula,
                    Class::IndexRange => Role::Filler,
                    Class::Series => Role::Series,
                    Class::Quote => Role::Quote,
                    Class::Relation => Role::Cue,
                    Class::Sign => Role::Sign,
                };
                let text =
                    if role == Role::Cue { "relation".to_owned() } else { piece.text.clone() };
                (end, vec![Tag { role, text, word: written(&pieces[at..end]) }])
            });
        tags.extend(found.into_iter().filter(|tag| tag.role != Role::Filler));
        if let [.., one @ Tag { role: Role::Formula, .. }, joint, other @ Tag { role: Role::Formula, .. }] =
            &mut tags[..]
        {
            if joint.word == "or" {
                one.text = format!("{} {OR} {}", one.text, other.text);
                tags.truncate(tags.len() - 2);
            }
        }
        at = end;
    }
    mark_counts(&mut tags);
    tags
}

/// Turns numbers in words, such as "two" and `100만`, into arithmetic.
fn with_numbers(pieces: &[Piece]) -> Vec<Piece> {
    let (mut all, mut at) = (Vec::new(), 0);
    while let Some(piece) = pieces.get(at) {
        let ends_well = |end: usize| {
            GRAMMAR.is_boundary(pieces, end) || is_listed("counter", &pieces[end].word)
        };
        let number = GRAMMAR
            .longest(pieces, at, &|role| role == Role::Number, &ends_well)
            .filter(|_| !piece.is_inner);
        let (end, piece) = number.map_or((at + 1, piece.clone()), |(end, tags)| {
            (end, Piece { word: tags[0].word.clone(), ..Piece::new(Class::Math, &tags[0].text) })
        });
        all.push(piece);
        at = end;
    }
    all
}

/// In "n distinct integers", `n` counts what follows.
fn mark_counts(tags: &mut [Tag]) {
    for at in 0..tags.len() {
        let is_named =
            at > 0 && tags[at - 1].role == Role::Type && !formula::is_constant(&tags[at].text);
        let mut next = tags[at + 1..]
            .iter()
            .take(4)
            .skip_while(|tag| matches!(tag.role, Role::Rule | Role::Noun));
        let is_index = formula::lone_name(&tags[at].text).is_some_and(|name| name.is_index());
        if tags[at].role == Role::Math
            && !is_named
            && !is_index
            && !tags[at].text.starts_with("len")
            && next
                .next()
                .is_some_and(|tag| matches!(tag.role, Role::Type | Role::Letters | Role::Pair))
        {
            tags[at].role = Role::Count;
        }
    }
}
