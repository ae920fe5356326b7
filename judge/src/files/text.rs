//! Turns bytes into text, however they were saved.
//!
//! [`decode`] is for a whole text that the judge itself must understand: a source, a statement or
//! a file name. [`Normalized`] streams test data of any size, and never guesses an encoding.

use std::borrow::Cow;
use std::io::{self, BufRead, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, Encoding, UTF_8};

const CHUNK: u64 = 1 << 16;

/// Whether the bytes start with a byte-order mark.
pub fn has_mark(start: &[u8]) -> bool {
    Encoding::for_bom(start).is_some()
}

/// The encoding that a byte-order mark names, or else UTF-8, or else the most likely code page.
/// The guess improves with the amount of text, so pass related short texts together.
pub fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return encoding;
    }
    if is_mostly_utf8(bytes) {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // A sample is enough, and keeps the guess quick for a large file.
    let sample = &bytes[Encoding::ascii_valid_up_to(bytes).saturating_sub(16)..];
    detector.feed(&sample[..sample.len().min(CHUNK as usize)], sample.len() <= CHUNK as usize);
    detector.guess(None, Utf8Detection::Deny)
}

/// One damaged or cut character must not turn the rest of a UTF-8 text into another code page.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let broken = bytes.utf8_chunks().filter(|chunk| !chunk.invalid().is_empty()).count();
    let letters = bytes.utf8_chunks().flat_map(|chunk| chunk.valid().chars());
    broken == 0 || letters.filter(|letter| !letter.is_ascii()).count() >= 10 * broken
}

/// The text, without its byte-order mark. Invalid bytes become U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_of(bytes).decode_with_bom_removal(bytes).0
}

/// A stream without its byte-order mark, in which every line ends in LF.
pub struct Normalized<R> {
    source: R,
    allows_utf16: bool,
    /// Whether a last line without LF gets one, and whether the text so far ends inside a line.
    ends_last_line: bool,
    is_inside_line: bool,
    is_at_start: bool,
    /// Set if the stream is UTF-16, which is converted to UTF-8.
    decoder: Option<Decoder>,
    chunk: Vec<u8>,
    consumed: usize,
    exhausted: bool,
    after_carriage_return: bool,
}

impl<R: Read> Normalized<R> {
    /// A file that a person saved, which may be UTF-16 with a mark.
    pub fn file(source: R) -> Self {
        Self::new(source, true)
    }

    /// A program's output, which is never read as UTF-16.
    pub fn output(source: R) -> Self {
        Self::new(source, false)
    }

    fn new(source: R, allows_utf16: bool) -> Self {
        Self {
            source,
            allows_utf16,
            ends_last_line: false,
            is_inside_line: false,
            is_at_start: true,
            decoder: None,
            chunk: Vec::new(),
            consumed: 0,
            exhausted: false,
            after_carriage_return: false,
        }
    }

    /// Also gives the last line its LF, if it has none.
    pub fn with_final_line_end(self) -> Self {
        Self { ends_last_line: true, ..self }
    }

    pub fn into_bytes(mut self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.read_to_end(&mut bytes).map(|_| bytes)
    }

    /// Reads the whole stream, and [`decode`]s it.
    pub fn into_text(self) -> io::Result<String> {
        let text = String::from_utf8(self.into_bytes()?);
        Ok(text.unwrap_or_else(|error| decode(error.as_bytes()).into_owned()))
    }

    fn refill(&mut self) -> io::Result<()> {
        self.chunk.clear();
        self.consumed = 0;
        let source: &mut dyn Read = &mut self.source;
        let count = source.take(CHUNK).read_to_end(&mut self.chunk)?;
        self.exhausted = (count as u64) < CHUNK;
        if std::mem::take(&mut self.is_at_start) {
            match Encoding::for_bom(&self.chunk) {
                Some((encoding, length)) if encoding == UTF_8 => drop(self.chunk.drain(..length)),
                Some((encoding, _)) if self.allows_utf16 => {
                    self.decoder = Some(encoding.new_decoder_with_bom_removal());
                }
                _ => {}
            }
        }
        if let Some(decoder) = &mut self.decoder {
            let mut text =
                String::with_capacity(decoder.max_utf8_buffer_length(count).unwrap_or(0));
            // The buffer fits the worst case, so the whole chunk is always decoded.
            let _ = decoder.decode_to_string(&self.chunk, &mut text, self.exhausted);
            self.chunk = text.into_bytes();
        }
        unify_line_ends(&mut self.chunk, &mut self.after_carriage_return);
        self.is_inside_line = self.chunk.last().map_or(self.is_inside_line, |&last| last != b'\n');
        if self.exhausted && self.ends_last_line && self.is_inside_line {
            self.chunk.push(b'\n');
        }
        Ok(())
    }
}

