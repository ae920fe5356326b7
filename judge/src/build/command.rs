//! Puts together the words that build one file.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::word::Word;
use super::BuildRequest;
use crate::cache;
use crate::language::flags::{for_debugging, with_defines};
use crate::language::toolchain::{Family, Tool};
use crate::language::{Commands, Staging, Standard};

/// A language's build command with all that the user and the judge add to it. Its words still
/// hold their placeholders.
#[derive(Clone)]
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
        let mut templates = with_defines(&commands.build, request.defines);
        let is_own = |name: &str| commands.language.is_some_and(|language| language.name() == name);
        let by_site = request.site.iter().flat_map(|site| site.flags).filter(|(language, flag)| {
            is_own(language) && compiler.as_ref().is_some_and(|compiler| compiler.takes(flag))
        });
        let mut added: Vec<String> = by_site.map(|(_, flag)| (*flag).to_owned()).collect();
        added.extend(commands.flags.iter().cloned());
        let sanitizers = match request {
            BuildRequest { sanitize: true, .. } => commands.tools().sanitizer_flags,
            BuildRequest { checks_addresses: true, .. } => commands.tools().address_flags,
            _ => &[],
        };
        added.extend(sanitizers.iter().map(|&flag| flag.to_owned()));
        if request.debug {
            templates = for_debugging(&templates);
            added = for_debugging(&added);
            added.extend(
                family.iter().flat_map(|known| known.debug_flags()).map(|&flag| flag.to_owned()),
            );
            added.extend(commands.debug_flags.iter().cloned());
        }
        if request.for_debugger {
            let debugging = &commands.tools().debugging;
            for words in [&mut templates, &mut added] {
                words.retain(|word| !debugging.dropped_flags.contains(&word.as_str()));
            }
            // These come last, to override a sanitizer's optimisation. Its checks stay on.
            let is_kept = |flag: &&&str| !(request.sanitize && flag.ends_with("=off"));
            added.extend(debugging.flags.iter().filter(is_kept).map(|&flag| flag.to_owned()));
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
            folder_flags.extend(commands.tools().clang_flags.iter().map(|&flag| flag.to_owned()));
            let fallback = fallback_headers(commands)?;
            folder_flags.extend(fallback.map(|folder| format!("-idirafter{}", folder.display())));
        }
        Ok(Self { compiler, templates, folder_flags })
    }

    /// This command in each of the language's standards, starting with the one called `first`. If
    /// the user has chosen the standard, it is this command alone.
    pub fn in_each_standard(
        self,
        standards: &'static [Standard],
        first: Option<&str>,
    ) -> Vec<(Self, &'static str)> {
        let usual = standards.first().map_or("", |standard| standard.flags[0]);
        let option = usual.split_inclusive('=').next().unwrap_or_default();
        let choices = self.templates.iter().filter(|word| word.starts_with(option)).count();
        let place = self.templates.iter().position(|word| word == usual);
        let Some(place) = place.filter(|_| choices == 1) else { return vec![(self, "")] };
        let in_standard = |standard: &Standard| {
            let mut command = self.clone();
            command.templates.splice(place..=place, standard.flags.iter().map(|&flag| flag.into()));
            (command, standard.name)
        };
        let mut commands: Vec<_> = standards.iter().map(in_standard).collect();
        commands.sort_by_cached_key(|(_, name)| Some(*name) != first);
        commands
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
        let class = staging.class(request.source);
        let fill = |word: &String| Word::new(word, source, folder, &class).fill(request.memory);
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
}

/// A folder with the headers that GCC's library has and Clang's own lacks.
fn fallback_headers(commands: &Commands) -> Result<Option<PathBuf>> {
    let headers = commands.tools().fallback_headers;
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
