//! Notices a case whose two files have names that the judge cannot pair, such as `q2.txt` and `a2.txt`.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use crate::files::shown;
use crate::model::{Case, Cases};

/// Names the first two of these text files that are in no case, and share a folder and a number.
pub fn warning(mut texts: Vec<PathBuf>, found: &Cases) -> Option<String> {
    texts.get(1)?;
    let files = found.list.iter().flat_map(Case::files);
    let faulty = found.faults.iter().chain(&found.orphans).filter_map(|fault| fault.path.as_ref());
    let used: HashSet<&PathBuf> = files.chain(faulty).collect();
    texts.retain(|path| !used.contains(path));
    texts.sort();
    let mut seen = HashMap::new();
    texts.iter().find_map(|path| {
        let name = path.file_name()?.to_string_lossy();
        let number: String = name.chars().filter(char::is_ascii_digit).collect();
        let other = seen.insert((path.parent(), number.parse::<u64>().ok()?), path)?;
        Some(format!(
            "{} and {} are not judged; if they are a case, name them {number}.in and {number}.out",
            shown(other),
            shown(path)
        ))
    })
}
