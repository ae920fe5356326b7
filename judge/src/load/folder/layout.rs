//! What a file's name says about the case that it belongs to.

use std::path::{Path, PathBuf};

use crate::files;

/// Sibling folders, and prefixes of names, for inputs and for expected outputs.
const PARTNERS: [(&str, &str); 3] = [("inputs", "outputs"), ("input", "output"), ("in", "out")];

/// Endings that other files have too.
const OTHER_OUTPUTS: [&str; 10] =
    [".a", ".sol", ".ok", ".diff", ".res", ".cor", ".exp", ".expected", ".output", ".answer"];
const OTHER_INPUTS: [&str; 2] = [".dat", ".input"];

/// Words that tell an input from its expected output within a name. The first is the input's.
const WORDS: [&[&str]; 3] =
    [&["input", "output", "answer", EXPECTED], &["in", "out", "ans"], &["i", "o"]];
/// A file with this word wins over one that is only called an output, which a program may have written.
const EXPECTED: &str = "expected";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Input,
    /// `.ans`, or a name with the word `expected`. It wins over the others.
    Answer,
    Output,
}

#[derive(Debug)]
pub struct CaseFile {
    pub role: Role,
    /// The path below the case folder, without its extension.
    pub name: String,
    /// The same for an input and for its expected output: the output's name, in lower case.
    pub key: String,
    /// The role of the folder that it lies in, such as `in/` or `out/`.
    pub folder_role: Option<Role>,
    /// Set where any file could have this name. It is then a case only beside others of its pattern.
    pub guess: Option<Guess>,
}

#[derive(Debug)]
pub struct Guess {
    /// The same for names of one pattern.
    pub pattern: &'static str,
    /// Where an input's expected output belongs.
    pub partner: String,
}

/// `None` for a file that is no part of a case.
pub fn classify(relative: &Path) -> Option<CaseFile> {
    let path = files::with_slashes(files::escaped(relative.as_os_str().as_encoded_bytes()));
    let (bare, is_text) =
        strip_ending(&path, ".txt").map_or((path.as_str(), false), |bare| (bare, true));
    let by_ending = [
        (".in", Role::Input),
        (".inp", Role::Input),
        (".ans", Role::Answer),
        (".out", Role::Output),
    ]
    .into_iter()
    .find_map(|(ending, role)| Some((strip_ending(bare, ending)?, role)));
    let name = by_ending.map_or(bare, |(name, _)| name);
    let (partner, by_place) = partner_name(name);
    let by_place = by_place.filter(|_| is_text || relative.extension().is_none());
    let (name, key, role, guess) = match by_ending.map(|(_, role)| role).or(by_place) {
        Some(role) => (name, partner, role, None),
        None => {
            let (name, output_name, role, guess) = guess(bare, &path[bare.len()..])?;
            (name, partner_name(&output_name).0, role, Some(guess))
        }
    };
    let (_, folder_role) = partner_name(name.trim_end_matches(|letter| letter != '/'));
    Some(CaseFile { role, name: name.to_owned(), key: key.to_lowercase(), folder_role, guess })
}

/// The name of the case, that of its output, and the role of a file of one of the rarer patterns.
fn guess<'a>(bare: &'a str, text_ending: &str) -> Option<(&'a str, String, Role, Guess)> {
    let endings = OTHER_INPUTS.map(|ending| (ending, Role::Input)).into_iter();
    for (pattern, role) in endings.chain(OTHER_OUTPUTS.map(|ending| (ending, Role::Output))) {
        if let Some(name) = strip_ending(bare, pattern) {
            return Some((
                name,
                name.to_owned(),
                role,
                Guess { pattern, partner: format!("{name}.ans") },
            ));
        }
    }
    let file = bare.rsplit('/').next()?;
    let is_numbered = |text: &str| text.starts_with(|first: char| first.is_ascii_digit());
    let digits = &file[file.trim_end_matches(|last: char| last.is_ascii_digit()).len()..];
    // `x.in.1a` and `I.1`, or `x_input1.txt`, or else `x_input`.
    let (pattern, number) = match file.rfind('.').filter(|&dot| is_numbered(&file[dot + 1..])) {
        Some(dot) => ("word and number", &file[dot..]),
        None if !digits.is_empty() && !text_ending.is_empty() => ("word and digits", digits),
        None => ("word", ""),
    };
    let rest = &bare[..bare.len() - number.len()];
    let start = rest.trim_end_matches(|letter: char| letter.is_ascii_alphabetic());
    for words in &WORDS[..if number.starts_with('.') { 3 } else { 2 }] {
        if let Some(index) =
            words.iter().position(|word| word.eq_ignore_ascii_case(&rest[start.len()..]))
        {
            let before_expected = strip_ending(start.trim_end_matches(['_', '-']), EXPECTED);
            let (start, role) = match (index, before_expected) {
                (0, _) => (start, Role::Input),
                (_, Some(start)) => (start, Role::Answer),
                _ if words[index] == EXPECTED => (start, Role::Answer),
                _ => (start, Role::Output),
            };
            let output_name = format!("{start}{}{number}", words[1]);
            let guess = Guess { pattern, partner: format!("{output_name}{text_ending}") };
            return Some((bare, output_name, role, guess));
        }
    }
    let is_number = !file.contains('.')
        && text_ending.is_empty()
        && (is_numbered(file) || file.ends_with(|last: char| last.is_ascii_digit()));
    let pattern = if is_numbered(file) { "number" } else { "name and number" };
    is_number.then(|| {
        (bare, bare.to_owned(), Role::Input, Guess { pattern, partner: format!("{bare}.a") })
    })
}

