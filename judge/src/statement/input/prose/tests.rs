//! Statements of our own, in the styles of the sites.

use super::grammar::{is_of_graph, FILES};
use super::predicate::Predicate;
use super::role::{role_of, Role};
use super::sentence::{self, Origin};
use crate::constraints::{Constraints, Shape};
use crate::interface::Interface;
use crate::statement::{input, Statement};

/// Ends each line at a `/`.
fn lines(text: &str) -> String {
    text.replace('/', "\n") + "\n"
}

fn page(story: &str, section: &str, sample: &str) -> String {
    format!("{story}\n\n## Input\n{section}\n\n## Output\nPrint it.\n\nSample Input 1\n{}\nSample Output 1\n1\n", lines(sample))
}

fn read(story: &str, section: &str, sample: &str) -> anyhow::Result<Constraints> {
    let text = Statement::parse(&page(story, section, sample)).constraints.unwrap();
    let stored = input::for_manifest(&text, sample);
    input::read(&stored, None, &[lines(sample).into()])
}

fn unchecked(constraints: &Constraints) -> Vec<&str> {
    constraints.unchecked().iter().map(|line| line.text.as_str()).collect()
}

/// A story, an Input section, a sample, and invalid inputs with `;` between them.
const READ: &[[&str; 4]] = &[
    ["", "The first line contains t (1 ≤ t ≤ 10^4) — the number of test cases.\nThe first line of each test case contains two integers n and k (1 ≤ k ≤ n ≤ 5).\nThe second line contains n integers a_1, …, a_n (0 ≤ a_i < 2^4).\nIt is guaranteed that the sum of n over all test cases does not exceed 6.", "2/2 1/5 6/1 1/0", "1/2 3/5 6;1/1 1/16;2/4 1/1 1 1 1/3 1/1 1 1"],
    ["", "The first line has two integers h and w (1 ≤ h, w ≤ 9). Each of the next h lines contains w characters, where '.' is grass and '#' is a rock.", "2 3/..#/#..", "1 2/.x;1 2/..."],
    ["", "The only line contains a non-empty string s of at most 5 lowercase Latin letters.", "abc", "abcdef;aB"],
    ["", "The first line contains n (2 ≤ n ≤ 9). The second line contains n integers p_1, p_2, ..., p_n (1 ≤ p_i ≤ n) — the permutation.", "3/2 3 1", "2/1 1"],
    ["", "The first line contains n (2 ≤ n ≤ 9). Each of the next n - 1 lines contains two integers u and v (1 ≤ u, v ≤ n). The edges form a tree.", "3/1 2/3 2", "3/1 2/2 1"],
    ["The country has a connected undirected graph of roads.", "The first line contains n and m (2 ≤ n ≤ 9, 1 ≤ m ≤ 20). Then m lines follow, each with integers a, b (1 ≤ a, b ≤ n). There are no loops or multiple edges.", "3 2/1 2/3 2", "3 1/1 2;2 2/1 2/2 1;2 2/1 2/2 2"],
    ["", "The first line contains n and q (1 ≤ n, q ≤ 9). Each of the next q lines contains a query:\n- 1 x (1 ≤ x ≤ 50) — add a pebble.\n- 2 l r (1 ≤ l ≤ r ≤ n) — count the pebbles.", "3 2/1 40/2 1 3", "3 1/2 3 1;3 1/1 51;3 1/3 1"],
    ["", "The first line contains n (1 ≤ n ≤ 9). The i-th of the next n lines starts with an integer k_i (1 ≤ k_i ≤ 3), followed by k_i distinct integers between 1 and 7.", "2/1 5/3 1 2 7", "1/2 4 4;1/1 8"],
    ["", "Each test case is a line with two integers a and b (1 ≤ a, b ≤ 9). The input ends with a line of two zeros.", "1 2/3 4/0 0", "1 2;1 10/0 0"],
    ["", "The first line contains an integer $1 \\le N \\le 1\\,000$, the number\nof ferries. Then follow $N$ lines, each containing a positive integer\nnot exceeding $50$.", "2/7/50", "1/51;1/0;0"],
    ["", "The first line contains n (1 ≤ n ≤ 9). The next line contains two integers i and j (1 ≤ i ≤ j ≤ n).", "4/2 3", "4/3 2;4/1 5"],
    ["A fence has n (1 ≤ n ≤ 8) boards.", "The only line contains the integer n.", "3", "9"],
    ["", "The first line contains n (1 ≤ n ≤ 9), the number of jars. The second line contains n integers a_1, ..., a_n (0 ≤ a_i ≤ 9). The third line contains k (0 ≤ k ≤ a_1 + a_2 + ... + a_n). It is guaranteed, that at least one of a_1, ..., a_n is positive.", "3/1 2 3/6", "2/1 2/4;1/0/0"],
    ["", "The first line contains t (1 ≤ t ≤ 9) — the number of test cases. Each test case has one integer n (1 ≤ n ≤ 5). It is guaranteed that \\sum n ≤ 7.", "2/3/4", "2/4/4"],
    ["", "The first line contains n (1 ≤ n ≤ 4). The second line contains n integers a_1, ..., a_n (1 ≤ a_i ≤ 9). The third line contains n integers b_1, ..., b_n (1 ≤ b_i ≤ 9). It is guaranteed that b is a permutation of a.", "2/1 2/2 1", "2/1 2/3 1"],
    ["", "The first line contains n (1 ≤ n ≤ 5). Each of the next n lines contains l and r (1 ≤ l ≤ r ≤ 9) — the ends of a segment. The segments are distinct.", "2/1 1/1 3", "2/1 2/1 2"],
    ["", "The first line contains n and m (2 ≤ n ≤ 9, 1 ≤ m ≤ 9). Each of the next m lines contains u and v (1 ≤ u, v ≤ n), meaning a road between u and v. Each pair of towns is listed at most once.", "3 2/2 1/2 3", "3 2/1 2/2 1"],
    ["", "The only line contains a string of length n (2 ≤ n ≤ 4). Each character is either B or W. The string does not start with 'W'.", "BWB", "BWBWB;BA;WB"],
    ["", "The first line contains n (1 ≤ n ≤ 9). The second line contains n integers a_1, ..., a_n (0 = a_1 < a_2 < ... < a_n ≤ 30).", "3/0 4 7", "2/1 2;2/0 0"],
    ["", "The first line contains n (1 ≤ n ≤ 9). The second line contains n integers. Here 0 means a dry day, and 1 means a wet day.", "3/0 1 1", "1/2"],
    ["", "The only line contains two integers n and p (1 ≤ n, p ≤ 50), p is prime.", "4 7", "4 8"],
    ["", "The first line contains a sequence of n (1 ≤ n ≤ 4) small English letters.", "abc", "abcde"],
    ["A shelf holds some boxes. All the weights are different.", "The first line contains n (1 ≤ n ≤ 5). The second line contains n integers w_1, ..., w_n (1 ≤ w_i ≤ 9).", "2/4 2", "2/3 3"],
    ["서로 다른 N개의 수가 있다.", "첫째 줄에 N (1 ≤ N ≤ 5)이 주어진다. 둘째 줄에 N개의 정수 A1, ..., AN (1 ≤ Ai ≤ 9)이 주어진다.", "2/4 2", "2/3 3"],
    ["같은 수는 두 번 나오지 않는다.", "첫째 줄에 N (1 ≤ N ≤ 5)이 주어진다. 둘째 줄에 N개의 정수 A1, ..., AN (1 ≤ Ai ≤ 9)이 주어진다.", "2/4 2", "2/3 3"],
    ["P는 Q보다 작고, Q는 R보다 작다.", "첫째 줄에 세 정수 P, Q, R이 주어진다. (1 ≤ P, Q, R ≤ 9) 둘째 줄에는 X, Y, Z로 이루어진 세 글자가 주어진다.", "5 1 3/ZXY", "1 2 3/XXY;1 2 1/XYZ"],
    ["", "첫째 줄에 N이 주어진다. N은 20보다 작거나 같은 자연수 또는 0이다.", "3", "21;-1"],
    ["", "The first line contains n (2 ≤ n ≤ 9). The next line contains u and v (1 ≤ u ≠ v ≤ n).", "3/3 1", "3/2 2;3/4 1;3/2 0"],
    ["", "The first line contains n (1 ≤ n ≤ 3). The second line contains n distinct integers between 1 and 9. The third line contains the other list in the same format.", "2/1 9/4 2", "2/1 2/3 3;1/1/10"],
    ["", "The first line contains t (1 ≤ t ≤ 5) — the number of test cases. The first line of each test case contains n (1 ≤ n ≤ 3). The second line contains t_1, t_2, ..., t_n (0 ≤ t_1 ≤ t_2 ≤ ... ≤ t_n ≤ 9).", "1/2/1 4", "1/2/4 1;1/1/10"],
    ["", "The only line contains a real number p (0 ≤ p ≤ 1), given with at most 2 digits after the decimal point.", "0.25", "1.5"],
    ["", "총 2개의 테스트 케이스가 주어진다. 각 테스트 케이스의 첫째 줄에는 N(1 ≤ N ≤ 5)이 주어지고, 둘째 줄부터 N개의 줄에 정수 A가 주어진다. (1 ≤ A ≤ 9)", "1/5/2/3/4", "1/5"],
    ["", "The only line contains a non-empty string of at most 5 characters. It consists of the characters \"\u{410}\" and \"B\".", "ABA", "\u{410}B"],
    ["", "첫째 줄에 마을의 수 N (2 ≤ N ≤ 1,000)과 길의 수 M이 주어진다. M은 5,000 이하의 자연수이다.\n둘째 줄부터 M개의 줄에 길이 잇는 두 마을의 번호와 비용이 주어진다. 비용은 100만을 넘지 않는 자연수이다.", "4 2/1 2 30/2 4 7", "4 1/1 5 3;4 1/1 2 1000001;4 0"],
    ["", "첫째 줄에 단어의 개수 N이 주어진다. (1 ≤ N ≤ 9)\n다음 N개의 줄에 단어가 하나씩 주어진다. 단어는 알파벳 소문자로만 이루어져 있고, 길이는 4를 넘지 않는다. 단어는 중복되지 않는다.", "2/ab/c", "1/abcde;1/A;2/a/a"],
    ["", "입력은 여러 개의 테스트 케이스로 이루어져 있다. 각 줄에 정수 A와 B가 주어진다. (0 < A, B < 10)\n입력의 마지막 줄에는 0 두 개가 주어진다.", "1 2/3 4/0 0", "1 10/0 0;1 2"],
    ["", "첫째 줄에 돌의 수 N(1 ≤ N ≤ 9)이 주어진다. 둘째 줄에 돌의 무게가 주어진다. 무게는 절댓값이 20보다 작거나 같은 정수이다.", "4/1 -5 20 3", "1/-21;2/1"],
];

