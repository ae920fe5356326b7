//! Precompiles the includes that open a C++ file, for every file that opens in the same way.
//!
//! GCC takes about as long to write such a header as to compile three files without it. So a
//! build waits for one only if many builds follow. Otherwise it is made in the background.

mod opening;

use std::collections::HashMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

pub use self::opening::Opening;
use crate::cache::{self, Entry, Shared};
use crate::language::toolchain::{self, Tool};
use crate::model::limits::Size;
use crate::process::{
    free_space, start_in_background, Access, Cancel, Ending, Launch, Rights, Runner,
};

/// The judge's executable precompiles a header when it is started under this name.
pub const PRECOMPILER: &str = "judge-precompiler";

/// GCC and Clang both look for this name with `.gch` added, and read the text if that is missing.
pub const FILE: &str = "judge-driver-header.h";

/// With less room than this, a header might take what a build needs.
const ROOM_NEEDED: Size = Size::from_mib(1024);
const MOST_AT_ONCE: usize = 2;
/// A header takes as long as three builds, so it is not made for an opening that is rare.
const MISSES_WORTH_A_HEADER: usize = 3;

/// Flags whose value may be a path that is relative to the workspace.
const PATH_FLAGS: [&str; 6] = ["-I", "-i", "-B", "--sysroot", "-specs", "@"];
/// Flags that put other text first, or that change how a file is read.
const RIVAL_FLAGS: [&str; 5] = ["-include", "-imacros", "-x", "-finput-charset", "-trigraphs"];

/// All that a precompiled header depends on, other than the files that it includes.
#[derive(Hash, Serialize, Deserialize)]
pub struct Header {
    text: String,
    includes: Vec<String>,
    words: Vec<String>,
    compiler: String,
    is_clang: bool,
    /// Where the compiler runs, if that matters.
    root: Option<PathBuf>,
}

impl Header {
    /// `flags` is the build command after the compiler, with its placeholders. `None` if there is
    /// nothing to gain, or if the command does more than compile one file.
    pub fn new(
        driver: &str,
        opening: &Opening,
        compiler: &Tool,
        flags: &[String],
        root: &Path,
    ) -> Option<Self> {
        let is_cpp_library = |name: &String| !name.ends_with(".h") || name.starts_with("bits/");
        let mut words = vec![compiler.path.to_str()?.to_owned()];
        let is_kept = |word: &&String| !["-o", "{binary}", "{source}"].contains(&word.as_str());
        words.extend(flags.iter().filter(is_kept).cloned());
        let has = |flags: &[&str]| {
            words.iter().any(|word| flags.iter().any(|flag| word.starts_with(flag)))
        };
        let is_plain = !has(&RIVAL_FLAGS) && !words.iter().any(|word| word.contains('{'));
        let is_slow = !driver.is_empty() || opening.includes.iter().any(is_cpp_library);
        let is_relative = |word: &String| {
            PATH_FLAGS.iter().any(|flag| word.starts_with(flag))
                && !["-I/", "-idirafter/"].iter().any(|flag| word.starts_with(flag))
        };
        let root = words.iter().any(is_relative).then(|| root.to_owned());
        (is_plain && is_slow).then(|| Self {
            text: format!("{driver}\n{}", opening.text),
            includes: opening.includes.clone(),
            words,
            compiler: compiler.identity.clone(),
            is_clang: compiler.is_clang,
            root,
        })
    }

    pub fn find(&self) -> Option<Entry> {
        Shared::new(self).ok()?.find()
    }

    /// Whether the compiler failed over the header, and not over the source. It is then dropped.
    pub fn is_refused(&self, messages: &str) -> bool {
        let signs = [".gch", "PCH", "precompiled header", "AST file", "internal compiler error"];
        let is_refused = signs.iter().any(|sign| messages.contains(sign));
        if let Some(shared) = Shared::new(self).ok().filter(|_| is_refused) {
            shared.reject();
        }
        is_refused
    }

    /// Makes it now, or waits for the process that is making it.
    fn make(&self, rights: &Rights, access: Access, cancel: &Cancel) -> Option<Entry> {
        let shared = Shared::new(self).ok().filter(|shared| !shared.failed_lately())?;
        shared.find_or_make(|folder| self.compile(folder, rights.clone(), access, cancel)).ok()?
    }

