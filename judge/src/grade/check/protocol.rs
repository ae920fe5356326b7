//! Reads the decision of a checker or an interactor from its exit status and its output.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use anyhow::{bail, Context, Result};

use crate::files;
use crate::language::crash::{self, said, start_of};
use crate::model::{Credit, Protocol};
use crate::process::{Ending, Outcome};

/// The decision of a checker or an interactor, with its message.
#[derive(Debug, PartialEq)]
pub enum Ruling {
    Accepted,
    /// Accepted, with a score of its own.
    Scored(Credit),
    /// Accepted, with the number of a line `Score = N`.
    Measured(f64),
    /// Earns this share, from 0 to 1, and is not accepted.
    Partial(f64, String),
    /// The points of testlib's `quitp`. Their meaning depends on what the case is worth.
    Points(f64, String),
    Rejected(String),
    Broken(Ending, String),
}

impl Ruling {
    pub fn accepts(&self) -> bool {
        matches!(self, Self::Accepted | Self::Scored(_) | Self::Measured(_) | Self::Points(..))
    }

    /// Whether both give the same verdict and score, whatever their messages say.
    pub fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Partial(one, _), Self::Partial(other, _))
            | (Self::Points(one, _), Self::Points(other, _)) => one == other,
            (Self::Rejected(_), Self::Rejected(_)) | (Self::Broken(..), Self::Broken(..)) => true,
            _ => self == other,
        }
    }
}

/// Fails for a program that does not keep to the protocol. The error completes "the checker …".
pub fn ruling(protocol: Protocol, outcome: &Outcome, feedback: &Path) -> Result<Ruling> {
    let left = |name| {
        let path = Some(feedback.join(name)).filter(|path| files::is_plain(path))?;
        File::open(path).ok().map(start_of)
    };
    let message = left("judgemessage.txt").filter(|text| !text.is_empty());
    let message = message.unwrap_or_else(|| said(outcome));
    let stdout = start_of(outcome.output.open()?);
    let stderr = outcome.stderr.text();
    Ok(match (protocol, outcome.ending) {
        (Protocol::Testlib | Protocol::Cph, Ending::SUCCESS)
            if asks_for_other_arguments(outcome) =>
        {
            bail!("only printed its usage, so it does not take the arguments of the {protocol} protocol: {message}")
        }
        (Protocol::Testlib | Protocol::Cph, Ending::Exited(status)) => {
            let ruling = match protocol {
                Protocol::Testlib => testlib(status, &stdout, &stderr, message)?,
                _ if status == 0 => Ruling::Accepted,
                _ if crash::own_bug(&stderr).is_none() => Ruling::Rejected(message),
                _ => Ruling::Broken(outcome.ending, message),
            };
            match ruling {
                Ruling::Accepted => measured(outcome, &stderr)?.unwrap_or(ruling),
                ruling => ruling,
            }
        }
        (Protocol::Kattis, Ending::Exited(42)) => {
            kattis_score(left("score.txt"), left("score_multiplier.txt"))?
        }
        (Protocol::Kattis, Ending::Exited(43)) => Ruling::Rejected(message),
        (Protocol::Cms, Ending::SUCCESS) => cms(&stdout, &stderr)?,
        (Protocol::Sio2, Ending::Exited(0..=2)) if !stdout.is_empty() => sio2(&stdout)?,
        (_, ending) => Ruling::Broken(ending, message),
    })
}

fn testlib(status: i32, stdout: &str, stderr: &str, message: String) -> Result<Ruling> {
    // A debug print without a line end puts testlib's verdict in the middle of a line.
    let number_after = |mark: &str, end: char| {
        let lines = stderr.lines().rev().filter(|line| !line.starts_with("ok "));
        let mut rests = lines.flat_map(|line| line.split(mark).skip(1));
        rests.find_map(|rest| number(rest.split(end).next()?))
    };
    let points = number_after("points ", ' ');
    let is_partial = number_after("partially correct (", ')').is_some()
        || stderr.lines().any(|line| line.starts_with("partially correct"));
    Ok(match (status, points) {
        // `_pc(n)` exits with n, so it can look like any other verdict.
        _ if is_partial => Ruling::Rejected(message),
        (7, Some(points)) => Ruling::Points(points, message),
        (0, _) => match foreign_verdict(stdout, stderr) {
            Some((text, advice)) => bail!(
                "exited with status 0, which accepts under the testlib protocol, but said `{text}`; {advice}"
            ),
            None => Ruling::Accepted,
        },
        (1 | 2 | 4 | 8, _) if crash::own_bug(stderr).is_none() => Ruling::Rejected(message),
        _ => Ruling::Broken(Ending::Exited(status), message),
    })
}

/// Whether the program only said how it must be called.
pub fn asks_for_other_arguments(outcome: &Outcome) -> bool {
    let said = said(outcome).to_lowercase();
    said.starts_with("usage:")
        || said.starts_with("valueerror: too many values") && said.contains("argv")
}

/// The last line `Score = N`, which the tools of AtCoder's heuristic contests print. For an invalid
/// output they print the reason and a score of 0, and still exit with 0.
fn measured(outcome: &Outcome, stderr: &str) -> Result<Option<Ruling>> {
    let (mut score, mut remark) = (None, String::new());
    let stdout = BufReader::new(outcome.output.open()?).split(b'\n').map_while(Result::ok);
    let stdout = stdout.map(|line| String::from_utf8_lossy(&line).into_owned());
    for line in stderr.lines().map(str::to_owned).chain(stdout) {
        match line.split_once('=').filter(|(name, _)| name.trim() == "Score") {
            Some((_, value)) => {
                let value = value.trim();
                let number = number(&value.replace([',', '_'], ""));
                let cause = || format!("printed `Score = {value}`, which is not a number");
                score = Some(number.with_context(cause)?);
            }
            None if !line.trim().is_empty() => remark = start_of(line.as_bytes()),
            None => {}
        }
    }
    Ok(score.map(|score| match score {
        0.0 if !remark.is_empty() => Ruling::Partial(0.0, remark),
        _ => Ruling::Measured(score),
    }))
}