#[test]
fn each_description_is_read_in_full_and_its_inputs_are_valid() {
    for &[story, section, sample, invalid] in READ {
        let constraints = read(story, section, sample).unwrap();
        assert_eq!(unchecked(&constraints), [""; 0], "{:?}", constraints.lines());
        assert_eq!(constraints.check(lines(sample).as_bytes()), None, "{section}");
        for input in invalid.split(';') {
            assert!(
                constraints.check(lines(input).as_bytes()).is_some(),
                "{input}: {:?}",
                constraints.lines()
            );
        }
        for (shape, seed) in Shape::ALL.into_iter().zip(0..) {
            let made = constraints.make(seed, 6, shape).unwrap();
            assert_eq!(constraints.check(&made), None, "{section}, {shape}");
        }
    }
}

#[test]
fn a_sentence_that_may_restrict_and_gave_no_rule_is_listed() {
    let english = "The first line contains n (1 ≤ n ≤ 9). The next n lines contain x_i and y_i (1 ≤ x_i, y_i ≤ n).";
    let korean =
        "첫째 줄에 N(1 ≤ N ≤ 9)이 주어진다. 다음 N개의 줄에 x와 y가 주어진다. (1 ≤ x, y ≤ N)";
    for (section, sentence) in [
        (english, "It is guaranteed that an answer exists."),
        (english, "The points form a convex polygon."),
        (english, "The graph has no loops, and it is guaranteed to be a cactus."),
        (english, "The product of the digits of n does not exceed 5."),
        (english, "If n is even, then x_i ≤ 2."),
        (english, "The first number means a colour, so it is always 1."),
        (english, "It is guaranteed that the list has at least one number 2."),
        (english, "n is lucky."),
        (english, "It is guaranteed that an answer always exists."),
        (korean, "세 점이 한 직선 위에 있는 경우는 없다."),
        (korean, "N의 약수는 3 이하이다."),
    ] {
        let constraints = read("", &format!("{section}\n{sentence}"), "3/1 2/2 3/1 3").unwrap();
        assert_eq!(unchecked(&constraints), [sentence.replace('≤', "<=")]);
    }
    let story = "Bees build a wall. It is guaranteed that the wall can be built.";
    let constraints = read(story, english, "2/1 2/2 1").unwrap();
    assert_eq!(unchecked(&constraints), ["It is guaranteed that the wall can be built."]);
}