    /// Has it made in the background. A failure costs only speed, so it is not reported.
    /// The compiler gets the rights and the access of the build that asks for it.
    fn order(&self, rights: &Rights, access: &Access) {
        let is_wanted = |shared: Shared| !shared.is_being_made() && !shared.failed_lately();
        if let Ok(order) =
            serde_json::to_string(&(self, rights, Access { write: Vec::new(), ..access.clone() }))
        {
            if Shared::new(self).is_ok_and(is_wanted) {
                let _ = start_in_background(PRECOMPILER, &order);
            }
        }
    }

    fn compile(
        &self,
        folder: &Path,
        rights: Rights,
        access: Access,
        cancel: &Cancel,
    ) -> Result<Option<Vec<PathBuf>>> {
        if free_space(folder).is_some_and(|room| room < ROOM_NEEDED) {
            return Ok(None);
        }
        let text = folder.join(FILE);
        fs::write(&text, &self.text)?;
        let mut runner = Runner::new(cancel);
        let mut launch = Launch {
            directory: self.root.clone().map(Into::into),
            access: Access { write: vec![folder.into()], ..access },
            ..Launch::for_build(self.words.iter().map(Into::into).collect(), rights)
        };
        launch.set_variable("TMPDIR", runner.scratch()?.path());
        let clang_flags = ["-fpch-instantiate-templates", "-Qunused-arguments"];
        let launch = launch
            .with_arguments(clang_flags.iter().filter(|_| self.is_clang))
            .with_arguments(["-c", "-x", "c++-header"])
            .with_arguments([&text])
            .with_arguments([Path::new("-o"), &folder.join(format!("{FILE}.gch"))])
            .with_arguments(toolchain::listing_flags(folder));
        if runner.run(launch, None)?.ending != Ending::SUCCESS {
            return Ok(None);
        }
        let root = self.root.as_deref().unwrap_or(folder);
        let mut inputs = toolchain::dependencies(folder);
        // A new file in an include folder would win over the one that was read.
        for folder in toolchain::include_folders(&self.words) {
            inputs.extend(self.includes.iter().map(|name| folder.join(name)));
        }
        let inputs = inputs.into_iter().map(|path| root.join(path));
        Ok(Some(inputs.filter(|path| !path.starts_with(folder)).collect()))
    }
}

/// Decides when the missing headers of one request are made.
#[derive(Default)]
pub struct HeaderOrders {
    has_ordered: AtomicBool,
    /// How many builds have lacked each header. It is set only if many builds are expected.
    misses: OnceLock<Mutex<HashMap<String, usize>>>,
}

impl HeaderOrders {
    /// From now on, a header that several builds lack is made before they go on.
    pub fn expect_many(&self) {
        self.misses.get_or_init(Mutex::default);
    }

    /// Has a missing header made: now if many builds need it, and otherwise for a later run.
    pub fn provide(
        &self,
        header: &Header,
        rights: &Rights,
        access: &dyn Fn() -> Access,
        cancel: &Cancel,
    ) -> Option<Entry> {
        if let Some(misses) = self.misses.get() {
            let mut misses = misses.lock().ok()?;
            let count = misses.entry(cache::name_for(header)).or_default();
            *count += 1;
            let is_worth_it = *count == MISSES_WORTH_A_HEADER;
            drop(misses);
            return is_worth_it.then(|| header.make(rights, access(), cancel))?;
        }
        // An audit of fifty programs should not start fifty headers.
        if !self.has_ordered.swap(true, Relaxed) {
            header.order(rights, &access());
        }
        None
    }
}

/// The work of the background process, whose argument is the header.
pub fn precompile() -> Result<()> {
    let (header, rights, access): (Header, Rights, Access) =
        serde_json::from_str(&std::env::args().nth(1).context("no header")?)?;
    let cancel = Cancel::on_signal()?;
    let locks = cache::folder("locks")?;
    let take = |number| {
        let lock = File::create(locks.join(format!("precompiler-{number}"))).ok()?;
        lock.try_lock().is_ok().then_some(lock)
    };
    let _lock = (0..MOST_AT_ONCE).find_map(take).context("others are at work")?;
    Shared::new(&header)?
        .find_or_make(|folder| header.compile(folder, rights, access, &cancel))
        .map(drop)
}

/// Whether this is a precompiled header, or its text. A finished build no longer needs either.
pub fn is_precompiled(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(FILE.as_bytes()))
}
