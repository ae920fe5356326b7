//! Converts arguments of plain types from their text straight to a driver's tokens, in bounded memory.

use std::io::Read;
use std::path::Path;

use super::arguments;
use super::reader::{is_space, Reader};
use super::scanner::ParseError;
use super::tape::Tape;
use super::{Parameter, Type, Value};

type Result<T> = std::result::Result<T, ParseError>;

const LONGEST_NUMBER: usize = 400;

pub fn encode(
    parameters: &[Parameter],
    text: impl Read,
    scratch: Option<&Path>,
) -> Result<Box<dyn Read>> {
    let (mut reader, mut tape) = (Reader::new(text)?, Tape::new(scratch));
    let (count, mut calls) = (tape.gap()?, 0);
    while calls == 0 || !reader.at_end() {
        // Named arguments come in any order, so each gets a tape of its own.
        let tapes = arguments::call(&mut reader, parameters, |reader, Parameter { kind, .. }| {
            let (mut encoder, mut own) = (Encoder { reader }, Tape::new(scratch));
            let takes_rows = parameters.len() == 1 && kind.element() == Some(&Type::String);
            if takes_rows && calls == 0 && encoder.reader.at_bare_text() {
                encoder.bare_rows(&mut own)?;
            } else {
                encoder.value(kind, &mut own)?;
            }
            reader.separator().map(|()| own)
        })?;
        tapes.into_iter().try_for_each(|argument| tape.append(argument))?;
        calls += 1;
    }
    tape.fill(count, calls)?;
    Ok(tape.into_reader()?)
}

struct Encoder<'a, R> {
    reader: &'a mut Reader<R>,
}

impl<R: Read> Encoder<'_, R> {
    fn bare_rows(&mut self, tape: &mut Tape) -> Result<()> {
        let (count, mut rows) = (tape.gap()?, 0);
        while !self.reader.at_end() {
            tape.string(self.reader.line()?.trim_end_matches(is_space))?;
            rows += 1;
            self.reader.scanner.skip_while(is_space)?;
        }
        Ok(tape.fill(count, rows)?)
    }

    fn value(&mut self, kind: &Type, tape: &mut Tape) -> Result<()> {
        match kind {
            Type::Array(element) => self.array(kind, element, tape),
            Type::Char | Type::String => self.string(kind, tape),
            _ => self.scalar(kind, tape),
        }
    }

    fn array(&mut self, kind: &Type, element: &Type, tape: &mut Tape) -> Result<()> {
        let Some(close) = self.reader.open_list()? else {
            return Err(self.reader.scanner.expected(format!("'[' to start {kind}")));
        };
        let (count, mut elements) = (tape.gap()?, 0);
        while self.reader.scanner.next_if(|letter| letter == close)?.is_none() {
            self.value(element, tape)?;
            elements += 1;
            self.reader.after_element(close)?;
        }
        Ok(tape.fill(count, elements)?)
    }

    /// A number or a truth value.
    fn scalar(&mut self, kind: &Type, tape: &mut Tape) -> Result<()> {
        let (place, word) = (self.reader.scanner.place, self.reader.word(LONGEST_NUMBER + 1)?);
        if word.is_empty() {
            return Err(self.reader.scanner.expected(kind));
        }
        if word.len() > LONGEST_NUMBER {
            return Err(place.error(format!("the number is too long for {kind}")));
        }
        let value = Value::of_word(&word)
            .ok_or_else(|| place.error(format!("expected {kind}, found `{word:.40}`")))?;
        let is_infinite =
            matches!(value, Value::Double(_)) && !word.parse().is_ok_and(f64::is_finite);
        let token = value.token(kind).filter(|_| !is_infinite);
        Ok(tape.line(&token.ok_or_else(|| place.error(format!("{word} does not fit {kind}")))?)?)
    }

    fn string(&mut self, kind: &Type, tape: &mut Tape) -> Result<()> {
        let place = self.reader.scanner.place;
        let length = tape.gap()?;
        let (start, mut letters) = (tape.position(), 0_u64);
        self.reader.string(|letter| {
            letters += 1;
            Ok(tape.write(letter.encode_utf8(&mut [0; 4]).as_bytes())?)
        })?;
        if *kind == Type::Char && letters != 1 {
            return Err(place.error(format!("a char is one letter, not {letters}")));
        }
        tape.fill(length, tape.position() - start)?;
        Ok(tape.line("")?)
    }
}