#[test]
fn a_layout_from_the_examples_alone_says_so() {
    let section = "Syöte on kuvattu tässä kielellä jota lukija ei lainkaan tunne.";
    let constraints = read("", section, "4/5 6 7 9").unwrap();
    let layout = &constraints.lines()[0];
    assert!(layout.text.contains("n / x_1 ... x_n"), "{layout:?}");
    assert!(layout.reading.clone().unwrap_err().contains("from the examples alone"));
}

#[test]
fn an_unreadable_section_gets_its_sentence_and_a_draft() {
    let text = "Input\nThe first line contains n (1 ≤ n ≤ 9). The second line contains n integers a_1, ..., a_n.";
    let error =
        input::read(text, None, &["2\n1 2\n".into(), Vec::new()]).err().unwrap().to_string();
    assert!(error.contains("`The second line contains n integers a_1, ..., a_n.`"), "{error}");
    assert!(error.ends_with("Constraints\n1 <= n <= 9\nInput\nn\na_1 ... a_n"), "{error}");
}

#[test]
fn a_korean_noun_stands_for_the_parameter_that_the_story_gives_it() {
    let page = "문제 설명\n손님의 나이가 담긴 배열 guest_ages와 방의 수 n이 매개변수로 주어집니다.\n\n제한사항\n손님은 1명 이상 3명 이하입니다.\n손님의 나이는 5 이상 90 이하입니다.\n방의 수는 7 이하인 자연수입니다.\n\n입출력 예\nguest_ages\tn\tresult\n[5, 8]\t2\t1\n";
    let interface: Interface = toml::from_str(
        "name = \"f\"\nparameters = [\"guest_ages: int[]\", \"n: int\"]\nreturns = \"int\"",
    )
    .unwrap();
    let example = "guest_ages = [5,8]\nn = 2\n";
    let stored = input::for_manifest(&Statement::parse(page).constraints.unwrap(), example);
    let constraints = input::read(&stored, Some(&interface), &[example.into()]).unwrap();
    assert_eq!(unchecked(&constraints), [""; 0]);
    assert_eq!(constraints.check(b"[5,90,6]\n7\n"), None);
    for invalid in ["[5,5,5,5]\n1\n", "[4]\n1\n", "[5]\n8\n"] {
        assert!(
            constraints.check(invalid.as_bytes()).is_some(),
            "{invalid}: {:?}",
            constraints.lines()
        );
    }
}

