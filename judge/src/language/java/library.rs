//! The classes of the JDK that LeetCode imports for a solution, and that other sites do not.

use super::declarations::type_names;
use crate::language::Code;

/// A package, and those of its classes that solutions use.
const PACKAGES: [(&str, &str); 11] = [
    (
        "java.util",
        "AbstractList AbstractMap ArrayDeque ArrayList Arrays Base64 BitSet Calendar Collection \
         Collections Comparator Date Deque EnumMap EnumSet GregorianCalendar HashMap HashSet \
         Hashtable IdentityHashMap IntSummaryStatistics Iterator LinkedHashMap LinkedHashSet \
         LinkedList List ListIterator Locale Map NavigableMap NavigableSet NoSuchElementException \
         Objects Optional OptionalDouble OptionalInt OptionalLong PriorityQueue Queue Random Scanner \
         Set SortedMap SortedSet SplittableRandom Stack StringJoiner StringTokenizer TreeMap TreeSet \
         UUID Vector",
    ),
    (
        "java.util.function",
        "BiConsumer BiFunction BiPredicate BinaryOperator Consumer Function IntBinaryOperator \
         IntConsumer IntFunction IntPredicate IntSupplier IntUnaryOperator LongBinaryOperator \
         LongPredicate LongUnaryOperator Predicate Supplier ToIntFunction UnaryOperator",
    ),
    ("java.util.stream", "Collectors DoubleStream IntStream LongStream Stream"),
    ("java.util.regex", "Matcher Pattern"),
    (
        "java.util.concurrent",
        "ConcurrentHashMap ConcurrentLinkedQueue ConcurrentSkipListMap ConcurrentSkipListSet \
         CountDownLatch LinkedBlockingDeque LinkedBlockingQueue Semaphore ThreadLocalRandom",
    ),
    ("java.util.concurrent.atomic", "AtomicBoolean AtomicInteger AtomicLong AtomicReference"),
    ("java.util.concurrent.locks", "Condition Lock ReentrantLock"),
    ("java.math", "BigDecimal BigInteger MathContext RoundingMode"),
    ("java.io", "BufferedReader BufferedWriter IOException InputStreamReader PrintWriter"),
    ("java.time", "DayOfWeek Duration LocalDate LocalDateTime LocalTime Period Year YearMonth"),
    ("java.text", "DecimalFormat SimpleDateFormat"),
];

/// On one line, so that the file's own lines keep their numbers.
pub fn imports() -> String {
    PACKAGES.iter().map(|(package, _)| format!("import {package}.*; ")).collect()
}

pub fn package_of(class: &str) -> Option<&'static str> {
    let holds = |names: &str| names.split(' ').any(|name| name == class);
    PACKAGES.iter().find(|(_, names)| holds(names)).map(|(package, _)| *package)
}

/// The dotted name after each `import`, with `*` as its last part where it has one.
pub fn imported<'a>(code: &Code<'a>) -> Vec<Vec<&'a str>> {
    let starts = code.level(code.all()).filter(|&index| code.text(index) == "import");
    starts
        .map(|index| dotted(code, index + 1 + usize::from(code.text(index + 1) == "static")))
        .collect()
}

/// The parts of the dotted name that starts at `index`.
pub fn dotted<'a>(code: &Code<'a>, index: usize) -> Vec<&'a str> {
    let next = |&at: &usize| (code.text(at + 1) == ".").then_some(at + 2);
    std::iter::successors(Some(index), next).map(|at| code.text(at)).collect()
}

/// The classes that the file uses, and neither declares nor imports.
pub fn unimported(code: &Code) -> Vec<String> {
    let (imports, own) = (imported(code), type_names(code));
    let is_missing = |name: &&str| {
        let package = package_of(name).or((*name == "Pair").then_some("javafx.util"));
        let covers = |import: &Vec<&str>| {
            import.last() == Some(name) || Some(&*import.join(".").replace(".*", "")) == package
        };
        package.is_some() && !imports.iter().any(covers) && !own.contains(name)
    };
    let uses = code.all().filter(|&index| code.before(index) != ".").map(|index| code.text(index));
    let mut names: Vec<&str> = uses.filter(|name| name.starts_with(char::is_uppercase)).collect();
    names.sort_unstable();
    names.dedup();
    names.into_iter().filter(is_missing).map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::java::SYNTAX;

    #[test]
    fn a_class_that_is_imported_declared_or_qualified_is_not_missing() {
        let source = "import java.util.List; import java.math.*; class Stack {}
            class Solution { List<BigInteger> a = new ArrayList<>(); Stack b; java.util.Map c; IntStream d; }";
        assert_eq!(unimported(&Code::new(source, &SYNTAX)), ["ArrayList", "IntStream"]);
    }
}
