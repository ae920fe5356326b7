//! The short names that a contest gives a problem.

use super::Site;

#[derive(Debug, Default, PartialEq)]
pub struct Label {
    /// Tells one contest from another.
    pub contest: Option<String>,
    /// In lower case, like the code: `a`, `c1`, `ex`.
    pub letter: Option<String>,
    /// Names the problem on its whole site: `118a`, `abc311_d`.
    pub code: Option<String>,
}

impl Label {
    /// The title's letter wins, as a problem that two contests share has one address.
    pub fn of(url: Option<&str>, title: &str) -> Self {
        let titled = letter_in(title);
        let url = url.unwrap_or_default().to_lowercase();
        let read =
            Site::at(&url).and_then(|site| site.read_address?(&url_path(&url), titled.as_deref()));
        let Some((contest, letter, code)) = read else {
            return Self { letter: titled, ..Self::default() };
        };
        let letter = titled.or(letter.filter(|letter| is_letter(letter)).map(str::to_owned));
        Self { contest: Some(contest.to_owned()), letter, code }
    }
}

/// The parts of an address after its host.
pub fn url_path(url: &str) -> Vec<&str> {
    let address = url.split(['?', '#']).next().unwrap_or_default();
    address.split('/').skip(3).filter(|part| !part.is_empty()).collect()
}

/// `A. Theatre`, `D - Ice Floor`, `Problem C1: Easy`.
fn letter_in(title: &str) -> Option<String> {
    let title = title.strip_prefix("Problem ").unwrap_or(title);
    let (start, rest) = title.split_at(title.find(|letter: char| !letter.is_ascii_alphanumeric())?);
    let letter = start.to_lowercase();
    let is_label = [". ", " - ", " – ", ": ", ") "].iter().any(|mark| rest.starts_with(mark));
    (is_label && is_letter(&letter)).then_some(letter)
}

fn is_letter(text: &str) -> bool {
    text == "ex" || matches!(text.as_bytes(), [b'a'..=b'z'] | [b'a'..=b'z', b'0'..=b'9'])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_of_address_gives_the_contest_the_letter_and_the_code() {
        for (url, title, wanted) in [
            ("https://codeforces.com/contest/118/problem/A?locale=ru", "", "118 a 118a"),
            ("https://m1.codeforces.com/problemset/problem/118/C2", "C2. Hard", "118 c2 118c2"),
            ("https://codeforces.com/group/x/contest/7/problem/B", "", "7 b 7b"),
            ("https://codeforces.com/gym/102/problems", "K. Keys", "102 k 102k"),
            ("https://atcoder.jp/contests/abc311/tasks/abc311_d", "", "abc311 d abc311_d"),
            ("https://atcoder.jp/contests/abc042/tasks/arc058_a", "C - Coins", "abc042 c arc058_a"),
            ("https://example.com/contest/1/problem/A", "Problem F: Fog", "- f -"),
            ("", "A Tale of Two Sums", "- - -"),
            ("", "Mr. Maze", "- - -"),
        ] {
            let Label { contest, letter, code } = Label::of(Some(url), title);
            let parts = [contest, letter, code].map(|part| part.unwrap_or("-".into()));
            assert_eq!(parts.join(" "), wanted, "{url} {title}");
        }
    }
}
