//! C's functions as the sites mean them: an array and its sizes are one parameter, and
//! `stackCreate` and `stackPush` are a class.

use super::prototypes::{prototypes, Parameter, Prototype};
use crate::interface::{Declared, Type, Written};
use crate::language::compiled::Defined;
use crate::language::{Code, Source};

/// A function as C calls it.
pub struct Signature {
    pub name: String,
    pub slots: Vec<Slot>,
    /// For each declared parameter, its type without the stars.
    pub bases: Vec<String>,
    /// The type of the number that it sets to its result's length.
    pub length_type: String,
}

/// What goes in one of C's parameters. A number is that of a declared parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Object,
    Value(usize),
    Length(usize),
    /// LeetCode's `gridColSize`: each row's length.
    RowLengths(usize),
    /// Programmers' `grid_cols`: the length of all rows.
    Width(usize),
    ResultLength,
    ResultRowLengths,
}

pub fn functions(source: &Source) -> Vec<Defined<Signature>> {
    let mut found = prototypes(&source.code);
    found.retain(|each| each.owner.is_none());
    let created = |each: &Prototype| match (&each.returns[..], each.name.strip_suffix("Create")) {
        ([class, "*"], Some(prefix)) if class.eq_ignore_ascii_case(prefix) => {
            Some((prefix.to_owned(), (*class).to_owned()))
        }
        _ => None,
    };
    let classes: Vec<(String, String)> = found.iter().filter_map(created).collect();
    let defined = |prototype: &Prototype| {
        let takes = |class: &str| {
            prototype.parameters.first().is_some_and(|first| first.words == [class, "*"])
        };
        let method = classes.iter().find_map(|(prefix, class)| {
            let rest = prototype.name.strip_prefix(prefix).filter(|_| takes(class))?;
            Some((class.clone(), rest.get(..1)?.to_lowercase() + &rest[1..]))
        });
        let (mut declared, mut detail) =
            read(prototype, usize::from(method.is_some()), &source.code);
        if let Some((class, name)) = method {
            detail.slots.insert(0, Slot::Object);
            (declared.owner, declared.name) = (Some(class), name);
        } else if let Some((_, class)) = created(prototype) {
            (declared.owner, declared.name) = (Some(class.clone()), class);
            (declared.is_constructor, declared.returns) = (true, Type::Void.into());
        }
        Defined { declared, body: prototype.body.clone(), detail }
    };
    found.iter().map(defined).collect()
}

fn read(prototype: &Prototype, skipped: usize, code: &Code) -> (Declared, Signature) {
    let (mut parameters, mut slots, mut bases) = (Vec::new(), Vec::new(), Vec::new());
    let mut rest = prototype.parameters[skipped..].iter().peekable();
    let mut length_type = "int".to_owned();
    let result_levels = levels(&prototype.returns);
    while let Some(parameter) = rest.next() {
        let is_result = |stars| {
            let is_unsized = rest.len() == 0 || parameter.name.starts_with("ret");
            result_levels >= stars
                && is_integer(parameter, stars)
                && is_unsized
                && (is_named_as_size(parameter) || base(&prototype.returns) != ["char"])
        };
        if let Some(slot) = [(1, Slot::ResultLength), (2, Slot::ResultRowLengths)]
            .iter()
            .find(|each| is_result(each.0))
        {
            if slot.1 == Slot::ResultLength {
                length_type = base(&parameter.words).join(" ");
            }
            slots.push(slot.1);
            continue;
        }
        let (index, levels) = (parameters.len(), levels(&parameter.words));
        // The last star of `char` is a string's, unless a size is named for that level too.
        let is_text = base(&parameter.words) == ["char"];
        let is_size = |next: &&Parameter, level: usize| {
            let is_own = next.name.starts_with(parameter.name) && is_named_as_size(next);
            levels >= level
                && (is_own || !is_text || levels > level)
                && !next.name.starts_with("ret")
        };
        slots.push(Slot::Value(index));
        let before = slots.len();
        if rest.next_if(|next| is_integer(next, 0) && is_size(next, 1)).is_some() {
            slots.push(Slot::Length(index));
            if rest
                .next_if(|next| is_integer(next, 1) && is_size(next, 2) && is_named_as_size(next))
                .is_some()
            {
                slots.push(Slot::RowLengths(index));
            } else if rest
                .next_if(|next| is_integer(next, 0) && is_size(next, 2) && is_named_as_size(next))
                .is_some()
            {
                slots.push(Slot::Width(index));
            }
        }
        parameters.push((
            parameter.name.to_owned(),
            written(&parameter.words, slots.len() - before, code),
        ));
        bases.push(base(&parameter.words).join(" "));
    }
    let sized =
        slots.iter().filter(|slot| matches!(slot, Slot::ResultLength | Slot::ResultRowLengths));
    let declared = Declared {
        name: prototype.name.to_owned(),
        parameters,
        returns: written(&prototype.returns, sized.count(), code),
        is_public: true,
        line: prototype.line,
        ..Declared::default()
    };
    (declared, Signature { name: prototype.name.to_owned(), slots, bases, length_type })
}

