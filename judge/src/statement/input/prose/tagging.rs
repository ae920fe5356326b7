//! Divides the pieces of a sentence into the phrases of the grammar, and tags each with its role.

use super::formula;
use super::grammar::{is_listed, written, GRAMMAR};
use super::pieces::{Class, Piece};
use super::role::{Role, Tag};
use crate::statement::input::promises::Quality;

/// Stands for "or" in a formula, where a word would pass for a name.
pub const OR: &str = "∨";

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
                let text = if role == Role::Cue { "relation" } else { &piece.text };
                (end, vec![Tag::new(role, text, &written(&pieces[at..end]))])
            });
        tags.extend(found.into_iter().filter(|tag| tag.role != Role::Filler).flat_map(as_letters));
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

/// "Is either B or W" lists characters, and no names.
fn as_letters(tag: Tag) -> Vec<Tag> {
    let is_letter =
        |choice: &String| choice.parse().is_ok_and(|one: char| one.is_ascii_uppercase());
    match tag.quality() {
        Some(Quality::OneOf(choices)) if choices.iter().all(is_letter) => {
            let letters = choices.iter().map(|choice| Tag::new(Role::Quote, choice, &tag.word));
            [Tag::new(Role::Consists, "", &tag.word)].into_iter().chain(letters).collect()
        }
        _ => vec![tag],
    }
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
        let is_named = at > 0
            && tags[at - 1].role == Role::Type
            && !formula::is_constant(&tags[at].text)
            && !tags
                .get(at + 1)
                .is_some_and(|next| next.word == "elements" || next.word == "integers");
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
