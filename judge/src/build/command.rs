//! Puts together the words that build one file.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::word::Word;
use super::{cache, BuildRequest};
use crate::language::toolchain::{Family, Tool};
use crate::language::{Commands, Staging};

/// Flags that a build for finding bugs does without, because they silence warnings.
const QUIETING_FLAGS: [&str; 3] = ["-w", "-Awarnings", "-nowarn"];

/// A language's build command with all that the user and the judge add to it. Its words still
/// hold their placeholders.
pub struct BuildCommand {
    pub compiler: Option<Tool>,
    pub templates: Vec<String>,
    /// Added as they are: they hold paths, in which braces are only text.
    pub folder_flags: Vec<String>,
}

impl BuildCommand {
    pub fn new(
        commands: &Commands,
        compiler: Option<Tool>,
        request: &BuildRequest,
    ) -> Result<Self> {
        let family = compiler.as_ref().and_then(|compiler| compiler.family);
        let mut templates = commands.build.clone();
        let mut added = commands.flags.clone();
        if let Some(language) = commands.language.filter(|_| request.sanitize) {
            added.extend(language.sanitizer_flags().iter().map(|&flag| flag.to_owned()));
        }
        if request.debug {
            templates = for_debugging(&templates);
            added = for_debugging(&added);
            added.extend(
                family.iter().flat_map(|known| known.debug_flags()).map(|&flag| flag.to_owned()),
            );
            added.extend(commands.debug_flags.iter().cloned());
        }
        // GCC needs libraries after the source. Other compilers may take no flag there.
        let source = templates.iter().position(|word| word == "{source}");
        let place = source.filter(|&at| at > 0 && family.is_none()).unwrap_or(templates.len());
        if !templates.is_empty() {
            templates.splice(place..place, added);
        }
        let included = commands.include.iter().map(|folder| format!("-I{}", folder.display()));
        let mut folder_flags: Vec<String> = included.collect();
        if compiler.as_ref().is_some_and(|compiler| compiler.is_clang) {
            let fallback = fallback_headers(commands)?;
            folder_flags.extend(fallback.map(|folder| format!("-idirafter{}", folder.display())));
        }
        Ok(Self { compiler, templates, folder_flags })
    }

    pub fn family(&self) -> Option<Family> {
        self.compiler.as_ref()?.family
    }

    /// The words that build `source` in `folder`. Empty where nothing is built.
    pub fn words(
        &self,
        request: &BuildRequest,
        staging: &Staging,
        source: &Path,
        folder: &Path,
    ) -> Vec<OsString> {
        if self.templates.is_empty() {
            return Vec::new();
        }
        let fill =
            |word: &String| Word::new(word, source, folder, &staging.class).fill(request.memory);
        let mut words: Vec<OsString> = self.templates.iter().map(fill).collect();
        if let Some(compiler) = &self.compiler {
            words[0] = compiler.path.clone().into();
        }
        words.extend(self.folder_flags.iter().map(Into::into));
        words.extend(staging.also_built.iter().map(|name| folder.join(name).into()));
        let family = self.family().into_iter();
        words.extend(family.flat_map(|family| family.flags(request.source, source, folder)));
        words
    }

    /// The flag for a linker that is about three times as quick as GNU's default one, if it is
    /// installed and the command leaves the choice open.
    pub fn quick_linker(&self) -> Option<&'static str> {
        let compiler = self.compiler.as_ref().filter(|tool| tool.family == Some(Family::Gcc))?;
        let concerns_linker = |word: &String| {
            ["-fuse-ld", "--ld-path", "-flto", "-static", "-Wl,", "-Xlinker", "-B"]
                .iter()
                .any(|flag| word.starts_with(flag))
        };
        let is_installed = compiler.path.with_file_name("ld.gold").exists();
        (is_installed && !self.templates.iter().any(concerns_linker)).then_some("-fuse-ld=gold")
    }
}

/// The words of a command as `--debug` wants them.
pub fn for_debugging(words: &[String]) -> Vec<String> {
    let kept = words.iter().filter(|word| !QUIETING_FLAGS.contains(&word.as_str()));
    kept.map(|word| word.replace("-DONLINE_JUDGE", "-DLOCAL")).collect()
}

/// A folder with the headers that GCC's library has and Clang's own lacks.
fn fallback_headers(commands: &Commands) -> Result<Option<PathBuf>> {
    let headers = commands.language.map_or(&[][..], |language| language.fallback_headers());
    if headers.is_empty() {
        return Ok(None);
    }
    let entry = cache::shared(&headers, |folder| {
        for (name, text) in headers {
            let path = folder.join(name);
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            fs::write(path, text)?;
        }
        Ok(Some(Vec::new()))
    })?;
    Ok(entry.map(|entry| entry.folder))
}
