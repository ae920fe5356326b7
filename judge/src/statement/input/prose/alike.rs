//! Copies the rules of earlier values to those that come "in the same format".

use super::values::Value;
use crate::statement::input::promises::Promise;

/// The rules for the values that this sentence declares, from those of as many values before them.
/// Returns `None` if the earlier values have another shape, or no rule.
pub fn copied_rules<'a>(
    values: &[Value],
    sentence: usize,
    promises: impl Iterator<Item = &'a Promise>,
) -> Option<Vec<Promise>> {
    let start = values.iter().position(|value| value.sentence == sentence)?;
    let count = values[start..].iter().take_while(|value| value.sentence == sentence).count();
    let (models, copies) =
        (&values[start.checked_sub(count)?..start], &values[start..start + count]);
    let is_alike = |(model, copy): (&Value, &Value)| {
        (model.kind, model.place.depth) == (copy.kind, copy.place.depth)
    };
    models.iter().zip(copies).all(is_alike).then_some(())?;
    let renamed = |text: &str| {
        let mut copy = String::new();
        for part in text.split_inclusive(|letter: char| !letter.is_alphanumeric()) {
            let word = part.trim_end_matches(|letter: char| !letter.is_alphanumeric());
            let at = models.iter().position(|model| model.name == word);
            copy.extend([at.map_or(word, |at| &copies[at].name), &part[word.len()..]]);
        }
        copy
    };
    let copy = |promise: &Promise| {
        let mut copy = promise.clone();
        let (Promise::Stated(claim) | Promise::Likely(claim)) = &mut copy else { return None };
        claim.mentions_mut().into_iter().for_each(|text| *text = renamed(text));
        (copy != *promise).then_some(copy)
    };
    Some(Vec::from_iter(promises.filter_map(copy))).filter(|rules| !rules.is_empty())
}
