//! The usual Unix tools, each in only the forms that the tests use.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::time::Duration;

use regex_lite::Regex;

use crate::shell::Shell;
use crate::{conditions, refuse, system};

pub fn run(shell: &Shell, words: &[&str]) -> io::Result<i32> {
    let print = |text: &str| shell.stream(1)?.write_all(text.as_bytes());
    let input = || io::read_to_string(shell.stream(0)?);
    let status = |holds: bool| Ok(i32::from(!holds));
    match *words {
        [":" | "true", ..] => {}
        ["false"] => return status(false),
        ["[", ref condition @ .., "]"] => {
            return Ok(conditions::holds(condition).map_or(2, |holds| (!holds).into()))
        }
        ["echo", ref all @ ..] if !matches!(all, ["-n" | "-e", ..]) => {
            print(&(all.join(" ") + "\n"))?
        }
        ["printf", format] => print(&unescape(format))?,
        ["printf", format, text] => {
            let (start, rest) = format.split_once('%').unwrap_or_else(|| refuse(format));
            let (width, rest) = rest.split_once('s').unwrap_or_else(|| refuse(format));
            let width = if width.is_empty() { 0 } else { number(width) };
            print(&format!("{}{text:>width$}{}", unescape(start), unescape(rest)))?;
        }
        ["seq", last] => print(&lines(1..=number(last)))?,
        ["expr", left, "+", right] => {
            let Ok((left, right)) =
                left.parse::<i64>().and_then(|a| Ok((a, right.parse::<i64>()?)))
            else {
                return Ok(2);
            };
            print(&lines([left + right]))?;
            return status(left + right != 0);
        }
        ["sleep", seconds] => std::thread::sleep(Duration::from_secs_f64(number(seconds))),
        ["kill", "-0", process] => return status(system::is_alive(number(process))),
        ["kill", "-SEGV", process] if number::<u32>(process) == std::process::id() => {
            system::crash()
        }

        ["cat"] => copy(shell.stream(0)?, shell)?,
        ["cat", ref files @ ..] => {
            files.iter().try_for_each(|name| copy(File::open(file(name))?, shell))?
        }
        ["head", "-c", count, "/dev/zero"] => copy(io::repeat(0).take(number(count)), shell)?,
        ["head", "-n", "1"] => {
            let mut line = String::new();
            BufReader::new(shell.stream(0)?).read_line(&mut line)?;
            print(&line)?;
        }
        ["tail", "-n", "1"] => print(input()?.split_inclusive('\n').next_back().unwrap_or(""))?,
        ["tr", from, to] if from.len() == 1 && unescape(to).len() == 1 => {
            print(&input()?.replace(from, &unescape(to)))?
        }
        ["sort"] | ["sort", "-n"] => {
            let text = input()?;
            let mut all: Vec<&str> = text.split_terminator('\n').collect();
            let value = |line: &str| {
                if words.len() == 1 || line.is_empty() {
                    0
                } else {
                    number::<i64>(line)
                }
            };
            all.sort_by_key(|&line| (value(line), line));
            print(&lines(all))?;
        }
        ["wc", "-c"] => print(&lines([io::copy(&mut shell.stream(0)?, &mut io::sink())?]))?,
        ["grep", options, pattern] => return grep(shell, options, pattern, &input()?),
        ["grep", options, pattern, name] => {
            return grep(shell, options, pattern, &fs::read_to_string(file(name))?)
        }
        ["cmp", "-s", left, right] => {
            return status(fs::read(file(left))? == fs::read(file(right))?)
        }

        ["touch", name] if !Path::new(name).exists() => drop(File::create(file(name))?),
        ["cp", from, to] => drop(fs::copy(file(from), file(to))?),
        ["mv", from, to] => fs::rename(file(from), file(to))?,
        ["rm", name] => fs::remove_file(file(name))?,
        ["mkdir", name] => fs::create_dir(file(name))?,
        ["mkdir", "-p", name] => fs::create_dir_all(file(name))?,
        ["rmdir", name] => fs::remove_dir(file(name))?,
        _ => refuse(format!("the command {words:?}")),
    }
    Ok(0)
}

fn number<T: std::str::FromStr>(text: &str) -> T {
    text.parse().unwrap_or_else(|_| refuse(format!("{text:?} as a number")))
}

fn file(name: &str) -> &str {
    if name.starts_with('-') {
        refuse(format!("the option {name}"));
    }
    system::path(name)
}

fn lines(all: impl IntoIterator<Item = impl ToString>) -> String {
    all.into_iter().map(|line| line.to_string() + "\n").collect()
}

fn copy(mut from: impl Read, shell: &Shell) -> io::Result<()> {
    io::copy(&mut from, &mut shell.stream(1)?).map(drop)
}

fn unescape(format: &str) -> String {
    let text = format.replace("\\n", "\n").replace("\\r", "\r").replace("\\t", "\t");
    if text.contains(['\\', '%']) {
        refuse(format!("the format {format}"));
    }
    text
}

/// The syntax of `regex_lite` is that of `grep -E`, as far as the tests go.
fn grep(shell: &Shell, options: &str, pattern: &str, text: &str) -> io::Result<i32> {
    let has = |option| options.contains(option);
    let is_known =
        options.strip_prefix('-').is_some_and(|all| all.chars().all(|one| "cqvxE".contains(one)));
    let is_extended = pattern.contains(['+', '?', '|', '(', '{']);
    if !is_known || pattern.starts_with('-') || pattern.contains('\\') || (is_extended && !has('E'))
    {
        refuse(format!("grep {options} {pattern}"));
    }
    let pattern = if has('x') { format!("^({pattern})$") } else { pattern.into() };
    let regex = Regex::new(&pattern).unwrap_or_else(|error| refuse(error));
    let found: Vec<&str> =
        text.split_terminator('\n').filter(|line| regex.is_match(line) != has('v')).collect();
    if !has('q') {
        let output = if has('c') { lines([found.len()]) } else { lines(&found) };
        shell.stream(1)?.write_all(output.as_bytes())?;
    }
    Ok(found.is_empty().into())
}