fn base<'a, 'b>(words: &'b [&'a str]) -> &'b [&'a str] {
    &words[..words.len() - stars(words)]
}

fn stars(words: &[&str]) -> usize {
    words.iter().rev().take_while(|word| **word == "*").count()
}

/// How many of the stars may be arrays: a node's own is not.
fn levels(words: &[&str]) -> usize {
    stars(words).saturating_sub(usize::from(number(base(words)).is_none()))
}

fn is_integer(parameter: &Parameter, pointers: usize) -> bool {
    stars(&parameter.words) == pointers
        && matches!(number(base(&parameter.words)), Some(Type::Int | Type::Long))
}

fn is_named_as_size(parameter: &Parameter) -> bool {
    let name = parameter.name.to_lowercase();
    ["size", "sizes", "len", "length", "rows", "cols"].iter().any(|ending| name.ends_with(ending))
}

/// The type that these words mean, where `sized` of its levels come with a size.
fn written(words: &[&str], sized: usize, code: &Code) -> Written {
    let stars = stars(words);
    let element = match (base(words), stars) {
        (["void"], 0) => Some((Type::Void, 0)),
        (["char"], _) if stars > sized => Some((Type::String, stars - 1)),
        (base, _) if number(base).is_some() => number(base).map(|kind| (kind, stars)),
        ([class], 1..) => code.node_type(class).map(|kind| (kind, stars - 1)),
        _ => None,
    };
    match element.filter(|(_, depth)| *depth <= 2) {
        Some((kind, depth)) => (0..depth).fold(kind, |kind, _| Type::array(kind)).into(),
        None => Written::Foreign(words.join(" ")),
    }
}

/// The type of a number, a `bool` or a `char`, in C or C++.
pub fn number(words: &[&str]) -> Option<Type> {
    let is_integer = |word: &&str| ["signed", "unsigned", "short", "long", "int"].contains(word);
    Some(match words {
        ["bool" | "_Bool"] => Type::Bool,
        ["char"] => Type::Char,
        ["float" | "double"] | ["long", "double"] => Type::Double,
        ["int16_t" | "uint16_t" | "int32_t"] => Type::Int,
        ["uint32_t" | "int64_t" | "uint64_t" | "size_t" | "ssize_t" | "ptrdiff_t"] => Type::Long,
        _ if words.is_empty() || !words.iter().all(is_integer) => return None,
        _ if words.contains(&"long") || words.contains(&"unsigned") => Type::Long,
        _ => Type::Int,
    })
}

#[cfg(test)]
mod tests {
    use crate::language::c::C;
    use crate::language::compiled::listed;

    #[test]
    fn an_array_and_its_sizes_are_one_parameter() {
        let text = "int** a(int** grid, int gridSize, int* gridColSize, int k, int* returnSize, int** returnColumnSizes) {}
            char* b(char* s, int k, char* t, int tSize) {}
            char** c(char** words, int n, char** board, int boardSize, int* boardColSize, int* returnSize) {}
            int d(const char* names[], size_t names_len, int** m, size_t m_rows, size_t m_cols, int k) {}
            struct TreeNode** e(struct ListNode** lists, int listsSize, struct TreeNode* t, int k, int* size) {}
            int* f(int arr[], size_t arr_len, int rows[][2], size_t rows_len) {}";
        assert_eq!(
            listed(&C, text),
            [
                "a(grid: int[][], k: int) int[][]",
                "b(s: string, k: int, t: char[]) string",
                "c(words: string[], board: char[][]) string[]",
                "d(names: string[], m: int[][], k: int) int",
                "e(lists: ListNode[], t: TreeNode, k: int) TreeNode[]",
                "f(arr: int[], rows: ?, rows_len: long) int[]",
            ]
        );
    }

    #[test]
    fn functions_named_for_a_struct_are_its_methods() {
        let text = "typedef struct { int n; } LRUCache; int order(const void* a);
            LRUCache* lRUCacheCreate(int n) { qsort(0, 0, 0, order); }
            static int order(const void* a) {} int lRUCacheGet(LRUCache* obj, int key) {} int main(void) {}";
        assert_eq!(
            listed(&C, text),
            [
                "LRUCache.LRUCache(n: int) void",
                "order(a: ?) int called",
                "LRUCache.get(key: int) int"
            ]
        );
    }
}
