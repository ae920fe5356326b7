//! Finds what the dots of a picture repeat: items along a line, or lines down the page.

use super::items::Item;
use crate::constraints::model::Until;

#[derive(Clone, Debug)]
pub enum Part {
    Item(Item),
    Repeat(Repeat),
    LineEnd,
}

#[derive(Clone, Debug)]
pub struct Repeat {
    /// The first and the last subscript, as written.
    pub from: String,
    pub to: String,
    /// One round, with `ROW` or `COLUMN` for the subscript that counts.
    pub body: Vec<Part>,
    pub is_along: bool,
    pub is_glued: bool,
    /// Where it ends, if the input does not give its count. `to` then names that count.
    pub until: Option<Until>,
}

pub const ROW: &str = "ROW";
pub const COLUMN: &str = "COLUMN";

pub fn fold(lines: &[Vec<Item>]) -> Option<Vec<Part>> {
    let mut rows: Vec<Option<Vec<Part>>> = Vec::new();
    for line in lines {
        match line.iter().all(Item::is_dots) {
            true if rows.last().is_some_and(Option::is_none) => {}
            true => rows.push(None),
            false => rows.push(Some([attach_ends(along(line)?), vec![Part::LineEnd]].concat())),
        }
    }
    let mut done = 0;
    while let Some(dots) = rows.iter().position(Option::is_none) {
        let alike = |a: usize, b: usize| match (rows.get(a), rows.get(b)) {
            (Some(Some(a)), Some(Some(b))) => names(a) == names(b),
            _ => false,
        };
        let period = (1..=dots - done)
            .find(|&period| (0..period).all(|n| alike(dots - period + n, dots + 1 + n)))?;
        let is_round = |start: usize| (0..period).all(|n| alike(start + n, dots + 1 + n));
        let (mut start, mut end) = (dots - period, dots + 1 + period);
        while start >= done + period && is_round(start - period) {
            start -= period;
        }
        while let Some(next) = [end, end + 1]
            .into_iter()
            .find(|&next| is_round(next) && (next == end || rows[end].is_none()))
        {
            end = next + period;
        }
        let round = |start: usize| {
            rows[start..start + period].iter().flatten().flatten().cloned().collect::<Vec<_>>()
        };
        let repeat = down(round(start), round(end - period))?;
        rows.splice(start..end, [Some(vec![Part::Repeat(repeat)])]);
        done = start + 1;
    }
    Some(attach_ends(rows.into_iter().flatten().flatten().collect()))
}

/// Moves each `until "0 0"`, `until EOF` or `until EOL` into the repeat before it.
fn attach_ends(parts: Vec<Part>) -> Vec<Part> {
    let (mut attached, mut rest) = (Vec::new(), &parts[..]);
    while let [part, after @ ..] = rest {
        rest = after;
        match (attached.last_mut(), part, after) {
            (Some(Part::Repeat(repeat)), Part::Item(word), [Part::Item(end), after @ ..])
                if word.name == "until" =>
            {
                repeat.until = Some(match (end.literal().unwrap_or(&end.name), repeat.is_along) {
                    ("EOF", _) if end.quoted().is_none() => Until::EndOfFile,
                    ("EOL", true) if end.quoted().is_none() => Until::EndOfLine,
                    (word, true) => Until::Word(word.to_owned()),
                    (words, false) => Until::Line(words.to_owned()),
                });
                rest = match after {
                    [Part::LineEnd, next @ ..] if !repeat.is_along => next,
                    _ => after,
                };
            }
            _ => attached.push(part.clone()),
        }
    }
    attached
}

fn leaves(parts: &[Part]) -> Vec<&Item> {
    let each = parts.iter().flat_map(|part| match part {
        Part::Item(item) => vec![item],
        Part::Repeat(repeat) => leaves(&repeat.body),
        Part::LineEnd => Vec::new(),
    });
    each.collect()
}

fn names(parts: &[Part]) -> Vec<String> {
    let mut names: Vec<_> = leaves(parts).iter().map(|item| item.name.to_lowercase()).collect();
    names.dedup();
    names
}

/// Which subscript counts: the one that differs between the first item and the last.
fn counting(first: &Item, last: &Item, prefers_last: bool) -> Option<usize> {
    let mut differing = (0..first.subscripts.len().min(last.subscripts.len()))
        .filter(|&n| first.subscripts[n] != last.subscripts[n]);
    if prefers_last {
        differing.next_back()
    } else {
        differing.next()
    }
}

