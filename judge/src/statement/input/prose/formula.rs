//! Joins pieces of arithmetic into formulas and series, and finds the names in them.

use std::ops::Range;

use super::pieces::{bracketed, run, Class, Piece};

/// A name in a piece of arithmetic, such as `a_{i,1}`.
#[derive(Clone, Debug)]
pub struct Name<'a> {
    pub span: Range<usize>,
    pub stem: &'a str,
    pub subscript: &'a str,
}

impl Name<'_> {
    /// What tells it from other variables: `x_i` is `x`, and `x_{i,1}` is `x1`.
    pub fn key(&self) -> String {
        let fixed = self.subscript.split(',').map(|part| {
            let rest = part.trim_matches(['i', 'j', '_']);
            if rest.chars().all(|letter| letter.is_ascii_digit()) {
                rest
            } else {
                part
            }
        });
        let key = self.stem.to_owned() + &fixed.collect::<String>();
        key.replace(|letter: char| !letter.is_ascii_alphanumeric(), "")
    }

    pub fn is_index(&self) -> bool {
        self.subscript.is_empty() && ["i", "j"].contains(&self.stem)
    }
}

pub fn names(text: &str) -> Vec<Name<'_>> {
    let (mut names, mut at) = (Vec::new(), 0);
    while let Some(start) =
        text[at..].find(|letter: char| letter.is_ascii_alphabetic()).map(|found| at + found)
    {
        at = start + run(&text[start..], |letter| letter.is_ascii_alphabetic());
        let stem = &text[start..at];
        let length = text[at..].strip_prefix('_').and_then(bracketed);
        let subscript = length.map_or("", |length| &text[at + 2..at + length]);
        at += length.map_or(0, |length| length + 1);
        let is_exponent =
            stem == "e" && text[..start].ends_with(|last: char| last.is_ascii_digit());
        if !is_exponent && !text[at..].starts_with('(') {
            names.push(Name { span: start..at, stem, subscript });
        }
    }
    names
}

/// The name that `text` is, if it is nothing else.
pub fn lone_name(text: &str) -> Option<Name<'_>> {
    names(text).pop().filter(|name| name.span.len() == text.len())
}

/// The `s` of `|s|` or `len(s)`.
pub fn measured(text: &str) -> Option<&str> {
    text.strip_prefix('|')
        .and_then(|rest| rest.strip_suffix('|'))
        .or_else(|| text.strip_prefix("len(")?.strip_suffix(')'))
}

pub fn is_constant(text: &str) -> bool {
    names(text).is_empty()
}

/// `0 < a_1 < … < a_n < 9` as the bounds `0 < a_i < 9`, the name `a`, and the sign in it.
pub fn ordered_series(text: &str) -> Option<(String, &str, &str)> {
    let words: Vec<_> = text.split(' ').collect();
    let dots = words.iter().position(|word| *word == "…")?;
    let (sign, stem) = (*words.get(dots + 1)?, lone_name(words.get(dots + 2)?)?.stem);
    let is_own = |word: &&str| lone_name(word).is_some_and(|name| name.stem == stem);
    let (first, last) = (words.iter().position(is_own)?, words.iter().rposition(is_own)?);
    let element = format!("{stem}_{{i}}");
    let bounds = [&words[..first], &[&element[..]], &words[last + 1..]].concat().join(" ");
    let is_plain = words[first..last].iter().skip(1).step_by(2).all(|word| *word == sign);
    // Dots that are left over would be read as a series again, without end.
    let has_dots = bounds.contains('…');
    (is_plain && !has_dots && !bounds.contains(" = ")).then_some((bounds, stem, sign))
}

pub fn join(pieces: Vec<Piece>) -> Vec<Piece> {
    let pieces = join_series(&join_sums(pieces));
    let (mut joined, mut at) = (Vec::new(), 0);
    while at < pieces.len() {
        let is_operand = |at: usize| {
            pieces.get(at).is_some_and(|piece| {
                matches!(piece.class, Class::Math | Class::Series) || piece.is("…")
            })
        };
        let mut end = at;
        while is_operand(end)
            && is_operand(end + 2)
            && (pieces[end + 1].is(",") || pieces[end + 1].class == Class::Relation)
        {
            end += 2;
        }
        let is_aside = at == 0
            || ["(", ";", ":", "that", "and", "where"].iter().any(|word| pieces[at - 1].is(word));
        split_chains(&pieces[at..=end], is_aside, &mut joined);
        at = end + 1;
    }
    joined
}

/// Replaces `a_1 + a_2 + ... + a_n` by `sum(a)`, and so too "the sum of a" where it is compared.
fn join_sums(pieces: Vec<Piece>) -> Vec<Piece> {
    let stem = |piece: &Piece| {
        let stems = piece.text.split('+').map(|term| Some(lone_name(term)?.stem.to_owned()));
        let mut stems = stems.collect::<Option<Vec<_>>>()?;
        stems.dedup();
        stems.pop().filter(|_| stems.is_empty() && piece.class == Class::Math)
    };
    let (mut joined, mut rest) = (Vec::<Piece>::new(), &pieces[..]);
    while let [piece, after @ ..] = rest {
        let is_sigma = piece.text.starts_with("sum_{i=1}");
        let at = usize::from(after.first().is_some_and(|next| next.is("of")));
        let is_compared = after.get(at + 1).is_some_and(|next| next.class == Class::Relation);
        let sum = match after {
            [plus, dots, again, last, ..] if plus.is("+") && dots.is("…") && again.is("+") => {
                stem(piece).filter(|own| Some(own) == stem(last).as_ref()).zip(Some(4))
            }
            _ if is_sigma || piece.is("sum") && is_compared => {
                let term = after.get(at).filter(|next| next.class == Class::Math);
                term.map(|term| (term.text.clone(), at + 1))
            }
            _ => None,
        };
        rest = &after[sum.as_ref().map_or(0, |(_, used)| *used)..];
        joined.push(match sum {
            Some((term, _)) => Piece::new(Class::Math, &format!("sum({term})")),
            None => piece.clone(),
        });
    }
    joined
}

