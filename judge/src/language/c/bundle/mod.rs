//! Turns a C or C++ file and the user's headers into one file.

mod directives;

use std::collections::HashMap;
use std::env;
use std::path::{Path, PathBuf};

use anyhow::Result;

use self::directives::Line;
use crate::files::{self, shown, RealPath};
use crate::language::bundle::{Bundle, BundleRequest, Caveat, LeftIn};
use crate::language::{toolchain, Commands};
use crate::process::Runner;

/// Where `make install` puts the AtCoder Library.
const SYSTEM_FOLDERS: [&str; 3] = ["/usr/local/include", "/opt/homebrew/include", "/usr/include"];

/// Headers that every site has: whole folders, and the C library's by their stems.
const STANDARD_FOLDERS: [&str; 7] =
    ["bits/", "ext/", "tr1/", "tr2/", "sys/", "debug/", "experimental/"];
const STANDARD_STEMS: &str = "assert complex ctype errno fcntl fenv float inttypes iso646 limits \
    locale malloc math memory pthread setjmp signal stdalign stdarg stdatomic stdbool stddef stdint \
    stdio stdlib stdnoreturn string strings tgmath threads time uchar unistd wchar wctype alloca cxxabi";

pub fn bundle(_runner: &mut Runner, request: &BundleRequest) -> Result<Bundle> {
    let mut inliner = Inliner {
        folders: header_folders(request.commands, request.root),
        site_headers: request.problem.site.map_or(&[], |site| site.headers),
        ..Inliner::default()
    };
    inliner.inline(request.source)?;
    let caveats = inliner.left_in.into_iter().map(Caveat::LeftIn).collect();
    Ok(Bundle { text: inliner.text, sources: inliner.sources, caveats })
}

/// The user's own folders of headers, in the order in which the compiler searches them.
fn header_folders(commands: &Commands, root: &Path) -> Vec<PathBuf> {
    let named = toolchain::include_folders(&[&commands.build[..], &commands.flags].concat());
    let variables =
        ["CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH"].into_iter().filter_map(env::var_os);
    let inherited = variables.flat_map(|list| env::split_paths(&list).collect::<Vec<_>>());
    let folders = named.into_iter().chain(commands.include.clone()).chain(inherited);
    folders.map(|folder| root.join(folder)).collect()
}

#[derive(Default)]
struct Inliner {
    /// The user's include folders, in the order of the search.
    folders: Vec<PathBuf>,
    /// How the names of the headers start that the site has installed.
    site_headers: &'static [&'static str],
    /// The branches of `#if` that are open, each by a number of its own.
    branches: Vec<usize>,
    branch_count: usize,
    /// For each guarded header, the branches that it was inlined in.
    inlined: HashMap<PathBuf, Vec<Vec<usize>>>,
    /// The names of the guards that stand in for `#pragma once`.
    guards: HashMap<PathBuf, String>,
    open_files: Vec<PathBuf>,
    sources: Vec<PathBuf>,
    text: String,
    left_in: Vec<LeftIn>,
}

impl Inliner {
    /// False for a file without a guard that includes itself.
    fn inline(&mut self, path: &Path) -> Result<bool> {
        let real = path.real_path().unwrap_or(path.to_owned());
        // A copy in another branch may be one that the site's compiler skips.
        let earlier = self.inlined.get(&real).into_iter().flatten();
        if earlier.into_iter().any(|branches| self.branches.starts_with(branches)) {
            return Ok(true);
        }
        if self.open_files.contains(&real) {
            return Ok(false);
        }
        let text = files::read_text(path)?;
        self.sources.push(path.to_owned());
        let lines = directives::lines(&text);
        let is_once = |line: &Line| line.directive() == Some(("pragma", "once"));
        let (has_once, guard) = (lines.iter().any(is_once), directives::guard(&lines));
        if has_once || guard.is_some() {
            self.inlined.entry(real.clone()).or_default().push(self.branches.clone());
        }
        let needs_guard =
            has_once && (!self.branches.is_empty() || self.guards.contains_key(&real));
        if needs_guard {
            let fresh = format!("BUNDLED_HEADER_{}", self.guards.len() + 1);
            let name = self.guards.entry(real.clone()).or_insert(fresh);
            self.text += &format!("#ifndef {name}\n#define {name}\n");
        }
        self.open_files.push(real);
        for (index, line) in lines.iter().enumerate().filter(|(_, line)| !is_once(line)) {
            match line.directive() {
                Some(("include", target)) if self.include(path, line, target)? => continue,
                Some(("include", _)) => {}
                Some((name, _)) if !guard.is_some_and(|ends| ends.contains(&index)) => {
                    self.follow(name)
                }
                _ => {}
            }
            self.text += line.text;
        }
        self.open_files.pop();
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push('\n');
        }
        if needs_guard {
            self.text += "#endif\n";
        }
        Ok(true)
    }

    fn follow(&mut self, directive: &str) {
        if directive.starts_with("el") || directive == "endif" {
            self.branches.pop();
        }
        if directive.starts_with("el") || directive.starts_with("if") {
            self.branch_count += 1;
            self.branches.push(self.branch_count);
        }
    }

    /// Whether the directive was replaced.
    fn include(&mut self, from: &Path, line: &Line, target: &str) -> Result<bool> {
        let between = |open, close| target.strip_prefix(open)?.strip_suffix(close);
        let quoted = between('"', '"');
        if let Some(name) = quoted.or(between('<', '>')) {
            let is_atcoders = name.starts_with("atcoder/");
            let is_on_site = self.site_headers.iter().any(|start| name.starts_with(start));
            if name == "bits/stdc++.h" || is_on_site {
                return Ok(false);
            }
            match self.find(from, name, quoted.is_some(), is_atcoders) {
                Some(header) if self.inline(&header)? => return Ok(true),
                None if is_standard(name) => return Ok(false),
                _ => {}
            }
        }
        self.left_in.push(LeftIn {
            place: format!("{}:{}", shown(from), line.number),
            directive: format!("#include {target}"),
            is_conditional: !self.branches.is_empty(),
        });
        Ok(false)
    }

    fn find(&self, from: &Path, name: &str, is_quoted: bool, is_atcoders: bool) -> Option<PathBuf> {
        let beside = from.parent().filter(|_| is_quoted).map(Path::to_owned);
        // The library's files name one another from the folder above their own.
        let above = from.ancestors().skip(1).take(2).map(Path::to_owned);
        let elsewhere = above.chain(SYSTEM_FOLDERS.map(PathBuf::from)).filter(|_| is_atcoders);
        let folders = beside.into_iter().chain(self.folders.iter().cloned()).chain(elsewhere);
        folders.map(|folder| folder.join(name)).find(|path| path.is_file())
    }
}

fn is_standard(name: &str) -> bool {
    !name.contains(['.', '/'])
        || name.ends_with("intrin.h")
        || STANDARD_FOLDERS.iter().any(|folder| name.starts_with(folder))
        || name
            .strip_suffix(".h")
            .is_some_and(|stem| STANDARD_STEMS.split(' ').any(|known| known == stem))
}
