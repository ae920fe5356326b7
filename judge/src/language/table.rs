//! The language table: the built-in entries, overridden by `judge.toml`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Deserialize;

use super::{Joining, Language, Messages, Tools, LANGUAGES};

/// How the files with some extensions are built and run.
#[derive(Clone)]
pub struct Commands {
    pub name: String,
    /// `None` for a language of which the judge knows only these commands.
    pub language: Option<&'static dyn Language>,
    pub extensions: Vec<String>,
    pub build: Vec<String>,
    /// Added to `build`: always, and under `--debug`.
    pub flags: Vec<String>,
    pub debug_flags: Vec<String>,
    /// Folders of the user's headers.
    pub include: Vec<PathBuf>,
    pub run: Vec<String>,
    /// Replaces `run` under `--debugger`, or names a built-in debugger. It may be empty.
    pub debugger: Vec<String>,
    /// The untrusted `judge.toml` that set `debugger`, if one did.
    pub untrusted_debugger: Option<PathBuf>,
    pub time_factor: f64,
    /// The untrusted `judge.toml` that changed these commands, if one did. They are then confined.
    pub untrusted_file: Option<PathBuf>,
}

impl Commands {
    pub fn takes_headers(&self) -> bool {
        self.tools().joining == Joining::SourcesAndHeaders
    }

    pub fn tools(&self) -> &'static Tools {
        self.language.map_or(&Tools::PLAIN, |language| language.tools())
    }

    pub fn messages(&self) -> &'static dyn Messages {
        self.language.map_or(&(), |language| language.messages())
    }
}

/// An entry as it is written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    extensions: Option<Vec<String>>,
    build: Option<Vec<String>>,
    flags: Option<Vec<String>>,
    debug_flags: Option<Vec<String>>,
    pub include: Option<Vec<PathBuf>>,
    run: Option<Vec<String>>,
    debugger: Option<Vec<String>>,
    time_factor: Option<f64>,
    /// Words of `build` and `run`, each with the words that replace it on Windows.
    #[serde(default)]
    windows: HashMap<String, Vec<String>>,
    /// Set by the reader of a file that the user has not trusted.
    #[serde(skip)]
    pub untrusted_file: Option<PathBuf>,
}

impl Entry {
    fn adapt_to_system(&mut self) {
        if cfg!(windows) {
            for words in self.build.iter_mut().chain(&mut self.run) {
                let adapt = |word| self.windows.get(&word).cloned().unwrap_or_else(|| vec![word]);
                *words = words.drain(..).flat_map(adapt).collect();
            }
        }
    }
}

/// Later entries win an extension that two claim.
#[derive(Clone)]
pub struct LanguageTable(Vec<Commands>);

impl LanguageTable {
    pub fn built_in() -> Result<Self> {
        let mut table = Self(Vec::new());
        for language in LANGUAGES {
            let entry = toml::from_str(language.commands())?;
            table.merge(language.name().to_owned(), entry).map_err(anyhow::Error::msg)?;
        }
        Ok(table)
    }

    pub fn of(&self, source: &Path) -> Option<&Commands> {
        let ending = source.extension()?;
        let find = |same: &dyn Fn(&String) -> bool| {
            self.0.iter().rev().find(|commands| commands.extensions.iter().any(same))
        };
        find(&|known| ending == known.as_str())
            .or_else(|| find(&|known| ending.eq_ignore_ascii_case(known)))
    }

    pub fn tools_for(&self, source: &Path) -> &'static Tools {
        self.of(source).map_or(&Tools::PLAIN, Commands::tools)
    }

    /// The compilers and interpreters that the entries name. An untrusted entry counts only for
    /// those on `PATH`, because the sandbox lets programs read the folders of these tools.
    pub fn tools(&self) -> impl Iterator<Item = &str> {
        let first_words = self.0.iter().flat_map(|commands| {
            let words = [commands.build.first(), commands.run.first()];
            words.map(|word| {
                word.filter(|word| commands.untrusted_file.is_none() || !word.contains('/'))
            })
        });
        // A script or a wrapper such as `env` may start an interpreter that no entry names.
        let tools = LANGUAGES.iter().map(|language| language.tools());
        let indirect = tools.flat_map(|tools| tools.indirect.iter().chain(tools.interpreters));
        let named = first_words.flatten().map(String::as_str).filter(|word| !word.contains('{'));
        named.chain(indirect.copied())
    }

    pub fn entries(&self) -> &[Commands] {
        &self.0
    }

    pub fn extensions(&self) -> Vec<&str> {
        self.0.iter().flat_map(|commands| &commands.extensions).map(String::as_str).collect()
    }

    /// Overrides the entry of this name key by key, or adds one.
    pub fn merge(&mut self, name: String, mut entry: Entry) -> Result<(), &'static str> {
        entry.adapt_to_system();
        let mut commands = match self.0.iter().position(|commands| commands.name == name) {
            Some(index) => self.0.remove(index),
            None => Commands {
                language: LANGUAGES.iter().copied().find(|known| known.name() == name),
                name,
                extensions: Vec::new(),
                build: Vec::new(),
                flags: Vec::new(),
                debug_flags: Vec::new(),
                include: Vec::new(),
                run: vec!["{binary}".into()],
                debugger: Vec::new(),
                untrusted_debugger: None,
                time_factor: 1.0,
                untrusted_file: None,
            },
        };
        if let Some(debugger) = entry.debugger.take() {
            commands.debugger = debugger;
            commands.untrusted_debugger = entry.untrusted_file.clone();
        }
        let words = [&entry.build, &entry.flags, &entry.debug_flags, &entry.run];
        if words.iter().any(|words| words.is_some()) || entry.include.is_some() {
            commands.untrusted_file = entry.untrusted_file;
        }
        if let Some(extensions) = entry.extensions {
            commands.extensions =
                extensions.iter().map(|ending| ending.trim_start_matches('.').into()).collect();
        }
        // A build by the interpreter itself is a syntax check, and another interpreter's syntax
        // may differ.
        if entry.run.as_ref().is_some_and(|run| run.first() != commands.run.first())
            && commands.build.first() == commands.run.first()
        {
            commands.build.clear();
        }
        commands.build = entry.build.unwrap_or(commands.build);
        commands.flags = entry.flags.unwrap_or(commands.flags);
        commands.debug_flags = entry.debug_flags.unwrap_or(commands.debug_flags);
        commands.include = entry.include.unwrap_or(commands.include);
        commands.run = entry.run.unwrap_or(commands.run);
        commands.time_factor = entry.time_factor.unwrap_or(commands.time_factor);
        // A second entry for `.py`, say for PyPy, is still Python.
        let same_files = |known: &&Commands| {
            known.extensions.iter().any(|ending| commands.extensions.contains(ending))
        };
        commands.language = commands.language.or_else(|| self.0.iter().find(same_files)?.language);

        if commands.extensions.is_empty() {
            return Err("`extensions` must list at least one");
        }
        if commands.run.is_empty() || (commands.build.is_empty() && commands.run[0] == "{binary}") {
            return Err("give `run`, or a `build` that writes {binary}");
        }
        if !commands.include.is_empty() && !commands.takes_headers() {
            return Err(
                "`include` is for C and C++; give other compilers their folders in `flags`",
            );
        }
        if commands.build.is_empty()
            && !(commands.flags.is_empty() && commands.debug_flags.is_empty())
        {
            return Err("flags are added to `build`, and there is none");
        }
        if !(0.01..=1000.0).contains(&commands.time_factor) {
            return Err("`time_factor` must be from 0.01 to 1000");
        }
        self.0.push(commands);
        Ok(())
    }
}
