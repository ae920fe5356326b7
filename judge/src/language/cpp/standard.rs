//! Tells from a compiler's messages whether another standard, or a newer compiler, could build a file.

use std::fs;
use std::path::{Path, PathBuf};

use crate::files;
use crate::language::c::first_error;

/// What GCC 12's or Clang 14's library lacks of C++20 and C++23, in `std` or in its ranges.
const RECENT: &str = "format print println expected flat_map flat_set generator mdspan byteswap \
    to_underlying unreachable ranges views to zip zip_transform enumerate adjacent \
    adjacent_transform pairwise pairwise_transform chunk chunk_by slide stride cartesian_product \
    join_with repeat as_const fold_left fold_left_first fold_right contains contains_subrange \
    find_last find_last_if iota starts_with ends_with shift_left shift_right";

/// Whether the first error is one in every standard. Each further attempt takes about a second, so
/// the most common mistakes are worth knowing: a missing mark, and an undeclared name of one's own.
pub fn is_plain_mistake(messages: &str, inputs: &[PathBuf]) -> bool {
    let error = first_error(messages).unwrap_or_default().replace(['‘', '’'], "'");
    let marks =
        ["expected ';'", "expected ',' or ';'", "at end of input", "stray '", "missing term"];
    let is_undeclared = error.contains("was not declared") || error.contains("undeclared ident");
    let name = error.split('\'').nth(1).filter(|_| is_undeclared);
    marks.iter().any(|mark| error.contains(mark))
        || name.is_some_and(|name| name.len() <= 2 || library_has(name, inputs) == Some(false))
}

/// Whether the standard headers have this word, in any standard's part of them. `inputs` are the
/// files that the compiler read. `None` if they do not show where the library is.
fn library_has(name: &str, inputs: &[PathBuf]) -> Option<bool> {
    let folder = inputs.iter().find(|path| path.ends_with("type_traits"))?.parent()?;
    let has_word = |path: &Path| {
        let text = fs::read(path).unwrap_or_default();
        let in_word =
            |at: usize| text.get(at).is_some_and(|&at| at.is_ascii_alphanumeric() || at == b'_');
        let mut places = memchr::memmem::find_iter(&text, name);
        places.any(|at| !in_word(at.wrapping_sub(1)) && !in_word(at + name.len()))
    };
    let read = inputs.iter().filter(|path| path.starts_with(folder) || path.ends_with("stdio.h"));
    Some(files::entries(folder).ok()?.iter().chain(read).any(|path| has_word(path)))
}

/// The recent feature whose absence is the first error.
pub fn missing(messages: &str) -> Option<String> {
    let error = first_error(messages)?.replace(['‘', '’'], "'");
    if error.contains("expected identifier before 'this'") || error.contains("explicit object") {
        return Some("`this` parameters".to_owned());
    }
    let name = error.split('\'').nth(1)?.rsplit("::").next()?;
    let is_in_library =
        ["is not a member of 'std", "in namespace 'std"].iter().any(|mark| error.contains(mark));
    // Under `using namespace std` the message is that of any unknown name, so only names that a
    // solution would not give to its own variables count.
    let is_unknown = ["not declared", "not been declared", "undeclared identifier"]
        .iter()
        .any(|mark| error.contains(mark));
    let is_telling = ["format", "println", "ranges", "views", "byteswap", "flat_map", "flat_set"]
        .contains(&name);
    let is_recent = RECENT.split(' ').any(|recent| recent == name);
    (is_recent && (is_in_library || (is_unknown && is_telling))).then(|| format!("`{name}`"))
}

/// Whether GCC's only complaint is about an extension that it has left unfinished.
pub fn captures_variable_array(messages: &str) -> bool {
    messages.contains("sorry, unimplemented: capture of variably-modified type")
        && first_error(messages).is_none()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_gcc_has_not_implemented_is_no_excuse_for_a_real_error() {
        let sorry =
            "a.cpp:2:1: sorry, unimplemented: capture of variably-modified type 'int [n][m]'\n";
        assert!(captures_variable_array(sorry));
        assert!(!captures_variable_array(&format!("{sorry}a.cpp:3:1: error: expected ';'")));
    }

    #[test]
    fn only_a_recent_name_of_the_library_is_blamed_on_the_compiler() {
        let lacks = |error: &str| missing(&format!("a.cpp:1:1: error: {error}"));
        assert_eq!(lacks("‘zip’ is not a member of ‘std::views’").unwrap(), "`zip`");
        assert_eq!(lacks("no member named 'to' in namespace 'std::ranges'").unwrap(), "`to`");
        assert_eq!(lacks("'srot' is not a member of 'std::ranges'"), None);
        assert_eq!(lacks("'to' was not declared in this scope"), None);
        assert_eq!(lacks("'class std::vector<int>' has no member named 'contains'"), None);
    }
}