#[test]
fn the_styles_of_tex_cses_and_usaco_are_read() {
    let sample = "Sample Input 1\n2\n4 5\nSample Output 1\n9\n";
    for page in [
        "\\problemname{Logs}\n% draft\nLogs float.\n\\section*{Input}\nThe first line contains an integer $N$ ($1 \\le N \\le 3$) -- the number of logs.\nThen follows a line with $N$ integers\nbetween $1$ and~$7$.\n\\section*{Output}\nPrint it.\n".to_owned(),
        format!("Logs float.\n\nInput\nThe first input line has an integer n: the number of logs.\nThe next line has n integers x_1,x_2,...,x_n: the length of each log.\n\nOutput\nPrint it.\n\nConstraints\n1 ≤ n ≤ 3\n1 ≤ x_i ≤ 7\n\n{sample}"),
        String::from("A farmer has N (1≤N≤3) logs.\n\nINPUT FORMAT (input arrives from the terminal / stdin):\nThe first line contains N. The next line contains N space-separated integers, each in the range 1…7.\n\nOUTPUT FORMAT (print output to the terminal / stdout):\nPrint it.\n\nSAMPLE INPUT:\n2\n4 5\nSAMPLE OUTPUT:\n9\n"),
    ] {
        let text = Statement::parse(&page).constraints.expect(&page);
        let constraints = input::read(&text, None, &["2\n4 5\n".into()]).unwrap();
        assert_eq!(unchecked(&constraints), [""; 0], "{:?}", constraints.lines());
        let accepts = |input: &str| constraints.check(lines(input).as_bytes()).is_none();
        assert_eq!(["3/1 7 7", "4/1 1 1 1", "1/8"].map(accepts), [true, false, false], "{page}");
    }
}

