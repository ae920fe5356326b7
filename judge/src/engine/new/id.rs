//! Makes a problem's id from its name or its address.

use crate::model::{check_id, url_path, Label, Site};

const LONGEST: usize = 48;

/// `cf-118a`, `abc311_d`, `boj-1000`, `two-sum`.
pub fn from_address(url: &str) -> String {
    let path = url_path(url);
    let last = path.last().copied().unwrap_or_default();
    let site = Site::at(url);
    let has_codes = site.is_some_and(|site| site.read_address.is_some());
    let named = match (site.and_then(|site| site.id_prefix), Label::of(Some(url), "").code) {
        (Some(prefix), Some(code)) => format!("{prefix}-{code}"),
        (_, Some(code)) if check_id(&code).is_ok() => return code,
        (Some(prefix), _) if !has_codes => format!("{prefix}-{last}"),
        _ => match path.iter().position(|part| *part == "problems").and_then(|at| path.get(at + 1))
        {
            Some(slug) => (*slug).to_owned(),
            None => ending(url),
        },
    };
    from_words(&named)
}

/// From the name or, where that has no Latin letters, from the end of the address.
pub fn from_name(name: &str, url: Option<&str>) -> String {
    let is_mostly_latin = 2 * name.chars().filter(char::is_ascii_alphanumeric).count()
        > name.chars().filter(|letter| letter.is_alphanumeric()).count();
    from_words(&if is_mostly_latin { name.to_owned() } else { ending(url.unwrap_or_default()) })
}

fn ending(url: &str) -> String {
    let path = url_path(url);
    path[path.len().saturating_sub(2)..].join("-")
}

/// Only letters and digits get through, so no name can lead out of the workspace.
fn from_words(text: &str) -> String {
    let words = text.split(|letter: char| !letter.is_ascii_alphanumeric());
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let mut id = words.join("-").to_ascii_lowercase();
    id.truncate(LONGEST);
    if check_id(&id).is_err() {
        id.insert_str(0, "problem-");
    }
    id.trim_end_matches('-').to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_gives_the_name_that_its_site_uses() {
        for (url, id) in [
            ("https://codeforces.com/problemset/problem/118/A", "cf-118a"),
            ("https://atcoder.jp/contests/abc311/tasks/abc311_d?lang=en", "abc311_d"),
            ("https://www.acmicpc.net/problem/1000", "boj-1000"),
            ("https://leetcode.com/problems/two-sum/description/", "two-sum"),
            ("https://cses.fi/problemset/task/1068/", "task-1068"),
            ("https://atcoder.jp/contests/x/tasks/..", "tasks"),
            ("https://example.com", "problem"),
        ] {
            assert_eq!(from_address(url), id);
        }
    }
}
