//! Cuts down an input that is too large to hold as a tree of values, working on its bytes.
//!
//! A step drops a range of lines, of a line's words or letters, or of a JSON array's elements, and
//! lowers the numbers elsewhere that may count or index them. It holds one candidate at a time.

use std::ops::{ControlFlow, Range};

use super::Test;

/// Shorter lists are left to the edits on the tree.
const SHORTEST: usize = 8;
/// How many of the first and of the last numbers outside a cut may have to follow it.
const FOLLOWERS: usize = 6;
const MOST_AXES: usize = 24;
/// A list is cut into at most these many parts. Finer cuts gain too little for what they cost.
const MOST_PARTS: usize = 64;

/// Cuts until the text is `enough` bytes long, or no cut keeps the failure.
pub fn cut(text: &mut Vec<u8>, is_json: bool, enough: usize, test: &mut Test) -> ControlFlow<()> {
    let mut parts = 2;
    while text.len() > enough && parts <= MOST_PARTS {
        match first_cut(text, is_json, parts, test)? {
            Some(smaller) => (*text, parts) = (smaller, (parts / 2).max(2)),
            None => parts *= 2,
        }
    }
    ControlFlow::Continue(())
}

fn first_cut(
    text: &[u8],
    is_json: bool,
    parts: usize,
    test: &mut Test,
) -> ControlFlow<(), Option<Vec<u8>>> {
    for axis in axes(text, is_json).iter().filter(|axis| axis.length >= parts) {
        let numbers = axis.numbers_outside(text);
        for part in (0..parts).rev() {
            let dropped = axis.length * part / parts..axis.length * (part + 1) / parts;
            for changes in followers(&numbers, axis.length, &dropped) {
                let candidate = axis.without(text, &dropped, &changes);
                if test(&candidate)? {
                    return ControlFlow::Continue(Some(candidate));
                }
            }
        }
    }
    ControlFlow::Continue(None)
}

/// Where a number stands in the text, and its value.
type Number = (Range<usize>, usize);

/// The guesses at which numbers change when `dropped` goes from a list of `length`.
fn followers(numbers: &[Number], length: usize, dropped: &Range<usize>) -> Vec<Vec<Number>> {
    let lowered = |(place, value): &Number| {
        (place.clone(), value.saturating_sub(dropped.len()).max(dropped.start))
    };
    // A tree of n vertices has n - 1 lines.
    let counts = numbers.iter().filter(|(_, value)| (length..=length + 1).contains(value));
    let indices =
        numbers.iter().filter(|(_, value)| (dropped.start + 1..=length + 1).contains(value));
    let mut guesses: Vec<Vec<Number>> = counts.clone().map(|count| vec![lowered(count)]).collect();
    for guess in [counts.map(lowered).collect(), indices.map(lowered).collect(), Vec::new()] {
        if !guesses.contains(&guess) {
            guesses.push(guess);
        }
    }
    guesses
}

/// Lists of one length that lose the same items, such as a grid's rows or parallel arrays.
#[derive(Clone)]
struct Axis {
    lists: Vec<Range<usize>>,
    /// `None` where each byte is an item.
    separator: Option<u8>,
    length: usize,
}

impl Axis {
    fn bytes(&self) -> usize {
        self.lists.iter().map(Range::len).sum()
    }

    fn numbers_outside(&self, text: &[u8]) -> Vec<Number> {
        let (start, end) = (self.lists[0].start, self.lists[self.lists.len() - 1].end);
        let numbers = |span: Range<usize>| {
            let mut at = span.start;
            text[span]
                .chunk_by(|one, other| one.is_ascii_digit() == other.is_ascii_digit())
                .filter_map(move |word| {
                    at += word.len();
                    word[0].is_ascii_digit().then_some(())?;
                    Some((at - word.len()..at, std::str::from_utf8(word).ok()?.parse().ok()?))
                })
        };
        numbers(0..start).take(FOLLOWERS).chain(numbers(end..text.len()).take(FOLLOWERS)).collect()
    }

    fn without(&self, text: &[u8], dropped: &Range<usize>, changes: &[Number]) -> Vec<u8> {
        let span = |list: &Range<usize>| {
            let mut starts = items(text, list.clone(), self.separator).map(|item| item.start);
            let start = starts.nth(dropped.start).unwrap_or(list.end);
            match starts.nth(dropped.len() - 1) {
                Some(end) => start..end,
                // The last item takes the separator before it along.
                None => start - usize::from(self.separator.is_some())..list.end,
            }
        };
        let (before, after) = changes
            .split_at(changes.partition_point(|(place, _)| place.start < self.lists[0].start));
        let written = |(place, value): &Number| (place.clone(), value.to_string());
        let cuts = self.lists.iter().map(|list| (span(list), String::new()));
        let (mut result, mut copied) = (Vec::with_capacity(text.len()), 0);
        for (place, with) in before.iter().map(written).chain(cuts).chain(after.iter().map(written))
        {
            result.extend_from_slice(&text[copied..place.start]);
            result.extend_from_slice(with.as_bytes());
            copied = place.end;
        }
        result.extend_from_slice(&text[copied..]);
        result
    }
}

