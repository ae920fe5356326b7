//! The commands that read or change the shell's own state, and those that run another script.

use std::io::Read;
use std::{env, fs, mem};

use crate::expansion::BLANKS;
use crate::parser::parse;
use crate::shell::{Exit, Shell};
use crate::words::is_name;
use crate::{refuse, tools};

impl Shell {
    pub fn call(&mut self, words: &[String]) -> Result<i32, Exit> {
        let borrowed: Vec<&str> = words.iter().map(String::as_str).collect();
        Ok(match borrowed[..] {
            [] => 0,
            ["exit"] => return Err(Exit(self.status)),
            ["exit", status] => {
                let failure = |_| self.fail(2, format!("{status} is not a status"));
                return Err(Exit(status.parse::<u8>().map_or_else(failure, i32::from)));
            }
            ["set", "--", ..] => {
                self.arguments = words[2..].to_vec();
                0
            }
            ["shift", count] => match count.parse().ok().and_then(|n| self.arguments.get(n..)) {
                Some(rest) => {
                    self.arguments = rest.to_vec();
                    0
                }
                None => return Err(Exit(self.fail(2, format!("cannot shift by {count}")))),
            },
            ["cd", folder] if !self.is_nested => env::set_current_dir(folder).map_or(2, |()| 0),
            ["read", "-r", ref names @ ..] => self.read(names, true),
            ["read", ref names @ ..] => self.read(names, false),
            ["sh", "-c", script] => self.run_script(script, &words[..1]),
            ["sh", "-c", script, ..] => self.run_script(script, &words[3..]),
            ["sh", file, ..] if !file.starts_with('-') => self.run_file(&words[1..], false),
            [file, ..] if file.contains('/') => self.run_file(words, true),
            _ => tools::run(self, &borrowed)
                .unwrap_or_else(|error| self.fail(1, format!("{}: {error}", words[0]))),
        })
    }

    /// Reads byte by byte, so that the next command gets the rest of the input.
    #[allow(clippy::unbuffered_bytes)]
    fn read(&mut self, names: &[&str], is_raw: bool) -> i32 {
        let mut has_line_end = false;
        let bytes = self.stream(0).into_iter().flat_map(Read::bytes).map_while(Result::ok);
        let bytes = bytes.take_while(|&byte| {
            has_line_end = byte == b'\n';
            !has_line_end
        });
        let line = String::from_utf8(bytes.collect()).unwrap_or_else(|error| refuse(error));
        if !names.iter().all(|name| is_name(name)) || (!is_raw && line.contains('\\')) {
            refuse(format!("read {names:?} on the line {line:?}"));
        }
        let mut rest = line.trim_matches(BLANKS);
        for (index, name) in names.iter().enumerate() {
            let split = rest.split_once(BLANKS).filter(|_| index + 1 < names.len());
            let (field, after) = split.unwrap_or((rest, ""));
            self.variables.insert((*name).into(), field.into());
            rest = after.trim_start_matches(BLANKS);
        }
        (!has_line_end).into()
    }

    /// `words` are the file and its arguments. A file that runs as a program may name its shell.
    fn run_file(&mut self, words: &[String], is_program: bool) -> i32 {
        let script = match fs::read(&words[0]).map(String::from_utf8) {
            Ok(Ok(script)) => script,
            Ok(Err(_)) => refuse(format!("the binary file {}", words[0])),
            Err(error) => return self.fail(127, format!("cannot open {}: {error}", words[0])),
        };
        if is_program && script.starts_with("#!") && !script.starts_with("#!/bin/sh\n") {
            refuse(format!("the #! line of {}", words[0]));
        }
        self.run_script(&script, words)
    }

    /// `words` are `$0`, `$1` and so on.
    fn run_script(&mut self, script: &str, words: &[String]) -> i32 {
        // The outermost shell has no script of its own. It gives its streams away, so that a script
        // can close them.
        let is_nested = !self.name.is_empty();
        let streams = if is_nested { self.streams.clone() } else { mem::take(&mut self.streams) };
        let (name, arguments) = (words[0].clone(), words[1..].to_vec());
        Shell { name, arguments, is_nested, streams, ..Shell::default() }.finish(&parse(script))
    }
}