/// Replaces CRLF and CR by LF. `after_return` says whether the chunk before this one ended in CR.
fn unify_line_ends(chunk: &mut Vec<u8>, after_return: &mut bool) {
    if !*after_return && memchr::memchr(b'\r', chunk).is_none() {
        return;
    }
    let mut kept = 0;
    for index in 0..chunk.len() {
        let byte = chunk[index];
        chunk[kept] = if byte == b'\r' { b'\n' } else { byte };
        kept += usize::from(!(*after_return && byte == b'\n'));
        *after_return = byte == b'\r';
    }
    chunk.truncate(kept);
}

impl<R: Read> BufRead for Normalized<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.consumed == self.chunk.len() && !self.exhausted {
            self.refill()?;
        }
        Ok(&self.chunk[self.consumed..])
    }

    fn consume(&mut self, count: usize) {
        self.consumed += count;
    }
}

impl<R: Read> Read for Normalized<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}

/// The text, cut to `most` characters and an ellipsis if it is longer.
pub fn shortened(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// How many bytes a [`Preview`] keeps.
pub const PREVIEWED: usize = 2048;

/// The start of a text, and the size of the whole.
#[derive(Clone, Debug, Default)]
pub struct Preview {
    pub head: Vec<u8>,
    pub size: u64,
}

impl Preview {
    pub fn new(source: impl Read, size: u64) -> io::Result<Self> {
        let mut head = Vec::new();
        source.take(PREVIEWED as u64).read_to_end(&mut head)?;
        Ok(Self { size: size.max(head.len() as u64), head })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
        format!("\u{FEFF}{text}").encode_utf16().flat_map(order).collect()
    }

    #[test]
    fn line_ends_and_surrogate_pairs_survive_a_chunk_boundary() {
        for padding in (CHUNK / 2 - 4..CHUNK / 2 + 2).chain(CHUNK - 6..CHUNK + 2) {
            let start = "a".repeat(padding as usize);
            let saved = format!("{start}\r\n😀\rb\r\n");
            let marked = format!("\u{FEFF}{saved}").into_bytes();
            for bytes in [marked, utf16(&saved, u16::to_le_bytes), utf16(&saved, u16::to_be_bytes)]
            {
                let read = Normalized::file(bytes.as_slice()).into_bytes().unwrap();
                assert!(read == format!("{start}\n😀\nb\n").as_bytes(), "padding {padding}");
            }
        }
    }

    #[test]
    fn a_legacy_code_page_is_recognized() {
        for (encoding, text) in [
            (encoding_rs::EUC_KR, "예제 입력 1\n1 2\n예제 출력 1\n3"),
            (encoding_rs::GBK, "示例 1：\n输入：s = \"甲\"\n输出：1"),
            (encoding_rs::SHIFT_JIS, "和を求めてください。\n入力例 1\n1 2\n出力例 1\n3"),
            (encoding_rs::WINDOWS_1251, "входные данные\n1 2\nвыходные данные\n3"),
            (encoding_rs::WINDOWS_1252, "2×N, s = “a”"),
        ] {
            assert_eq!(decode(&encoding.encode(text).0), text);
        }
    }

    #[test]
    fn a_cut_character_leaves_the_rest_utf8() {
        let text = "예제 입력 ".repeat(5);
        assert_eq!(decode(&[text.as_bytes(), b"\xEC\x98"].concat()), text + "\u{FFFD}");
    }

    #[test]
    fn output_is_never_decoded() {
        let bytes = utf16("7", u16::to_le_bytes);
        assert_eq!(Normalized::output(bytes.as_slice()).into_bytes().unwrap(), bytes);
    }
}