/// A comma counts only outside brackets and strings.
fn items(
    text: &[u8],
    list: Range<usize>,
    separator: Option<u8>,
) -> impl Iterator<Item = Range<usize>> + '_ {
    let mut at = list.start;
    std::iter::from_fn(move || {
        let (start, rest) = (at, text.get(at..list.end).filter(|rest| !rest.is_empty())?);
        let length = match separator {
            None => Some(1),
            Some(b',') => element_length(rest),
            Some(separator) => rest.iter().position(|&byte| byte == separator),
        };
        let end = start + length.unwrap_or(rest.len());
        at = end + usize::from(separator.is_some());
        Some(start..end)
    })
}

fn element_length(json: &[u8]) -> Option<usize> {
    let (mut depth, mut in_string, mut is_escaped) = (0, false, false);
    json.iter().position(|&byte| {
        match byte {
            _ if is_escaped => is_escaped = false,
            b'\\' => is_escaped = true,
            b'"' => in_string = !in_string,
            _ if in_string => {}
            b'[' => depth += 1,
            b']' => depth -= 1,
            b',' => return depth == 0,
            _ => {}
        }
        false
    })
}

/// The line or JSON value at `span`, as a list.
fn list(text: &[u8], span: Range<usize>, is_json: bool) -> Option<Axis> {
    let start = span.end - text[span.clone()].trim_ascii_start().len();
    let word = text[start..span.end].trim_ascii_end();
    let (margin, separator) = match word {
        [b'[', .., b']'] if is_json => (1, Some(b',')),
        [b'"', .., b'"'] if is_json => (1, None),
        _ if is_json => return None,
        _ => (0, word.contains(&b' ').then_some(b' ')),
    };
    let inside = start + margin..start + word.len() - margin;
    let length = items(text, inside.clone(), separator).count();
    (length >= SHORTEST).then(|| Axis { lists: vec![inside], separator, length })
}

/// The ways to cut the text, the largest first.
fn axes(text: &[u8], is_json: bool) -> Vec<Axis> {
    let lines = || items(text, 0..text.len(), Some(b'\n'));
    let mut axes = Vec::new();
    add_lists(&mut axes, text, lines(), is_json);
    if is_json {
        for array in lines().filter_map(|line| list_inside(text, line)) {
            add_lists(&mut axes, text, items(text, array, Some(b',')), true);
        }
    } else {
        // Runs of lines with as many words each. The first line is most likely a header.
        let words = |line: &Range<usize>| items(text, line.clone(), Some(b' ')).count();
        let mut rest = lines().skip(1).peekable();
        while let Some(mut run) = rest.next() {
            let (width, mut length) = (words(&run), 1);
            while let Some(line) = rest.next_if(|line| words(line) == width) {
                (run.end, length) = (line.end, length + 1);
            }
            keep(&mut axes, Axis { lists: vec![run], separator: Some(b'\n'), length });
        }
    }
    axes
}

fn list_inside(text: &[u8], line: Range<usize>) -> Option<Range<usize>> {
    let line_text = text[line.clone()].trim_ascii_end();
    let is_array = line_text.starts_with(b"[") && line_text.ends_with(b"]");
    is_array.then(|| line.start + 1..line.start + line_text.len() - 1)
}

/// Each of these lists alone, and neighbours of one length together.
fn add_lists(
    axes: &mut Vec<Axis>,
    text: &[u8],
    spans: impl Iterator<Item = Range<usize>>,
    is_json: bool,
) {
    let mut lists = spans.filter_map(|span| list(text, span, is_json)).peekable();
    while let Some(mut axis) = lists.next() {
        let shape = (axis.length, axis.separator);
        while let Some(next) = lists.next_if(|next| (next.length, next.separator) == shape) {
            axis.lists.extend(next.lists);
        }
        let alone: Vec<Axis> = match axis.lists.len() {
            2..=3 => {
                axis.lists.iter().map(|list| Axis { lists: vec![list.clone()], ..axis }).collect()
            }
            _ => Vec::new(),
        };
        [axis].into_iter().chain(alone).for_each(|axis| keep(axes, axis));
    }
}

fn keep(axes: &mut Vec<Axis>, axis: Axis) {
    if axis.length >= 2 {
        let bytes = axis.bytes();
        axes.insert(axes.partition_point(|other| other.bytes() >= bytes), axis);
        axes.truncate(MOST_AXES);
    }
}
