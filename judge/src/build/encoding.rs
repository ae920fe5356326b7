//! Lets a source build as its site would see it: in UTF-8, and without what is not submitted.

use std::ffi::OsString;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};

use super::neighbours::neighbours;
use super::{BuildRequest, Style};
use crate::files::{self, shown, text};
use crate::language::{self, Language, Staging};

/// The folder of a build that holds the copies.
const COPIES: &str = "utf-8";

pub struct SourceFile {
    pub bytes: Vec<u8>,
    /// The decoded source, with LF line ends.
    pub text: String,
    encoding: Encoding,
    /// The text is only the part of the file that is submitted.
    is_excerpt: bool,
}

#[derive(PartialEq)]
enum Encoding {
    Utf8,
    Utf16,
    /// CP949, GBK, Latin-1 or the like.
    Legacy,
    /// The same, where a line ends in a character whose second byte reads as a backslash.
    LegacyWithFalseBackslash,
}

impl SourceFile {
    pub fn of(request: &BuildRequest) -> Result<Self> {
        let file = Self::read(request.source)?;
        let is_called = request.interface.is_some() && request.style != Some(Style::Stdin);
        Ok(match language::submitted(&file.text).filter(|_| is_called) {
            Some(text) => Self { text, is_excerpt: true, ..file },
            None => file,
        })
    }

    /// A staging's arguments. A driver that loads the file when it runs is given the excerpt.
    pub fn arguments(&self, path: &Path, staging: &Staging, folder: &Path) -> Vec<OsString> {
        let copy = folder.join(COPIES).join(path.file_name().unwrap_or_default());
        let argument = |word: &OsString| {
            if self.is_excerpt && word == path {
                copy.clone().into()
            } else {
                word.clone()
            }
        };
        staging.arguments.iter().map(argument).collect()
    }

    pub fn read(path: &Path) -> Result<Self> {
        let mut bytes = Vec::new();
        let read = files::open(path)?.read_to_end(&mut bytes);
        read.with_context(|| format!("cannot read {}", shown(path)))?;
        let mut text = text::Normalized::file(bytes.as_slice()).into_text()?;
        let encoding = if str::from_utf8(&bytes).is_ok() {
            Encoding::Utf8
        } else if text::has_mark(&bytes) && !bytes.starts_with("\u{FEFF}".as_bytes()) {
            Encoding::Utf16
        } else {
            let normal = text::Normalized::file(bytes.as_slice()).into_bytes()?;
            let raw_lines = || normal.split(|&byte| byte == b'\n');
            if raw_lines().any(ends_in_false_backslash) {
                // If the code page was guessed wrongly, the backslash is still in the text.
                let lines = text.split('\n').zip(raw_lines()).map(|(line, raw)| {
                    line.strip_suffix('\\').filter(|_| ends_in_false_backslash(raw)).unwrap_or(line)
                });
                text = lines.collect::<Vec<_>>().join("\n");
                Encoding::LegacyWithFalseBackslash
            } else {
                Encoding::Legacy
            }
        };
        Ok(Self { bytes, text, encoding, is_excerpt: false })
    }

    pub fn is_utf8(&self) -> bool {
        self.encoding == Encoding::Utf8
    }

    /// Makes a staging that takes the file as it is take a copy in UTF-8, if the language needs
    /// one. The files that it names are copied with it, so that its imports still work.
    pub fn stage(&self, path: &Path, language: Option<&dyn Language>, staging: &mut Staging) {
        let needs_copy = match self.encoding {
            _ if self.is_excerpt => true,
            Encoding::Utf8 => false,
            Encoding::Utf16 => true,
            Encoding::Legacy => {
                language.is_some_and(|known| !(known.tools().reads_any_bytes)(&self.text))
            }
            Encoding::LegacyWithFalseBackslash => language.is_some(),
        };
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { return };
        if !needs_copy || staging.built.is_some() {
            return;
        }
        let copy = |name: &Path| Path::new(COPIES).join(name).to_string_lossy().into_owned();
        for other in neighbours(path, &self.text, true).iter().filter(|other| *other != path) {
            if let (Ok(name), Ok(file)) = (other.strip_prefix(folder), Self::read(other)) {
                staging.files.push((copy(name), file.text));
            }
        }
        let name = copy(name.as_ref());
        staging.files.push((name.clone(), self.text.clone()));
        staging.run.get_or_insert_with(|| name.clone());
        staging.built = Some(name);
    }
}

/// In GBK, Big5 and Shift JIS a backslash can be the second byte of a character.
fn ends_in_false_backslash(line: &[u8]) -> bool {
    let leading_bytes =
        |start: &[u8]| start.iter().rev().take_while(|byte| !byte.is_ascii()).count();
    line.strip_suffix(b"\\").is_some_and(|start| leading_bytes(start) % 2 == 1)
}