/// A sign that a checker which exited with 0 follows another protocol: what it printed, and advice.
fn foreign_verdict<'a>(stdout: &'a str, stderr: &'a str) -> Option<(&'a str, &'static str)> {
    const REJECTIONS: [&str; 10] =
        ["wa", "wrong", "incorrect", "no", "false", "fail", "failed", "rejected", "pe", "partial"];
    let first_line = |text: &'a str| text.lines().next().unwrap_or_default().trim();
    let first = first_line(stdout);
    // A line that only begins with such a word may be a remark, like "no differences".
    let rejects = |line: &&str| {
        let line = line.to_lowercase();
        let verdict = line.split([':', ',', '.', '!', '(']).next().unwrap_or_default().trim();
        REJECTIONS.contains(&verdict) || line.starts_with("wrong answer")
    };
    if number(first).is_some_and(|score| score <= 1.0) {
        Some((first, "if it is written for CMS, give --protocol cms"))
    } else if first == "WRONG" || matches!(sio2(stdout), Ok(Ruling::Partial(..))) {
        Some((first, "if it is written for SIO2, give --protocol sio2"))
    } else {
        let line = [first, first_line(stderr)].into_iter().find(rejects)?;
        Some((line, "make it exit with 1 to reject, or give its --protocol"))
    }
}

fn kattis_score(score: Option<String>, multiplier: Option<String>) -> Result<Ruling> {
    let credit = match (score, multiplier) {
        (None, None) => return Ok(Ruling::Accepted),
        (Some(_), Some(_)) => bail!("wrote both score.txt and score_multiplier.txt"),
        (Some(text), None) => Credit::Points(
            number(&text).with_context(|| format!("wrote `{text}` to score.txt, not a number"))?,
        ),
        (None, Some(text)) => Credit::Share(share(number(&text)).with_context(|| {
            format!("wrote `{text}` to score_multiplier.txt, not a number from 0 to 1")
        })?),
    };
    Ok(Ruling::Scored(credit))
}

fn cms(stdout: &str, stderr: &str) -> Result<Ruling> {
    let first = stdout.lines().next().unwrap_or_default();
    let share = share(number(first)).with_context(|| {
        format!("printed `{first}`, where the cms protocol has a score from 0 to 1")
    })?;
    let message = stderr.lines().next().unwrap_or_default();
    let message = message.strip_prefix("translate:").unwrap_or(message).trim().to_owned();
    Ok(earned(share, message))
}

/// Three lines: the verdict, a comment and a percentage.
fn sio2(stdout: &str) -> Result<Ruling> {
    let mut lines = stdout.lines().map(str::trim);
    let [verdict, comment, percent] = [(); 3].map(|()| lines.next().unwrap_or_default());
    if verdict != "OK" {
        if number(verdict).is_some() {
            bail!("printed `{verdict}`, where the sio2 protocol has OK or WRONG");
        }
        return Ok(Ruling::Rejected(if comment.is_empty() { verdict } else { comment }.to_owned()));
    }
    let value = match percent.split_once('/') {
        Some((above, below)) => number(above).zip(number(below)).map(|(a, b)| a / b),
        None if percent.is_empty() => Some(100.0),
        None => number(percent),
    };
    let share = share(value.map(|percent| percent / 100.0)).with_context(|| {
        format!("printed `{percent}`, where the sio2 protocol has a percentage")
    })?;
    Ok(earned(share, comment.to_owned()))
}

pub fn earned(share: f64, message: String) -> Ruling {
    if share < 1.0 {
        Ruling::Partial(share, message)
    } else {
        Ruling::Scored(Credit::Share(1.0))
    }
}

fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

fn share(number: Option<f64>) -> Option<f64> {
    number.filter(|number| (0.0..=1.0).contains(number))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn status_0_accepts_unless_the_checker_says_otherwise() {
        let accepts = |stdout, stderr| {
            testlib(0, stdout, stderr, String::new()).is_ok_and(|ruling| ruling == Ruling::Accepted)
        };
        for text in ["", "OK", "OK\nfine\n100", "Correct", "no differences", "17"] {
            assert!(accepts(text, "ok 3 numbers"), "{text}");
        }
        for text in ["0", "0.5", "1.0", "-1", "WRONG\nwhy", "OK\nslow\n40", "WA", "Incorrect: 3"] {
            assert!(!accepts(text, ""), "{text}");
        }
        assert!(accepts("", "ok the text is `partially correct (0)`"));
        for text in ["partially correct (0) a", "n=3partially correct (0) a", "Wrong Answer on 2"] {
            assert!(!accepts("", text), "{text}");
        }
    }

    #[test]
    fn points_are_found_after_a_debug_print_without_a_line_end() {
        let ruling = testlib(7, "", "points 9\nn=3points 2.5 of 4 points here", String::new());
        assert_eq!(ruling.unwrap(), Ruling::Points(2.5, String::new()));
    }

    #[test]
    fn a_sio2_percentage_may_be_a_fraction_and_must_be_in_range() {
        assert_eq!(sio2("OK\nnear\n100/4").unwrap(), Ruling::Partial(0.25, "near".into()));
        for text in ["OK\n\n101", "OK\n\n1/0", "OK\n\nall", "1.0"] {
            assert!(sio2(text).is_err(), "{text}");
        }
    }
}
