//! Decodes a statement that was saved in the code page of its language.

use encoding_rs::{Encoding, EUC_KR, GBK, SHIFT_JIS, WINDOWS_1252};

/// Most bytes are valid in several code pages. The right one spells its language's word for input.
const CODE_PAGES: [(&Encoding, [&str; 2]); 3] =
    [(EUC_KR, ["입력", "입출력"]), (GBK, ["输入", "輸入"]), (SHIFT_JIS, ["入力", "出力"])];

pub fn decode(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|error| {
        let bytes = error.as_bytes();
        let lossy = String::from_utf8_lossy(bytes);
        let broken = lossy.matches(char::REPLACEMENT_CHARACTER).count();
        if lossy.chars().filter(|letter| !letter.is_ascii()).count() > 10 * broken {
            return lossy.into_owned();
        }
        let spelled = CODE_PAGES.iter().find_map(|(encoding, words)| {
            let text = encoding.decode_without_bom_handling(bytes).0;
            words.iter().any(|word| text.contains(word)).then_some(text)
        });
        spelled.unwrap_or_else(|| WINDOWS_1252.decode_without_bom_handling(bytes).0).into_owned()
    })
}