pub fn is_case_file(path: &Path) -> bool {
    let with_folder: PathBuf = path.iter().skip(path.iter().count().saturating_sub(2)).collect();
    // A program's own binary may well be called `sol2`.
    classify(&with_folder)
        .is_some_and(|file| file.guess.is_none_or(|guess| guess.pattern != "name and number"))
}

/// Whether the file's own name fits an input.
pub fn is_input_file(path: &Path) -> bool {
    classify(path.file_name().unwrap_or_default().as_ref())
        .is_some_and(|file| file.role == Role::Input)
}

/// A text that is equal for two files of one folder if they belong to the same case.
pub fn case_key(path: &Path) -> Option<String> {
    Some(classify(path.file_name()?.as_ref())?.key)
}

/// Where the expected output of this input belongs, in the input's own layout.
pub fn expected_beside(relative: &Path, name: &str) -> PathBuf {
    let path = files::with_slashes(files::escaped(relative.as_os_str().as_encoded_bytes()));
    let ending = path.get(name.len()..).unwrap_or_default().to_lowercase();
    let (_, role_of_folder) = partner_name(name.trim_end_matches(|letter| letter != '/'));
    if ending.starts_with(".in") && role_of_folder.is_none() {
        return format!("{name}.out").into();
    }
    format!("{}{}", partner_name(name).0, ending.replace(".inp", ".in").replace(".in", ".out"))
        .into()
}

/// `name` as its expected output would have it, and the role that its folder or prefix gives it.
fn partner_name(name: &str) -> (String, Option<Role>) {
    // Most names have neither prefix, and a folder may hold tens of thousands.
    if !name.split('/').any(|part| part.starts_with(['i', 'I', 'o', 'O'])) {
        return (name.to_owned(), None);
    }
    let mut parts: Vec<String> = name.split('/').map(str::to_owned).collect();
    let mut role = None;
    let last = parts.len() - 1;
    for (index, part) in parts.iter_mut().enumerate() {
        for (input, output) in PARTNERS {
            let rest_after = |prefix: &str| {
                let rest = part
                    .get(prefix.len()..)
                    .filter(|_| part[..prefix.len()].eq_ignore_ascii_case(prefix))?;
                let numbered = rest
                    .trim_start_matches(['-', '_', ' ', '.'])
                    .starts_with(|first: char| first.is_ascii_digit());
                (rest.is_empty() || (index == last && numbered)).then(|| rest.to_owned())
            };
            if let Some(rest) = rest_after(input) {
                (*part, role) = (format!("{output}{rest}"), Some(Role::Input));
                break;
            } else if rest_after(output).is_some() {
                role = Some(Role::Output);
                break;
            }
        }
    }
    (parts.join("/"), role)
}

fn strip_ending<'a>(name: &'a str, ending: &str) -> Option<&'a str> {
    let (stem, actual) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
    actual.eq_ignore_ascii_case(ending).then_some(stem)
}

/// Sorts 2 before 10: each run of digits is preceded by its length.
pub fn natural_key(name: &str) -> Vec<u8> {
    let mut key = Vec::with_capacity(2 * name.len() + 8);
    for run in name.as_bytes().chunk_by(|one, other| one.is_ascii_digit() == other.is_ascii_digit())
    {
        let digits = &run[run.iter().take_while(|&&digit| digit == b'0').count()..];
        if run[0].is_ascii_digit() {
            key.extend_from_slice(&[b'0', digits.len().min(255) as u8]);
        }
        key.extend_from_slice(digits);
    }
    key.push(0);
    key.extend_from_slice(name.as_bytes());
    key
}
