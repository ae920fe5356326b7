//! Splits a line of a picture into variables, with their subscripts, and dots.

/// A variable such as `A_{i,2}`, or a word that stands for itself, such as a query's `1`.
#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub name: String,
    pub subscripts: Vec<String>,
    /// Whether it touches the item or the dots before it.
    pub is_glued: bool,
}

const DOTS: &str = "…";

impl Item {
    pub fn is_dots(&self) -> bool {
        self.name == DOTS
    }

    /// The text of a number or of a quotation, which stands for itself.
    pub fn literal(&self) -> Option<&str> {
        let is_number = self.name.starts_with(|first: char| first.is_ascii_digit());
        self.quoted().or(is_number.then_some(&self.name))
    }

    pub fn quoted(&self) -> Option<&str> {
        self.name.strip_prefix('"')?.strip_suffix('"')
    }
}

/// `None` for a line that is no part of a picture.
pub fn items(line: &str) -> Option<Vec<Item>> {
    let (mut items, mut rest) = (Vec::<Item>::new(), line);
    let is_dot = |letter: char| ".…:・·･|;".contains(letter);
    loop {
        let is_glued = !items.is_empty() && !rest.starts_with([' ', ',']);
        rest = rest.trim_start_matches([' ', ',']);
        let Some(first) = rest.chars().next() else { return Some(items) };
        if is_dot(first) {
            rest = rest.trim_start_matches(is_dot);
            if !items.last().is_some_and(Item::is_dots) {
                items.push(Item { name: DOTS.to_owned(), subscripts: Vec::new(), is_glued });
            }
            continue;
        }
        if first == '"' {
            let (name, after) = rest.split_at(rest[1..].find('"')? + 2);
            items.push(Item { name: name.to_owned(), subscripts: Vec::new(), is_glued });
            rest = after;
            continue;
        }
        let mut name = match first {
            '{' => group(&mut rest)?.replace(['{', '}', ' '], ""),
            _ => take(&mut rest, |letter| letter.is_alphanumeric() || letter == '\'').to_owned(),
        };
        let mut subscripts = Vec::new();
        if name.is_empty() {
            return None;
        }
        loop {
            if rest.starts_with(['(', '[']) {
                subscripts.extend(parts(group(&mut rest)?));
            } else if let Some(after) = rest.strip_prefix('_') {
                rest = after.trim_start_matches(' ');
                if rest.starts_with(['{', '(']) {
                    subscripts.extend(parts(group(&mut rest)?));
                    continue;
                }
                // In `c_1c_2` the second `c` starts anew, and in `max_n` the `n` is all there is.
                let word = take(&mut { rest }, char::is_alphanumeric);
                let is_next = word.len() > name.len()
                    && word.ends_with(&name)
                    && rest[word.len()..].starts_with('_');
                let word = if is_next { &word[..word.len() - name.len()] } else { word };
                rest = &rest[word.len()..];
                match word.len() > 2 && word.chars().all(char::is_alphabetic) {
                    true => name = format!("{name}_{word}"),
                    false => subscripts.push(format!("{word}{}", tail(&mut rest))),
                }
            } else if subscripts.is_empty()
                && rest.starts_with([',', '-', '+'])
                && rest[1..].starts_with(char::is_alphanumeric)
                && name.len() > 1
            {
                // The rest of a subscript that copying has flattened: `A1,2` or `uN-1`.
                name.push_str(&rest[..1]);
                rest = &rest[1..];
                name.push_str(take(&mut rest, char::is_alphanumeric));
            } else {
                break;
            }
        }
        let subscripts = subscripts
            .iter()
            .flat_map(|each| each.split(','))
            .filter(|each| !each.is_empty())
            .map(str::to_owned)
            .collect();
        items.push(Item { name, subscripts, is_glued });
    }
}

fn take<'a>(rest: &mut &'a str, is_part: impl Fn(char) -> bool) -> &'a str {
    let taken;
    (taken, *rest) = rest.split_at(rest.find(|letter| !is_part(letter)).unwrap_or(rest.len()));
    taken
}

/// What follows a subscript that should have had braces: `A_N-1`, `A_1,2`.
fn tail<'a>(rest: &mut &'a str) -> &'a str {
    let is_more = rest.starts_with(['-', '+', ',']) && rest[1..].starts_with(char::is_alphanumeric);
    let word = take(&mut { *rest }, |letter| letter.is_alphanumeric() || "-+,".contains(letter))
        .trim_end_matches(',');
    let length = if is_more && !rest[word.len()..].starts_with('_') { word.len() } else { 0 };
    let taken;
    (taken, *rest) = rest.split_at(length);
    taken
}

/// The text inside the bracket that `rest` starts with.
fn group<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let mut depth = 0;
    let end = rest.find(|letter| {
        depth += i32::from("{([".contains(letter)) - i32::from("})]".contains(letter));
        depth == 0
    })?;
    let inner = &rest[1..end];
    *rest = &rest[end + 1..];
    Some(inner)
}