#[test]
fn damaged_descriptions_never_panic() {
    let mut random = fastrand::Rng::with_seed(19);
    let words: Vec<_> = READ.iter().flat_map(|[_, section, ..]| section.split(' ')).collect();
    let mut read_count = 0;
    for [_, section, sample, _] in READ.iter().cycle().take(90) {
        let damage =
            |word| if random.usize(..8) == 0 { words[random.usize(..words.len())] } else { word };
        let section = section.split(' ').map(damage).collect::<Vec<_>>().join(" ");
        let result = input::read(&format!("Input\n{section}"), None, &[lines(sample).into()]);
        read_count += usize::from(result.is_ok());
    }
    assert!(read_count > 45, "{read_count}");
}

#[test]
fn each_example_in_the_data_files_has_its_role() {
    let mut role = Role::Filler;
    for line in FILES.iter().flat_map(|file| file.lines()) {
        if let Some(heading) = line.strip_prefix('[') {
            role = role_of(heading.split(']').next().unwrap()).0;
        } else if let Some(example) = line.strip_prefix("> ") {
            let (tagged, _) = sentence::tag(vec![(Origin::Input, example.to_owned())], &[]);
            let wanted = if role == Role::Number { Role::Count } else { role };
            assert!(tagged[0].has(wanted), "{example}: {:?}", tagged[0].tags);
        }
    }
}

#[test]
fn a_kind_of_number_that_the_story_defines_is_unchecked() {
    let story = "Round numbers are the positive integers that contain only the digits 0 and 8.";
    let section = "The only line contains a round number n (1 ≤ n ≤ 900).";
    assert_eq!(unchecked(&read(story, section, "88").unwrap()).len(), 1);
    assert!(unchecked(&read(story, &section.replace("round ", ""), "88").unwrap()).is_empty());
}

#[test]
fn a_chain_that_lost_a_sign_before_its_dots_is_read_in_finite_time() {
    let section = "The first line contains m (1 ≤ m ≤ 9). The second line contains m integers b_1, b_2, ..., b_m (1 ≤ b_1 ≤ b_2... ≤ b_m ≤ 50).";
    let constraints = read("", section, "2/3 4").unwrap();
    assert!(constraints.check(b"2\n4 3\n").is_some() || !constraints.unchecked().is_empty());
}

#[test]
fn a_condition_on_the_answer_and_a_theorem_restrict_no_input() {
    let section = "The only line contains n (1 ≤ n ≤ 9).";
    for story in [
        "Find a layout that meets these conditions:\n\nNo two tiles overlap.",
        "It is guaranteed that under the given constraints a layout exists.",
    ] {
        assert_eq!(unchecked(&read(story, section, "3").unwrap()), [""; 0], "{story}");
    }
    for story in [
        "No two tiles overlap.",
        "Assume that the input has at least one corner.",
        "벽은 다음 규칙을 따른다.",
    ] {
        assert_eq!(unchecked(&read(story, section, "3").unwrap()), [story]);
    }
}

#[test]
fn a_length_under_a_stated_total_is_no_guess() {
    let section = "The first line contains n (1 ≤ n ≤ 9). Each of the next n lines contains a string of lowercase letters. The total length of the strings does not exceed 50.";
    assert!(read("", section, "2/ab/c").unwrap().assumptions().is_empty());
}

#[test]
fn each_heading_of_a_rule_names_a_predicate() {
    let lines = FILES.iter().flat_map(|file| file.lines());
    let headings = lines.filter_map(|line| line.strip_prefix('[')?.strip_suffix(']'));
    let roles = headings.flat_map(|line| line.split("] [")).map(role_of);
    let arguments = Vec::from_iter(roles.filter(|(role, _)| role.has_predicate()));
    assert!(arguments.len() > 90, "{}", arguments.len());
    for (_, argument) in arguments {
        assert!(Predicate::parse(&Vec::from_iter(argument.split(' '))).is_some(), "{argument}");
    }
}

#[test]
fn a_korean_word_is_found_in_a_list_only_as_a_whole() {
    assert_eq!(["정점", "정", "정점수"].map(is_of_graph), [true, false, false]);
}
