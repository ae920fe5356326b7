//! The names of a zip's entries, which Windows writes in the code page of the user's language.

use std::borrow::Cow;

use rawzip::extra_fields::ExtraFieldId;
use rawzip::ZipFileHeaderRecord;
use xxhash_rust::xxh3::xxh3_64;

use crate::files::{self, text};

/// The most bytes that common file systems allow in one name.
const LONGEST_NAME: usize = 255;

/// The entry's name: in UTF-8 if the zip also stores it so, and otherwise as it was written.
pub fn stored(record: &ZipFileHeaderRecord) -> Vec<u8> {
    let raw = record.file_path().as_bytes();
    let mut checksum = flate2::Crc::new();
    checksum.update(raw);
    // The field starts with its version and a checksum of the name. That differs if a tool has
    // renamed the entry and left the field as it was.
    let header = [&[1][..], &checksum.sum().to_le_bytes()].concat();
    let mut fields = record.extra_fields();
    let unicode = fields.find(|(id, _)| *id == ExtraFieldId::INFO_ZIP_UNICODE_PATH);
    let unicode = unicode.and_then(|(_, field)| field.strip_prefix(&header[..]));
    unicode.filter(|name| !name.is_empty()).unwrap_or(raw).to_vec()
}

/// Guesses one code page from all the names that are not UTF-8.
///
/// In Shift JIS, GBK and Big5 a character's second byte can be that of a backslash, so a name must
/// be decoded before it is split into folders.
pub fn decode(names: &[Vec<u8>]) -> Vec<String> {
    let legacy = names.iter().filter(|name| str::from_utf8(name).is_err());
    let encoding = text::encoding_of(&legacy.map(Vec::as_slice).collect::<Vec<_>>().join(&b'\n'));
    let decode = |name: &Vec<u8>| {
        if let Ok(name) = str::from_utf8(name) {
            return name.to_owned();
        }
        let decoded = encoding.decode_without_bom_handling_and_without_replacement(name);
        // A few short names can be mistaken for a single-byte code page. A backslash after a byte
        // that is not ASCII is then kept from splitting the name.
        let is_ambiguous = encoding.is_single_byte() && name.windows(2).any(ends_in_backslash);
        match decoded {
            Some(decoded) if !is_ambiguous => decoded.into_owned(),
            _ => escaped(name),
        }
    };
    names.iter().map(decode).collect()
}

fn ends_in_backslash(pair: &[u8]) -> bool {
    matches!(pair, [0x80..=0xFF, b'\\'])
}

fn escaped(name: &[u8]) -> String {
    let pieces = name.chunk_by(|&one, &next| !ends_in_backslash(&[one, next]));
    let piece = |(index, piece): (usize, &[u8])| match index {
        0 => files::escaped(piece),
        _ => format!("%5C{}", files::escaped(&piece[1..])),
    };
    pieces.enumerate().map(piece).collect()
}

/// A name that the file system can hold. Names that differ only in their extension still do.
pub fn shortened(name: &str) -> Cow<'_, str> {
    let dot = name.rfind('.').filter(|dot| name.len() - dot <= 16);
    let (stem, extension) = name.split_at(dot.unwrap_or(name.len()));
    if stem.len() <= LONGEST_NAME - 16 {
        return name.into();
    }
    let start = &stem[..stem.floor_char_boundary(200)];
    format!("{start}-{:016x}{extension}", xxh3_64(stem.as_bytes())).into()
}