/// Replaces `a_1, a_2, ..., a_n`, with or without its commas, by one piece.
fn join_series(pieces: &[Piece]) -> Vec<Piece> {
    let (mut joined, mut rest) = (Vec::<Piece>::new(), pieces);
    let stem = |piece: &Piece| {
        lone_name(&piece.text)
            .filter(|name| piece.class == Class::Math && !name.subscript.is_empty())
            .map(|name| name.stem.to_owned())
    };
    while let [piece, after @ ..] = rest {
        rest = after;
        let own = joined
            .iter()
            .rev()
            .find(|piece| !piece.is(","))
            .filter(|_| piece.is("…"))
            .and_then(stem);
        let last =
            after.iter().position(|piece| !piece.is(",") && !piece.is(".") && !piece.is("and"));
        let Some((own, mut last)) =
            own.zip(last).filter(|(own, last)| after[*last].text.starts_with(own))
        else {
            joined.push(piece.clone());
            continue;
        };
        let is_own = |piece: &Piece| stem(piece).as_ref() == Some(&own);
        if after.get(last + 2).is_some_and(is_own) && after[last].text.contains('-') {
            last += 2;
        }
        let count = joined.iter().rev().take_while(|piece| piece.is(",") || is_own(piece)).count();
        let start = (joined.len() - count..joined.len()).find(|&at| {
            is_own(&joined[at])
                && lone_name(&joined[at].text)
                    .is_some_and(|name| name.subscript.contains(char::is_numeric))
        });
        let start = start.unwrap_or(joined.len() - 1);
        let text = format!("{} {}", joined[start].text, after[last].text);
        joined.truncate(start);
        joined.push(Piece::new(Class::Series, &text));
        rest = &after[last + 1..];
    }
    joined
}

/// `list` alternates operands with commas and relations. A comma continues a formula in
/// `1 <= a, b <= 9`, and starts another in `a <= 9, 1 <= b`.
fn split_chains(list: &[Piece], is_aside: bool, out: &mut Vec<Piece>) {
    let relations: Vec<_> =
        (0..list.len()).filter(|&at| list[at].class == Class::Relation).collect();
    let (Some(&first), Some(&last), true) = (relations.first(), relations.last(), list.len() > 1)
    else {
        return out.extend_from_slice(list);
    };
    let is_number = |at: usize| is_constant(&list[at].text);
    let mut start = if is_aside && !is_number(first - 1) { 0 } else { first - 1 };
    out.extend_from_slice(&list[..start]);
    for pair in relations.windows(2).filter(|pair| pair[1] - pair[0] > 2) {
        let (left, right) = (pair[0] + 1, pair[1] - 1);
        let is_repeated = list[start..right].iter().any(|piece| piece.text == list[right].text);
        let differs = list[pair[0]].text[..1] != list[pair[1]].text[..1]
            || list[pair[0]].text.starts_with(['=', '!']);
        let is_closed = relations.iter().filter(|&&at| (start..left).contains(&at)).count() > 1;
        let is_compound = lone_name(&list[right].text).is_none()
            && !list[right].text.starts_with('|')
            || lone_name(&list[left].text).is_none() && is_closed;
        let comma = match () {
            () if is_number(right) => right - 1,
            () if is_number(left) || is_closed && (differs || is_compound) => left + 1,
            () if is_repeated
                || differs
                || !is_closed && !is_number(start) && !is_number(right + 2) =>
            {
                right - 1
            }
            () => continue,
        };
        out.extend([formula(&list[start..comma]), list[comma].clone()]);
        start = comma + 1;
    }
    let is_open = relations.iter().filter(|&&at| at > start).count() == 1
        && is_number(start)
        && !is_number(last + 1);
    let end = if is_open { list.len() } else { last + 2 };
    out.push(formula(&list[start..end]));
    out.extend_from_slice(&list[end..]);
}

fn formula(chain: &[Piece]) -> Piece {
    let text = |piece: &Piece| match lone_name(piece.text.split(' ').next().unwrap_or_default()) {
        Some(name) if piece.class == Class::Series => format!("{}_{{i}}", name.stem),
        _ => piece.text.clone(),
    };
    let text = chain.iter().map(text).collect::<Vec<_>>().join(" ");
    let all = names(&text);
    let is_range =
        all.iter().any(Name::is_index) && all.iter().all(|name| name.subscript.is_empty());
    Piece::new(if is_range { Class::IndexRange } else { Class::Formula }, &text)
}

/// The value of a count such as `2*n-1`, whose names have no subscripts.
pub fn evaluate(text: &str, value_of: &dyn Fn(&str) -> Option<i64>) -> Option<i64> {
    for signs in ["+-", "*/", "^"] {
        let mut depth = 0;
        let split = text.rfind(|letter| {
            depth += i32::from(letter == ')') - i32::from(letter == '(');
            depth == 0 && signs.contains(letter)
        });
        let Some(at) = split else { continue };
        let (left, right) =
            (evaluate(&text[..at], value_of)?, evaluate(&text[at + 1..], value_of)?);
        return match &text[at..=at] {
            "+" => left.checked_add(right),
            "-" => left.checked_sub(right),
            "*" => left.checked_mul(right),
            "/" => left.checked_div(right),
            _ => left.checked_pow(right.try_into().ok()?),
        };
    }
    match text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
        Some(inner) => evaluate(inner, value_of),
        None => text.parse().ok().or_else(|| value_of(text)),
    }
}
