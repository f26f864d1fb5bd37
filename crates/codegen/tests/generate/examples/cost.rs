//! What an example becomes is in proportion to what it was.

use super::*;

/// Bytes of program for each byte of HCL, in any one language.
const MAX_GROWTH: usize = 40;
/// What the shortest example may become, with imports, helpers and a few unrolled loops.
const ALLOWANCE: usize = 16_000;

fn nested(form: &str, depth: usize) -> String {
    let value = (0..depth).fold("var.text".to_owned(), |inner, _| form.replace('X', &inner));
    format!("resource \"acme_server\" \"s\" {{\n  network_id = {value}\n}}\n")
}

fn assert_in_proportion(hcl: &str) {
    let Conversion::Valid { programs, .. } = CONVERTER.convert(hcl) else { panic!("invalid: {hcl}") };
    for (target, code) in programs {
        let length = code.map_or(0, |code| code.len());
        assert!(length < ALLOWANCE + MAX_GROWTH * hcl.len(), "{length} bytes of {} for {hcl}", target.name());
    }
}

#[test]
fn nested_calls_that_look_at_an_operand_twice_still_convert() {
    for form in [r#"trimprefix(X, "a")"#, r#"trimsuffix(X, "a")"#, "coalesce(X, var.other)", "coalesce(var.other, X)"] {
        let hcl = nested(form, 13);
        assert_in_proportion(&hcl);
        let missed = programs(&hcl).into_iter().filter(|(target, code)| *target != Target::Yaml && code.is_err());
        assert_eq!(missed.collect::<Vec<_>>(), [], "{form}");
    }
}

#[test]
fn no_nesting_of_calls_makes_a_program_out_of_proportion() {
    let forms = r#"coalesce(upper(X), "a");element(split(",", X), var.at);one(split(",", X));substr(X, 1, 2)
        join(",", range(length(X), 9));coalescelist(split(",", X), ["a"])[0];try(var.map[X], "a");basename(X);chomp(X)
        lookup(var.map, X, "a");replace(X, "a", "aaaaaaaa");format("%03d", length(X));join(",", slice(split(",", X), 0, 1))
        join(",", formatlist("%s", split(",", X)));join("", [for i in range(30) : X]);join("", sort(split(",", X)))"#;
    for form in forms.split([';', '\n']) {
        for depth in [2, 4, 6, 8, 10, 13] {
            assert_in_proportion(&nested(form, depth));
            assert_in_proportion(&nested(form, depth).replace("var.text", "\"a,a\""));
        }
    }
}

#[test]
fn hundreds_of_resources_that_each_wait_for_a_data_source_convert() {
    let pair = |at: usize| {
        format!(
            "data \"acme_network\" \"d{at}\" {{ name = var.name{at} }}\n\
             resource \"acme_network\" \"n{at}\" {{ count = length(data.acme_network.d{at}.ports) }}\n"
        )
    };
    let hcl: String = (0..200).map(pair).collect();
    assert!(programs(&hcl).into_iter().all(|(target, code)| target == Target::Yaml || code.is_ok()));
}
