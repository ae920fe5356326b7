//! Gives cases that lie inside some other file a pair of files each, in the user's cache.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;

use crate::cache::kept;
use crate::model::{Case, Cases};

/// Each pair is an input and its expected output. The cases are named `{stem}-1` and so on.
pub fn cases(stem: &str, pairs: &[(&str, Option<&str>)]) -> Result<Cases> {
    let mut texts = Vec::new();
    for (number, &(input, output)) in (1..).zip(pairs) {
        texts.push((format!("{stem}-{number}.in"), input));
        texts.extend(output.map(|text| (format!("{stem}-{number}.out"), text)));
    }
    let folder = folder_of(&texts)?;
    let case = |(number, (_, output)): (usize, &(&str, Option<&str>))| Case {
        name: format!("{stem}-{number}"),
        input: folder.join(format!("{stem}-{number}.in")),
        expected: output.map(|_| folder.join(format!("{stem}-{number}.out"))),
        ..Case::default()
    };
    let list = (1..).zip(pairs).map(case).collect();
    Ok(Cases { folder, list, ..Cases::default() })
}

/// A file with this text, so that what was piped can be read again.
pub fn file(name: &str, text: &str) -> Result<PathBuf> {
    Ok(folder_of(&[(name.to_owned(), text)])?.join(name))
}

fn folder_of(texts: &[(String, &str)]) -> Result<PathBuf> {
    kept::folder("examples", &texts, |folder| {
        Ok(texts.iter().try_for_each(|(name, text)| fs::write(folder.join(name), text))?)
    })
}
