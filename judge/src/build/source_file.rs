//! A source file as its site would see it: in UTF-8, and without what is not submitted.
//!
//! A solution is read and analysed once. The same [`SourceFile`] then serves every step and build.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use super::{BuildRequest, Style};
use crate::files::{self, text};
use crate::language::imports::neighbours;
use crate::language::{self, Analysis, Language, LanguageTable, Source, Staging};

/// The folder of a build that holds the copies.
const COPIES: &str = "utf-8";

pub struct SourceFile {
    path: PathBuf,
    language: Option<&'static dyn Language>,
    analysis: Arc<Analysis>,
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
    /// The file as a function would be called. `None` if the judge does not know its language, or
    /// cannot read it; the build then says why.
    pub fn of_solution(path: &Path, languages: &LanguageTable) -> Option<Arc<Self>> {
        let language = languages.of(path)?.language.filter(|_| path.is_file())?;
        Some(Self::read(path, Some(language)).ok()?.submitted().into())
    }

    /// The request's file. It is read now, unless the request brings it.
    pub(super) fn of(
        request: &BuildRequest,
        language: Option<&'static dyn Language>,
    ) -> Result<Arc<Self>> {
        let is_called =
            request.interface.is_some() && request.choice.if_asked() != Some(Style::Stdin);
        let fits =
            |file: &&Arc<Self>| file.path == request.source && (is_called || !file.is_excerpt);
        if let Some(file) = request.file.filter(fits) {
            return Ok(file.clone());
        }
        let file = Self::read(request.source, language)?;
        Ok(if is_called { file.submitted() } else { file }.into())
    }

    fn submitted(self) -> Self {
        match language::submitted(&self.text) {
            Some(text) => Self { text, is_excerpt: true, ..self },
            None => self,
        }
    }

    /// Whether a project's build tool may build it, which is much quicker for many files in one call.
    pub fn may_be_in_project(&self) -> bool {
        self.language.is_some_and(|language| language.tools().project_tool.is_some())
    }

    /// `None` if the judge does not know its language.
    pub fn source(&self) -> Option<Source<'_>> {
        Some(Source::with_analysis(&self.path, &self.text, self.language?, self.analysis.clone()))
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

    fn read(path: &Path, language: Option<&'static dyn Language>) -> Result<Self> {
        let bytes = files::read(path)?;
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
        let (path, analysis) = (path.to_owned(), Arc::default());
        Ok(Self { path, language, analysis, bytes, text, encoding, is_excerpt: false })
    }

    pub fn is_utf8(&self) -> bool {
        self.encoding == Encoding::Utf8
    }

    /// Makes a staging that takes the file as it is take a copy in UTF-8, if the language needs
    /// one. The files that it names are copied with it, so that its imports still work.
    pub fn stage(&self, staging: &mut Staging) {
        let (path, language) = (self.path.as_path(), self.language);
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
            if let (Ok(name), Ok(file)) = (other.strip_prefix(folder), Self::read(other, None)) {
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
