use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;
use testing::seeded;

use super::*;

const DECLARED: &str = r#"
    variable "list" { default = ["a"] }
    variable "none" { default = null }
    locals { record = { a = 1, b = "x" } }
    resource "acme_network" "n" {}
    resource "acme_network" "many" { count = 2 }
    data "acme_network" "d" { name = "d" }
"#;
const LEAVES: &str = r#"0 -1 2.5 1e40 true null "" "a" "~/a" "%s-%02d" "10.0.0.0/8" [] {} x var.list var.none var.other
    local.record acme_network.n acme_network.n.id acme_network.n.routers acme_network.n.labels acme_network.many
    data.acme_network.d.ports other.thing.id count.index"#;
const FUNCTIONS: &str = "alltrue cidrhost cidrsubnet coalesce coalescelist compact concat contains distinct element file \
    flatten format formatlist join jsondecode jsonencode keys length lookup max merge one provider::acme::slug range \
    replace reverse sensitive slice sort split substr tonumber toset try values zipmap";
const FORMS: &str = r#"[A, B];{ a = A, (B) = C };(A)[B];(A).a;(A)[*].id;(A).0;(A ? B : C);(A + B);(A / B);(A % B);(A == B);(A && B);!(A);-(A);"${A}-${B}";"%{ if A ~}${B}%{ endif }";[for x in A : B if C];{ for k, x in A : k => B }"#;

fn expression() -> impl Strategy<Value = String> {
    let leaf = select(LEAVES.split_whitespace().collect::<Vec<_>>()).prop_map(str::to_owned);
    leaf.prop_recursive(4, 12, 3, |inner| {
        let call = (select(FUNCTIONS.split(' ').collect::<Vec<_>>()), prop::collection::vec(inner.clone(), 1..4));
        let form = (select(FORMS.split(';').collect::<Vec<_>>()), [inner.clone(), inner.clone(), inner]);
        prop_oneof![
            call.prop_map(|(name, arguments)| format!("{name}({})", arguments.join(", "))),
            form.prop_map(|(form, [a, b, c])| form.replace('A', &a).replace('B', &b).replace('C', &c)),
        ]
    })
}

fn in_place(place: usize, value: &str) -> String {
    let body = match place {
        0 => return format!("{DECLARED}output \"o\" {{ value = {value} }}"),
        1 => format!("dynamic \"disk\" {{\nfor_each = {value}\ncontent {{ size = disk.value }}\n}}"),
        _ => format!("{} = {value}", ["zone", "cores", "tags", "labels", "boot", "count", "for_each"][place - 2]),
    };
    format!("{DECLARED}resource \"acme_server\" \"s\" {{\nnetwork_id = \"n\"\n{body}\n}}\n")
}

#[test]
fn fuzz_no_expression_panics() {
    let test = |(place, value): (usize, String)| {
        CONVERTER.convert(&in_place(place, &value));
        Ok(())
    };
    TestRunner::new(seeded()).run(&(0..9_usize, expression()), test).unwrap();
}

#[test]
fn fuzz_no_damaged_fixture_panics() {
    let fixtures: Vec<&str> = FIXTURES.files().filter_map(|file| file.contents_utf8()).collect();
    let test = |(hcl, at, dropped): (&str, prop::sample::Index, usize)| {
        let mut words: Vec<&str> = hcl.split_inclusive([' ', '\n', '.', '[']).collect();
        let at = at.index(words.len());
        words.drain(at..words.len().min(at + dropped));
        CONVERTER.convert(&words.concat());
        literals(&words.concat());
        Ok(())
    };
    TestRunner::new(seeded()).run(&(select(fixtures), any::<prop::sample::Index>(), 1..3_usize), test).unwrap();
}

/// Tests run on stacks of 2 MiB, as the threads that convert examples do.
#[test]
fn deep_nesting_is_converted_or_refused() {
    let forms = [
        ("[", "]"),
        ("(", ")"),
        ("{ a = ", " }"),
        ("upper(", ")"),
        ("!", ""),
        ("\"a${", "}\""),
        ("1.5 + ", ""),
        ("var.a ? 1 : ", ""),
        ("[for x in ", " : x]"),
        ("", "[*].a"),
    ];
    for (open, close) in forms {
        for depth in [15, 30, 61, 5000] {
            let hcl = in_place(0, &format!("{}acme_network.n.labels.a{}", open.repeat(depth), close.repeat(depth)));
            CONVERTER.convert(&hcl);
            literals(&hcl);
        }
    }
    CONVERTER.convert(&format!("resource \"acme_server\" \"s\" {{\n{}{}}}", "a {\n".repeat(5000), "}\n".repeat(5000)));
}

#[test]
fn locals_that_build_on_each_other_cannot_grow_without_end() {
    for form in ["[L, L, null]", "\"${L}${L}\"", "{ a = L, b = [L] }", "L"] {
        for length in [28, 5000] {
            let local = |at: usize| format!("l{} = {}\n", at + 1, form.replace('L', &format!("local.l{at}")));
            let locals: String = (0..length).map(local).collect();
            let hcl = format!(
                "locals {{\nl0 = \"a\"\n{locals}}}\noutput \"o\" {{ value = upper(jsonencode(local.l{length})) }}"
            );
            for (_, code) in programs(&hcl) {
                assert!(code.map_or_else(|cause| cause.kind != "not HCL", |code| code.len() < 1 << 20));
            }
        }
    }
}