fn parts(text: &str) -> Vec<String> {
    let text = text.trim();
    let mut rest = text;
    let inner =
        if text.starts_with('(') { group(&mut rest).filter(|_| rest.is_empty()) } else { None };
    let text = inner.unwrap_or(text);
    let is_spaced = !text.contains([',', '+', '-', '*']) && text.contains(' ');
    text.split(|letter| letter == ',' || letter == '.' || is_spaced && letter == ' ')
        .map(|part| part.replace(' ', ""))
        .collect()
}

/// Gives back the subscripts that copying flattened (`A1`, `AN`), and parts those that were never
/// parted (`a_{11}`, `a_{HW}`). Both need a look at the whole picture.
pub fn restore_subscripts(lines: &mut [Vec<Item>]) {
    let has_dots = lines.iter().flatten().any(Item::is_dots);
    for item in lines.iter_mut().flatten() {
        // `s_x` is a name, as `sx` is.
        while item.subscripts.len() > 1
            && item.subscripts[0].len() == 1
            && "xyzabc".contains(&item.subscripts[0])
            && item.subscripts[1].chars().all(|c| c.is_ascii_digit() || c.is_uppercase())
        {
            item.name = format!("{}_{}", item.name, item.subscripts.remove(0));
        }
    }
    let bare: Vec<_> = lines
        .iter()
        .flatten()
        .filter(|item| item.subscripts.is_empty())
        .map(|item| item.name.clone())
        .collect();
    let is_size =
        |text: &str| bare.iter().any(|name| text.to_lowercase().starts_with(&name.to_lowercase()));
    let is_subscript = |text: &str| {
        text.starts_with(|first: char| first.is_ascii_digit())
            || is_size(text)
            || ["i", "j"].contains(&text)
    };
    // A stem shows by having a first element and a last one: `A1` and `AN`.
    let mut stems: Vec<String> = Vec::new();
    for name in bare.iter().filter(|_| has_dots) {
        let head = name.split(',').next().unwrap_or(name);
        let cuts = head
            .char_indices()
            .filter(|&(at, letter)| at > 0 && letter.is_ascii_digit())
            .map(|(at, _)| &head[..at]);
        let has_last = |stem: &&str| {
            bare.iter().any(|other| {
                other.strip_prefix(*stem).is_some_and(|end| {
                    is_size(end)
                        || end.starts_with(|c: char| c.is_ascii_digit())
                            && (end.len() > 1
                                && *stem == head.trim_end_matches(|c: char| c.is_ascii_digit())
                                || is_size(&end[1..]))
                })
            })
        };
        stems.extend(cuts.rev().find(has_last).map(str::to_owned));
    }
    for line in lines.iter_mut() {
        *line = std::mem::take(line)
            .into_iter()
            .flat_map(|item| {
                let fits = |stem: &&String| {
                    item.subscripts.is_empty()
                        && item.name.strip_prefix(*stem).is_some_and(is_subscript)
                };
                let Some(stem) = stems.iter().filter(fits).max_by_key(|stem| stem.len()) else {
                    return vec![item];
                };
                // `c1c2` is two items.
                let pieces: Vec<_> = item.name[stem.len()..].split(stem.as_str()).collect();
                let pieces = if pieces.iter().all(|piece| is_subscript(piece)) {
                    pieces
                } else {
                    vec![&item.name[stem.len()..]]
                };
                let piece = |(n, piece): (usize, &&str)| Item {
                    name: stem.clone(),
                    subscripts: piece.split(',').map(str::to_owned).collect(),
                    is_glued: item.is_glued || n > 0,
                };
                pieces.iter().enumerate().map(piece).collect()
            })
            .collect();
    }
    let mut doubled: Vec<(String, bool)> = Vec::new();
    for item in lines.iter_mut().flatten().filter(|item| !item.subscripts.is_empty()) {
        if !doubled.iter().any(|(name, _)| *name == item.name) {
            let is_pair = item.subscripts.len() == 2
                || ["11", "00", "01", "12", "10", "21"].contains(&item.subscripts[0].as_str());
            doubled.push((item.name.clone(), is_pair));
        }
        if let ([both], true) = (&item.subscripts[..], doubled.contains(&(item.name.clone(), true)))
        {
            let mut rest = both.as_str();
            let first = match both.starts_with('(') {
                true => group(&mut rest).map(|inner| inner.len() + 2),
                false => both.chars().next().map(|first| {
                    first.len_utf8()
                        + if both[first.len_utf8()..].starts_with("-1") { 2 } else { 0 }
                }),
            };
            if let Some((a, b)) =
                first.map(|length| both.split_at(length)).filter(|(_, second)| !second.is_empty())
            {
                item.subscripts = vec![a.to_owned(), b.to_owned()];
            }
        }
    }
}
