//! Writes a function's constraints for a manifest, where each rule has a line that is easy to edit.

use super::promises::{names_in, Context, Promise};

/// Replaces the sentences of the description by the rules that they promise. A sentence stays under
/// its heading only for a promise that has no line of its own. `example` is the first input.
pub fn for_manifest(text: &str, example: &str) -> String {
    let parts = text.split_once("\nDescription\n").filter(|_| !text.contains("\nInput\n"));
    let Some((stated, description)) = parts else { return text.to_owned() };
    let context = Context::new(stated, Some(names_in(example)));
    let (mut rules, mut kept) = (vec![stated.to_owned()], vec!["Description".to_owned()]);
    for sentence in description.lines() {
        // A Korean sentence also ties nouns to parameters.
        kept.extend(sentence.contains(super::prose::is_hangul).then(|| sentence.to_owned()));
        for promise in context.promises(sentence) {
            match promise {
                Promise::Stated(claim) => rules.push(claim.to_string()),
                Promise::Unknown => rules.push(sentence.to_owned()),
                _ => kept.push(sentence.to_owned()),
            }
        }
    }
    if kept.len() > 1 {
        rules.append(&mut kept);
    }
    super::without_repeats(rules).join("\n") + "\n"
}