fn along(line: &[Item]) -> Option<Vec<Part>> {
    // A stop at the end of a line repeats nothing.
    let line = line
        .split_last()
        .filter(|(last, _)| last.is_dots() && last.is_glued)
        .map_or(line, |(_, before)| before);
    let Some(dots) = line.iter().position(Item::is_dots) else {
        return Some(line.iter().cloned().map(Part::Item).collect());
    };
    let alike = |a: usize, b: usize| {
        line.get(a)
            .zip(line.get(b))
            .is_some_and(|(a, b)| a.name.eq_ignore_ascii_case(&b.name) && !a.is_dots())
    };
    let period =
        (1..=dots).find(|&period| (0..period).all(|n| alike(dots - period + n, dots + 1 + n)))?;
    let is_round = |start: usize| (0..period).all(|n| alike(start + n, dots + 1 + n));
    let (mut start, mut end) = (dots - period, dots + 1 + period);
    while start >= period
        && is_round(start - period)
        && line[start - period].subscripts.len() == line[start].subscripts.len()
    {
        start -= period;
    }
    while let Some(next) = [end, end + 1]
        .into_iter()
        .find(|&next| is_round(next) && (next == end || line[end].is_dots()))
    {
        end = next + period;
    }
    let (first, last) = (&line[start], &line[end - period]);
    let level = counting(first, last, true)?;
    let counted = |item: &Item| {
        let mut item = item.clone();
        *item.subscripts.get_mut(level)? = COLUMN.to_owned();
        Some(Part::Item(item))
    };
    let repeat = Repeat {
        from: first.subscripts[level].clone(),
        to: last.subscripts[level].clone(),
        body: line[start..start + period].iter().map(counted).collect::<Option<_>>()?,
        is_along: true,
        until: None,
        is_glued: period == 1
            && line[start + 1].is_glued
            && (start + 1 < dots || line[dots + 1].is_glued),
    };
    Some([along(&line[..start])?, vec![Part::Repeat(repeat)], along(&line[end..])?].concat())
}

fn down(first: Vec<Part>, last: Vec<Part>) -> Option<Repeat> {
    let (a, b) = (*leaves(&first).first()?, *leaves(&last).first()?);
    let is_column = |item: &Item, n: usize| item.subscripts[n] == COLUMN;
    let level = (0..a.subscripts.len().min(b.subscripts.len()))
        .find(|&n| a.subscripts[n] != b.subscripts[n] && !is_column(a, n) && !is_column(b, n))?;
    let (from, to) = (a.subscripts[level].clone(), b.subscripts[level].clone());
    // A triangle's first or last row is too short to have dots.
    let repeats = |parts: &[Part]| {
        parts
            .iter()
            .filter_map(
                |part| if let Part::Repeat(repeat) = part { Some(repeat.clone()) } else { None },
            )
            .collect::<Vec<_>>()
    };
    let uses_last = repeats(&last).len() > repeats(&first).len();
    let (mut body, own, others) = if uses_last {
        (last.clone(), &to, repeats(&first))
    } else {
        (first.clone(), &from, repeats(&last))
    };
    let mark = |item: &mut Item| {
        let count = item.subscripts.len();
        let place = [level.min(count.saturating_sub(1))]
            .into_iter()
            .chain(0..count)
            .find(|&n| item.subscripts.get(n) == Some(own));
        if let Some(n) = place {
            item.subscripts[n] = ROW.to_owned();
        }
    };
    let mut others = others.into_iter();
    for part in &mut body {
        match part {
            Part::Item(item) => mark(item),
            Part::Repeat(repeat) => {
                repeat.body.iter_mut().for_each(|inner| {
                    if let Part::Item(item) = inner {
                        mark(item)
                    }
                });
                let other = others.next();
                let moved = |end: &str| {
                    Some(format!(
                        "{ROW}+{}",
                        end.parse::<i64>().ok()?.checked_sub(own.parse().ok()?)?
                    ))
                };
                if other.as_ref().map_or(!uses_last, |other| other.from != repeat.from) {
                    repeat.from = moved(&repeat.from).unwrap_or(repeat.from.clone());
                }
                if other
                    .as_ref()
                    .map_or(uses_last, |other| !other.to.eq_ignore_ascii_case(&repeat.to))
                {
                    // Either the row's own number, or a variable of the row, as `K_1` is.
                    let name = repeat.to.split(['_', '{']).next().unwrap_or_default();
                    let name = name
                        .strip_suffix(own.as_str())
                        .filter(|stem| !stem.is_empty())
                        .unwrap_or(name);
                    let is_own = leaves(&first).iter().any(|item| item.name == name);
                    repeat.to = match is_own {
                        true => name.to_owned(),
                        false if uses_last => repeat.to.replace(own.as_str(), ROW),
                        false => moved(&repeat.to)
                            .filter(|_| other.is_some_and(|other| other.to.contains(&to)))
                            .unwrap_or(repeat.to.clone()),
                    };
                }
            }
            Part::LineEnd => {}
        }
    }
    Some(Repeat { from, to, body, is_along: false, is_glued: false, until: None })
}
